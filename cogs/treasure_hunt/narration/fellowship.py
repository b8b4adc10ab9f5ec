"""What passes between the heroes: speech, Cover, shades and latecomers."""

from cogs.treasure_hunt import words
from cogs.treasure_hunt.narration.story import Story
from rules.treasure_hunt import events as e


def said(story: Story, event: e.Said) -> None:
    if not story.brief:  # A post shows it with the question.
        story.say(words.speech(story.delve, event.seat, event.text))


def covering(story: Story, event: e.Covering) -> None:
    story.say(f"{story.name(event.seat)} covers {story.name(event.ward)}.")


def haunted(story: Story, event: e.Haunted) -> None:
    shade, ally = story.name(event.seat), story.name(event.ally)
    story.say(f"👻 The shade of {shade} lays a cold hand on {ally}'s arm: Speed.")


def joined(story: Story, event: e.Joined) -> None:
    name = f"**{story.name(event.seat)}**"
    if event.arrived:
        story.say(f"*Running feet behind you.* {name} catches up, out of breath.")
    else:
        story.say(f"{name} is on the way, and will catch up at the next camp.")


def took_lead(story: Story, event: e.TookLead) -> None:
    story.say(f"{story.name(event.seat)} steps to the front, to face the master.")
