"""A machine at work: it moves the gate or the piston, applies the forces, and follows the census."""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Annotated

import numpy as np
from pydantic import Field

from app.events import Place
from app.scenes.base import SceneContext
from app.scenes.beads import gas
from app.scenes.beads.auto_shake import shaker, sprinkler
from app.scenes.beads.histogram import LandingHistogram
from app.scenes.beads.interaction import TAP_G, Interaction, Pegs, towards
from app.scenes.beads.params import BeadParams
from app.scenes.beads.phases import PhaseState
from app.scenes.beads.scaled_geometry import WIDEST
from app.scenes.beads.sounds import rattle
from app.scenes.common.trig import cosine, sine
from app.scenes.fingers import Finger
from app.scenes.snapshot_data import Count
from compute.beads.beads import Beads
from compute.beads.forces import NOWHERE, SUBSTEPS, Forces, Stirrer
from compute.beads.stats import BeadStats, StatsCounter, StatsQuery
from compute.fix15 import ONE
from compute.hashing import mix

RATE = 60
_CENSUS_STEPS = 2
"""A census is answered this long after it is asked, in `render` too: a window cannot wait, and both must agree."""
_NARROWEST = 1.25
_SHUT = 0.5
_JAWS_A_STEP = 0.3
_PUSH_IN_WEIGHTS = 14
_PUSH_IN_A_GAS = 500
_TAP_SECONDS = 2
_SINKING_SECONDS = 0.6

_Length = Annotated[float, Field(ge=0, le=WIDEST)]


@dataclass
class BeadState:
    """The state of a bean machine, apart from its beads."""

    ledger: LandingHistogram
    opening: _Length
    """Between the jaws. In a gas, from the left-hand wall to the piston."""
    raised: Annotated[float, Field(ge=0, le=1)] = 1
    """How far the pegs stand out. They are conical, and so narrow as they sink."""
    cycle: PhaseState = field(default_factory=PhaseState)
    handling: Interaction = field(default_factory=Interaction)
    speeds: gas.Speeds = field(default_factory=gas.Speeds)
    moving: Count = 1
    ticks: Count = 0
    """Steps of the beads, of which a step of the scene takes `speed`."""
    answer: BeadStats | None = None
    """To the last census, if it has been fetched early."""


