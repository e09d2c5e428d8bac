"""Buttons that a scene puts on the screen. Each sends a typed command, so it records and replays as one."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tool:
    command: str
    face: str | int
    """A phrase, or a number."""
    lit: bool = False
    icon: str = ""


@dataclass(frozen=True)
class ToolGroup:
    tools: tuple[Tool, ...]
    label: str = ""
    for_staff: bool = False
    """An exhibit leaves it out."""
    sliders: tuple[str, ...] = ()
    """Parameters, which stand beneath the buttons."""
