"""Buttons that a scene puts on the screen. Each sends a typed command, so it records and replays as one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Tool:
    """A button that a scene puts on the screen."""

    command: str
    face: str | int
    """A phrase, or a number."""
    lit: bool = False
    icon: str = ""
    for_staff: bool = False


@dataclass(frozen=True)
class ToolGroup:
    """A labelled group of a scene's buttons."""

    tools: tuple[Tool, ...]
    label: str = ""
    for_staff: bool = False
    """An exhibit leaves it out, as it does a single tool."""
    sliders: tuple[str, ...] = ()
    """Parameters, which stand beneath the buttons."""
    keeps_room: bool = False
    """Whether room is kept after it for rows that come and go."""


def for_visitors(groups: Iterable[ToolGroup]) -> Iterator[ToolGroup]:
    for group in groups:
        if not group.for_staff:
            yield replace(group, tools=tuple(tool for tool in group.tools if not tool.for_staff))
