"""How a recording or a snapshot names the files that it uses, finds them again, and knows that they are the same."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from os.path import exists, expanduser, relpath
from pathlib import Path, PurePath, PurePosixPath, PureWindowsPath
from typing import Any

from app.config.file_tracking import digest_of
from app.config.params import Params
from app.config.schema import Model
from app.scenes import SCENES, scene_class

_FOLDERS_UP = 2
_DIGEST_BYTES = 8

Rename = Callable[[str], str]


def with_values_renamed(values: Mapping[str, Any], params_type: type[Params], rename: Rename) -> dict[str, Any]:
    names = [name for name in params_type.path_names() if isinstance(values.get(name), str)]
    return dict(values) | {name: rename(values[name]) for name in names}


def with_preset_renamed(stored: Mapping[str, Any], rename: Rename, rename_style: Rename) -> dict[str, Any]:
    """Of a `StoredPreset`'s JSON. Its font, logo, photo and catalogues go through `rename_style`."""
    renamed = dict(stored)
    if stored["scene"] in SCENES:
        params_type = scene_class(stored["scene"]).params_type
        renamed["params"] = with_values_renamed(stored["params"], params_type, rename)
        if instrument := stored.get("instrument"):
            bindings = [_with_binding_renamed(each, params_type, rename) for each in instrument["bindings"]]
            renamed["instrument"] = instrument | {"bindings": bindings}
    if theme := stored.get("theme"):
        files = [key for key in ("font", "logo") if isinstance(theme.get(key), str)]
        renamed["theme"] = theme | {key: rename_style(theme[key]) for key in files}
    if (guide := stored.get("guide")) and guide.get("photo"):
        renamed["guide"] = guide | {"photo": rename_style(guide["photo"])}
    if languages := stored.get("languages"):
        renamed["languages"] = [rename_style(name) if name.lower().endswith(".po") else name for name in languages]
    return renamed


def _with_binding_renamed(binding: dict[str, Any], params_type: type[Params], rename: Rename) -> dict[str, Any]:
    if ends := binding["morph"]:
        morph = [with_values_renamed(end, params_type, rename) if isinstance(end, dict) else end for end in ends]
        return binding | {"morph": morph}
    if (ends := binding["range"]) and (binding["turn"] or binding["toggle"]) in params_type.path_names():
        return binding | {"range": [rename(end) if isinstance(end, str) else end for end in ends]}
    return binding


def _digests(path: Path) -> dict[str, str]:
    return {name: digest[:_DIGEST_BYTES].hex() for name, digest in digest_of(path) or ()}


class FileDigest(Model):
    """What a file, or a folder of levels or sprites, held when a recording or a snapshot used it."""

    name: str
    sha256: dict[str, str]
    """The first digits, for the file or for each in the folder."""
    style: bool = False
    """Whether it is a font, a logo or a catalogue, on which no state depends."""

    def changed_file(self, path: Path) -> Path | None:
        """The first that differs, is new or has gone, if `path` is there."""
        now = _digests(path)
        if not path.is_dir():
            return path if now and list(now.values()) != list(self.sha256.values()) else None
        return next((path / name for name, _ in sorted(now.items() ^ self.sha256.items())), None)


class AssetNamer:
    """Names files by their way from a recording or a snapshot, which holds no absolute path."""

    def __init__(self, file: Path) -> None:
        self._folder = file.resolve().parent
        self._used: dict[Path, bool] = {}
        """By the present preset, each with whether it is only style."""
        self._noted: list[FileDigest] = []

    def preset(self, stored: Mapping[str, Any]) -> dict[str, Any]:
        self._used = {}
        return with_preset_renamed(stored, self.name, lambda name: self.name(name, style=True))

    def name(self, given: str, style: bool = False) -> str:
        path = Path(given).expanduser().resolve()
        self._used[path] = style
        return self._way_to(path)

    def new_digests(self) -> list[FileDigest]:
        """Of the files that have been named, or edited, since this was last asked."""
        now = [
            FileDigest(name=self._way_to(path), sha256=_digests(path), style=style)
            for path, style in self._used.items()
        ]
        new = [digest for digest in now if digest.sha256 and digest not in self._noted]
        self._noted += new
        return new

    def _way_to(self, path: Path) -> str:
        """A way into the home folder from outside would spell out the user's name."""
        home = Path.home().resolve()
        if path.is_relative_to(home) and not self._folder.is_relative_to(home):
            return f"~/{path.relative_to(home).as_posix()}"
        with suppress(ValueError):  # on Windows, another drive
            return Path(relpath(path, self._folder)).as_posix()
        return path.relative_to(path.anchor).as_posix()


@dataclass(frozen=True)
class AssetResolver:
    """Finds the files that a recording or a snapshot names, after any of them has been moved."""

    file: Path
    written_in: str | None = None
    """The folder that it was in then, as version 0.2.0 noted beside its absolute paths."""
    digests: Sequence[FileDigest] | None = None
    """None unless an `AssetNamer` gave the names."""

    def find(self, name: str) -> str:
        """The first place where the file is unchanged, or else is at all. With none, `name` is left for the message."""
        places = [place for place in self._places(name) if exists(place)]  # noqa: PTH110
        known = [digest for digest in self.digests or () if digest.name == name]
        unchanged = (place for place in places if any(not digest.changed_file(place) for digest in known))
        return str(next(unchanged, places[0] if places else name))

    def changed_file(self, digest: FileDigest) -> Path | None:
        place = Path(self.find(digest.name))
        return digest.changed_file(place.resolve()) if exists(place) else None  # noqa: PTH110

    def with_files_found(self, values: Mapping[str, Any], params_type: type[Params]) -> dict[str, Any]:
        return with_values_renamed(values, params_type, self.find)

    def _places(self, name: str) -> Iterator[Path]:
        folder = self.file.resolve().parent
        folders = [folder, *folder.parents]
        path = _as_written(name)
        if self.digests is not None:
            yield folder / name
        if self.written_in:
            before = _as_written(self.written_in)
            for old, new in zip([before, *before.parents], folders, strict=False):
                if path.is_relative_to(old):
                    yield new.joinpath(*path.relative_to(old).parts)
                    break
        yield Path(expanduser(name))  # noqa: PTH111
        # Further up, a bare name could be anybody's file, so its own folder's name must match too.
        starts = [(start, int(up > 1)) for up, start in enumerate(folders[: _FOLDERS_UP + 1])]
        for start, too_short in [*starts, (Path(), 0)] if self.digests else starts:
            for length in range(len(path.parts) - bool(path.anchor), too_short, -1):
                yield start.joinpath(*path.parts[-length:])


def _as_written(name: str) -> PurePath:
    """It may have been written on another system."""
    return PureWindowsPath(name) if PureWindowsPath(name).drive else PurePosixPath(name)
