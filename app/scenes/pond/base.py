"""What the four pond scenes share: a water simulation, what falls into it, and the slice's cursor."""

import math
from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, get_args

from pydantic import Field

from app import events
from app.config.knob_ranges import NumericRange
from app.config.localized_text import phrase
from app.errors import UserError
from app.events import Button, Event, Flick, Touch
from app.scenes.base import Gauge, Rows, Scene, SceneContext
from app.scenes.common.depth_map import Ground
from app.scenes.pond import coordinates
from app.scenes.pond.instruments.slices import slice_table
from app.scenes.pond.metrics import gauges_of, landmarks_of
from app.scenes.pond.params import PondParams
from app.scenes.pond.sounds import sound_of
from app.scenes.pond.stones import FLICK_G, Hop, Splash, Step
from app.scenes.pond.view.view_state import PondViewState
from app.scenes.pond.water.oscillators import oscillators_of, stroke_of
from app.scenes.pond.water.simulation import WaterSimulation
from app.scenes.snapshot_data import SnapshotData, as_json
from compute.hashing import pick
from compute.pond.water import HIGHEST, Shape, Water

BUTTON_G = 3.2
_DEMO_SECONDS = 7
STEPS_BETWEEN_TOUCHES = 5
_MOST_HOPS = 200
_MOST_WAITING = 400
_LINGER = 60
"""Steps for which a hop is kept after it lands, for its spray and its sinking."""
_LONG_AGO = -(2**31)


@dataclass
class WaterSceneState:
    """The stones, drops and touches of a scene, as a snapshot holds them."""

    throws: Annotated[int, Field(ge=0, lt=2**63)] = 0
    hops: list[Hop] = field(default_factory=list)
    strikes: list[Splash] = field(default_factory=list)
    """Those still to come."""
    frights: list[Splash] = field(default_factory=list)
    """The recent splashes of stones and fingers."""
    stir: Annotated[float, Field(ge=0, le=1e9)] = 0
    swing: Annotated[float, Field(ge=0, le=1e9)] = 0
    """How far the knobs have lately travelled."""
    played: Step = _LONG_AGO
    touched: Step = _LONG_AGO
    switched: Step = _LONG_AGO
    stamped: Step = _LONG_AGO


