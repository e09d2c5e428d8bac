"""Water over ground, with rain, fish, and sources that drive it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar, get_args

import numpy as np

from app.config.dials import Rotary
from app.events import Beat, Button, Event, Knob, Place
from app.languages import phrase
from app.scenes.base import Gauge, Sizing, Stage
from app.scenes.common.depth_map import Ground
from app.scenes.common.grid_layout import Cell
from app.scenes.cues import CueKind
from app.scenes.fingers import Finger, Gesture
from app.scenes.pond import coordinates, stones
from app.scenes.pond.base import WaterScene
from app.scenes.pond.fish import FRIGHT_STEPS, School
from app.scenes.pond.gestures import Gestures
from app.scenes.pond.metrics import gauges_of, landmarks_of, request_gauge
from app.scenes.pond.params import INSTRUMENTS, LEAST_FITTED_WIDTH, PondParams
from app.scenes.pond.stone_game import shore_spots
from app.scenes.pond.stones import Hop, Strike
from app.scenes.pond.view.pond_view import PondView
from app.scenes.pond.view.view_state import PondViewState
from app.scenes.pond.water import oscillators
from app.scenes.pond.water.prerun import head_start, is_due, run_ahead
from app.scenes.pond.water.simulation import change_water, warn_of_short_waves
from app.scenes.pond.water.terrain import Terrain, first_terrain
from app.scenes.saved import Saved
from compute.pond.water import Shape, Water
from compute.readback import Pending

_DRY_SECONDS = 4
_CALMING = 0.995
_STEADYING = 0.95
_WILD_SWING = 1.05
_LEAVE_THE_WAVES_ALONE = {"look", "clean", "view", "cursor", "gain", "scale", "tools", "tank", "trace", *INSTRUMENTS}


class InteractiveWater(WaterScene):
    sizing = Sizing("width", LEAST_FITTED_WIDTH, 3840, usual=1280, power=3, unit=320)
    """At each multiple of 320 a step takes one more update, and waves cross the screen as fast as on the usual grid."""
    strike_shapes = get_args(Shape)
    commands: ClassVar[Mapping[str, str]] = {
        **WaterScene.commands,
        "reverse": "Run time backwards",
        "fill": "Start a tank again, full of waves",
        "fire": "Send each pulse and packet now",
    }

    def __init__(self, stage: Stage, params: PondParams) -> None:
        super().__init__(stage, params)
        self.school: School | None = None
        self.terrain: Terrain
        self.finger_gestures = Gestures(self)
        self._shore: list[Cell] = []
        self._splashed: Cell | None = None
        self._build(None)
        self.state.clock = head_start(self.water, self.params)
        self.view = PondView(stage, lambda: self.params, self.sight)

    @classmethod
    def prepare(cls, stage: Stage, params: PondParams) -> Iterator[None]:
        if params.on_wall and is_due(params):
            yield from run_ahead(InteractiveWater(stage, params.changed({"head_start": 0}, "head_start")).water, params)

    @property
    def ground(self) -> Ground:
        return self.terrain.ground

    @property
    def hints(self) -> dict[str, str]:
        hints = super().hints
        if self.params.view != "water":
            del hints["action"]
            if "view" in self.bindings.dials:
                hints["action"] = phrase("Show the strength" if self.params.view == "waves" else "Show the waves")
        if self._collecting:
            hints["mode"] = phrase("Pick up a stone")
        return hints | dict(self.bindings.taken_hints)

    @property
    def readouts(self) -> Mapping[str, str]:  # type: ignore[override]
        return {"in_hand": phrase("Stones in your hand")} if self._collecting else {}

    def readout(self) -> dict[str, Any]:
        collection = self.state.collection
        game = {"in_hand": collection.in_hand, "skips": collection.skips} if self._collecting else {}
        return super().readout() | game

    @classmethod
    def landmarks(cls, params: PondParams) -> Mapping[str, str]:
        return landmarks_of(params) if params.on_wall else {}

    @classmethod
    def gauges(cls, params: PondParams) -> Mapping[str, Gauge]:
        return gauges_of(params) if params.on_wall else {}

    @classmethod
    def beats(cls, params: PondParams) -> Mapping[str, str]:
        if not params.on_wall or params.rewind:
            return {}
        has_bursts = any(source.signal != "steady" for source in params.sources)
        return {"rain": "One raindrop"} | ({"sources": "One of each pulse and packet"} if has_bursts else {})

    def gauge(self, name: str, at: Place) -> Pending[float | None]:
        return (lambda: self.state.collection.skips) if name == "skips" else request_gauge(self.sight(), name, at)

    @property
    def _collecting(self) -> bool:
        return self.goal == "skips"

    @property
    def lying(self) -> dict[int, Cell]:
        """Those that lie on the shore."""
        if not self._collecting:
            return {}
        self._shore = self._shore or shore_spots(self.ground)
        return self.state.collection.lying(self._shore, self.stage.seed, self.step)

    def pick_up(self, number: int) -> None:
        self.sound("grounds", self.lying[number][0], 1)
        self.state.collection.pick_up(number, self.step)

    def finger_down(self, finger: Finger) -> None:
        self.finger_gestures.land(finger)

    def finger_moved(self, finger: Finger) -> None:
        self.finger_gestures.move(finger)

    def finger_up(self, finger: Finger) -> None:
        self.finger_gestures.lift(finger)

    def gestures(self) -> Sequence[Gesture]:
        return list(self.finger_gestures.gestures())

    def advance(self, steps: int, shown: bool) -> None:
        while steps and any(finger.holding for finger in self.fingers.values()):
            self.finger_gestures.drag()
            super().advance(1, shown)
            steps -= 1
        super().advance(steps, shown)

    def reset(self) -> None:
        super().reset()
        self.state.collection.in_hand = 0

    def handle(self, event: Event) -> None:
        if event == Button("action") and self.params.view != "water":
            self._switch_view()
        elif event == Button("mode") and self._collecting:
            for number in list(self.lying)[:1]:
                self.pick_up(number)
        elif isinstance(event, Beat):
            if event.seconds:
                self._on_the_beat(event.drives)
        else:
            super().handle(event)

    def command(self, verb: str, *words: str) -> None:
        if verb == "reverse" and not words:
            self.reverse()
        elif verb == "fill" and not words:
            self.flatten()
            self.state.clock = head_start(self.water, self.params)
        elif verb == "fire" and not words:
            self._on_the_beat("sources")
        else:
            super().command(verb, *words)

    def after_restoring(self) -> Sequence[str]:
        """Or the head start's waves would belie the values that are shown."""
        params = self.params
        changed = {name for name, value in params if value != getattr(self.home, name)}
        return ["fill"] if params.head_start and changed - _LEAVE_THE_WAVES_ALONE else []

    def reverse(self) -> None:
        """What the oscillators have given the water is reversed with it, so they go on upside down."""
        self.water.reverse()
        self.state.clock.inverted ^= True

    def edit(self, values: Mapping[str, Any]) -> None:
        """A finger has moved something."""
        self.tune(values, "pointer")

    def strike(self, x: float, y: float, strength: float) -> None:
        self._plunge(x, y, 0.1 + 0.6 * strength)

    def _on_the_beat(self, drives: str) -> None:
        if drives == "sources":
            for oscillator in oscillators.fire(self.water, self.params, self.state.clock):
                if oscillator.shown:
                    self._cue("landing", (oscillator.start[0] + oscillator.end[0]) / 2, oscillator.strength)
        elif drives == "rain":
            for x, y in stones.drop_on_the_beat(self.stage.seed, self.step, self.params, self.ground):
                self._rain_on(x, y, 0.35)

    def _rain_on(self, x: float, y: float, strength: float) -> None:
        self._splash(x, y, strength, "crater")
        self._cue("landing", x, 2 * strength)

    def _cue(self, kind: CueKind, x: float, strength: float) -> None:
        self.stage.cues.give(kind, x / self.params.size[0], strength)

    def demo_turn(self, turn: int, chance: float) -> Iterable[Event]:
        if self.params.view == "water" or (self.params.tools and not self.params.sources):
            return super().demo_turn(turn, chance)
        # A new setting, then its intensity, and then the waves again.
        if turn % 3:
            return [Button("action")]
        return [Knob("knob1", 0.15 + 0.7 * chance)] if turn else []

    def retune(self, old: PondParams) -> None:
        old_ground = self.ground
        self._build(old)
        for name, dial in self.bindings.dials.items():
            if isinstance(dial, Rotary) and name != "cursor":
                now = dial.position_of(getattr(self.params, name))
                self.state.swing += abs(now - dial.position_of(getattr(old, name)))
        # Ground that is shaken pumps the waves up without limit.
        is_wild = self.state.swing > _WILD_SWING and bool(old.sources)
        if is_wild and (old.index != self.params.index or not np.array_equal(old_ground, self.ground)):
            self.flatten()

    def cursor_stride(self, rows: int) -> int:
        return max(rows // 24, 1)

    def cell_at(self, at: tuple[float, float]) -> tuple[float, float]:
        return coordinates.cell_of(at, self.params.size)

    def flight(self, peak_g: float) -> list[Hop]:
        state = self.state
        # Stones in the air count already, or the first of a hail would all land at full strength.
        state.stir = max(state.stir, 0.7 * sum(hop.start <= self.step < hop.end for hop in state.hops))
        return stones.throw(self.stage.seed, state.throws, self.step, peak_g, self.ground)

    def land(self, hop: Hop) -> None:
        if hop.ending != "grounds":
            self._plunge(*hop.target, hop.strength)
            self.state.collection.skips += hop.collected and hop.ending == "skips"

    def dip(self, x: float, y: float, steps_since: int) -> None:
        """A finger that drags leaves a light wake, and a tap a whole splash."""
        self._plunge(x, y, min(steps_since / 90, 0.45))

    def begin_step(self) -> None:
        state = self.state
        if self.attract or self.step - state.played > _DRY_SECONDS * self.rate:
            for drop in stones.rain(self.stage.seed, self.step, self.rate, self.params, self.ground):
                self._rain_on(*drop)
        state.stir *= _CALMING
        state.swing *= _STEADYING
        state.frights = [fright for fright in state.frights if self.step < fright.step + FRIGHT_STEPS]

    def end_step(self) -> None:
        if self.school:
            self.school.swim(self.step, self.state.frights)

    def save(self) -> Saved:
        saved = super().save()
        return replace(saved, arrays=saved.arrays | {"fish": self.school.flock.read()}) if self.school else saved

    def load(self, saved: Saved) -> None:
        super().load(saved)
        self.water.drain()
        if self.school and saved.state is not None:
            self.school.flock.write(saved.integers("fish", (self.params.fish, 4)))

    def _build(self, old: PondParams | None) -> None:
        """Bring whatever follows from the parameters up to date. All that can fail comes first."""
        new = self.params
        resized = not old or new.size != old.size
        water = Water(self.stage.gpu, new.size) if resized else self.water
        if old and not resized:
            terrain = Terrain(new, self.terrain)
            change_water(water, self.state.clock, old, (self.terrain, terrain), self.flatten)
        else:
            terrain, medium = first_terrain(new)
            water.pour(medium)
            self.state.hops = []
            self.state.strikes = []
            self.state.clock.restart()
        self._stock(terrain.ground, resized)
        self.water = water
        self.terrain = terrain
        self._shore = []
        self.fit_cursor()
        warn_of_short_waves(old, new)
        self.bindings.assign([new.first_knob], new.second_knob)

    def _stock(self, ground: Ground, resized: bool) -> None:
        fish = self.params.fish
        if not fish:
            self.school = None
        elif resized or not self.school:
            self.school = School(self.stage.gpu, self.params, ground, self.stage.seed)
        else:
            if ground is not self.ground:
                self.school.shun(ground)
            if fish != self.school.flock.count:
                self.school.flock.resize(fish, self.stage.seed + self.step)

    def _switch_view(self) -> None:
        """At most twice a second, so that a hammered button still shows each view."""
        if self.step - self.state.switched >= self.rate // 2 and "view" in self.bindings.dials:
            self.state.switched = self.step
            self.tune({"view": "waves" if self.params.view == "intensity" else "intensity"})

    def _plunge(self, x: float, y: float, strength: float) -> None:
        self._splash(x, y, strength, self.params.dent)
        self.state.frights.append(Strike(self.step, x, y, strength))
        self._cue("strike", x, strength / 0.7)

    def _splash(self, x: float, y: float, strength: float, shape: Shape) -> None:
        self.state.strikes += stones.splash(self.step, x, y, strength, shape, self.state.stir, self.params)
        self.state.stir += strength * strength
        self._splashed = (x, y)

    def sight(self) -> PondViewState:
        oscillators_of = [
            oscillator for oscillator in oscillators.oscillators_of(self.params, self.state.clock) if oscillator.shown
        ]
        flock = self.school.flock if self.school else None
        return PondViewState(
            self.params,
            self.step,
            self.water,
            self.ground,
            self.state.hops,
            oscillators_of,
            flock,
            self.home,
            list(self.lying.values()),
            self._splashed,
            "cursor" in self.bindings.dials,
        )
