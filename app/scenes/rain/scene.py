"""A rain of beads, which heap up on whoever stands in it."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from app.config.localized_text import phrase
from app.events import Button, Event, Figures, Flick, Tilt, Touch
from app.scenes.base import Scene, SceneContext
from app.scenes.beads.sounds import rattle
from app.scenes.body_walls import BodyWalls
from app.scenes.common.figures import STEPS_A_POSE, figure, scooping
from app.scenes.common.trig import sine
from app.scenes.fingers import Finger, Gesture
from app.scenes.rain.params import SKY, RainParams
from app.scenes.rain.view import RainView
from app.scenes.snapshot_data import Count, SnapshotData, as_json
from compute.beads.beads import Beads
from compute.beads.forces import FASTEST, Forces, Rain, Stirrer
from compute.beads.stats import StatsCounter, StatsQuery
from compute.beads.walls import pieces_of
from compute.fix15 import ONE
from compute.hashing import mix

_WEIGHT = 125
_FRICTION = 42
_FALL = 0.15
"""The air's own speed downwards, in diameters a step."""
_MOST_DRAIN = 0.075
_GUST_STEPS = 70
_CENSUS_STEPS = 6
"""Between counts of the knocks, which are only for the sound."""
_POKE_STEPS = 12
_FINGER = 0.06
"""Its radius, as a share of the side of a square with the picture's area."""
_SECONDS_ROUND_THE_COLOURS = 50
_HUES_ACROSS = 0.6
_DEMO_SECONDS = 16
_Share = Annotated[float, Field(ge=0, le=1)]


@dataclass
class RainState:
    """The state of a rain, apart from its beads."""

    tilt: Annotated[float, Field(ge=-1, le=1)] = 0
    gust_ends: Count = 0
    pokes: list[tuple[Count, _Share, _Share]] = field(default_factory=list)
    """Each tap's last step, and its place."""


