"""Three Mordheim scenarios. Players move the miniatures and report; the bot never measures."""
