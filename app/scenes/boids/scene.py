"""The knobs push the predator, and the flock parts round it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import isqrt
from typing import Any

from app.display.canvas import Canvas
from app.display.screen import Layer
from app.display.view import Frame
from app.scenes.arcade import looks
from app.scenes.arcade.looks import WHITE, shade
from app.scenes.arcade.machine import Machine, Moves
from app.scenes.arcade.menu import Host
from app.scenes.base import Sizing, Stage
from app.scenes.boids.colours import FIRST_STREAK, flock_palette
from app.scenes.boids.params import MOST_BOIDS, BoidsParams
from app.scenes.games.court import Ball, Place, within
from app.scenes.games.game import GameState
from app.scenes.games.steering import Knob
from app.scenes.saved import Saved
from compute.boids.flock import Flock
from compute.boids.rules import Threat
from compute.fix15 import ONE, fix
from compute.hashing import pick
from shaders import SHADERS

_PUSH = 40
"""Pixels a step that a whole turn of a knob adds to the predator's velocity."""
_SPREAD = 5 * ONE // 8
"""A new flock is about as crowded as a settled one, so that timing its first steps tells what the machine holds."""
_SLOWEST, _FASTEST, _MARGIN, _TURN = 2 * ONE, 4 * ONE, 24 * ONE, ONE // 2
_COS, _SIN = 30274, 12540  # a sixteenth of a turn, for each click of an encoder


@dataclass
class BoidsState(GameState):
    predator: Ball = field(default_factory=Ball)
    """In pixels of the view, so that it handles alike however large the world is."""
    knobs: tuple[Knob, Knob] = field(default_factory=lambda: (Knob(), Knob()))
    goal: tuple[Place, Place] | None = None
    """Where the screen was touched."""