class BeadRain(Scene[RainParams]):
    """The scene of beads that fall on people."""

    params_type = RainParams
    restart_params = ("beads", "aspect")
    cycle = ("rain",)
    knob2_param = "wind"
    actions: Mapping[str, str] = {
        "action": phrase("A gust of wind"),
        "flick": phrase("A gust of wind"),
        "tilt": phrase("Lean it"),
        "touch": phrase("Stir the beads"),
    }
    body_walls: BodyWalls

    def __init__(self, context: SceneContext, params: RainParams) -> None:
        super().__init__(context, params)
        self.state = RainState()
        self.beads = Beads(context.gpu, params.beads, params.world, pieces_of([]))
        self.body_walls = BodyWalls(context.gpu, params.world, params.size, (0, SKY))
        self._fill()
        self._census = StatsCounter(context.gpu)
        self._census.ask(self.beads, StatsQuery())
        self.view = RainView(context.gpu, self)

    def handle(self, event: Event) -> None:
        state = self.state
        match event:
            case Button("action", True) | Flick():
                if self.step >= state.gust_ends:
                    state.gust_ends = self.step + _GUST_STEPS
            case Tilt(amount):
                state.tilt = amount
            case Touch(at):
                state.pokes = [*state.pokes[-9:], (self.step + _POKE_STEPS, *at)]
            case _:
                super().handle(event)

    def finger_moved(self, finger: Finger) -> None:
        """Each step finds it among `fingers`."""

    def reset(self) -> None:
        super().reset()
        self.state.tilt = 0

    def position(self, control: str) -> float | None:
        return (self.state.tilt + 1) / 2 if control == "tilt" else super().position(control)

    def gestures(self) -> Sequence[Gesture]:
        return [Gesture(phrase("Stir the beads"), (0.3, 0.9), (0.6, 0.85), "drag")]

    def demo(self) -> Iterable[Event]:
        if self.step % STEPS_A_POSE:
            return ()
        aspect = self.params.aspect
        pose = scooping(self.step / (_DEMO_SECONDS * self.rate))
        return [Figures((figure(0, (0.5, 1), min(0.72, 0.85 * aspect), aspect, pose),))]

    def advance(self, steps: int, shown: bool) -> None:
        for _ in range(steps):
            self.state.pokes = [poke for poke in self.state.pokes if poke[0] > self.step]
            self.beads.rain(self._forces(), self._rain(), self.body_walls.field(self.crowd, self.step + 1))
            self.step += 1
            if self.step % _CENSUS_STEPS == 0:
                rattle(self.context.mixer, self._census.answer(), _CENSUS_STEPS / self.rate, self.step)
                self._census.ask(self.beads, StatsQuery())

    def readout(self) -> dict[str, Any]:
        return {"beads": self.beads.count, "people": len(self.crowd.bodies)}

    def save(self) -> SnapshotData:
        motions, colours = self.beads.read()
        return SnapshotData({"beads": motions, "colours": colours}, as_json(self.state))

    def load(self, saved: SnapshotData) -> None:
        motions = saved.integers("beads", (self.beads.count, 4))
        colours = saved.integers("colours", (self.beads.count,), 128)
        self.state = saved.state_as(RainState)
        most = [*(side * ONE - 1 for side in self.params.world), FASTEST + ONE // 2, FASTEST + ONE // 2]
        self.beads.write(motions.clip([0, 0, -most[2], -most[3]], most).astype(np.int32), colours.clip(0))

    def _fill(self) -> None:
        """It is raining already: two beads in five are in the air, and the rest lie on the floor."""
        count, (width, height) = self.params.beads, self.params.world
        falling = count * 2 // 5
        row, column = np.divmod(np.arange(count - falling), width - 1)
        lying = np.stack([column + 0.5 + row % 2 / 2, height - 0.5 - 0.87 * row], axis=1)
        cells = sorted(range(width * (int(lying[-1, 1]) - 1)), key=lambda cell: mix(self.context.seed, cell))
        places = np.concatenate([lying, np.stack(np.divmod(cells[:falling], width)[::-1], axis=1) + 0.5])
        motions = np.hstack([places, np.zeros_like(places)])
        motions[-falling:, 3] = 4 * _FALL
        hues = self._rain().hues[1] * places[:, 0].astype(np.int32) + np.arange(count) * 2531 % 4096
        self.beads.write((motions * ONE).astype(np.int32), (hues >> 9 & 127).astype(np.int32))

    def _forces(self) -> Forces:
        width, height = self.params.size
        touches = [(finger.at, finger.velocity(self.step)) for finger in self.fingers.values()]
        touches += [((x, y), (0, 0)) for _, x, y in self.state.pokes]
        fingers = [
            Stirrer(*(round(ONE * each) for each in (x * width, SKY + y * height, vx * width, vy * height)))
            for (x, y), (vx, vy) in touches
        ]
        gust = sine(max(self.state.gust_ends - self.step, 0) / _GUST_STEPS / 2)
        return Forces(
            gravity=(
                round(_WEIGHT * (self.state.tilt + gust * sine(self.step / 97))),
                round(_WEIGHT * (1 - 3.4 * gust)),
            ),
            weight=_WEIGHT,
            bounciness=round(self.params.bounciness * 256),
            friction=_FRICTION,
            key=mix(self.context.seed, self.step),
            fingers=tuple(fingers),
            finger_radius=round(_FINGER * math.sqrt(width * height) * ONE),
            finger_push=10 * _WEIGHT,
        )

    def _rain(self) -> Rain:
        params = self.params
        seconds = self.step / self.rate
        breeze = 0.6 * params.wind + 0.05 * sine(seconds / 13) + 0.03 * sine(seconds / 5.3)
        hue = round(65536 * seconds / _SECONDS_ROUND_THE_COLOURS) % 65536
        return Rain(
            SKY,
            (round(breeze * ONE), round(_FALL * ONE)),
            round(65536 * _MOST_DRAIN * params.rain),
            (hue, round(65536 * _HUES_ACROSS / params.size[0])),
        )
