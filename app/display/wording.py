"""A show's own words. They are for drawing, and must not reach a scene's state."""

from collections.abc import Mapping
from dataclasses import dataclass, field

_FOR_LEAVING = ("menu", "next", "previous")


@dataclass(frozen=True)
class Wording:
    words: Mapping[str, str] = field(default_factory=dict)
    """In place of words that scenes declare."""
    names: Mapping[str, str] = field(default_factory=dict)
    """What the panel calls each control. Empty unless the show says."""
    show_hints: Mapping[str, str] = field(default_factory=dict)
    preset_hints: Mapping[str, str] = field(default_factory=dict)

    def of(self, text: str) -> str:
        return self.words.get(text, text)

    def name(self, control: str, usual: str) -> str:
        return self.names.get(control) or self.of(usual)

    def hints(self, declared: Mapping[str, str], visiting: bool) -> dict[str, str]:
        """A scene's hints in the show's words. In a game that it is `visiting`, a preset gives only the ways out."""
        kept = {control: hint for control, hint in self.preset_hints.items() if not visiting or control in _FOR_LEAVING}
        return {control: self.of(hint) for control, hint in {**declared, **self.show_hints, **kept}.items()}
