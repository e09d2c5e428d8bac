"""What a finger does in the pond: drags something, or leaves a wake and perhaps skips a stone."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from app.config.knob_ranges import NumericRange, clamp
from app.config.localized_text import phrase
from app.events import Place
from app.scenes.common.grid_layout import Cell
from app.scenes.fingers import Finger, Gesture
from app.scenes.pond import coordinates, stones
from app.scenes.pond.base import STEPS_BETWEEN_TOUCHES
from app.scenes.pond.editor.draggables import SLICE_GRIP, Handle, dragged, handles, in_sight, instrument_handles
from compute.hashing import mix

if TYPE_CHECKING:
    from app.scenes.pond.interactive import InteractiveWater

_SLICE = "slice"
STONE = "stone"
_REACH = 0.05
"""How near a finger must come to a thing, as a share of the side of a square with the water's area."""
_SLOWEST_SWIPE = 0.02
_FASTEST_SWIPE = 0.07
"""In such shares a step."""
_DRAG_WORDS = {
    "lens": phrase("Drag the lens"),
    "mirror": phrase("Drag the mirror"),
    "slits": phrase("Drag a slit"),
}
_NAMES = {
    "lens": phrase("Lens"),
    "mirror": phrase("Mirror"),
    "prism": phrase("Prism"),
    "slits": phrase("A slit"),
    "shallows": phrase("Shallows"),
    "sources": phrase("Source"),
    "probes": phrase("Probe"),
    "ruler": phrase("Ruler"),
    "protractor": phrase("Angle"),
    "line": phrase("Graph line"),
}