class WaterScene(Scene[PondParams]):
    """A scene that holds a `WaterSimulation`."""

    params_type = PondParams
    restart_params: ClassVar[Sequence[str]] = ("rule", "aspect", "extra", "rewind", "graph", "bodies")
    actions: Mapping[str, str] = {
        "action": phrase("Skip a stone"),
        "flick": phrase("Skip a stone"),
        "touch": phrase("Make ripples"),
    }
    commands: ClassVar[Mapping[str, str]] = {
        "cursor ROW": "Show this row's slice",
        "strike X Y [STRENGTH] [SHAPE]": "Strike at this cell",
        "throw": "Skip a stone",
        "flatten": "Still the water",
    }
    strike_shapes: ClassVar[tuple[Shape, ...]] = get_args(Shape)

    def __init__(self, context: SceneContext, params: PondParams) -> None:
        super().__init__(context, params)
        self.params = params.changed({"cursor": params.row}, "params")
        self.state = WaterSceneState()
        self.simulation = WaterSimulation(context.gpu, self.params)
        self._fit_cursor()

    @property
    def water(self) -> Water:
        return self.simulation.water

    @property
    def ground(self) -> Ground:
        return self.simulation.terrain.ground

    @classmethod
    def landmarks(cls, params: PondParams) -> Mapping[str, str]:
        return landmarks_of(params) if params.is_fullscreen else {}

    @classmethod
    def gauges(cls, params: PondParams) -> Mapping[str, Gauge]:
        return gauges_of(params) if params.is_fullscreen else {}

    def flight(self, peak_g: float) -> list[Hop]:
        """Of the next stone."""
        return []

    def land(self, hop: Hop) -> None:
        """A stone comes down."""

    @abstractmethod
    def dip(self, x: float, y: float, steps_since: int) -> None:
        """A finger touches this cell."""

    def cell_at(self, at: tuple[float, float]) -> tuple[float, float]:
        return coordinates.cell_of(at, self.params.size)

    def begin_step(self) -> None:
        """Add to `state.strikes` whatever falls by itself."""

    def strike(self, x: float, y: float, strength: float) -> None:
        """A key or a clap strikes this cell."""
        self.dip(x, y, self.rate)

    def end_step(self) -> None:
        """After the step's strikes."""

    def run_water(self, updates: int) -> None:
        """Those of the steps up to this one."""
        self.simulation.run(updates)

    def cursor_stride(self, rows: int) -> int:
        return 1

    def on_params_changed(self, old: PondParams) -> None:
        if self.simulation.set_params(self.params):
            self.state.hops, self.state.strikes = [], []
        self._fit_cursor()

    def view_state(self) -> PondViewState:
        simulation = self.simulation
        shown = [
            each._replace(stroke=stroke_of(self.params, simulation.clock, each))
            for each in oscillators_of(self.params, simulation.clock)
            if each.shown
        ]
        is_free = "cursor" in self.bindings.dials
        return PondViewState(
            self.params, self.step, self.water, self.ground, self.state.hops, shown, self.preset_params, is_free
        )

    def _fit_cursor(self) -> None:
        """The cursor's dial spans the grid's rows, or those of them that are open to visitors."""
        span = (self.context.visitors or {}).get("cursor")
        ends = span if isinstance(span, tuple) else (0, math.inf)
        for dials in (self.bindings.dials, self.bindings.ranges):
            dial = dials.get("cursor")
            if self.params.is_fullscreen and not self.params.graph:
                dials.pop("cursor", None)
            elif isinstance(dial, NumericRange):
                dials["cursor"] = dial.limited(*(min(end, self.params.size[1] - 1) for end in ends))

    @property
    def hints(self) -> dict[str, str]:
        hints = super().hints
        if "cursor" in self.bindings.dials:
            hints["mode"] = phrase("Move the graph line")
        return hints | dict(self.bindings.taken_hints)

    def set_params(self, values: Mapping[str, Any], where: object = "params") -> None:
        if values and values.keys() <= set(self.params.draggable):  # which leave the cursor's row alone
            super().set_params(values, where)
            return
        asked = self.params.changed(values, where)
        if "cursor" not in values and (asked.size, asked.slice) != (self.params.size, self.params.slice):
            asked = asked.changed({"cursor": None}, where)
        super().set_params({**values, "cursor": asked.row}, where)

    def handle(self, event: Event) -> None:
        match event:
            case Button("mode", True):
                self._step_cursor()
            case Button("action", True):
                self.throw(BUTTON_G)
            case Flick(peak_g) if peak_g >= FLICK_G:
                self.throw(peak_g)
            case Touch(at):
                since = self.step - self.state.touched
                if since >= STEPS_BETWEEN_TOUCHES:
                    self.touch(*self.cell_at(at), since)
            case events.Strike(at, strength):
                x, y = self.cell_at(at)
                if self._is_on_the_grid(x, y) and len(self.state.strikes) < _MOST_WAITING:
                    self.state.played = self.step
                    self.strike(x, y, strength)
            case _:
                super().handle(event)

    def command(self, verb: str, *words: str) -> None:
        if verb == "flatten" and not words:
            self.flatten()
        elif verb == "throw" and not words:
            self.throw(BUTTON_G)
        elif verb == "strike":
            self.hit(self.typed_strike(words))
        else:
            super().command(verb, *words)

    def demo(self) -> Iterable[Event]:
        turn, within = divmod(self.step, _DEMO_SECONDS * self.rate)
        return self.demo_turn(turn, pick(101, self.context.seed, turn) / 100) if within == self.rate else ()

    def demo_turn(self, turn: int, chance: float) -> Iterable[Event]:
        return [Flick(FLICK_G + 3 * chance)]

    def flatten(self) -> None:
        self.simulation.flatten()
        self.state.hops = []
        self.state.strikes = []

    def throw(self, peak_g: float) -> None:
        self.launch(self.flight(peak_g))

    def launch(self, hops: list[Hop]) -> None:
        state = self.state
        state.hops = [*state.hops, *hops][-_MOST_HOPS:]
        state.throws += 1
        state.played = self.step

    def advance(self, steps: int, shown: bool) -> None:
        """Steps in which nothing falls go to the GPU together."""
        updates = self.params.updates
        owed = 0
        for _ in range(steps):
            due = self._falling()
            if due:
                self.run_water(owed)
                owed = 0
            for strike in due:
                self.hit(strike)
            self.end_step()
            owed += updates
            self.step += 1
        self.run_water(owed)

    def readout(self) -> dict[str, Any]:
        return {
            "cursor": self.params.row,
            "throws": self.state.throws,
            "cells": math.prod(self.params.size),
            "updates": self.simulation.clock.updates,
        }

    def table(self) -> Rows:
        return slice_table(self.water, self.params)

    def save(self) -> SnapshotData:
        return self.simulation.save(SnapshotData(state=as_json(self.state)))

    def load(self, saved: SnapshotData) -> None:
        height = saved.integers("height", (None, None), HIGHEST + 1)
        if height.shape[::-1] != self.params.size:
            self.set_params(
                {"width": height.shape[1], "height": height.shape[0], "aspect": None, "extra": (0, 0)}, saved.where
            )
        if saved.state is not None:
            self.state = saved.state_as(WaterSceneState)
        self.simulation.load(saved)

    def _step_cursor(self) -> None:
        """Down the rows that are open to visitors, and round again."""
        dial = self.bindings.dials.get("cursor")
        if isinstance(dial, NumericRange):
            first, last = map(int, dial.ends)
            rows = last + 1 - first
            self.set_params({"cursor": first + (self.params.row - first + self.cursor_stride(rows)) % rows})

    def touch(self, x: float, y: float, steps_since: int) -> None:
        if self._is_on_the_grid(x, y):
            self.state.touched = self.step
            self.state.played = self.step
            self.dip(x, y, steps_since)
            self.sound("touch", x, 1)

    def _is_on_the_grid(self, x: float, y: float) -> bool:
        width, height = self.params.size
        return 0 <= x < width and 0 <= y < height

    def typed_strike(self, words: Sequence[str]) -> Splash:
        width, height = self.params.size
        fault = UserError(
            f"write: strike X Y [STRENGTH] [SHAPE], with X from 0 to {width - 1}, Y from 0 to {height - 1}, "
            f"STRENGTH from -1 to 1, and SHAPE one of: {', '.join(self.strike_shapes)}."
        )
        named = next((shape for shape in self.strike_shapes if words and words[-1] == shape), None)
        try:
            x, y, *more = map(float, words[:-1] if named else words)
            (strength,) = more or [0.3]
        except ValueError:
            raise fault from None
        if not (0 <= x <= width - 1 and 0 <= y <= height - 1 and -1 <= strength <= 1):
            raise fault
        return Splash(self.step, x, y, strength, 10 * self.params.fineness, named or self.params.dent)

    def hit(self, strike: Splash) -> None:
        self.water.strike(strike.x, strike.y, strike.strength, strike.radius, strike.shape)

    def sound(self, what: str, x: float, gain: float) -> None:
        self.context.mixer.play(sound_of(what), gain, min(max(1.4 * x / self.params.size[0] - 0.7, -1), 1))

    def _falling(self) -> list[Splash]:
        """The strikes of the coming step."""
        state = self.state
        step = self.step
        self.begin_step()
        for hop in state.hops:
            if hop.end == step:
                self.sound(hop.ending, hop.target[0], min(0.4 + hop.strength, 1))
                self.land(hop)
        state.hops = [hop for hop in state.hops if step < hop.end + _LINGER]
        due = [strike for strike in state.strikes if strike.step <= step]
        if due:
            state.strikes = [strike for strike in state.strikes if strike.step > step]
        return due
