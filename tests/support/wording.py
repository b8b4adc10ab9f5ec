from bot.suite.wording import AWKWARD, LATEST, check_card, check_wording, full_lobby, wander

__all__ = ["AWKWARD", "LATEST", "check_card", "check_wording", "full_lobby", "wander"]
