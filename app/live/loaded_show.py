"""What a run plays: its show, with a preset that was named in its place. A preset's file plays alone."""

import logging
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from app.config.file_tracking import TrackedFiles, tracking_files
from app.config.files import is_readable
from app.config.output_checks import check_outputs
from app.config.params import assignments
from app.config.settings import settings_path
from app.errors import UserError
from app.live.documents.saved_tanks import saved_tanks
from app.live.options import Options
from app.session.playlist import insert_preset
from app.shows.builtin import editable_show
from app.shows.presets import is_built_in, load_preset, unused_values
from app.shows.show import DEFAULT_SHOW, WHOLE_SHOW, Show, ShowEntry, check_preset_words, load_show, without_text

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class LoadedShow:
    """A show as a run has loaded it."""

    show: Show
    first: int
    """The place to start at."""
    sources: TrackedFiles = field(default_factory=TrackedFiles, compare=False)
    refused: tuple[str, ...] = field(default=(), compare=False)
    """What is wrong with the files as they are now, if this is their last good version."""

    @property
    def problems(self) -> tuple[str, ...]:
        return self.refused or tuple(self.show.faults.values())

    def broken_since(self, good: "LoadedShow") -> list[str]:
        """Why this must not take the place of `good`. What was broken there may stay broken."""
        faults, known = self.show.faults, good.show.faults
        if WHOLE_SHOW in faults:
            return [faults[WHOLE_SHOW]]
        return [cause for name, cause in faults.items() if name not in known and WHOLE_SHOW not in known]

    def without(self, names: Collection[str]) -> "LoadedShow":
        """Leave these presets out. If none would remain, the default show's presets stand in."""
        places = [place for place, preset in enumerate(self.show.presets) if preset.name not in names]
        if not places:
            spare = load_show().for_exhibit().entries
            entries = tuple(entry for entry in spare if entry.preset.name not in names) or spare
            return LoadedShow(replace(self.show, entries=entries), 0)
        show = replace(self.show, entries=tuple(self.show.entries[place] for place in places))
        return LoadedShow(show, sum(place < self.first for place in places) % len(places))

    def without_switched_off(self, names: Collection[str]) -> "LoadedShow":
        """Unless an edit of the show has left no others."""
        is_any_on = any(preset.name not in names for preset in self.show.presets)
        return self.without(names) if names and is_any_on else self

    def nearest(self, name: str, place: int) -> int:
        """Where the preset that had this name and place stands now. If it has gone, whatever has its place."""
        namesakes = [other for other, preset in enumerate(self.show.presets) if preset.name == name]
        return min(namesakes, key=lambda other: abs(other - place), default=place % len(self.show.entries))


def load_for_run(options: Options, forgiving: bool = False, texts: Mapping[str, str] | None = None) -> LoadedShow:
    """`forgiving` always gives something to play, and notes in the show's `faults` what it had to leave out.

    Otherwise this is the start of a run at a desk, which refuses any mistake. `texts` are read in place of their files.
    """
    with tracking_files(texts) as sources:
        loaded_show = replace(_load(options, forgiving), sources=sources)
        if options.exhibit:
            loaded_show = replace(loaded_show, show=loaded_show.show.for_exhibit())
    if not forgiving:
        outputs = {"--record": options.record, "--status": options.status}
        check_outputs(outputs, [*sources.stamps, options.settings or settings_path()])
        warn_of_unused(loaded_show)
    return loaded_show


def load_or_last_good(options: Options, texts: Mapping[str, str]) -> LoadedShow:
    """What an exhibit would be playing had it never stopped. `texts` are those of the show that played last."""
    present = load_for_run(options, forgiving=True)
    if not (texts and present.problems):
        return present
    good = load_for_run(options, forgiving=True, texts=texts)
    if WHOLE_SHOW in good.show.faults or not present.broken_since(good):
        return present
    return replace(good, sources=replace(good.sources, stamps=present.sources.stamps), refused=present.problems)


def warn_of_unused(loaded_show: LoadedShow) -> None:
    for line in unused_values(loaded_show.show.presets):
        log.warning("%s", line)


def _load(options: Options, forgiving: bool) -> LoadedShow:
    path = options.show or DEFAULT_SHOW
    with suppress(UserError):  # which loading it reports
        if options.console and is_readable(edited := editable_show(path)):
            path = edited
    show = load_show(path, forgiving)
    preset = None
    try:
        show = show.starting_in(options.language) if options.language else show
        named = show.apply_style(load_preset(options.preset)) if options.preset else show.presets[0]
        named = named.with_values(assignments(options.values), "--set")
        preset = without_text(named)
        if named.caption:
            check_preset_words(named, f"{options.preset}: ")
        preset = named
    except UserError as error:
        if not forgiving:
            raise
        show = replace(show, faults={**show.faults, options.preset or "--set": str(error)})
    if preset is None:
        return LoadedShow(show, 0)
    if not options.show and not is_built_in(preset.files[0]):
        return LoadedShow(replace(show, entries=(ShowEntry(preset, show.dwell, show.hints),)), 0)
    presets, place = insert_preset(preset, show.presets)
    entries = list(show.entries)
    if len(presets) > len(entries):
        entries.insert(place, ShowEntry(preset, show.dwell, show.hints))
    entries[place] = replace(entries[place], preset=preset)
    if options.offers_saved_tanks and not options.show:
        entries += [ShowEntry(show.apply_style(tank), show.dwell, show.hints) for tank in saved_tanks()]
    return LoadedShow(replace(show, entries=tuple(entries)), place)
