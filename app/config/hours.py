"""Opening hours, in the machine's local time."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from app.config.model import brief
from app.errors import UserError

_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_SPAN = re.compile(r"(\d\d?)[:.]([0-5]\d)\s*[-\u2013\u2014]\s*(\d\d?)[:.]([0-5]\d)")
_DAY = 24 * 60

Spans = tuple[tuple[int, int], ...]
"""Minutes from midnight. A span that runs past the next midnight ends above 1,440."""


@dataclass(frozen=True)
class Hours:
    week: tuple[Spans, ...] = (((0, _DAY),),) * 7
    dates: Mapping[date, Spans] = field(default_factory=dict)

    def open_at(self, moment: datetime) -> bool:
        minute = 60 * moment.hour + moment.minute
        return any(
            start <= minute + days * _DAY < end
            for days in (0, 1)
            for start, end in self._on(moment.date() - timedelta(days))
        )

    def _on(self, day: date) -> Spans:
        return self.dates.get(day, self.week[day.weekday()])


def parse_hours(table: Mapping[str, object], where: object) -> Hours:
    """A date comes before a day, a day before a range of days, and that before `daily`."""
    rules, dates = [], {}
    for key, value in table.items():
        here = f"{where}: hours.{key}"
        spans = _spans(value, here)
        try:
            dates[date.fromisoformat(key)] = spans
        except ValueError:
            rules.append((_weekdays(key, here), spans))
    week: list[Spans] = [()] * 7 if rules else list(Hours.week)
    for days, spans in sorted(rules, key=lambda rule: -len(rule[0])):
        for day in days:
            week[day] = spans
    return Hours(tuple(week), dates)


def _weekdays(key: str, where: str) -> list[int]:
    words = "mon-sun" if key.lower() == "daily" else key.lower()
    ends = [
        next((number for number, day in enumerate(_DAYS) if len(word) >= 3 and day.startswith(word)), -1)
        for word in words.split("-")
    ]
    if -1 in ends or len(ends) > 2:
        raise UserError(f"{where}: the key is daily, a day (mon to sun), a range (tue-fri) or a date (2027-12-25).")
    return [(ends[0] + later) % 7 for later in range((ends[-1] - ends[0]) % 7 + 1)]


def _spans(value: object, where: str) -> Spans:
    if isinstance(value, str) and value.strip().lower() == "closed":
        return ()
    texts = value if isinstance(value, list) else str(value).split(",")
    return tuple(_span(str(text).strip(), where) for text in texts)


def _span(text: str, where: str) -> tuple[int, int]:
    if found := _SPAN.fullmatch(text):
        start, end = (60 * int(found[part]) + int(found[part + 1]) for part in (1, 3))
        if start < _DAY and end <= _DAY and start != end:
            return start, end + _DAY * (end < start)
    raise UserError(f'{where}: {brief(text)} is not "closed" or a span on the 24-hour clock, such as "09:30-17:00".')
