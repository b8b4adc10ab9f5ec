"""/mordheim attack and /mordheim shoot."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.kit.text import counted, signed
from bot.messages import replies
from cogs.mordheim.base_game import cards
from cogs.mordheim.base_game.options import (
    BLOW_HELP,
    Modifier,
    Save,
    Skill,
    Stat,
    target_of,
)
from rules.core import SeededDice
from rules.mordheim.base_game.attacks import Attack, can_parry, melee_need, shooting_need
from rules.mordheim.base_game.harm import Blow


class AttackCommands(commands.GroupCog):
    @app_commands.command(description="Hand-to-hand attacks, from the hit roll to the injury.")
    @app_commands.describe(
        ws="The attacker's Weapon Skill.",
        enemy_ws="The target's Weapon Skill.",
        attacks="How many attacks (1).",
        parry="If the target can parry, its own Strength.",
        club="The weapon is a club, mace or hammer, which stuns on 2-4.",
        target="Whether the target is on its feet (standing).",
        **BLOW_HELP,
    )
    async def attack(
        self,
        interaction: discord.Interaction,
        ws: Skill,
        enemy_ws: Skill,
        strength: Stat = 3,
        toughness: Stat = 3,
        attacks: Stat = 1,
        save: Save | None = None,
        wounds: Stat = 1,
        parry: Stat | None = None,
        helmet: bool = False,
        club: bool = False,
        target: Literal["standing", "knocked down", "stunned"] = "standing",
        hit_modifier: Modifier = 0,
        save_modifier: Modifier = 0,
        injury_modifier: Modifier = 0,
    ) -> None:
        down, need = target == "knocked down", melee_need(ws, enemy_ws)
        attack = Attack(
            need=1 if down or need == 1 else need - hit_modifier,
            count=attacks,
            blow=Blow(
                strength=strength,
                criticals=True,
                club=club,
                finishing=down,
                save_modifier=save_modifier,
                injury_modifier=injury_modifier,
            ),
            target=target_of(toughness, wounds, helmet, save),
            parried=bool(parry and can_parry(parry, strength)),
        )
        terms = [
            f"{counted(attacks, 'attack')}: WS{ws} S{strength} against WS{enemy_ws} T{toughness}",
            "knocked down" * down,
            f"{signed(hit_modifier)} to hit" * bool(hit_modifier),
            "too strong to parry" * bool(parry and not attack.parried),
        ]
        if target == "stunned":
            card = cards.stunned_card()
        else:
            card = cards.attack_card(attack, ", ".join(filter(None, terms)), SeededDice())
        await replies.send(interaction, card, private=False)

    @app_commands.command(description="Shots, from the hit roll to the injury.")
    @app_commands.describe(
        bs="The shooter's Ballistic Skill.",
        shots="How many shots (1).",
        cover="The target is in cover: -1.",
        long_range="It is over half range away: -1.",
        moved="The shooter moved: -1.",
        large="The target is large: +1.",
        **BLOW_HELP,
    )
    async def shoot(
        self,
        interaction: discord.Interaction,
        bs: Skill,
        strength: Stat = 3,
        toughness: Stat = 3,
        cover: bool = False,
        long_range: bool = False,
        moved: bool = False,
        large: bool = False,
        shots: Stat = 1,
        save: Save | None = None,
        wounds: Stat = 1,
        helmet: bool = False,
        hit_modifier: Modifier = 0,
        save_modifier: Modifier = 0,
        injury_modifier: Modifier = 0,
    ) -> None:
        need = shooting_need(bs, cover=cover, long_range=long_range, moved=moved, large=large)
        attack = Attack(
            need=need - hit_modifier,
            count=shots,
            blow=Blow(
                strength=strength,
                criticals=True,
                save_modifier=save_modifier,
                injury_modifier=injury_modifier,
            ),
            target=target_of(toughness, wounds, helmet, save),
        )
        terms = [
            f"{counted(shots, 'shot')}: BS{bs} S{strength} against T{toughness}",
            "−1 cover" * cover,
            "−1 long range" * long_range,
            "−1 moved" * moved,
            "+1 large" * large,
            f"{signed(hit_modifier)} to hit" * bool(hit_modifier),
        ]
        card = cards.attack_card(attack, ", ".join(filter(None, terms)), SeededDice())
        await replies.send(interaction, card, private=False)
