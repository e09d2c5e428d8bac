"""A scribble that dissolves into chaos, and gathers itself again when time runs backwards.

Time stands still while fingers draw, so there is a moment at which the whole scribble is there. Nothing is kept of
that moment: the way back is the same update, after the present heights and the previous ones have changed places.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar

from app.config.localized_text import phrase
from app.drawing.translator import Translator
from app.events import Button, Encoder, Event, Flick, Knob, Place, Touch
from app.scenes.base import SceneContext
from app.scenes.common.grid_layout import Cell, GridLayout, apart
from app.scenes.fingers import Finger, Gesture
from app.scenes.pond.base import WaterScene
from app.scenes.pond.params import PondParams
from app.scenes.pond.rewind_patterns import DOODLES, doodle
from app.scenes.pond.units import STEPS_A_SECOND
from app.scenes.pond.view.pond_view import PondView
from app.scenes.pond.water.terrain import water_key
from app.scenes.snapshot_data import Count, SnapshotData
from compute.pond.medium import whole
from compute.pond.water import Heights
from compute.readback import Pending

_STILL_STEPS = 90
"""After the last touch."""
_LONGEST = 30
_ON_THE_KNOB = 10
_IN_A_DEMO = 7
"""These three are in seconds."""
_STEPS_A_CLICK = 6
_HASTE = 4
_GATHERING = 120
"""The way back is up to `_HASTE` times faster, and slows to the usual pace over about this many steps."""
_PEN = 9
_DOT_EVERY = 2
_DOODLES_DOT_EVERY = 6
"""A doodle is drawn within one frame, so its dots are fewer, and stronger."""
_DOT = 0.07


@dataclass
class RewindState:
    """Where time stands, and where it is going."""

    updates: Count = 0
    """Since the scribble was whole."""
    target: Count = 0
    """The same, for where time is going."""
    turned_at: Count = 0
    """And for where it last went forwards."""
    backwards: bool = False
    drawing: bool = True
    by_hand: bool = False
    still: Count = 0
    """Steps for which nothing has happened."""
    doodles: Count = 0


class RewindTank(WaterScene):
    """A tank whose time stands still while fingers scribble, and then runs either way."""

    commands: ClassVar[Mapping[str, str]] = {**WaterScene.commands, "reverse": "Run time backwards"}
    actions: Mapping[str, str] = {
        "action": phrase("Turn time round"),
        "knob1": phrase("Wind time to and fro"),
        "touch": phrase("Scribble on the water"),
    }
    more_sliders = ("knob1",)
    knob_ends: Mapping[str, Sequence[str]] = {"knob1": (phrase("Earlier"), phrase("Later"))}
    readouts: Mapping[str, str] = {"seconds": phrase("Time (s)")}

    def __init__(self, context: SceneContext, params: PondParams) -> None:
        super().__init__(context, params)
        self.tape = RewindState()
        self.view = PondView(context, lambda: self.params, self.view_state)
        self.bindings.assign([], "")
        self._doodle()

    @property
    def hints(self) -> dict[str, str]:
        return dict(self.actions)

    @property
    def _a_second(self) -> int:
        """In updates."""
        return self.params.updates * STEPS_A_SECOND

    def position(self, control: str) -> float | None:
        return (
            min(self.tape.updates / self._a_second / _ON_THE_KNOB, 1)
            if control == "knob1"
            else super().position(control)
        )

    def readout(self) -> dict[str, Any]:
        return super().readout() | {"seconds": round(self.tape.updates / self._a_second, 2)}

    def gauge(self, name: str, at: Place) -> Pending[float | None]:
        return lambda: (self.tape.turned_at - self.tape.updates) / self._a_second if name == "undone" else None

    def describe(self, translator: Translator) -> str:
        tape = self.tape
        if not tape.updates:
            return translator.tr("The scribble is whole.")
        if tape.target == tape.updates:
            return translator.tr("Time stands still, and the scribble is scattered into ripples.")
        if tape.backwards:
            return translator.tr("Time runs backwards, and the ripples are gathering.")
        return translator.tr("Time runs forwards, and the scribble is melting into ripples.")

    def gestures(self) -> Sequence[Gesture]:
        return (
            [] if self.tape.by_hand else [Gesture(phrase("Scribble on the water"), (0.68, 0.62), (0.8, 0.42), "drag")]
        )

    def finger_down(self, finger: Finger) -> None:
        finger.grip = self.cell_at(finger.at)
        self.dip(*finger.grip, 0)

    def finger_moved(self, finger: Finger) -> None:
        """Its `grip` is where its last dot was."""
        self._take_up_the_pen()
        finger.grip = self._dot_along(finger.grip, self.cell_at(finger.at))

    def finger_up(self, finger: Finger) -> None:
        pass

    def dip(self, x: float, y: float, steps_since: int) -> None:
        self._take_up_the_pen()
        self._dot((x, y), 2)

    def strike(self, x: float, y: float, strength: float) -> None:
        self.dip(x, y, 0)

    def handle(self, event: Event) -> None:
        match event:
            case Button("action", True) | Flick():
                self.reverse()
            case Touch(at):
                self.dip(*self.cell_at(at), 0)
            case Knob("knob1", position):
                self._go_to(round(position * _ON_THE_KNOB * self._a_second))
            case Encoder(clicks):
                tape = self.tape
                is_running = abs(tape.target - tape.updates) > self._a_second
                self._go_to(
                    (tape.updates if is_running else tape.target) + clicks * _STEPS_A_CLICK * self.params.updates
                )
            case _:
                super().handle(event)

    def command(self, verb: str, *words: str) -> None:
        if verb == "strike":
            strike = self.typed_strike(words)
            self._take_up_the_pen()
            self.hit(strike)
        elif verb in ("reverse", "throw") and not words:
            self.reverse()
        else:
            super().command(verb, *words)

    def reverse(self) -> None:
        tape = self.tape
        self._go_to(0 if tape.updates and tape.target >= tape.updates else _LONGEST * self._a_second)

    def flatten(self) -> None:
        super().flatten()
        self.tape = RewindState(doodles=self.tape.doodles)

    def reset(self) -> None:
        super().reset()
        self._doodle()

    def on_params_changed(self, old: PondParams) -> None:
        """Under other rules the way back would lead somewhere else."""
        ground = self.ground
        super().on_params_changed(old)
        self.bindings.assign([], "")
        if self.ground is not ground or water_key(old) != water_key(self.params):
            self._doodle()

    def demo(self) -> Iterable[Event]:
        tape = self.tape
        if tape.updates and tape.target >= tape.updates and (tape.still or tape.updates >= _IN_A_DEMO * self._a_second):
            return [Button("action")]
        return [Button("reset")] if tape.still > 2 * _STILL_STEPS else ()

    def advance(self, steps: int, shown: bool) -> None:
        for _ in range(steps):
            self._take_a_step()
            self.step += 1

    def save(self) -> SnapshotData:
        return super().save().with_part("tape", self.tape)

    def load(self, saved: SnapshotData) -> None:
        super().load(saved)
        self.tape = saved.part_as("tape", RewindState)

    def _take_a_step(self) -> None:
        """A scribble that has come back stays until somebody sets it going."""
        tape = self.tape
        pace = self.params.updates
        left = abs(tape.target - tape.updates)
        tape.still = 0 if left or self.fingers else tape.still + 1
        if left:
            is_free = tape.target == _LONGEST * self._a_second
            updates = min(pace if is_free else pace * min(left // (_GATHERING * pace) + 1, _HASTE), left)
            self.water.update(updates)
            tape.updates += -updates if tape.backwards else updates
            tape.turned_at = tape.turned_at if tape.backwards else tape.updates
        elif tape.drawing and tape.still >= _STILL_STEPS:
            self.reverse()

    def _go_to(self, updates: int) -> None:
        tape = self.tape
        tape.target = min(max(updates, 0), _LONGEST * self._a_second)
        tape.drawing = False
        if tape.backwards != (tape.target < tape.updates):
            tape.backwards = not tape.backwards
            self.water.reverse()

    def _take_up_the_pen(self) -> None:
        """Whatever was there gives way to a new scribble."""
        if not (self.tape.drawing and self.tape.by_hand):
            self.flatten()
        self.tape.by_hand = True
        self.tape.still = 0

    def _doodle(self) -> None:
        self.flatten()
        number = self.tape.doodles % DOODLES
        self.tape.doodles += 1
        drawn = _doodles_on(self.context.gpu, self.params.layout, self.ground.tobytes(), water_key(self.params))
        if number in drawn:
            for image in (self.water.now, self.water.before):
                self.water.write(image, drawn[number]())
            return
        for path in doodle(number, self.params.layout.visible):
            last = path[0]
            for corner in path:
                last = self._dot_along(last, corner, _DOODLES_DOT_EVERY)
            self._dot(path[-1], apart(last, path[-1]) / _DOT_EVERY)
        drawn[number] = self.water.request(self.water.now, whole(self.ground))

    def _dot_along(self, last: Cell, to: Cell, every: int = _DOT_EVERY) -> Cell:
        """Evenly spaced dots add up to an even ridge. Returns the last."""
        across, down = to[0] - last[0], to[1] - last[1]
        length = apart(last, to)
        for _ in range(min(int(length / every), sum(self.params.size))):
            last = last[0] + across * every / length, last[1] + down * every / length
            self._dot(last, every / _DOT_EVERY)
        return last

    def _dot(self, cell: Cell, strength: float) -> None:
        self.water.strike(cell[0] - 0.5, cell[1] - 0.5, _DOT * strength, _PEN, "round")


@lru_cache(1)
def _doodles_on(_gpu: object, _layout: GridLayout, _ground: bytes, _water: object) -> dict[int, Pending[Heights]]:
    """Those that have been drawn, since drawing one takes llvmpipe half a frame."""
    return {}
