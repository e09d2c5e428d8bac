"""The results, for people."""

from collections.abc import Iterable, Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table


def _table(title: str, heads: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    table = Table(title=title, title_justify="left", box=box.SIMPLE_HEAD)
    for column, head in enumerate(heads):
        table.add_column(head, justify="right" if column else "left")
    for row in rows:
        table.add_row(*row)
    return table


def _kernel(row: dict[str, Any]) -> list[str]:
    rate = f"{row['per_second'] / 1e6:,.1f}"
    share = f"{row['share_of_copy']:.0%}"
    return [
        row["kernel"],
        f"{row['size']:,}",
        str(row["steps_at_once"]),
        rate,
        share,
        "ok" if row["correct"] else "WRONG",
    ]


def _trial(row: dict[str, Any]) -> list[str]:
    outcome = ""
    if row["chosen"]:
        outcome = "chosen"
    elif row["passed"] is False:
        outcome = "WRONG"
    return [row["kernels"], row["division"], f"{row['size']:,}", f"{row['per_second'] / 1e6:,.1f}", outcome]


def _capacity(row: dict[str, Any]) -> list[str]:
    record = f"{row['original']:,} at {row['original_fps']} fps"
    return [row["what"], f"{row['at_60_fps']:,}", record, f"{row['at_60_fps'] / row['original']:,.0f}"]


def _part(row: dict[str, Any]) -> list[str]:
    return [row["part"], row["case"], f"{row['ms']:.2f}", "ok" if row["correct"] else "WRONG"]


def _preset(row: dict[str, Any]) -> list[str]:
    times = (1e3 / row["rate"], row["frame_ms_640x480"], row["frame_ms_1920x1080"], row["switch_ms"])
    return [row["preset"], *(f"{time:.1f}" for time in times)]


def _export(row: dict[str, Any]) -> list[str]:
    return [row["preset"], row["format"], f"{row['times_real_time']:.1f}"]


_TABLES = {
    "tuning": ("Divisions of work", ("", "Division", "Size", "Million a second", ""), _trial),
    "kernels": ("Kernels", ("", "Size", "Steps at once", "Million a second", "Of copy limit", "Check"), _kernel),
    "capacity": ("The most at 60 fps, drawn at 640x480", ("", "Here", "The original", "Times as many"), _capacity),
    "parts": ("Parts of a frame; whole frames are at 640x480", ("", "Case", "Milliseconds", "Check"), _part),
    "presets": ("Presets, in milliseconds", ("", "Has", "At 640x480", "At 1920x1080", "Switch"), _preset),
    "exports": ("Video export", ("", "Format", "Times real time"), _export),
}


def print_results(results: dict[str, Any]) -> None:
    console = Console(highlight=False, markup=False)
    console.print(f"{results['gpu']}, with {results['cores']} processor cores")
    if "copy_bytes_per_second" in results:
        console.print(f"Copy bandwidth: {results['copy_bytes_per_second'] / 1e9:,.1f} GB/s, read and written")
    start = results.get("start_up")
    if start:
        console.print(f"Start-up to {start['to']}: {start['seconds']:.2f} s")
    console.print()
    for key, (title, heads, cells) in _TABLES.items():
        if results.get(key):
            console.print(_table(title, heads, map(cells, results[key])))
