"""What the screen says of the curve. Places are in the display's pixels."""

from collections.abc import Iterator
from dataclasses import dataclass

from app.config.localized_text import phrase
from app.drawing.geometry import Rect
from app.drawing.text import TextStyle
from app.drawing.theme import Role
from app.drawing.view import Label, Viewport
from app.scenes.beads.params import BeadParams
from app.scenes.beads.simulation import BeadSimulation

_UPSETS = {
    "flood": phrase("A flood! Beads that jostle spread differently."),
    "trickle": phrase("With less jostling, the spread changes."),
    "bounce": phrase("Another bounce gives another spread."),
    "lean": phrase("Leaning moves the beads off the curve."),
    "handled": phrase("Stirring or shaking moves beads off the curve."),
}
_SCALE = 0.78
_LEAST_SIZE = 10


@dataclass(frozen=True)
class Note:
    """A block of labels about the curve."""

    labels: tuple[Label, ...]
    rect: Rect


def curve_note() -> str:
    return phrase("This bell curve fits the beads when they are left alone.")


def remark(simulation: BeadSimulation, params: BeadParams) -> str:
    """Why the heaps may not match the curve, or else what the colours mean."""
    state = simulation.state
    if params.curve and state.ledger.upset:
        return _UPSETS[state.ledger.upset]
    if params.curve and state.ledger.misfits():
        return phrase("These heaps do not make a bell curve.")
    if params.colours == "last bin" and state.cycle.painted:
        return phrase("Each bead takes the colour of its bin.")
    if params.colours == "last bin" and state.cycle.turns:
        return phrase("Last time's colours mix: chance has no memory.")
    return phrase("Beads jostle, so their paths are not independent.") if params.curve else ""


def small(viewport: Viewport) -> float:
    return max(_SCALE, _LEAST_SIZE / viewport.text)


def note(viewport: Viewport, text: str, middle: float, top: float, room: float, colour: Role = "text") -> Note:
    """Wrapped to `room`, and with a margin."""
    scale = small(viewport)
    lettering = TextStyle(round(viewport.text * scale), viewport.theme.font)
    pad = lettering.height // 3
    lines = lettering.wrap(viewport.translator.tr(text), max(round(room) - 2 * pad, 7 * lettering.height))
    width = max(map(lettering.width, lines), default=0) + 3 * pad
    pitch = lettering.height + 1
    labels = tuple(
        Label(
            line,
            (round(middle), round(top) + pad + number * pitch + pitch // 2),
            scale=scale,
            colour=colour,
            yields=False,
        )
        for number, line in enumerate(lines)
    )
    return Note(labels, (round(middle - width / 2), round(top), width, len(lines) * pitch + 2 * pad))


def chart_labels(viewport: Viewport, chart: Rect, curve: bool) -> Iterator[Label]:
    left, top, width, height = chart
    text = viewport.text
    tr = viewport.translator.tr
    scale = small(viewport)
    foot = round(top + height - 0.95 * text)
    yield from note(viewport, phrase("How many beads have each speed"), left + width / 2, top, width, "accent").labels
    yield Label(tr("Slow"), (left + text, foot), "left", scale, "quiet")
    yield Label(tr("Fast"), (left + width - text, foot), "right", scale, "quiet")
    if curve:
        words = phrase("Maxwell's curve for a flat gas at this temperature")
        yield from note(viewport, words, left + 0.73 * width, top + 0.2 * height + text, 0.48 * width).labels
