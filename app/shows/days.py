"""The keys of a show's `[hours]`: days of the week, dates, and ranges of either. All come in lower case."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from app.errors import UserError

_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_LEAP_YEAR = 2000
_LONGEST_KEY = 80
_TO = r"\s*(?:\.\.|\bto\b|[-/\u2013\u2014])\s*"
_MONTH, _NUMBER, _YEAR = "[a-z]{3,9}", "[0-9]{1,2}", "[0-9]{4}"
_DATE = (
    f"{_YEAR}-{_NUMBER}-{_NUMBER}|{_NUMBER}-{_NUMBER}|(?:{_MONTH}[- ]{_NUMBER}|{_NUMBER}[- ]{_MONTH})(?:[- ]{_YEAR})?"
)


class DateRange(NamedTuple):
    """From one date to another, with both included."""

    first: date
    last: date
    is_yearly: bool = False
    """Then both are in one leap year, and the range runs over New Year if `last` is the earlier."""

    @property
    def length(self) -> int:
        days = (self.last - self.first).days
        return days % 366 if self.is_yearly else days

    def holds(self, day: date) -> bool:
        if self.is_yearly:
            return (day.replace(year=_LEAP_YEAR) - self.first).days % 366 <= self.length
        return self.first <= day <= self.last


def parse_weekdays(key: str) -> list[int]:
    """From 0 for Monday. It is empty if the key is of another kind."""
    words = ["mon", "sun"] if key == "daily" else re.split(_TO, key[:_LONGEST_KEY])
    ends = [_place_among(_DAYS, word) for word in words]
    if -1 in ends or len(ends) > 2:
        return []
    return [(ends[0] + later) % 7 for later in range((ends[-1] - ends[0]) % 7 + 1)]


def parse_dates(key: str, where: str) -> DateRange | None:
    with suppress(ValueError):
        return DateRange(date.fromisoformat(key.upper()), date.fromisoformat(key.upper()))
    found = re.fullmatch(f"({_DATE})(?:{_TO}({_DATE}))?", key)
    if not found:
        return None
    texts = found[1], found[2] or found[1]
    (first, has_year), (last, last_has_year) = (_date(text, where) for text in texts)
    if has_year != last_has_year:
        raise UserError(f"{where}: give the year at both ends, or for every year at neither.")
    if has_year and last < first:
        raise UserError(f"{where}: it ends before it begins.")
    are_bare_numbers = all(re.fullmatch(f"{_NUMBER}-{_NUMBER}", text) for text in texts)
    if are_bare_numbers and max(first.day, last.day) <= 12 and (first.day, last.day) != (first.month, last.month):
        raise UserError(f"{where}: either number could be the month. Name it, as in may-1.")
    return DateRange(first, last, not has_year)


def _date(text: str, where: str) -> tuple[date, bool]:
    """With whether it has a year."""
    words = re.split("[- ]", text)
    years = [int(word) for word in words if re.fullmatch(_YEAR, word)]
    months = [_place_among(_MONTHS, word) + 1 for word in words if word.isalpha()]
    month, day = months + [int(word) for word in words if re.fullmatch(_NUMBER, word)]
    try:
        return date(years[0] if years else _LEAP_YEAR, month, day), bool(years)
    except ValueError:
        raise UserError(f"{where}: there is no date {text}. Write one such as dec-25 or 2027-12-25.") from None


def _place_among(names: Sequence[str], word: str) -> int:
    """Of the name that begins with these three or more letters, or else -1."""
    return next((place for place, name in enumerate(names) if len(word) >= 3 and name.startswith(word)), -1)
