"""Tells the kinds of file apart, by their names and how they begin."""

import re
from pathlib import Path

from PIL import Image

from app.config.files import os_errors_as_user_errors, read_toml

_BY_SUFFIX = {
    ".npz": "snapshot",
    ".py": "pins file",
    ".po": "catalogue",
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "event file"),
    **dict.fromkeys((".mod", ".s3m", ".xm", ".it"), "tracker module"),
    **dict.fromkeys((".ttf", ".otf", ".ttc"), "font"),
}
_BY_KEYS = {
    "preset": {"scene", "extends"},
    "show": {
        "presets",
        "idle",
        "dwell",
        "volume",
        "invitation",
        "controls",
        "hints",
        "hours",
        "theme",
        "words",
        "languages",
    },
    "settings file": {"display", "projectors", "devices", "camera", "csv"},
    "MIDI profile": {"ports", "bindings"},
    "scores file": {"best"},
}
_BY_NAME = {"settings.toml": "settings file", "scores.toml": "scores file"}
"""Either may have no keys at all."""
_TOML_LINE = re.compile(r"^\s*(\[|(scene|extends|presets|ports|bindings)\s*=)", re.MULTILINE)
_ROW_OF_BRICKS = re.compile(r"^\s*[\w.+$#]{16}\s*$", re.MULTILINE)
_OPENING_BYTES = 1 << 16


def kind_of(path: Path) -> str:
    """A damaged file is still known by its suffix. One with a suffix of its own is known by what it holds."""
    with os_errors_as_user_errors(path):
        if path.is_dir():
            return _kind_of_folder(path)
    suffix = path.suffix.lower()
    if suffix == ".toml":
        return _kind_of_toml(path)
    with os_errors_as_user_errors(path), path.open("rb") as file:
        opening = file.read(_OPENING_BYTES).decode("utf-8-sig", "replace")
    if suffix in _BY_SUFFIX:
        return _BY_SUFFIX[suffix]
    if opening.startswith("PK\x03\x04"):
        return "snapshot"
    if opening.lstrip().startswith("{"):
        return "event file"
    if suffix in Image.registered_extensions() or opening.startswith("\ufffdPNG"):
        return "mask image"
    if not _TOML_LINE.search(opening) and (suffix == ".txt" or _ROW_OF_BRICKS.search(opening)):
        return "level"
    return _kind_of_toml(path)


def _kind_of_folder(folder: Path) -> str:
    suffixes = [path.suffix.lower() for path in folder.iterdir()]
    return "folder of sprites" if suffixes.count(".png") > suffixes.count(".txt") else "folder of levels"


def _kind_of_toml(path: Path) -> str:
    keys = read_toml(path).keys()
    return next((kind for kind, marks in _BY_KEYS.items() if keys & marks), _BY_NAME.get(path.name, "preset"))
