class Refusal(Exception):
    """Says, in a player's words, why something cannot be done and what to do instead.

    The message is plain text: the host escapes all of it, so it may quote what players typed.
    """
