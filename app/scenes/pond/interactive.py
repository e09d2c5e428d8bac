"""What the koi pond and the ripple tank share: splashes, rain, fish, fingers and instruments."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

import numpy as np

from app.config.knob_ranges import NumericRange
from app.config.localized_text import phrase
from app.drawing.translator import Translator
from app.errors import UserError, unknown_name_message
from app.events import Beat, Body, Button, Event, Figures, Knob, Place
from app.scenes.base import Rows, SceneContext, Sizing
from app.scenes.common.figures import STEPS_A_POSE
from app.scenes.common.grid_layout import Cell
from app.scenes.common.shapes import Shape
from app.scenes.fingers import Finger, Gesture
from app.scenes.pond import people, stones
from app.scenes.pond.base import WaterScene
from app.scenes.pond.editor import homing
from app.scenes.pond.editor.toolbox import word_for
from app.scenes.pond.fish import FRIGHT_STEPS, School
from app.scenes.pond.gestures import Gestures
from app.scenes.pond.instruments.measures import Stopwatch, first_places
from app.scenes.pond.instruments.panel import Instruments
from app.scenes.pond.metrics import request_gauge
from app.scenes.pond.narration import request_loudness, water_in_words
from app.scenes.pond.params import INSTRUMENTS, LEAST_FITTED_WIDTH, PondParams
from app.scenes.pond.sources import Source
from app.scenes.pond.stones import Hop, Splash
from app.scenes.pond.view.pond_view import PondView
from app.scenes.pond.view.view_state import PondViewState
from app.scenes.pond.water.prerun import is_due, run_ahead
from app.scenes.pond.water.simulation import WaterSimulation
from app.scenes.snapshot_data import SnapshotData
from app.scenes.sound_events import SoundEventKind
from compute.pond.water import Shape as Dent
from compute.readback import Pending

_DRY_SECONDS = 4
_STEPS_BETWEEN_STAMPS = 10
_CALMING = 0.995
_STEADYING = 0.95
_WILD_SWING = 1.05
_LEAVE_THE_WAVES_ALONE = {
    "look",
    "clean",
    "view",
    "cursor",
    "gain",
    "scale",
    "anchored",
    "tools",
    "tank",
    "trace",
    *INSTRUMENTS,
}


class InteractiveWater(WaterScene):
    """Water that fills the display, and that visitors splash in and measure."""

    sizing = Sizing("width", LEAST_FITTED_WIDTH, 3840, usual=1280, power=3, unit=320)
    """At each multiple of 320 a step takes one more update, and waves cross the screen as fast as on the usual grid."""
    commands: ClassVar[Mapping[str, str]] = {
        **WaterScene.commands,
        "reverse": "Run time backwards",
        "fill": "Start a tank again, full of waves",
        "fire": "Send each pulse and packet now",
        "show NAME": "A ruler, a protractor or a line",
        "stopwatch": "Start or stop it",
        "home NAME": "Move a dragged thing some way back",
    }
    can_be_heard = True

    def __init__(self, context: SceneContext, params: PondParams) -> None:
        super().__init__(context, params)
        self.school: School | None = None
        self.body_walls = people.walls_for(context.gpu, self.params)
        self.finger_gestures = Gestures(self)
        self.instruments = Instruments(context, self.params)
        self.view = PondView(context, lambda: self.params, self.view_state)
        self._splashed: Cell | None = None
        self._stock_fish(is_new_water=True, is_new_ground=True)
        self.bindings.assign([params.first_knob], params.second_knob)

    @classmethod
    def prepare(cls, context: SceneContext, params: PondParams) -> Iterator[None]:
        if params.is_fullscreen and is_due(params):
            still = WaterSimulation(context.gpu, params.changed({"head_start": 0}, "head_start"))
            yield from run_ahead(still.water, params)

    @classmethod
    def beats(cls, params: PondParams) -> Mapping[str, str]:
        if not params.is_fullscreen or params.rewind:
            return {}
        has_bursts = any(source.signal != "steady" for source in params.sources)
        return {"rain": "One raindrop"} | ({"sources": "One of each pulse and packet"} if has_bursts else {})

    @property
    def chosen(self) -> Shape | Source | None:
        """In a tank's editor."""
        return None

    @property
    def hints(self) -> dict[str, str]:
        hints = super().hints
        if self.params.view != "water":
            del hints["action"]
            if "view" in self.bindings.dials:
                hints["action"] = (
                    phrase("Show the strength") if self.params.view == "waves" else phrase("Show the waves")
                )
        return hints | dict(self.bindings.taken_hints)

    def readout(self) -> dict[str, Any]:
        return super().readout() | self.instruments.readout(self.params, self.step, self.chosen)

    def tables(self) -> dict[str, Rows]:
        return {"slice": self.table()} | self.instruments.tables(self.params, self.step, self.chosen)

    @property
    def lights_bodies(self) -> bool:
        return self.params.bodies == "walls"

    def follow(self, name: str, write: Callable[[Rows], None]) -> None:
        if name == "probes":
            self.instruments.probes.follow(write, self.params, self.step)
        else:
            super().follow(name, write)

    def gauge(self, name: str, at: Place) -> Pending[float | None]:
        return request_gauge(self.view_state(), name, at)

    def view_state(self) -> PondViewState:
        return replace(
            super().view_state(),
            flock=self.school.flock if self.school else None,
            splash=self._splashed,
            traces=partial(self.instruments.traces, self.params, self.step),
            figures=partial(self.instruments.figures, self.params, self.step, self.chosen),
        )

    def gestures(self) -> Sequence[Gesture]:
        """A splash would spoil a measurement."""
        return (
            ()
            if self.params.tools or (self.params.has_instruments and not self.params.anchored)
            else list(self.finger_gestures.hints())
        )

    def draggables(self) -> Sequence[tuple[str, Place]]:
        return self.finger_gestures.draggables()

    def displaced(self) -> Sequence[str]:
        held = [finger.holding for finger in self.fingers.values()]
        return () if self.params.tools else homing.displaced(self.params, self.preset_params, held)

    def loudness(self, at: Place | None) -> Pending[float]:
        cells = [self.cell_at(at)] if at else map(self.params.layout.place, self.params.probes)
        cell = next(iter(cells), None)
        return request_loudness(self.water, self.params, cell) if cell else super().loudness(at)

    def describe(self, translator: Translator) -> str:
        return water_in_words(self.water, self.params, self.state.stir, translator)

    def may_drag(self, name: str) -> bool:
        return name in INSTRUMENTS or super().may_drag(name)

    def finger_down(self, finger: Finger) -> None:
        self.finger_gestures.land(finger)

    def finger_moved(self, finger: Finger) -> None:
        self.finger_gestures.move(finger)

    def finger_up(self, finger: Finger) -> None:
        self.finger_gestures.lift(finger)

    def meet(self, bodies: Sequence[Body]) -> None:
        super().meet(bodies)
        state = self.state
        if self.body_walls and self.params.bodies == "wading" and self.step - state.stamped >= _STEPS_BETWEEN_STAMPS:
            for (x, y), strength in filter(None, (people.stamp_of(each, self.params) for each in self.crowd.people)):
                state.stamped = state.played = self.step
                self._plunge(x, y, strength)
                self.sound("sinks", x, strength)

    def follow_fingers(self) -> None:
        """Before each step, whatever they hold is brought to them."""
        if any(finger.holding for finger in self.fingers.values()):
            self.finger_gestures.drag()

    def edit(self, values: Mapping[str, Any]) -> None:
        """A finger has moved something."""
        self.set_params(values, "pointer")

    def advance(self, steps: int, shown: bool) -> None:
        while steps and (self.params.probes or self.fingers or self.crowd.people):
            self.follow_fingers()
            super().advance(1, shown)
            steps -= 1
        super().advance(steps, shown)
        self.instruments.probes.flush(self.step)

    def run_water(self, updates: int) -> None:
        if updates and self.params.probes:
            self.instruments.probes.run(self.simulation, updates, self.step)
        else:
            super().run_water(updates)

    def reset(self) -> None:
        super().reset()
        self.instruments.stopwatch = Stopwatch()

    def handle(self, event: Event) -> None:
        if event == Button("action") and self.params.view != "water":
            self._switch_view()
        elif isinstance(event, Beat):
            if event.seconds:
                self._on_the_beat(event.drives)
        else:
            super().handle(event)

    def command(self, verb: str, *words: str) -> None:
        match verb, words:
            case "reverse", ():
                self.simulation.reverse()
            case "fill", ():
                self.flatten()
                self.simulation.fill()
            case "fire", ():
                self._on_the_beat("sources")
            case "stopwatch", ():
                self.instruments.stopwatch.press(self.step)
            case "home", (name,):
                if name not in self.displaced():
                    raise UserError(unknown_name_message("dragged thing", name, self.displaced()))
                self.set_params(homing.nearer_home(self.params, self.preset_params, name), verb)
            case "show", (name,):
                name = word_for(verb, name)
                if name not in INSTRUMENTS[1:]:
                    raise UserError(unknown_name_message("instrument", name, INSTRUMENTS[1:]))
                self.edit({name: None if getattr(self.params, name) else first_places(name, self.params)})
            case _:
                super().command(verb, *words)

    def after_restoring(self) -> Sequence[str]:
        """Otherwise the head start's waves would not match the values that are shown."""
        changed = {name for name, value in self.params if value != getattr(self.preset_params, name)}
        return ["fill"] if self.params.head_start and changed - _LEAVE_THE_WAVES_ALONE else []

    def demo(self) -> Iterable[Event]:
        if not self.body_walls:
            return super().demo()
        return () if self.step % STEPS_A_POSE else [Figures(people.demo_figures(self.step, self.params))]

    def demo_turn(self, turn: int, chance: float) -> Iterable[Event]:
        if self.params.view == "water" or (self.params.tools and not self.params.sources):
            return super().demo_turn(turn, chance)
        # A new setting, then its intensity, and then the waves again.
        if turn % 3:
            return [Button("action")]
        return [Knob("knob1", 0.15 + 0.7 * chance)] if turn else []

    def on_params_changed(self, old: PondParams) -> None:
        new, old_ground = self.params, self.ground
        super().on_params_changed(old)
        if new.size != old.size:
            self.body_walls = people.walls_for(self.context.gpu, new)
        self._stock_fish(new.size != old.size, self.ground is not old_ground)
        self.bindings.assign([new.first_knob], new.second_knob)
        self.instruments.probes.move(new, self.step)
        for name, dial in self.bindings.dials.items():
            if isinstance(dial, NumericRange) and name != "cursor":
                self.state.swing += abs(dial.position_of(getattr(new, name)) - dial.position_of(getattr(old, name)))
        # Ground that is shaken pumps the waves up without limit.
        is_wild = self.state.swing > _WILD_SWING and bool(old.sources)
        if is_wild and (old.index != new.index or not np.array_equal(old_ground, self.ground)):
            self.flatten()

    def cursor_stride(self, rows: int) -> int:
        return max(rows // 24, 1)

    def flight(self, peak_g: float) -> list[Hop]:
        state = self.state
        # Stones in the air count already, or the first of a hail would all land at full strength.
        state.stir = max(state.stir, 0.7 * sum(hop.start <= self.step < hop.end for hop in state.hops))
        return stones.throw(self.context.seed, state.throws, self.step, peak_g, self.ground)

    def land(self, hop: Hop) -> None:
        if hop.ending != "grounds":
            self._plunge(*hop.target, hop.strength)

    def dip(self, x: float, y: float, steps_since: int) -> None:
        """A finger that drags leaves a light wake, and a tap a whole splash."""
        self._plunge(x, y, min(steps_since / 90, 0.45))

    def strike(self, x: float, y: float, strength: float) -> None:
        self._plunge(x, y, 0.1 + 0.6 * strength)

    def begin_step(self) -> None:
        state = self.state
        if self.attract or self.step - state.played > _DRY_SECONDS * self.rate:
            for drop in stones.rain(self.context.seed, self.step, self.rate, self.params, self.ground):
                self._rain_on(*drop)
        state.stir *= _CALMING
        state.swing *= _STEADYING
        state.frights = [fright for fright in state.frights if self.step < fright.step + FRIGHT_STEPS]

    def end_step(self) -> None:
        bodies = self.body_walls.field(self.crowd, self.step + 1) if self.body_walls and self.crowd.people else None
        if bodies:
            people.disturb(self.water, bodies, len(self.crowd.people), self.step, self.params)
        if self.school:
            waders = list(people.waders(self.crowd, self.step, self.params)) if bodies else []
            self.school.swim(self.step, self.state.frights, waders, bodies)

    def save(self) -> SnapshotData:
        saved = self.instruments.save(super().save())
        return replace(saved, arrays=saved.arrays | {"fish": self.school.flock.read()}) if self.school else saved

    def load(self, saved: SnapshotData) -> None:
        super().load(saved)
        self.instruments.load(saved, self.params, self.step)
        if self.school and saved.state is not None:
            self.school.flock.write(saved.integers("fish", (self.params.fish, 4)))

    def _stock_fish(self, is_new_water: bool, is_new_ground: bool) -> None:
        fish = self.params.fish
        if not fish:
            self.school = None
        elif is_new_water or not self.school:
            self.school = School(self.context.gpu, self.params, self.ground, self.context.seed)
        else:
            if is_new_ground:
                self.school.shun(self.ground)
            if fish != self.school.flock.count:
                self.school.flock.resize(fish, self.context.seed + self.step)

    def _switch_view(self) -> None:
        """At most twice a second, so that a hammered button still shows each view."""
        if self.step - self.state.switched >= self.rate // 2 and "view" in self.bindings.dials:
            self.state.switched = self.step
            self.set_params({"view": "waves" if self.params.view == "intensity" else "intensity"})

    def _on_the_beat(self, drives: str) -> None:
        if drives == "sources":
            for fired in self.simulation.fire():
                if fired.shown:
                    self._cue("landing", (fired.start[0] + fired.end[0]) / 2, fired.strength)
        elif drives == "rain":
            for x, y in stones.drop_on_the_beat(self.context.seed, self.step, self.params, self.ground):
                self._rain_on(x, y, 0.35)

    def _rain_on(self, x: float, y: float, strength: float) -> None:
        self._splash(x, y, strength, "crater")
        self._cue("landing", x, 2 * strength)

    def _plunge(self, x: float, y: float, strength: float) -> None:
        self._splash(x, y, strength, self.params.dent)
        self.state.frights.append(Splash(self.step, x, y, strength))
        self._cue("strike", x, strength / 0.7)

    def _splash(self, x: float, y: float, strength: float, shape: Dent) -> None:
        self.state.strikes += stones.splash(self.step, x, y, strength, shape, self.state.stir, self.params)
        self.state.stir += strength * strength
        self._splashed = (x, y)

    def _cue(self, kind: SoundEventKind, x: float, strength: float) -> None:
        self.context.cues.give(kind, x / self.params.size[0], strength)
