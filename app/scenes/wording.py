"""A show's own words for the controls. They are for drawing, and must not reach a scene's state."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

_FOR_LEAVING = ("menu", "next", "previous")


@dataclass
class Wording:
    """Every scene of a session shares one, which may be changed while they run."""

    names: Mapping[Any, str] = field(default_factory=dict)
    """What the panel calls each control. Empty unless the show says."""
    show_hints: Mapping[Any, str] = field(default_factory=dict)
    preset_hints: Mapping[Any, str] = field(default_factory=dict)
    font: Path | None = None

    def name(self, control: str, usual: str) -> str:
        return self.names.get(control) or usual

    def hints(self, visiting: bool) -> dict[str, str]:
        """In place of the scene's own. In a game that it is only `visiting`, a preset describes just the ways out."""
        kept = {control: hint for control, hint in self.preset_hints.items() if not visiting or control in _FOR_LEAVING}
        return {**self.show_hints, **kept}