class BeadSimulation:
    """The simulation of a bean machine."""

    def __init__(self, context: SceneContext, params: BeadParams) -> None:
        assert params.beads
        self.machine = params.built()
        places = self.machine.starting_places(params.beads)
        self.kind = params.machine
        self.beads = Beads(context.gpu, len(places), self.machine.world, self.machine.fixed_walls, self.kind == "gas")
        self.pegs = Pegs(self.machine)
        self.state = BeadState(LandingHistogram.empty(self.machine.blueprint.bins), self.machine.piston_face(0))
        self._context = context
        self._is_held = False
        """Whether the gate is shut between two beats."""
        self._census = StatsCounter(context.gpu)
        self._glance = StatsCounter(context.gpu)
        if self.kind == "gas":
            self.state.speeds.compressibility = self._starting_compressibility
        else:
            self.state.opening = self._wanted_opening(params)
        speed = gas.STARTING_SPEED if self.kind == "gas" else 0.01
        self.beads.write(np.hstack([places, gas.velocities(len(places), speed, mix(context.seed))]))
        if context.live:
            self.beads.warm_up()
        self.place_walls()
        self.ask()
        self.latest = self.answer()

    @property
    def angle(self) -> float:
        """In turns, clockwise. A gas lies flat, and only slopes."""
        return 0 if self.kind == "gas" else self.state.cycle.angle + self.state.handling.lean

    @property
    def leaning(self) -> float:
        """About how fast, in turns a step."""
        return 0 if self.kind == "gas" else self.state.handling.leaning

    @property
    def _starting_compressibility(self) -> float:
        return gas.expected_compressibility(self.beads.count, self.machine.gas_area(self.machine.piston_face(0)))

    def gas_figures(self, square: float) -> dict[str, float]:
        """At this mean square of the speed. Each is over its value at the start."""
        machine = self.machine
        temperature = square / gas.STARTING_SPEED**2
        volume = machine.gas_area(self.state.opening) / machine.gas_area(machine.piston_face(0))
        pressure = self.state.speeds.compressibility / self._starting_compressibility * temperature / volume
        return {"pressure": pressure, "volume": volume, "temperature": temperature}

    def step(self, params: BeadParams, fingers: Collection[Finger], step: int) -> None:
        handling = self.state.handling
        stirrers = handling.stirrers(self.machine, fingers, step, self._pace(params))
        handling.tick(step)
        self._is_held = handling.holds_gate(step) and self.state.cycle.phase == "running"
        for _ in range(params.speed):
            self._tick(params, stirrers, handling.jolt(step), may_turn=params.turns and not fingers)

    def _pace(self, params: BeadParams) -> float:
        """How many times as fast as its beads' own time it runs."""
        return self.machine.substeps(params.longest_run) / SUBSTEPS

    def _tick(self, params: BeadParams, stirrers: tuple[Stirrer, ...], jolt: Place, may_turn: bool) -> None:
        state = self.state
        substeps = self.machine.substeps(params.longest_run)
        face = state.opening
        if self.kind == "gas":
            state.cycle.age += 1 / RATE
            pace = min(state.cycle.age / gas.SLOW_SECONDS, 1)
            substeps = math.ceil(substeps * pace * pace)
            target = self.machine.piston_face(params.piston)
            speed = gas.piston_speed((target - face) / self.machine.width)
            state.opening = towards(face, target, speed * substeps / SUBSTEPS)
        else:
            self._go_round(params, may_turn)
        weight = self.machine.weight
        forces = Forces(
            gravity=self._gravity(jolt),
            weight=weight,
            bounciness=round(params.bounciness * 256),
            friction=round(params.friction * 256),
            shaker=shaker(self.machine, state.cycle, state.opening),
            key=mix(self._context.seed, state.ticks),
            fingers=(*stirrers, *sprinkler(self.machine, state.cycle)),
            finger_radius=round(self.machine.finger_radius * ONE),
            finger_push=_PUSH_IN_A_GAS if self.kind == "gas" else _PUSH_IN_WEIGHTS * weight,
            piston=(round(face * ONE), round((state.opening - face) * ONE * SUBSTEPS / substeps)),
        )
        self.beads.step(forces, substeps, listening=state.ticks % _CENSUS_STEPS > 0)
        state.ticks += 1
        if state.ticks % _CENSUS_STEPS == 0:
            self._take_census()

    def turn(self) -> None:
        """A gas goes back to one speed instead."""
        state = self.state
        if self.kind != "gas":
            self._change_phase(state.cycle.turn)
            return
        motions, colours = self.beads.read()
        motions[:, 2:] = gas.velocities(len(motions), gas.STARTING_SPEED, mix(self._context.seed, state.ticks))
        self.beads.write(motions, colours)
        state.cycle = PhaseState()

    def place_walls(self) -> None:
        if self.kind != "gas":
            self.beads.walls.move(self.machine.moving_walls(self.pegs.places, self.state.raised, self.state.opening))

    def answer(self) -> BeadStats:
        self.state.answer = self.state.answer or self._census.answer()
        return self.state.answer

    def ask(self) -> None:
        self.state.answer = None
        self._census.ask(self.beads, self._questions(self.state.cycle.painted))

    def counts_now(self) -> BeadStats:
        """This waits for the GPU, and changes nothing."""
        self._glance.ask(self.beads, self._questions(0))
        return self._glance.answer()

    def _questions(self, painted: float) -> StatsQuery:
        machine = self.machine
        if self.kind == "gas":
            return StatsQuery(bar_width=round(self.state.speeds.bar * ONE), bars=gas.BARS, by_speed=True)
        gate_line = round(machine.gate[1] * ONE)
        if self.kind == "hourglass":
            return StatsQuery(gate_line)
        floor = machine.size[1]
        paint_line = round((floor + (machine.bins_y - floor) * painted) * ONE) if painted else NOWHERE
        bins = machine.blueprint.bins
        return StatsQuery(gate_line, round(machine.bins_y * ONE), round(machine.pitch * ONE), bins, False, paint_line)

    def _take_census(self) -> None:
        state = self.state
        counts = self.answer()
        self.latest = counts
        state.moving = counts.moving
        if self.kind == "gas":
            state.speeds.note(counts)
        else:
            state.cycle.note(self.beads.count - counts.above_gate if state.cycle.upside_down else counts.above_gate)
        if self.kind == "board" and state.cycle.collecting:
            state.ledger.note(counts.bars)
            self._context.cues.follow_bins(counts.bars)
        rattle(self._context.mixer, counts, _CENSUS_STEPS / RATE, state.ticks)
        self.ask()

    def _go_round(self, params: BeadParams, may_turn: bool) -> None:
        pace = self._pace(params)
        seconds = pace / RATE / max(self.machine.scale, 0.7)
        state = self.state
        cycle = state.cycle
        if self._is_held:
            cycle.stalled = max(cycle.stalled - seconds, 0)  # a shut gate is no jam
        flowing = cycle.flowing
        stuck = cycle.stalled > _TAP_SECONDS and cycle.fewest > self.beads.count // 10
        self._change_phase(lambda: cycle.tick(seconds, self.beads.count, state.moving, may_turn, self.kind == "board"))
        if flowing and stuck and not cycle.flowing:
            self.pegs.go_home()  # they may be the dam
        is_tap_due = cycle.stalled > _TAP_SECONDS and cycle.stalled % _TAP_SECONDS < seconds
        if cycle.flowing and may_turn and is_tap_due and not self._is_held:
            state.handling.flick(TAP_G)
        opening = towards(state.opening, self._wanted_opening(params), _JAWS_A_STEP * pace)
        raised = towards(state.raised, float(not cycle.pegs_sunk), seconds / _SINKING_SECONDS)
        if self.pegs.glide() or (opening, raised) != (state.opening, state.raised):
            state.opening = opening
            state.raised = raised
            self.place_walls()

    def _change_phase(self, change: Callable[[], None]) -> None:
        state = self.state
        collecting = state.cycle.collecting
        change()
        if collecting and not state.cycle.collecting:
            state.ledger.close_run()
        elif state.cycle.collecting and not collecting:
            state.ledger.upset = ""

    def _wanted_opening(self, params: BeadParams) -> float:
        cycle = self.state.cycle
        widest = self.machine.widest_gate
        if self._is_held:
            return _SHUT
        if self.kind == "hourglass" or cycle.collecting:
            return _NARROWEST + (widest - _NARROWEST) * params.gate * params.gate
        return widest if cycle.phase == "pouring" or (cycle.phase == "turning" and abs(cycle.angle) > 0.25) else _SHUT

    def _gravity(self, jolt: Place) -> tuple[int, int]:
        """A large machine's gravity is only a few counts, so its fractions are spread over the steps."""
        lean = self.state.handling.lean
        tick = self.state.ticks
        across, down = (sine(lean), 0.0) if self.kind == "gas" else (sine(self.angle), cosine(self.angle))
        x, y = (round(256 * self.machine.weight * pull) for pull in (across + jolt[0], down + jolt[1]))
        return (x * (tick + 1) >> 8) - (x * tick >> 8), (y * (tick + 1) >> 8) - (y * tick >> 8)
