"""Validates each kind of file with the code that would use it."""

import logging
from collections.abc import Callable, Iterable
from pathlib import Path

from app.checks.dry_run import dry_run_events, dry_run_snapshot
from app.checks.file_types import kind_of
from app.config.files import read_text
from app.config.scores import read_scores
from app.config.settings import load_settings
from app.devices.firmware_install import checked_pins
from app.devices.profile_lint import dead_bindings
from app.devices.profiles import load_profile
from app.drawing.text import check_letters
from app.drawing.translator import Translator
from app.errors import UserError
from app.languages.catalogue import parse_catalogue
from app.languages.extract import phrases
from app.languages.language import load_language
from app.scenes.dive.levels import read_levels
from app.scenes.dive.sprites import read_sprites
from app.shows.builtin import SHOWS, built_in_shows
from app.shows.presets import Preset, StoredPreset, built_in_names, load_preset, unused_values
from app.shows.show import Show, check_preset_words, load_show
from app.shows.themes import faint_logo, faint_words
from app.shows.translation import catalogue_faults, preset_faults, translation_faults
from app.sound.mod_player import open_tune
from presets import PRESETS

log = logging.getLogger(__name__)


def _check_preset(path: Path) -> None:
    preset = load_preset(str(path.absolute()))
    check_preset_words(preset, f"{path}: ")
    _point_out([preset])
    _refuse(path, preset_faults(preset))


def show_warnings(show: Show, path: Path) -> list[str]:
    faint = (*faint_words(show.theme), *faint_logo(show.theme))
    return [*unused_values(show.presets), *(f"{path}: {line}" for line in faint)]


def _check_show(path: Path) -> None:
    show = load_show(path)
    for line in show_warnings(show, path):
        log.warning("%s", line)
    _refuse(path, translation_faults(show))


def _check_catalogue(path: Path) -> None:
    language = load_language(path.name, path.parent, path)
    listed = parse_catalogue(read_text(path), path)
    needed = [english for english in phrases() if english in listed]
    faults = catalogue_faults(language, Translator(languages=(language,)), needed)
    if text := "\n".join(faults):  # each names the file
        raise UserError(text)


def _refuse(path: Path, faults: Iterable[str]) -> None:
    lines = [f"{path}: {fault}" for fault in faults]
    if lines:
        raise UserError("\n".join(lines))


def _point_out(presets: Iterable[Preset]) -> None:
    for line in unused_values(presets):
        log.warning("%s", line)


def _check_profile(path: Path) -> None:
    faults = dead_bindings(load_profile(path), path)
    if faults:
        raise UserError("\n".join(faults))


def _check_settings(path: Path) -> None:
    for profile in load_settings(path).devices.profiles:
        _check_profile(profile)


def _check_mask(path: Path) -> None:
    StoredPreset.parse({"name": path.stem, "scene": "pond", "params": {"mask": path}}, path).resolve(path)


def _check_tune(path: Path) -> None:
    if not open_tune(path):
        raise UserError(f"{path}: it cannot be checked or played until libopenmpt is installed.")


_CHECKS: dict[str, Callable[[Path], object]] = {
    "preset": _check_preset,
    "show": _check_show,
    "catalogue": _check_catalogue,
    "settings file": _check_settings,
    "MIDI profile": _check_profile,
    "scores file": read_scores,
    "level": read_levels,
    "folder of levels": read_levels,
    "folder of sprites": read_sprites,
    "mask image": _check_mask,
    "tracker module": _check_tune,
    "font": lambda path: check_letters("", path, path),
    "pins file": checked_pins,
}
_REHEARSALS = {"event file": dry_run_events, "snapshot": dry_run_snapshot}


def _or_built_in(path: Path) -> Path:
    """A bare name may be a built-in preset's or show's, unless there is a file or a folder of that name."""
    for folder, names in ((PRESETS, built_in_names()), (SHOWS, built_in_shows())):
        if str(path) in names and not path.exists():
            return folder / f"{path}.toml"
    return path


def check_file(path: Path, preset: str | None = None) -> str:
    """What kind of file this is, if it is a valid one. Events or a snapshot are tried on `preset`."""
    path = _or_built_in(path)
    kind = kind_of(path)
    if kind in _REHEARSALS:
        return _REHEARSALS[kind](path, load_preset(preset, where="--preset") if preset else None)
    if preset:
        raise UserError(f"--preset is for events and snapshots, and {path} is a {kind}.")
    _CHECKS[kind](path)
    return kind