class BoidsGame(Machine[BoidsParams, BoidsState]):
    declared = BoidsParams
    rate = 30
    name, hue, scored = "boids", looks.VIOLET, False
    about = "Nobody leads. Each boid keeps near its neighbours, flies their way and avoids them. You are the hawk."
    phases = ("playing",)
    hints: Mapping[str, str] = {"knob1": "left and right", "knob2": "up and down", "action": "a new flock"}
    endless = True

    def __init__(self, stage: Stage, params: BoidsParams) -> None:
        super().__init__(stage, params)
        self.flock = Flock(stage.gpu, params.rules(), 0)
        self._scatter(keep=False)
        self._marks = stage.gpu.image(params.view, 1, "u4")
        self._blank = bytes(4 * params.view[0] * params.view[1])
        self.screen.layer = Layer(SHADERS / "boids" / "marks.glsl", [self._marks], {"corner": self.cabinet.corner})
        if not params.fills_screen:
            self.hints = {**self.hints, "menu": "other games"}

    def new_state(self, old: BoidsState | None) -> BoidsState:
        width, height = self.params.view
        state = BoidsState(predator=Ball(width * ONE // 2, height * ONE // 2, 2 * ONE, -ONE))
        return replace(state, knobs=old.knobs) if old else state

    def press(self) -> None:
        """A new flock changes the whole picture, so a hammered button gets only two a second."""
        if self.state.age >= self.rate // 2:
            super().press()
            self._scatter(keep=False)

    def _scatter(self, keep: bool, scale: int = ONE) -> None:
        self.flock.resize(self.params.boids or 1, self.roll(1 << 32), keep, scale, _SPREAD)

    def retune(self, old: BoidsParams) -> None:
        before, self.flock.rules = self.flock.rules, self.params.rules()
        try:
            if self.params.boids != old.boids:
                self._scatter(keep=True, scale=self.params.zoom * ONE // old.zoom)
        except Exception:
            self.flock.rules = before
            raise

    def take(self, control: str, value: Any) -> None:
        state, hawk = self.state, self.state.predator
        if control == "touch":
            x, y = self.cabinet.on_field(value)
            state.goal = (within(x, 0, self.params.view[0]) * ONE, within(y, 0, self.params.view[1]) * ONE)
            return
        if control == "knob1":
            hawk.vx += _PUSH * state.knobs[0].turn(value)
        elif control == "knob2":
            hawk.vy += _PUSH * state.knobs[1].turn(value)
        elif control == "encoder":
            for _ in range(value % 16):
                hawk.vx, hawk.vy = (hawk.vx * _COS - hawk.vy * _SIN) >> 15, (hawk.vx * _SIN + hawk.vy * _COS) >> 15
        else:
            return
        state.goal = None
        if hawk.speed > _FASTEST + ONE // 2 and not self.attract:
            self.play("swish", x=hawk.x // ONE * looks.WIDTH // self.params.view[0])
        self._pace(0)

    def position(self, control: str) -> float | None:
        return self.state.knobs[control == "knob2"].standing

    def _pace(self, slowest: int) -> None:
        hawk = self.state.predator
        speed = max(hawk.speed, 1)
        wanted = within(speed, slowest, _FASTEST)
        hawk.vx, hawk.vy = hawk.vx * wanted // speed, hawk.vy * wanted // speed

    def update(self) -> None:
        state, hawk, params = self.state, self.state.predator, self.params
        right, bottom = (side * ONE for side in params.view)
        if state.goal:
            across, down = state.goal[0] - hawk.x, state.goal[1] - hawk.y
            distance = isqrt(across**2 + down**2)
            if distance < 8 * ONE:
                state.goal = None
            else:
                hawk.vx, hawk.vy = hawk.vx + across * ONE // distance, hawk.vy + down * ONE // distance
        hawk.vx += _TURN * ((hawk.x < _MARGIN) - (hawk.x > right - _MARGIN))
        hawk.vy += _TURN * ((hawk.y < _MARGIN) - (hawk.y > bottom - _MARGIN))
        self._pace(_SLOWEST if _MARGIN < hawk.x < right - _MARGIN and _MARGIN < hawk.y < bottom - _MARGIN else 0)
        hawk.x, hawk.y = within(hawk.x + hawk.vx, 0, right), within(hawk.y + hawk.vy, 0, bottom)
        zoom = params.zoom
        self.flock.step(
            [Threat(hawk.x * zoom // 4, hawk.y * zoom // 4, params.predator_range, fix(params.predator_turn))]
        )

    def autoplay(self) -> Moves:
        if self.state.age % 75:
            return ()
        places = zip(self.cabinet.corner, self.params.view, self.cabinet.size, strict=True)
        touch = [
            (corner + side // 8 + pick(side * 3 // 4, self.stage.seed, self.step, axis)) / whole
            for axis, (corner, side, whole) in enumerate(places)
        ]
        return [("touch", tuple(touch))]

    def figures(self) -> dict[str, int]:
        return {"BOIDS": self.flock.count}

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        self.screen.palette = flock_palette(self.flock.count / (self._marks.width * self._marks.height))
        self._marks.write(self._blank)
        self.flock.image.bind_to_image(0)
        self._marks.bind_to_image(1)
        kernel = self.stage.gpu.kernel(SHADERS / "boids" / "plot.comp", FIRST_STREAK=FIRST_STREAK)
        kernel.run(*self.flock.groups, count=self.flock.count, shrink=4 * ONE // self.params.zoom)

    def paint(self, field: Canvas) -> None:
        hawk = self.state.predator
        x, y, speed = hawk.x // ONE, hawk.y // ONE, max(hawk.speed, 1)
        size = 2 if self.params.fills_screen else 1
        outline = [
            (
                x + size * (ahead * hawk.vx - aside * hawk.vy) // speed,
                y + size * (ahead * hawk.vy + aside * hawk.vx) // speed,
            )
            for ahead, aside in ((8, 0), (-6, 7), (-3, 0), (-6, -7))
        ]
        field.pen.polygon(outline, shade(looks.RED), WHITE)

    def readout(self) -> dict[str, Any]:
        hawk = self.state.predator
        return super().readout() | {"boids": self.flock.count, "predator": [hawk.x // ONE, hawk.y // ONE]}

    def save(self) -> Saved:
        return replace(super().save(), arrays={"boids": self.flock.read()})

    def load(self, saved: Saved) -> None:
        boids = saved.integers("boids", (self.flock.count, 4))
        super().load(saved)
        self.flock.write(boids)


class Boids(Host[BoidsParams]):
    declared, first = BoidsParams, "boids"
    fixed = ("layout", "swarm")
    rate = BoidsGame.rate
    sizing = Sizing("boids", 1000, MOST_BOIDS, usual=30_000, warm_up=8)
