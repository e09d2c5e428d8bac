"""What a run plays: its show, with the preset that was asked for by name in its place."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

from app.config.params import assignments
from app.config.presets import load_preset
from app.config.show import DEFAULT_SHOW, Entry, Show, load_show
from app.errors import UserError
from app.live.options import Options
from app.loop.session import placed

WHOLE_SHOW = ""
"""Among a show's faults: the show itself is broken, and the default one stands in."""


@dataclass(frozen=True)
class Programme:
    show: Show
    first: int
    """The place to start at."""

    def without(self, names: Collection[str]) -> "Programme":
        """Leave these presets out. If none would remain, the default show's presets stand in."""
        places = [place for place, preset in enumerate(self.show.presets) if preset.name not in names]
        if not places:
            spare = load_show().entries
            entries = tuple(entry for entry in spare if entry.preset.name not in names) or spare
            return Programme(replace(self.show, entries=entries), 0)
        show = replace(self.show, entries=tuple(self.show.entries[place] for place in places))
        return Programme(show, sum(place < self.first for place in places) % len(places))

    def nearest(self, name: str, place: int) -> int:
        """Where the preset that had this name and place stands now. If it has gone, whatever has its place."""
        namesakes = [other for other, preset in enumerate(self.show.presets) if preset.name == name]
        return min(namesakes, key=lambda other: abs(other - place), default=place % len(self.show.entries))

    def files(self) -> set[Path]:
        return {path for preset in self.show.presets for path in preset.files}


def load_programme(options: Options, forgiving: bool = False) -> Programme:
    """`forgiving` always gives something to play, and notes in the show's `faults` what it had to leave out."""
    try:
        show = load_show(options.show or DEFAULT_SHOW, forgiving)
    except UserError as error:
        if not forgiving:
            raise
        show = replace(load_show(), faults={WHOLE_SHOW: str(error)})
    try:
        preset = load_preset(options.preset) if options.preset else show.presets[0]
        preset = preset.with_values(assignments(options.values), "--set")
    except UserError as error:
        if not forgiving:
            raise
        return Programme(replace(show, faults={**show.faults, options.preset or "--set": str(error)}), 0)
    presets, place = placed(preset, show.presets)
    entries = list(show.entries)
    if len(presets) > len(entries):
        entries.insert(place, Entry(preset, show.dwell, show.hints))
    entries[place] = replace(entries[place], preset=preset)
    return Programme(replace(show, entries=tuple(entries)), place)
