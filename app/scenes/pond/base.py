"""What the pond and its original share: water, stones that fall into it, a slice, commands and snapshots."""

import math
from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, ClassVar

from pydantic import Field

from app import events
from app.config.dials import Rotary
from app.errors import UserError
from app.events import Button, Event, Flick, Touch
from app.languages import phrase
from app.scenes.base import Rows, Scene, Stage
from app.scenes.pond.instruments.slices import slice_table
from app.scenes.pond.params import PondParams
from app.scenes.pond.sounds import sound_of
from app.scenes.pond.stone_game import Collection
from app.scenes.pond.stones import FLICK_G, Hop, Step, Strike
from app.scenes.pond.water import oscillators
from app.scenes.saved import Saved, as_json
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
    throws: Annotated[int, Field(ge=0, lt=2**63)] = 0
    hops: list[Hop] = field(default_factory=list)
    strikes: list[Strike] = field(default_factory=list)
    """Those still to come."""
    frights: list[Strike] = field(default_factory=list)
    """The recent splashes of stones and fingers."""
    stir: Annotated[float, Field(ge=0, le=1e9)] = 0
    swing: Annotated[float, Field(ge=0, le=1e9)] = 0
    """How far the knobs have lately travelled."""
    played: Step = _LONG_AGO
    touched: Step = _LONG_AGO
    switched: Step = _LONG_AGO
    clock: oscillators.UpdateCounter = field(default_factory=oscillators.UpdateCounter)
    collection: Collection = field(default_factory=Collection)


class WaterScene(Scene[PondParams]):
    declared = PondParams
    fixed = ("rule", "aspect", "rewind")
    actions: Mapping[str, str] = {"action": "Skip a stone", "flick": "Skip a stone", "touch": "Make ripples"}
    commands: ClassVar[Mapping[str, str]] = {
        "cursor ROW": "Show this row's slice",
        "strike X Y [STRENGTH] [SHAPE]": "Strike at this cell",
        "throw": "Skip a stone",
        "flatten": "Still the water",
    }
    strike_shapes: ClassVar[tuple[Shape, ...]]
    water: Water

    def __init__(self, stage: Stage, params: PondParams) -> None:
        super().__init__(stage, params)
        self.params = params.changed({"cursor": params.row}, "params")
        self.state = WaterSceneState()

    @abstractmethod
    def flight(self, peak_g: float) -> list[Hop]:
        """Of the next stone."""

    @abstractmethod
    def land(self, hop: Hop) -> None: ...

    @abstractmethod
    def dip(self, x: float, y: float, steps_since: int) -> None:
        """A finger touches this cell."""

    @abstractmethod
    def cell_at(self, at: tuple[float, float]) -> tuple[float, float]: ...

    @abstractmethod
    def begin_step(self) -> None:
        """Add to `state.strikes` whatever falls by itself."""

    def strike(self, x: float, y: float, strength: float) -> None:
        """A key or a clap strikes this cell."""
        self.dip(x, y, self.rate)

    def end_step(self) -> None:
        """After the step's strikes."""

    def cursor_stride(self, rows: int) -> int:
        return 1

    def fit_cursor(self) -> None:
        """The cursor's dial spans the grid's rows, or those of them that are open to visitors."""
        dials = self.bindings.dials
        dial = dials.get("cursor")
        if isinstance(dial, Rotary):
            span = (self.stage.visitors or {}).get("cursor")
            ends = span if isinstance(span, tuple) else (0, math.inf)
            dials["cursor"] = dial.limited(*(min(end, self.params.size[1] - 1) for end in ends))

    @property
    def hints(self) -> dict[str, str]:
        hints = super().hints
        if "cursor" in self.bindings.dials:
            hints["mode"] = phrase("Move the graph line")
        return hints | dict(self.bindings.taken_hints)

    def tune(self, values: Mapping[str, Any], where: object = "params") -> None:
        if values and values.keys() <= set(self.params.draggable):  # which leave the cursor's row alone
            super().tune(values, where)
            return
        asked = self.params.changed(values, where)
        if "cursor" not in values and (asked.size, asked.slice) != (self.params.size, self.params.slice):
            asked = asked.changed({"cursor": None}, where)
        super().tune({**values, "cursor": asked.row}, where)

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
        return self.demo_turn(turn, pick(101, self.stage.seed, turn) / 100) if within == self.rate else ()

    def demo_turn(self, turn: int, chance: float) -> Iterable[Event]:
        return [Flick(FLICK_G + 3 * chance)]

    def flatten(self) -> None:
        self.water.flatten()
        self.state.clock.restart()
        self.state.hops = []
        self.state.strikes = []

    def throw(self, peak_g: float) -> None:
        self.launch(self.flight(peak_g))

    def launch(self, hops: list[Hop]) -> None:
        state = self.state
        if state.collection.in_hand:
            state.collection.in_hand -= 1
            hops = [replace(hop, collected=True) for hop in hops]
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
                oscillators.run(self.water, self.params, self.state.clock, owed)
                owed = 0
            for strike in due:
                self.hit(strike)
            self.end_step()
            owed += updates
            self.step += 1
        oscillators.run(self.water, self.params, self.state.clock, owed)

    def readout(self) -> dict[str, Any]:
        return {
            "cursor": self.params.row,
            "throws": self.state.throws,
            "cells": math.prod(self.params.size),
            "updates": self.state.clock.updates,
        }

    def table(self) -> Rows:
        return slice_table(self.water, self.params)

    def save(self) -> Saved:
        water = self.water
        return Saved({name: water.read(image) for name, image in water.images.items()}, as_json(self.state))

    def load(self, saved: Saved) -> None:
        height = saved.integers("height", (None, None), HIGHEST + 1)
        if height.shape[::-1] != self.params.size:
            self.tune({"width": height.shape[1], "height": height.shape[0], "aspect": None}, saved.where)
        water = self.water
        before = height
        if saved.state is not None:
            self.state = saved.state_as(WaterSceneState)
            before = saved.integers("before", height.shape, HIGHEST + 1)
            if self.state.clock.started > self.state.clock.next_push:
                raise saved.fault("state.clock.started is later than state.clock.updates.")
            water.write(water.intensity, saved.integers("intensity", height.shape))
        water.write(water.now, height.clip(-HIGHEST))
        water.write(water.before, before.clip(-HIGHEST))

    def _step_cursor(self) -> None:
        """Down the rows that are open to visitors, and round again."""
        dial = self.bindings.dials.get("cursor")
        if isinstance(dial, Rotary):
            first, last = map(int, dial.ends)
            rows = last + 1 - first
            self.tune({"cursor": first + (self.params.row - first + self.cursor_stride(rows)) % rows})

    def touch(self, x: float, y: float, steps_since: int) -> None:
        if self._is_on_the_grid(x, y):
            self.state.touched = self.step
            self.state.played = self.step
            self.dip(x, y, steps_since)
            self.sound("touch", x, 1)

    def _is_on_the_grid(self, x: float, y: float) -> bool:
        width, height = self.params.size
        return 0 <= x < width and 0 <= y < height

    def typed_strike(self, words: Sequence[str]) -> Strike:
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
        return Strike(self.step, x, y, strength, 10 * self.params.fineness, named or self.params.dent)

    def hit(self, strike: Strike) -> None:
        self.water.strike(strike.x, strike.y, strike.strength, strike.radius, strike.shape)

    def sound(self, what: str, x: float, gain: float) -> None:
        self.stage.mixer.play(sound_of(what), gain, min(max(1.4 * x / self.params.size[0] - 0.7, -1), 1))

    def _falling(self) -> list[Strike]:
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
