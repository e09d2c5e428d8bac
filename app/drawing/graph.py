"""A graph as a scene declares it. The interface draws it, with linear axes, at the display's own resolution."""

from dataclasses import dataclass
from typing import Literal

from app.drawing.theme import Role

Span = tuple[float, float]


@dataclass(frozen=True)
class Series:
    """One line or set of bars in a graph."""

    xs: tuple[float, ...]
    ys: tuple[float, ...]
    colour: Role = "accent"
    kind: Literal["line", "dashed"] = "line"
    legend: str = ""


@dataclass(frozen=True)
class Graph:
    """A graph, with its words translated."""

    x_name: str
    y_name: str
    x_span: Span
    y_span: Span
    series: tuple[Series, ...]
