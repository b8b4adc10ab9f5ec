"""/ruinquest attack."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.messages import replies
from cogs.ruinquest.commands.shared import (
    FIGURE_HELP,
    GLOWLINE_HELP,
    LABEL_HELP,
    NATURALS_HELP,
    RF,
    Commands,
    FigureText,
    Label,
)
from cogs.ruinquest.quick.attacks import Asked, attack_card
from cogs.ruinquest.quick.presses import post
from cogs.ruinquest.saved.finding import find
from rules.core import Refusal, SeededDice
from rules.ruinquest.combat.matchup import Setting
from rules.ruinquest.figures.figure import MOST_PARRIES
from rules.ruinquest.notation.attacks import MOST_TIMES
from rules.ruinquest.terms import Armour, Light, Metal, Naturals

_HEIGHTS = {"from below": -3, "level": 0, "from above": 3, None: None}


class AttackCommand(Commands):
    @app_commands.command(description="Roll an attack: hit, location and damage, with the odds")
    @app_commands.describe(
        rf="The attacker's RuneFight. This alone is enough.",
        weapon="The weapon's metal (bronze)",
        armour="The target's armour, all over (bronze)",
        shield="Whether the target has a shield (yes). Without one, +2 TN.",
        parries="The target's parries: −1 TN each in melee",
        backstab="+2 TN in melee",
        dodge="The target dodges: −1 damage",
        tough="The target is tough: −1 damage",
        height="Below: small, or on foot at a rider. Above: very tall, or a rider at one on foot.",
        darkness="−2 TN, unless the attacker is a darkness creature",
        ranged="A missile: parries, backstab and height do not count",
        split="Two attacks at half RF. It takes RF 10.",
        modifier="Anything else to add to the TN. Plus helps the attacker.",
        damage="A bonus to the damage roll",
        times="Make the same attack several times",
        attacker=FIGURE_HELP,
        target=FIGURE_HELP,
        afraid="The attacker is afraid: −2 TN",
        diseased="The attacker is diseased: −1 TN",
        red_moon="A Lunar under the Red Moon: +1 TN and +1 damage",
        sunlight="A trollkin attacker is afraid in it",
        glowline=GLOWLINE_HELP,
        naturals=NATURALS_HELP,
        label=LABEL_HELP,
    )
    @app_commands.autocomplete(attacker=Commands.suggest_figures, target=Commands.suggest_figures)
    async def attack(
        self,
        interaction: discord.Interaction,
        rf: RF | None = None,
        weapon: Metal | None = None,
        armour: Armour | None = None,
        shield: bool | None = None,
        attacker: FigureText | None = None,
        target: FigureText | None = None,
        parries: Range[int, 0, MOST_PARRIES] | None = None,
        backstab: bool = False,
        dodge: bool | None = None,
        tough: bool | None = None,
        height: Literal["from below", "level", "from above"] | None = None,
        darkness: bool = False,
        ranged: bool = False,
        split: bool = False,
        modifier: Range[int, -20, 20] = 0,
        damage: Range[int, -20, 20] = 0,
        times: Range[int, 1, MOST_TIMES] = 1,
        label: Label = "",
        afraid: bool = False,
        diseased: bool = False,
        red_moon: bool = False,
        sunlight: bool = False,
        glowline: bool = False,
        naturals: Naturals = "printed",
    ) -> None:
        if darkness and sunlight:
            raise Refusal("It cannot be dark and sunlit at once. Leave one of them out.")
        if sunlight and not attacker:
            raise Refusal("Sunlight troubles only trollkin. Add attacker:trollkin, or use afraid.")
        if glowline and not (attacker or target):
            raise Refusal("The Glowline helps only Lunars. Add attacker:Lunar or target:Lunar.")
        if attacker or target:
            await replies.acknowledge(interaction, private=False)
        light: Light = "darkness" if darkness else "sunlight" if sunlight else "overcast"
        shelf = self.host.shelf
        asked = Asked(
            attacker=await find(shelf, interaction, attacker) if attacker else None,
            target=await find(shelf, interaction, target, target=True) if target else None,
            setting=Setting(light, glowline, naturals),
            given={
                "rf": rf,
                "weapon": weapon,
                "shield": shield,
                "parries": parries,
                "backstab": backstab,
                "dodge": dodge,
                "tough": tough,
                "height": _HEIGHTS[height],
                "split": split,
                "modifier": modifier,
                "afraid": afraid or None,
                "diseased": diseased,
                "red_moon": red_moon,
            },
            armour=armour,
            ranged=ranged,
            damage=damage,
            times=times,
        )
        await post(interaction, attack_card(asked.quick_attack(), asked.label(label), SeededDice()))
