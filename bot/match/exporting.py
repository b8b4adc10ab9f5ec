import json

from bot.kit.cards import Attachment, Card
from bot.match.sitting import Sitting
from bot.model.export import FORMAT, Die, Export, ExportedMove
from rules.core import Refusal
from rules.core.seal import seal_of


async def export_card(sitting: Sitting) -> Card:
    match, sheet = sitting.match, sitting.sheet
    if match.live:
        raise Refusal("An export holds the dice seed, so it has to wait until the match is over.")
    export = Export(
        format=FORMAT,
        game=match.game,
        commitment=seal_of(bytes.fromhex(sheet.seed)),
        seed=sheet.seed,
        salt=sheet.salt,
        moves=[
            ExportedMove(
                number=line.number,
                seat=line.seat,
                action=json.loads(line.action),
                undone=line.undone,
                dice=[Die(sides=sides, face=face) for sides, face in json.loads(line.dice)],
            )
            for line in await sitting.log()
            if line.number is not None and line.action is not None
        ],
        outcome=sheet.outcome,
    )
    name = f"{match.game}-{match.id}.json"
    return Card(
        lines=["Every move and die of the match. To check them:", f"`gamewarden verify {name}`"],
        attachments=[Attachment(name=name, text=export.model_dump_json(indent=1))],
    )