class Gestures:
    """The fingers on a pond or a tank, where no tool takes them."""

    def __init__(self, pond: "InteractiveWater") -> None:
        self._pond = pond

    def land(self, finger: Finger) -> None:
        pond = self._pond
        cell = pond.cell_at(finger.at)
        reach = self.reach
        taken = {other.holding for other in pond.fingers.values()}
        free = [handle for handle in self._handles() if handle.name not in taken]
        nearest = self.instrument_at(cell) or min(
            free, key=lambda handle: (handle.distance(cell), sum(handle.half)), default=None
        )
        if nearest and nearest.distance(cell) < reach:
            self.take(finger, nearest)
        elif _SLICE not in taken and self._is_on_the_slice(cell, reach):
            finger.holding = _SLICE
            finger.grip = (0, pond.params.row - cell[1])
        else:
            self._dip(finger, pond.rate)

    @property
    def reach(self) -> float:
        """In cells."""
        return _REACH * self._side

    def instrument_at(self, cell: Cell) -> Handle | None:
        nearest = min(self._instrument_handles(), key=lambda handle: handle.distance(cell), default=None)
        return nearest if nearest and nearest.distance(cell) < 0.6 * self.reach else None

    def draggables(self) -> list[tuple[str, Place]]:
        """From the left."""
        params = self._pond.params
        left, _, width, _ = params.layout.visible
        found = [(handle.cell, self._name_of(handle)) for handle in (*self._handles(), *self._instrument_handles())]
        if self._slice_is_free:
            found.append(((left + SLICE_GRIP * width, params.row), _NAMES["line"]))
        return [(name, self._place(in_sight(cell, params))) for cell, name in sorted(found)]

    def take(self, finger: Finger, handle: Handle) -> None:
        cell = self._pond.cell_at(finger.at)
        finger.holding = handle.name
        finger.grip = (handle.cell[0] - cell[0], handle.cell[1] - cell[1])

    def move(self, finger: Finger) -> None:
        since = self._pond.step - finger.acted
        if not finger.holding and since >= STEPS_BETWEEN_TOUCHES:
            self._dip(finger, since)

    def lift(self, finger: Finger) -> None:
        if finger.holding not in ("", STONE):
            self.drag()
            return
        pond = self._pond
        across, down = pond.cell_at(finger.velocity(pond.step))
        speed = math.sqrt(across * across + down * down)
        power = (speed / self._side - _SLOWEST_SWIPE) / (_FASTEST_SWIPE - _SLOWEST_SWIPE)
        if power >= 0:
            aim = mix(pond.context.seed, pond.state.throws)
            way = (across / speed, down / speed)
            pond.launch(stones.swipe(aim, pond.step, pond.cell_at(finger.at), way, min(power, 1), pond.ground))

    def drag(self) -> None:
        """Bring whatever is held to its finger, with one change of parameters for all of them."""
        pond = self._pond
        targets = {}
        for finger in pond.fingers.values():
            if finger.holding not in ("", STONE):
                x, y = pond.cell_at(finger.at)
                targets[finger.holding] = (x + finger.grip[0], y + finger.grip[1])
        values = dragged(
            pond.params, pond.simulation.clock, None if pond.params.tools else self._dial("spacing"), targets
        )
        cursor = self._dial("cursor")
        if cursor and _SLICE in targets:
            _, top, _, height = pond.params.layout.visible
            values["cursor"] = round(clamp(clamp(targets[_SLICE][1], top, top + height - 1), *cursor.ends))
        if any(value != getattr(pond.params, name) for name, value in values.items()):
            pond.edit(values)

    def hints(self) -> Iterator[Gesture]:
        pond = self._pond
        left, top, width, height = pond.params.layout.visible
        stride = 0.12 * self._side
        last = [*self._handles()][-1:]
        for handle in last:
            x, y = handle.cell
            form = pond.params.shapes[handle.number].form if handle.family == "shapes" else None
            words = _DRAG_WORDS.get(form, phrase("Drag it")) if form else phrase("Drag the source")
            words = phrase("Drag the jet") if pond.params.scenery == "jet" and not form else words
            yield Gesture(words, self._place((x, y)), self._place((x + stride, y)), "drag")
        middle = (left + 0.55 * width, top + 0.62 * height)
        if pond.params.is_tank:
            yield Gesture(phrase("Make ripples"), self._place(middle))
        else:
            yield Gesture(
                phrase("Swipe to skip a stone"),
                self._place((middle[0] + stride, middle[1])),
                self._place((middle[0] - stride, middle[1] - stride)),
                "swipe",
            )

    @property
    def _side(self) -> float:
        return math.sqrt(math.prod(self._pond.params.layout.visible[2:]))

    def _place(self, cell: Cell) -> Place:
        return coordinates.touch_of(cell, self._pond.params.size)

    def _dial(self, name: str) -> NumericRange | None:
        dial = self._pond.bindings.dials.get(name)
        return dial if isinstance(dial, NumericRange) else None

    def _handles(self) -> list[Handle]:
        """With the tools out, the editor chooses among shapes and sources."""
        pond = self._pond
        found = () if pond.params.tools else handles(pond.params, pond.simulation.clock, self._dial("spacing"))
        return [handle for handle in found if pond.may_drag(handle.family)]

    def _instrument_handles(self) -> list[Handle]:
        params = self._pond.params
        found = () if params.clean else instrument_handles(params)
        return [handle for handle in found if handle.family != "line" or params.tools or not params.anchored]

    def _name_of(self, handle: Handle) -> str:
        if handle.family != "shapes":
            return _NAMES[handle.family]
        shape = self._pond.params.shapes[handle.number]
        return _NAMES.get(shape.form) or _NAMES.get(shape.fill, phrase("Wall"))

    @property
    def _slice_is_free(self) -> bool:
        params = self._pond.params
        return params.has_graph and not params.line and self._dial("cursor") is not None

    def _is_on_the_slice(self, cell: Cell, reach: float) -> bool:
        """In a pond only its grip takes hold, so that the water along it can be touched."""
        params = self._pond.params
        left, _, width, _ = params.layout.visible
        is_at_the_grip = abs(cell[0] - left - SLICE_GRIP * width) < reach
        is_near = abs(cell[1] - params.row) < (reach if is_at_the_grip else reach / 2 * bool(params.sources))
        return is_near and self._slice_is_free

    def _dip(self, finger: Finger, steps_since: int) -> None:
        finger.acted = self._pond.step
        self._pond.touch(*self._pond.cell_at(finger.at), steps_since)
