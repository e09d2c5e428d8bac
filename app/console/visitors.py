"""The addresses of the page Visitors: the hourly usage files, summed."""

import io
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from datetime import date, timedelta
from functools import cache
from operator import itemgetter
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from app.config.files import write_csv_rows
from app.console.exhibit_link import ExhibitLink
from app.errors import UserError
from app.exhibit.usage_file import BY_HOUR, Counts, read_file
from app.languages.language import locale_of
from app.shows.presets import built_in_names, load_preset
from app.staff.state import staff_folder

_MOST_DAYS = 366
_MOST_BARS = 31
"""More days than this are summed by the month."""
_LANGUAGE = "language_"


def _days(request: Request) -> list[str]:
    given = request.query_params.get("days", "7")
    if not (re.fullmatch("[0-9]{1,3}", given) and 1 <= int(given) <= _MOST_DAYS):
        raise UserError(f"days is a number from 1 to {_MOST_DAYS}.")
    return [str(date.today() - timedelta(ago)) for ago in reversed(range(int(given)))]


def _counts(days: list[str], preset: str) -> Counts:
    """By day, hour and preset."""
    paths = [staff_folder() / "usage" / "hourly" / f"{month}.csv" for month in sorted({day[:7] for day in days})]
    found = {keys: figures for path in paths if path.is_file() for keys, figures in read_file(path, BY_HOUR).items()}
    return {
        keys: figures
        for keys, figures in found.items()
        if days[0] <= keys[0] <= days[-1] and re.fullmatch("1?[0-9]|2[0-3]", keys[1]) and preset in ("", keys[2])
    }


def _summed(counts: Counts, key: Callable[[tuple[str, ...]], str]) -> defaultdict[str, Counter[str]]:
    sums: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for keys, figures in counts.items():
        sums[key(keys)].update(figures)
    return sums


def _figures(sums: Counter[str]) -> dict[str, Any]:
    seconds = sums["play_seconds"] / 1000
    usual = round(seconds / sums["plays"]) if sums["plays"] else 0
    languages = sum(count for name, count in sums.items() if name.startswith(_LANGUAGE))
    return {name: sums[name] for name in ("visits", "plays", "challenges")} | {"length": usual, "languages": languages}


def _rows(sums: defaultdict[str, Counter[str]], keys: Iterable[str]) -> list[dict[str, Any]]:
    return [{"key": key, **_figures(sums[key])} for key in keys]


@cache
def _built_in_title(name: str) -> str:
    return str(load_preset(name).title) if name in built_in_names() else ""


def _language_name(code: str) -> str:
    locale = locale_of(code)
    return (locale and locale.get_display_name("en")) or code


def routes(link: ExhibitLink) -> list[Route]:
    def summary(request: Request) -> Response:
        days = _days(request)
        counts = _counts(days, request.query_params.get("exhibit", ""))
        letters = len("2027-01-31" if len(days) <= _MOST_BARS else "2027-01")
        by_day = _summed(counts, lambda keys: keys[0][:letters])
        by_hour, by_preset = _summed(counts, itemgetter(1)), _summed(counts, itemgetter(2))
        total = sum(by_day.values(), Counter[str]())
        played = [int(hour) for hour, sums in by_hour.items() if sums["plays"]]
        titles = {each["name"]: each["title"] for each in (link.latest("show") or {}).get("exhibits", ())}
        exhibits = _rows(by_preset, sorted(by_preset, key=lambda name: -by_preset[name]["plays"]))
        chosen = [
            (name.removeprefix(_LANGUAGE), count) for name, count in total.most_common() if name.startswith(_LANGUAGE)
        ]
        return JSONResponse(
            {
                "total": _figures(total),
                "exhibits": [
                    row | {"title": titles.get(row["key"]) or _built_in_title(row["key"]) or row["key"]}
                    for row in exhibits
                ],
                "days": _rows(by_day, dict.fromkeys(day[:letters] for day in days)),
                "hours": _rows(by_hour, map(str, range(min([9, *played]), max([17, *played]) + 1))),
                "languages": [{"title": _language_name(code), "chosen": count} for code, count in chosen],
            }
        )

    def table(request: Request) -> Response:
        days = _days(request)
        counts = _counts(days, request.query_params.get("exhibit", ""))
        languages = sorted({name for figures in counts.values() for name in figures if name.startswith(_LANGUAGE)})
        columns = [*BY_HOUR.figures, "challenges", *languages]
        rows = [
            [*keys, *(figures[name] / 1000 if name.endswith("seconds") else figures[name] for name in columns)]
            for keys, figures in counts.items()
        ]
        write_csv_rows(text := io.StringIO(), [[*BY_HOUR.keys, *columns], *rows], link.run.load_settings().csv.decimal)
        disposition = {"Content-Disposition": f'attachment; filename="visitors-{days[0]}-to-{days[-1]}.csv"'}
        return Response(text.getvalue().encode("utf-8-sig"), media_type="text/csv", headers=disposition)

    return [Route("/api/visitors", summary), Route("/api/visitors.csv", table)]
