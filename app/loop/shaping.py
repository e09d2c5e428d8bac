"""A preset as it was written, and the values that lay its world out for a display."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from app.shows.presets import Preset

AspectOf = Callable[[Preset], float]
"""Gives the shape of the picture that a preset will have."""


@dataclass(frozen=True)
class Shaping:
    written: Preset
    shape: Mapping[str, Any]

    @classmethod
    def of(cls, written: Preset, aspect_of: AspectOf | None) -> "Shaping":
        """With no `aspect_of`, the world keeps the shape that it was written in."""
        return cls(written, written.params.for_shape(aspect_of(written)) if aspect_of else {})

    @property
    def preset(self) -> Preset:
        return self.written.with_values(self.shape, self.written.name) if self.shape else self.written

    def is_outgrown(self, aspect_of: AspectOf | None) -> bool:
        return self.of(self.written, aspect_of).shape != self.shape

    def with_values(self, values: Mapping[str, Any], where: object) -> "Shaping":
        """As if these had been written too. Whatever else the display chose is still its to choose."""
        chosen = {name: value for name, value in self.shape.items() if name not in values}
        return Shaping(self.written.with_values(values, where), chosen)
