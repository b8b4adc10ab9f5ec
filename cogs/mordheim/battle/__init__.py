"""What the three scenarios share: the story, the panels, the sheets and the commands."""
