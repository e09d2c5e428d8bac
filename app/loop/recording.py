"""Events as JSON Lines: what `--record` writes and `--input` reads."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import Field, TypeAdapter, ValidationError

from app.config.files import naming
from app.config.model import VERSION, Model, brief
from app.config.presets import Preset, StoredPreset, Visitors, load_preset
from app.errors import UserError, unknown
from app.loop.controls import VALUES

MOST_STEPS = 2**53
_LONGEST_LINE = 1 << 20


class Header(Model):
    version: int = Field(VERSION, ge=1, le=VERSION)
    preset: str
    seed: int = Field(0, ge=0, le=2**63)
    params: dict[str, Any] = Field(default_factory=dict)
    scene: str | None = None
    title: str = ""
    caption: str = ""
    visitors: Visitors | None = None

    @classmethod
    def describing(cls, preset: Preset, seed: int) -> dict[str, Any]:
        stored = preset.stored().model_dump(mode="json")
        return {"version": VERSION, "preset": stored.pop("name"), "seed": seed, **stored}

    def resolve(self, where: object) -> Preset:
        """A header that someone wrote without a `scene` lays its `params` over the preset that it names."""
        if self.scene is None:
            return load_preset(self.preset, where=where).with_values(self.params, where)
        kept = self.model_dump(include=set(StoredPreset.model_fields))
        return StoredPreset.parse(kept | {"name": self.preset}, where).resolve(where)


class _Line(Model):
    step: int = Field(ge=0, le=MOST_STEPS)
    control: str
    value: Any


class Event(NamedTuple):
    step: int
    control: str
    value: Any
    line: int


@dataclass(frozen=True)
class Recording:
    path: Path
    header: Header | None
    events: list[Event]
    """In order of step."""


@cache
def _adapter(kind: str) -> TypeAdapter[Any]:
    return TypeAdapter(VALUES[kind][0])


def _event(data: object, path: Path, number: int) -> Event:
    where = f"{path}, line {number}"
    line = _Line.parse(data, where)
    family, dot, _ = line.control.partition(".")
    kind = f"{family}.NAME" if dot else family
    if kind not in VALUES:
        raise UserError(f"{where}: {unknown('control', line.control, VALUES)}")
    try:
        return Event(line.step, line.control, _adapter(kind).validate_python(line.value), number)
    except ValidationError:
        raise UserError(f"{where}: {line.control} takes {VALUES[kind][1]}, not {brief(line.value)}") from None


def read_recording(path: Path) -> Recording:
    header = None
    events: list[Event] = []
    with naming(path), path.open(encoding="utf-8-sig") as file:
        for number, text in enumerate(iter(lambda: file.readline(_LONGEST_LINE), ""), 1):
            if not text.strip():
                continue
            try:
                data = json.loads(text.strip())
            except (ValueError, RecursionError):
                data = None
            if not isinstance(data, dict):
                raise UserError(
                    f"{path}, line {number}: {brief(text.strip())} is not one JSON object, "
                    'such as {"step": 30, "control": "next", "value": 1}'
                )
            if header is None and not events and data.keys().isdisjoint(_Line.model_fields):
                header = Header.parse(data, f"{path}, line {number}")
            else:
                events.append(_event(data, path, number))
    return Recording(path, header, sorted(events, key=lambda event: event.step))


class Recorder:
    """Each line is flushed, so a crash loses nothing before it."""

    def __init__(self, path: Path, preset: Preset, seed: int) -> None:
        self._path = path
        with naming(path):
            self._file = path.open("w", encoding="utf-8", buffering=1)
        self._write(Header.describing(preset, seed))

    def add(self, step: int, control: str, value: object) -> None:
        self._write({"step": step, "control": control, "value": value})

    def _write(self, line: dict[str, Any]) -> None:
        with naming(self._path):
            print(json.dumps(line, default=lambda model: model.model_dump(mode="json")), file=self._file)

    def close(self) -> None:
        with naming(self._path):
            self._file.close()
