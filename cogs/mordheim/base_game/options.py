"""Slash options that several rolls share."""

from discord.app_commands import Range

from rules.mordheim.base_game.harm import Armour, Target

Stat = Range[int, 1, 10]
Skill = Range[int, 0, 10]
Save = Range[int, 2, 6]
Modifier = Range[int, -6, 6]
Height = Range[float, 0.5, 48.0]

TARGET_HELP = {
    "toughness": "The target's Toughness (3).",
    "wounds": "The Wounds that it has left (1).",
    "helmet": "It wears a helmet.",
}
BLOW_HELP = TARGET_HELP | {
    "strength": "The Strength of the hit, weapon included (3).",
    "save": "The target's armour save before modifiers: light 6, heavy 5, 1 better with a shield.",
    "hit_modifier": "Added to the hit roll, for skills and weapons.",
    "save_modifier": "Added to the save roll, beyond Strength: -1 for an axe, 1 for a dagger.",
    "injury_modifier": "Added to injury rolls.",
}


def target_of(toughness: int, wounds: int, helmet: bool, save: int | None = None) -> Target:
    return Target(toughness=toughness, wounds=wounds, armour=Armour(save=save, helmet=helmet))
