"""What is sent when a letter cannot be sent as it was written."""

import discord

from bot.kit.cards import Button, Card
from bot.model.letter import Letter

SHOW = Button(verb="!show", label="Show it to me", style="primary", lasting=True)

AUTOMOD = {200000, 200001}
LOCKED_THREAD = 160005


def plainer(letter: Letter, error: Exception) -> Letter | None:
    """The letter without its picture, then a notice in its place, and then nothing."""
    card = letter.card
    blocked = isinstance(error, discord.HTTPException) and error.code in AUTOMOD
    if card.picture and not blocked:
        return letter.model_copy(update={"card": card.model_copy(update={"picture": None})})
    why = "This server's AutoMod blocked my message." if blocked else "My message would not send."
    # The host's own buttons hold nothing that a player typed.
    kept = [control for control in card.controls if control.verb[0] == "!" and control != SHOW]
    notice = Card(
        lines=[f"{why} Nothing is lost: /match log tells all that has happened."],
        colour=card.colour,
        controls=[*kept, SHOW],
    )
    if letter.user is not None or (letter.errand == "post" and not kept):
        notice = notice.model_copy(update={"controls": ()})
    return None if notice == card else letter.model_copy(update={"card": notice})


def shut_out(error: discord.HTTPException) -> Card:
    """For the player whose move could not be posted at all."""
    if error.code == LOCKED_THREAD:
        why = "This thread is locked, so I cannot post in it. A moderator can unlock it."
    else:
        why = "To post here I need View Channel, and Send Messages or Send Messages in Threads."
    return Card(lines=[why, "Nothing is lost: /match status posts the question."], controls=[SHOW])
