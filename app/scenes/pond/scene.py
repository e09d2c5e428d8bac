"""The pond: its controls, its commands, what falls into it, and its snapshots."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, get_args

from pydantic import Field

from app.config.dials import Rotary
from app.display.view import Frame
from app.errors import UserError
from app.scenes.base import Scene, Sizing, Stage
from app.scenes.pond import stones, tank
from app.scenes.pond.balance import rebalance, reshaped
from app.scenes.pond.fish import FRIGHT_STEPS, School
from app.scenes.pond.ground import Ground, ground_key, ground_of, medium_key, medium_of
from app.scenes.pond.original import OriginalPicture
from app.scenes.pond.params import LEAST_FITTED_WIDTH, PondParams
from app.scenes.pond.picture import Picture
from app.scenes.pond.sight import Sight
from app.scenes.pond.sounds import sound_of
from app.scenes.pond.stones import FLICK_G, Hop, Step, Strike
from app.scenes.saved import Saved, as_json
from compute.hashing import pick
from compute.pond.water import HIGHEST, INTENSITY_UNIT, UNIT, Shape, Water

_OPENING = ((20, 0, 0.3), (0, 40, 0.3))
_OPENING_EVERY = 10_000
_BUTTON_G = 3.2
_DRY_SECONDS, _DEMO_SECONDS = 4, 7
_STEPS_BETWEEN_TOUCHES = 5
_MOST_HOPS = 200
_CALMING, _STEADYING = 0.995, 0.95
_WILD_SWING, _SHAKEN_SECONDS = 1.05, 2
_LINGER = 60
"""Steps for which a hop is kept after it lands, for its spray and its sinking."""


@dataclass
class _State:
    throws: Annotated[int, Field(ge=0, lt=2**63)] = 0
    hops: list[Hop] = field(default_factory=list)
    strikes: list[Strike] = field(default_factory=list)
    """Those still to come."""
    frights: list[Strike] = field(default_factory=list)
    """The recent splashes of stones and fingers."""
    stir: Annotated[float, Field(ge=0, le=1e9)] = 0
    swing: Annotated[float, Field(ge=0, le=1e9)] = 0
    """How far the knobs have lately travelled."""
    shaken: Step = -(2**31)
    played: Step = -(2**31)
    touched: Step = -(2**31)
    switched: Step = -(2**31)
    clock: tank.Clock = field(default_factory=tank.Clock)


class Pond(Scene[PondParams]):
    declared = PondParams
    fixed = ("rule",)
    sizing = Sizing("width", LEAST_FITTED_WIDTH, 3840, usual=1280, power=3)
    commands: ClassVar[Mapping[str, str]] = {
        "cursor ROW": "show this row's slice",
        "strike X Y [STRENGTH] [SHAPE]": "strike at this cell",
        "throw": "skip a stone",
        "flatten": "still the water",
    }

    def __init__(self, stage: Stage, params: PondParams) -> None:
        super().__init__(stage, params)
        self._original = params.rule == "rp2040"
        self.rate = 30 if self._original else 60
        self.params = params.changed({"cursor": params.row}, "params")
        self.state = _State()
        self.school: School | None = None
        self.water: Water
        self.ground: Ground
        self._picture: Picture | OriginalPicture
        self._build(None)

    def _build(self, old: PondParams | None) -> None:
        """Bring whatever follows from the parameters up to date. All that can fail comes first."""
        new, gpu = self.params, self.stage.gpu
        resized = not old or new.size != old.size
        water = Water(gpu, new.size, new.rule) if resized else self.water
        ground = self.ground if old and ground_key(old) == ground_key(new) else ground_of(new)
        if resized:
            self._picture = OriginalPicture(gpu, water) if self._original else Picture(gpu, water)
            self.state.hops, self.state.strikes = [], []
        if resized or not old:
            water.set_medium(medium_of(ground, new))
            self.state.clock.restart()
        else:
            self._change_water(old, ground)
        if not new.fish or self._original:
            self.school = None
        elif resized or not self.school:
            self.school = School(gpu, new, ground, self.stage.seed)
        else:
            if ground is not self.ground:
                self.school.shun(ground)
            if new.fish != self.school.flock.count:
                self.school.flock.resize(new.fish, self.stage.seed + self.step)
        self.water, self.ground, self.screen = water, ground, self._picture.screen
        self._assign_controls()

    def _change_water(self, old: PondParams, ground: Ground) -> None:
        """Running waves carry on, and the water keeps its level."""
        new, water, clock = self.params, self.water, self.state.clock
        new_medium = medium_key(old) != medium_key(new)
        if not new_medium and tank.drive_key(old) == tank.drive_key(new):
            return
        tank.take_back(water, old, clock)
        if new_medium:
            if self._driven(old) and reshaped(old, self.ground, new, ground):
                rebalance(water, old, self.ground, new, ground)
            water.set_medium(medium_of(ground, new))
        if not self._driven(old):
            clock.restart()
        elif old.edges != new.edges:  # a new beach would keep whatever level it found
            self._flatten()
        tank.give_again(water, new, clock)

    def _driven(self, params: PondParams) -> bool:
        return bool(params.sources) and not self._original

    def _flatten(self) -> None:
        self.water.flatten()
        self.state.clock.restart()
        self.state.hops, self.state.strikes = [], []

    def _assign_controls(self) -> None:
        params = self.params
        if isinstance(dial := self.dials.get("cursor"), Rotary):
            span = (self.stage.visitors or {}).get("cursor")
            ends = span if isinstance(span, tuple) else (0, math.inf)
            self.dials["cursor"] = dial.limited(*(min(end, params.size[1] - 1) for end in ends))
        knobs = {"knob1": params.first_knob, "knob2": params.second_knob}
        if self._original:
            knobs = {"knob1": "cursor"}
        self.selected, self.second = knobs["knob1"], knobs.get("knob2", "")
        hints = {
            **{
                knob: "move the slice" if name == "cursor" else name
                for knob, name in knobs.items()
                if name in self.dials
            },
            "action": "skip a stone" if self._action_throws else "waves or intensity",
            "flick": "skip a stone",
            "touch": "make ripples",
            "mode": "step the slice",
        }
        locked = {"mode": "cursor" not in self.dials, "action": not self._action_throws and "view" not in self.dials}
        self.hints = {control: hint for control, hint in hints.items() if not locked.get(control)}

    @property
    def _action_throws(self) -> bool:
        return self._original or self.params.view == "water"

    def tune(self, values: Mapping[str, Any], where: object = "params") -> None:
        asked = self.params.changed(values, where)
        if "cursor" not in values and (asked.size, asked.slice) != (self.params.size, self.params.slice):
            asked = asked.changed({"cursor": None}, where)
        super().tune({**values, "cursor": asked.row}, where)

    def retune(self, old: PondParams) -> None:
        old_ground = self.ground
        self._build(old)
        for name, dial in self.dials.items():
            if isinstance(dial, Rotary) and name != "cursor":
                self.state.swing += abs(
                    dial.position_of(getattr(self.params, name)) - dial.position_of(getattr(old, name))
                )
        if self.state.swing > _WILD_SWING:
            self.state.shaken = self.step
            # Ground that is shaken pumps the waves up without limit.
            if self._driven(old) and reshaped(old, old_ground, self.params, self.ground):
                self._flatten()

    def handle(self, control: str, value: Any) -> None:
        if control == "mode":
            if value:
                self._step_cursor()
        elif control == "action":
            if value and self._action_throws:
                self._throw(_BUTTON_G)
            elif value:
                self._switch_view()
        elif control == "flick":
            if value >= FLICK_G:
                self._throw(value)
        elif control == "touch":
            self._touch(*self._picture.cell_at(*value))
        else:
            super().handle(control, value)

    def _step_cursor(self) -> None:
        """Down the rows that are open to visitors, and round again."""
        dial = self.dials.get("cursor")
        if isinstance(dial, Rotary):
            first, last = map(int, dial.ends)
            rows = last + 1 - first
            stride = 1 if self._original else max(rows // 24, 1)
            self.tune({"cursor": first + (self.params.row - first + stride) % rows})

    def _switch_view(self) -> None:
        rested = self.step - self.state.switched >= self.rate // 2  # any faster, and it would flash
        if rested and "view" in self.dials:
            self.state.switched = self.step
            self.tune({"view": "waves" if self.params.view == "intensity" else "intensity"})

    def command(self, verb: str, *words: str) -> None:
        if verb == "flatten" and not words:
            self._flatten()
        elif verb == "throw" and not words:
            self._throw(_BUTTON_G)
        elif verb == "strike":
            self._hit(self._typed_strike(words))
        elif usage := next((usage for usage in self.commands if usage.split()[0] == verb), None):
            raise UserError(f"write: {usage}")
        else:
            super().command(verb, *words)

    def demo(self) -> Iterable[tuple[str, Any]]:
        turn, within = divmod(self.step, _DEMO_SECONDS * self.rate)
        if within != self.rate:
            return ()
        chance = pick(101, self.stage.seed, turn) / 100
        if self._action_throws:
            return [("flick", FLICK_G + 3 * chance)]
        # A new setting, then its intensity, and then the waves again.
        if turn % 3:
            return [("action", 1)]
        return [("knob1", 0.15 + 0.7 * chance)] if turn else []

    def _throw(self, peak_g: float) -> None:
        state, seed = self.state, self.stage.seed
        if self._original:
            hops = stones.original_throw(seed, state.throws, self.step)
        else:
            hops = stones.throw(seed, state.throws, self.step, peak_g, self.ground)
        # Stones in the air count already, or the first of a hail would all land at full strength.
        state.stir = max(state.stir, 0.7 * sum(hop.start <= self.step < hop.end for hop in state.hops))
        state.hops = [*state.hops, *hops][-_MOST_HOPS:]
        state.throws += 1
        state.played = self.step

    def _touch(self, x: float, y: float) -> None:
        """A finger that drags leaves a light wake, and a tap a whole splash."""
        state, (width, height) = self.state, self.params.size
        since = self.step - state.touched
        if not (0 <= x < width and 0 <= y < height) or since < _STEPS_BETWEEN_TOUCHES:
            return
        state.touched = state.played = self.step
        if self._original:
            state.strikes.append(Strike(self.step, int(x), int(y), 0.1))
        else:
            self._plunge(x, y, min(since / 90, 0.45))
        self._sound("touch", x, 1)

    def _typed_strike(self, words: Sequence[str]) -> Strike:
        (width, height), shapes = self.params.size, ("pyramid",) if self._original else get_args(Shape)
        fault = UserError(
            f"write: strike X Y [STRENGTH] [SHAPE], with X from 0 to {width - 1}, Y from 0 to {height - 1}, "
            f"STRENGTH from -1 to 1, and SHAPE one of: {', '.join(shapes)}."
        )
        named = next((shape for shape in shapes if words and words[-1] == shape), None)
        try:
            x, y, *more = map(float, words[:-1] if named else words)
            (strength,) = more or [0.3]
        except ValueError:
            raise fault from None
        if not (0 <= x <= width - 1 and 0 <= y <= height - 1 and -1 <= strength <= 1):
            raise fault
        return Strike(self.step, x, y, strength, 10 * self.params.fineness, named or self.params.dent)

    def _plunge(self, x: float, y: float, strength: float) -> None:
        self._splash(x, y, strength, self.params.dent)
        self.state.frights.append(Strike(self.step, x, y, strength))

    def _splash(self, x: float, y: float, strength: float, shape: Shape) -> None:
        self.state.strikes += stones.splash(self.step, x, y, strength, shape, self.state.stir, self.params)
        self.state.stir += strength * strength

    def _hit(self, strike: Strike) -> None:
        self.water.strike(strike.x, strike.y, strike.strength, strike.radius, strike.shape)

    def _sound(self, what: str, x: float, gain: float) -> None:
        self.stage.mixer.play(sound_of(what), gain, min(max(1.4 * x / self.params.size[0] - 0.7, -1), 1))

    def advance(self, steps: int, shown: bool) -> None:
        """Steps in which nothing falls go to the GPU together."""
        updates, owed = self.params.updates, 0
        for _ in range(steps):
            if due := self._falling():
                tank.run(self.water, self.params, self.state.clock, owed)
                owed = 0
                for strike in due:
                    self._hit(strike)
            if self.school:
                self.school.swim(self.step, self.state.frights)
            owed += updates
            self.step += 1
        tank.run(self.water, self.params, self.state.clock, owed)

    def _falling(self) -> list[Strike]:
        """The strikes of the coming step."""
        state, params, step = self.state, self.params, self.step
        if self._original:
            if step % _OPENING_EVERY == 0:
                state.strikes += [Strike(step, *strike) for strike in _OPENING]
        elif self.attract or step - state.played > _DRY_SECONDS * self.rate:
            for drop in stones.rain(self.stage.seed, step, self.rate, params, self.ground):
                self._splash(*drop, "crater")
        state.stir *= _CALMING
        state.swing *= _STEADYING
        for hop in state.hops:
            if hop.end == step:
                self._sound(hop.ending, hop.target[0], min(0.4 + hop.strength, 1))
                if self._original:
                    state.strikes.append(Strike(step, *hop.target, hop.strength))
                elif hop.ending != "grounds":
                    self._plunge(*hop.target, hop.strength)
        state.frights = [fright for fright in state.frights if step < fright.step + FRIGHT_STEPS]
        state.hops = [hop for hop in state.hops if step < hop.end + _LINGER]
        due = [strike for strike in state.strikes if strike.step <= step]
        if due:
            state.strikes = [strike for strike in state.strikes if strike.step > step]
        return due

    def draw(self, frame: Frame) -> None:
        knobs = [name for name in dict.fromkeys((self.selected, self.second)) if name in self.dials]
        figures = [f"{self.dials[name].label} {getattr(self.params, name):g}" for name in knobs if name != "cursor"]
        shaken = self.step - self.state.shaken < _SHAKEN_SECONDS * self.rate
        dippers, flock = list(tank.dippers(self.params, self.state.clock)), self.school.flock if self.school else None
        self._picture.draw(
            Sight(self.params, self.step, self.ground, self.state.hops, dippers, flock, shaken, "   ".join(figures))
        )

    def readout(self) -> dict[str, Any]:
        params = self.params
        return {
            "cursor": params.row,
            "throws": self.state.throws,
            "cells": math.prod(params.size),
            "updates": self.state.clock.updates,
        }

    def table(self) -> list[Sequence[object]]:
        water, row = self.water, self.params.row
        columns = {"height": water.read(water.now)[row] / UNIT[water.rule]}
        if self.params.averaged:
            columns["intensity"] = water.read(water.intensity)[row] / INTENSITY_UNIT
        cells = zip(*(column.tolist() for column in columns.values()), strict=True)
        return [("x", "y", *columns), *((x, row, *figures) for x, figures in enumerate(cells))]

    def save(self) -> Saved:
        water = self.water
        images = {"height": water.now, "before": water.before, "intensity": water.intensity}
        arrays = {name: water.read(image) for name, image in images.items()}
        return Saved(arrays | ({"fish": self.school.flock.read()} if self.school else {}), as_json(self.state))

    def load(self, saved: Saved) -> None:
        height = saved.integers("height", (None, None), HIGHEST + 1)
        self.tune(
            {"width": height.shape[1], "height": height.shape[0]} if height.shape[::-1] != self.params.size else {},
            saved.where,
        )
        water, before = self.water, height
        if saved.state is not None:
            self.state, before = saved.state_as(_State), saved.integers("before", height.shape, HIGHEST + 1)
            if self.state.clock.started > self.state.clock.next_push:
                raise saved.fault("state.clock.started is later than state.clock.updates.")
            water.write(water.intensity, saved.integers("intensity", height.shape))
            if self.school:
                self.school.flock.write(saved.integers("fish", (self.params.fish, 4)))
        water.write(water.now, height.clip(-HIGHEST))
        water.write(water.before, before.clip(-HIGHEST))
        if not self._original:
            water.drain()
