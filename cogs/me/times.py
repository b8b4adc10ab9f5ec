"""Time zones, quiet hours and dates, as people type them."""

import calendar
import re
from datetime import datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from rapidfuzz import fuzz, process

from bot.kit.text import listed, tidy
from rules.core import Refusal

NONE = {"off", "none", "no", "never", "clear", "back", "now", "0"}
LONGEST_ABSENCE = timedelta(days=366)

_CLOCK = r"(\d{1,2})(?:[:.h]?(\d\d))? ?(am|pm)?"
_SPAN = re.compile(rf"(?:from )?{_CLOCK} ?(?:[-–—−]|to|until|till) ?{_CLOCK}")
_LENGTH = re.compile(r"(?:in |for )?(\d{1,4}) ?(h|hours?|d|days?|w|weeks?)")
_ISO = re.compile(r"(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})")
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?"
_YEAR = r"(?:,? (?P<year>\d{4}))?"
_NAMED = (
    re.compile(rf"{_DAY} ?(?:of )?(?P<month>[a-z]{{3,}})\.?{_YEAR}"),
    re.compile(rf"(?P<month>[a-z]{{3,}})\.? ?{_DAY}{_YEAR}"),
)


@cache
def _zones() -> dict[str, str]:
    """Each zone of a place by its name as typed. Those such as EST would ignore clock changes."""
    places = (z for z in sorted(available_timezones()) if "/" in z and not z.startswith("Etc/"))
    return {zone.casefold().replace("_", " "): zone for zone in ("UTC", *places)}


def zones_like(typed: str, most: int = 25) -> list[str]:
    wanted = tidy(typed).casefold().replace("_", " ")
    found = [zone for name, zone in _zones().items() if wanted in name]
    if not found:
        near = process.extract(wanted, list(_zones()), scorer=fuzz.partial_ratio, score_cutoff=75)
        found = [_zones()[name] for name, _, _ in near]
    return found[:most]


def read_zone(typed: str) -> str:
    wanted = tidy(typed).casefold().replace("_", " ")
    for name, zone in _zones().items():
        if wanted in (name, name.rpartition("/")[2]) and not name.startswith(("us/", "canada/")):
            return zone
    if wanted in _zones():
        return _zones()[wanted]
    near = listed(zones_like(typed, 3), "or")
    raise Refusal(
        f"I do not know the time zone {typed[:50]}. "
        + (f"Did you mean {near}?" if near else "Type a large city near you, such as London.")
    )


def read_quiet_hours(typed: str) -> tuple[time, time] | None:
    text = tidy(typed).casefold()
    if text in NONE:
        return None
    found = _SPAN.fullmatch(text.replace("midnight", "0:00").replace("noon", "12:00"))
    try:
        if found:
            start, end = _wall_time(*found.groups()[:3]), _wall_time(*found.groups()[3:])
            if start != end:
                return start, end
    except ValueError:
        pass
    raise Refusal(f"I cannot read {typed[:50]} as quiet hours. Try 22:00-07:30, 10pm-7am or off.")


def _wall_time(hour: str, minute: str | None, half: str | None) -> time:
    hours = int(hour)
    if half and not 1 <= hours <= 12:
        raise ValueError(hour)
    hours = hours % 12 + 12 * (half == "pm") if half else 0 if hours == 24 else hours
    return time(hours, int(minute or 0))


def read_return(typed: str, now: int, zone: str | None) -> int | None:
    """When an absence ends: after a length of time, or at the start of a day in that zone."""
    text = tidy(typed).casefold()
    if text in NONE:
        return None
    today = datetime.fromtimestamp(now, ZoneInfo(zone or "UTC"))
    if length := _LENGTH.fullmatch(text):
        hours = int(length[1]) * {"h": 1, "d": 24, "w": 7 * 24}[length[2][0]]
        until = now + 3600 * hours
    else:
        try:
            until = int(_day(text, today.replace(hour=0, minute=0, second=0)).timestamp())
        except ValueError:
            raise Refusal(
                f"I cannot read {typed[:50]} as one date. Try 5 Jan, 2027-01-05, 3 days or off."
            ) from None
    if not now < until <= now + LONGEST_ABSENCE.total_seconds():
        raise Refusal(f"{typed[:50]} is not within the coming year. Give the day you are back.")
    return until


def _day(text: str, today: datetime) -> datetime:
    if text == "tomorrow":
        return today + timedelta(days=1)
    if iso := _ISO.fullmatch(text):
        return today.replace(year=int(iso[1]), month=int(iso[2]), day=int(iso[3]))
    if named := next(filter(None, (pattern.fullmatch(text) for pattern in _NAMED)), None):
        month, day = _place_in(list(calendar.month_name), named["month"]), int(named["day"])
        year = int(named["year"] or today.year + ((month, day) <= (today.month, today.day)))
        return today.replace(year=year, month=month, day=day)
    weekday = _place_in(list(calendar.day_name), text)
    return today + timedelta(days=(weekday - today.weekday() - 1) % 7 + 1)


def _place_in(names: list[str], typed: str) -> int:
    return [len(typed) >= 3 and name.casefold().startswith(typed) for name in names].index(True)
