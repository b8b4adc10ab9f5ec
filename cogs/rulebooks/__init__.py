"""/rules: look-ups in the rule books of whichever games the host was given."""

from bot.app.extension import Extension, Topic
from cogs.rulebooks.commands import RuleBooks

HELP = Topic(
    key="rules",
    title="Rule books",
    blurb="Any rule, ruling, creature, item, spell or table.",
    lines=[
        "**/rules** finds any rule, creature, item, spell or table. Spelling need not be exact.",
        "Give a game's name for its contents, or a number such as `TH-12` for a ruling: "
        "a place where the original left a gap and we had to decide.",
        "The channel's game comes first. `game` searches just one, such as `mordheim`.",
        "Only you see the answer, until you press **Show everyone**.",
    ],
)

EXTENSION = Extension(cogs=[RuleBooks], topics=[HELP])
