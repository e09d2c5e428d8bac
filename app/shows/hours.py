"""Opening hours, in the machine's local time."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import NamedTuple

from app.config.schema import short_repr
from app.errors import UserError
from app.shows.days import DateRange, parse_dates, parse_weekdays

TO_THE_TOP = "Move a key of the whole show, such as volume, to the top of the file, above every [table]."
_DASH = re.compile(r"[-\u2013\u2014]")
_TIME = re.compile(r"(\d\d?)(?:[:.]([0-5]\d))?\s*(?:([ap])\.?m\.?)?", re.IGNORECASE)
_DAY = 24 * 60
_LONGEST_LIKELY = 18 * 60

Spans = tuple[tuple[int, int], ...]
"""Minutes from midnight. A span that runs past the next midnight ends above 1,440."""


@dataclass(frozen=True)
class Hours:
    """A show's `[hours]`."""

    week: tuple[Spans, ...] = (((0, _DAY),),) * 7
    dates: tuple[tuple[DateRange, Spans], ...] = ()
    """The first that holds a day counts."""

    def open_at(self, moment: datetime) -> bool:
        minute = 60 * moment.hour + moment.minute
        return any(
            start <= minute + days * _DAY < end
            for days in (0, 1)
            for start, end in self._on(moment.date() - timedelta(days))
        )

    def next_opening(self, moment: datetime) -> datetime | None:
        """When it next goes from closed to open, if that is within a year."""
        midnight = datetime.combine(moment.date(), datetime.min.time())
        days = (midnight + timedelta(later) for later in range(367))
        starts = (day + timedelta(minutes=start) for day in days for start, _ in sorted(self._on(day.date())))
        return next((at for at in starts if at > moment and not self.open_at(at - timedelta(minutes=1))), None)

    def _on(self, day: date) -> Spans:
        return next((spans for dates, spans in self.dates if dates.holds(day)), self.week[day.weekday()])


def parse_hours(table: Mapping[str, object], where: object) -> Hours:
    """Dates come before days of the week, and among either a shorter range comes before a longer.

    Days that are not listed are closed if some day's opening is listed, and open if only closings are.
    """
    rules, dates = [], []
    for key, value in table.items():
        here = f"{where}: hours.{key}"
        for part in key.lower().split(","):
            if weekdays := parse_weekdays(part.strip()):
                rules.append((weekdays, _spans(value, here)))
            elif date_range := parse_dates(part.strip(), here):
                dates.append((date_range, _spans(value, here)))
            else:
                raise UserError(
                    f"{here}: the key is daily, a day (mon to sun), a range (tue-fri), a day of every year (dec-25), "
                    f'a range of dates ("dec-22 to jan-2") or a date (2027-12-25).'
                    f"{f' {TO_THE_TOP}' if key.isidentifier() else ''}"
                )
    dates.sort(key=lambda rule: (rule[0].length, rule[0].is_yearly), reverse=True)
    week: list[Spans] = [()] * 7 if any(spans for _, spans in rules) else list(Hours.week)
    for days, spans in sorted(rules, key=lambda rule: -len(rule[0])):
        for weekday in days:
            week[weekday] = spans
    return Hours(tuple(week), tuple(reversed(dates)))


def _spans(value: object, where: str) -> Spans:
    if isinstance(value, str) and value.strip().lower() == "closed":
        return ()
    texts = value if isinstance(value, list) else str(value).split(",")
    return tuple(_span(str(text).strip(), where) for text in texts)


class _Time(NamedTuple):
    minutes: int
    marked: bool
    """With am or pm."""
    padded: bool
    """With a zero, as only the 24-hour clock is."""

    @property
    def either_half(self) -> bool:
        """Whether the twelve-hour clock could mean the morning or the afternoon by it."""
        return not self.marked and 60 <= self.minutes < 13 * 60


def _time(text: str) -> _Time | None:
    found = _TIME.fullmatch(text.strip())
    if not found:
        return None
    hour, minute, half = found.groups()
    if half and 1 <= int(hour) <= 12:
        return _Time(60 * (int(hour) % 12 + 12 * (half.lower() == "p")) + int(minute or 0), True, False)
    if minute and not half:
        return _Time(60 * int(hour) + int(minute), False, hour.startswith("0"))
    return None


def _ambiguous(start: _Time, end: _Time) -> bool:
    """Whether the writer may well have meant the twelve-hour clock."""
    if start.marked or end.marked:
        return any(time.either_half and not time.padded for time in (start, end))
    if not (start.either_half and end.either_half):
        return False
    if end.minutes < start.minutes:  # 9:00-5:00 and 09:00-05:00, but not a bar's 11:00-02:00
        return not end.padded or end.minutes + _DAY - start.minutes >= _LONGEST_LIKELY
    return not start.padded and start.minutes < 7 * 60 and end.minutes < 12 * 60  # 1:00-5:00


def _span(text: str, where: str) -> tuple[int, int]:
    times = [_time(part) for part in _DASH.split(text)]
    start, end = times if len(times) == 2 else (None, None)
    if not (start and end and start.minutes < _DAY and end.minutes <= _DAY and start.minutes != end.minutes):
        raise UserError(
            f'{where}: {short_repr(text)} is not "closed" or a span, such as "09:30-17:00" or "9:30am-5pm".'
        )
    if _ambiguous(start, end):
        raise UserError(
            f"{where}: {short_repr(text)} is ambiguous. Give am or pm at both ends, such as "
            '"9am-5pm", or use the 24-hour clock, such as "09:00-17:00" or "20:00-02:00".'
        )
    return start.minutes, end.minutes + _DAY * (end.minutes < start.minutes)
