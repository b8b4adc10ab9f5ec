from pathlib import Path

from bot.cli.failure import Failure
from bot.kit.text import counted
from bot.model.export import Unreadable, discrepancies, read_export


def verify(file: Path) -> int:
    try:
        export = read_export(file.read_bytes())
    except OSError as error:
        raise Failure(f"Cannot read {file}: {error.strerror}.") from None
    except Unreadable as error:
        raise Failure(f"Cannot check {file}: {error}.") from None
    if found := discrepancies(export):
        print("NOT verified.", *found, sep="\n")
        return 1
    dice = sum(len(move.dice) for move in export.moves)
    print(
        f"Verified: {counted(dice, 'die', 'dice')} in {counted(len(export.moves), 'move')}, "
        f"all from the sealed seed.\nThe lobby should have shown this seal: {export.commitment}"
    )
    return 0
