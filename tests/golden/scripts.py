"""What the players do in each golden playthrough."""

from functools import partial

ROSTER = "Captain, leader, Ld 8, 20 xp\nChampion, hero, 8 xp\n5 Swordsmen, 0 xp"
SUCCESS = 3
QUESTIONS_BY_HAND = 12
"""After these the players press Auto, since only standing orders promise to end a match."""


async def begin(do, command, players, **options):
    await do(players[0], "slash", command, **options)
    for player in players[1:]:
        await do(player, "press", "Join")
    await do(players[0], "press", "Begin")


async def follow(do, player, panel):
    """Takes the first of everything that the private panels offer, until one plays a move."""
    for _ in range(8):
        if panel is None or not panel.controls:
            return
        live = [control for control in panel.controls if not control.get("disabled")]
        menus = [c["options"] for c in live if "options" in c]
        unset = [options for options in menus if not any(o.get("default") for o in options)]
        confirming = [c["label"] for c in live if c.get("style") == SUCCESS]
        if unset and not confirming:
            panel = await do(player, "choose", unset[0][0]["label"], on=panel)
        elif panel.buttons:
            panel = await do(player, "press", (confirming or panel.buttons)[0], on=panel)


async def by_post(game, server, do, players=2):
    """Answers by turns with the first button, and through Other…"""
    people = server.people[:players]
    await begin(do, f"{game} start", people)
    for turn in range(2000):
        if server.over:
            return
        asked = server.question
        player = next(p for p in people if f"<@{p.id}>" in asked.stored.content)
        before = asked.id, asked.text
        if turn < QUESTIONS_BY_HAND:
            others = [label for label in asked.buttons if label.startswith("Other")]
            label = (others if others and turn % 3 == 2 else asked.buttons)[0]
            await follow(do, player, await do(player, "press", label))
        if not server.over and (server.question.id, server.question.text) == before:
            await do(player, "press", "Auto")


async def for_the_chest(game, option, more, server, do):
    ann, bo, cy, _ = server.people
    await begin(do, f"{game} start", [ann, bo, cy])
    await do(ann, "slash", f"{game} roster")
    await do(ann, "fill", name="Reiklanders", roster=ROSTER)
    await do(bo, "press", "More…")
    await follow(do, ann, await do(ann, "press", "Search"))
    while "Carried off by…" not in server.question.buttons:
        (first, *_) = await ann.suggestions(f"{game} search", option)
        await do(ann, "slash", f"{game} search", **{option: first["value"]}, **more)
    await do(ann, "press", "Carried off by")
    await do(ann, "choose", "Champion")
    await do(ann, "press", "Victory", on=ann.panel)


async def haunted(server, do):
    ann, bo, *_ = server.people
    await begin(do, "haunted start", [ann, bo])
    await do(ann, "press", "Take a stash")
    while "👻" not in server.question.text:
        (first, *_) = await ann.suggestions("haunted stash", "stash")
        await do(ann, "slash", "haunted stash", stash=first["value"], dice=6)
    await do(bo, "press", "Exorcised", on=await do(bo, "slash", "haunted possessed"))
    more = await do(ann, "press", "More")
    await do(ann, "press", "All agree", on=await do(ann, "press", "Alliance", on=more))
    await do(bo, "press", "We share the win", on=await do(bo, "press", "Share the win"))


async def ruinquest_table(server, do):
    """One phone runs both sides. The first figure of each attacks the first of the other."""
    ann = server.people[0]
    await do(ann, "slash", "ruinquest table", red="Gashgore, 2 broos")
    await do(ann, "press", "Begin")
    await do(ann, "press", "Harvald")
    await do(ann, "press", "Thunder rune", on=ann.panel)
    await do(ann, "press", "Strike Gashgore", on=ann.panel)
    await do(ann, "slash", "ruinquest attack", attacker="Jorra", target="broo 2", ranged=True)
    await do(ann, "press", "Correct…")
    await do(ann, "choose", "Korl")
    await do(ann, "press", "Wound it", on=ann.panel)
    while "End the fight" not in server.question.buttons:
        if any(label.startswith("Again") for label in server.question.buttons):
            await do(ann, "press", "Again")
        else:
            await do(ann, "press", server.question.buttons[0])
            await do(ann, "press", ann.panel.buttons[0], on=ann.panel)
            await do(ann, "press", "Backstab", on=ann.panel)
            await do(ann, "press", "Roll", on=ann.panel)
        if any(label.startswith("Strike back") for label in server.question.buttons):
            await do(ann, "press", "Strike back")
        if "Next round" in server.question.buttons:
            await follow(do, ann, await do(ann, "press", "Next round"))
    await do(ann, "press", "End the fight")


SCRIPTS = {
    "hunt": partial(by_post, "hunt", players=3),
    "chest": partial(for_the_chest, "chest", "location", {"searchers": 2}),
    "house": partial(for_the_chest, "house", "counter", {}),
    "haunted": haunted,
    "ruinquest": partial(by_post, "ruinquest"),
    "ruinquest-table": ruinquest_table,
    "pit": partial(by_post, "pit"),
    "arena": partial(by_post, "arena"),
    "freeform": partial(by_post, "freeform"),
}
