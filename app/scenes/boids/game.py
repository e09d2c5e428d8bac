"""The knobs push the predator, and the flock parts round it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import cos, isqrt, sin
from typing import Any

import moderngl

from app.config.localized_text import phrase
from app.drawing.canvas import Canvas
from app.drawing.indexed_screen import ShaderLayer
from app.drawing.translator import Translator
from app.events import Encoder, Event, Knob, Touch
from app.scenes.arcade import colours
from app.scenes.arcade.colours import FIRST_STREAK, WHITE, shade
from app.scenes.arcade.game import ArcadeGame, Piece
from app.scenes.arcade.layouts import WIDTH
from app.scenes.base import SceneContext
from app.scenes.boids.params import BoidsParams
from app.scenes.fingers import Finger, Gesture
from app.scenes.games.ball_game import Ball, Place, within
from app.scenes.games.game import GameState
from app.scenes.games.steering import Rotation
from app.scenes.snapshot_data import SnapshotData
from compute.boids.flock import Flock, People
from compute.boids.rules import Threat
from compute.fix15 import ONE, fix
from compute.hashing import pick
from shaders import SHADERS

_PUSH = 40
"""Pixels a step that a whole turn of a knob adds to the predator's velocity."""
_SPREAD = 5 * ONE // 8
"""A new flock is about as crowded as a settled one, so that timing its first steps tells what the machine holds."""
_SLOWEST = 2 * ONE
_FASTEST = 4 * ONE
_MARGIN = 24 * ONE
_TURN = ONE // 2
_COS, _SIN = 30274, 12540  # a sixteenth of a turn, for each click of an encoder


@dataclass
class BoidsState(GameState):
    """The predator of the boids game."""

    predator: Ball = field(default_factory=Ball)
    """In pixels of the field, so that it handles alike however large the world is."""
    knobs: tuple[Rotation, Rotation] = field(default_factory=lambda: (Rotation(), Rotation()))
    goal: tuple[Place, Place] | None = None
    """Where the screen was touched."""


class Boids(ArcadeGame[BoidsParams, BoidsState]):
    """The boids game."""

    params_type = BoidsParams
    rate = 30
    title = phrase("Boids")
    hue = colours.VIOLET
    tagline = phrase("Chase the flock")
    about = phrase(
        "Nobody leads. Each boid keeps near its neighbours, flies their way and avoids them. You are the hawk."
    )
    actions: Mapping[str, str] = {
        "knob1": phrase("Hawk sideways"),
        "knob2": phrase("Hawk up, down"),
        "action": phrase("A new flock"),
    }
    knob_ends: Mapping[str, Sequence[str]] = {"knob2": (phrase("Top"), phrase("Bottom"))}
    encoder_hint = tagline
    endless = True
    people: People | None = None
    """The bodies that the coming step keeps off."""
    their_middles: Sequence[Threat] = ()
    """These drive out any birds that a body has covered."""

    def __init__(self, context: SceneContext, params: BoidsParams, name: str) -> None:
        super().__init__(context, params, name)
        self.flock = Flock(context.gpu, params.rules(), 0)
        self._scatter(keep=False)
        if not params.is_fullscreen:
            self.actions = {**self.actions, "menu": phrase("Other games")}

    def new_state(self, old: BoidsState | None) -> BoidsState:
        width, height = self.params.places.field
        state = BoidsState(predator=Ball(width * ONE // 2, height * ONE // 2, 2 * ONE, -ONE))
        return replace(state, knobs=old.knobs) if old else state

    def press(self) -> None:
        """A new flock changes the whole picture, so a hammered button gets only two a second."""
        if self.state.age >= self.rate // 2:
            super().press()
            self._scatter(keep=False)

    def _scatter(self, keep: bool, scale: int = ONE) -> None:
        self.flock.resize(self.params.boids or 1, self.roll(1 << 32), keep, scale, _SPREAD)

    def on_params_changed(self, params: BoidsParams) -> None:
        old = self.params
        self.params = params
        self.flock.rules = params.rules()
        try:
            if params.boids != old.boids:
                self._scatter(keep=True, scale=params.zoom * ONE // old.zoom)
        except Exception:
            self.params = old
            self.flock.rules = old.rules()
            raise

    def handle(self, event: Event) -> None:
        state = self.state
        hawk = state.predator
        width, height = self.params.places.field
        match event:
            case Touch(at):
                x, y = self.params.places.on_field(at)
                state.goal = (within(x, 0, width) * ONE, within(y, 0, height) * ONE)
                return
            case Knob("knob1", position):
                hawk.vx += _PUSH * state.knobs[0].turn(position)
            case Knob("knob2", position):
                hawk.vy += _PUSH * state.knobs[1].turn(position)
            case Encoder(clicks):
                for _ in range(clicks % 16):
                    hawk.vx, hawk.vy = (hawk.vx * _COS - hawk.vy * _SIN) >> 15, (hawk.vx * _SIN + hawk.vy * _COS) >> 15
            case _:
                return
        state.goal = None
        if hawk.speed > _FASTEST + ONE // 2 and not self.attract:
            self.play("swish", x=hawk.x // ONE * WIDTH // width)
        self._pace(0)

    def follow(self, finger: Finger, landing: bool) -> None:
        """Each finger is a predator of its own."""

    def gestures(self) -> Sequence[Gesture]:
        places = self.params.places
        width, height = places.field
        ends = (places.place(width * 0.4, height * 0.65), places.place(width * 0.65, height * 0.5))
        return [Gesture(phrase("Each finger is a hawk"), *ends, "drag")]

    def predators(self) -> list[Ball]:
        """The knobs' own, and then one under each finger."""
        places = self.params.places
        found = [self.state.predator]
        for finger in self.fingers.values():
            x, y = places.on_field(finger.at)
            if not finger.holding and 0 <= x <= places.field[0] and 0 <= y <= places.field[1]:
                found.append(Ball(x * ONE, y * ONE, fix(cos(finger.heading)), fix(sin(finger.heading))))
        return found

    def position(self, control: str) -> float | None:
        return self.state.knobs[control == "knob2"].standing

    def _pace(self, slowest: int) -> None:
        hawk = self.state.predator
        speed = max(hawk.speed, 1)
        wanted = within(speed, slowest, _FASTEST)
        hawk.vx, hawk.vy = hawk.vx * wanted // speed, hawk.vy * wanted // speed

    def update(self) -> None:
        state = self.state
        hawk = state.predator
        params = self.params
        right, bottom = (side * ONE for side in params.places.field)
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
        threats = [Threat(each.x * zoom // 4, each.y * zoom // 4, *params.fear) for each in self.predators()]
        self.flock.step([*self.their_middles, *threats], people=self.people)

    def autoplay(self) -> Iterable[Event]:
        if self.state.age % 75:
            return ()
        places = self.params.places
        x, y = (
            (corner + side // 8 + self.roll(side * 3 // 4, axis)) / whole
            for axis, (corner, side, whole) in enumerate(zip(places.corner, places.field, places.size, strict=True))
        )
        return [Touch((x, y))]

    def figures(self) -> dict[str, int]:
        return {phrase("BOIDS"): self.flock.count}

    @cached_property
    def _marks(self) -> moderngl.Texture:
        return self.context.gpu.image(self.params.places.field, 1, "u4")

    def layer(self, corner: tuple[int, int]) -> ShaderLayer:
        marks = self._marks
        marks.write(bytes(4 * marks.width * marks.height))
        self.flock.image.bind_to_image(0)
        marks.bind_to_image(1)
        kernel = self.context.gpu.kernel(SHADERS / "boids" / "plot.comp", FIRST_STREAK=FIRST_STREAK)
        kernel.run(*self.flock.groups, count=self.flock.count, shrink=4 * ONE // self.params.zoom)
        return ShaderLayer(SHADERS / "boids" / "marks.glsl", [marks], {"corner": corner})

    def piece(self) -> Piece:
        return Piece((self.state.predator.x // ONE, self.state.predator.y // ONE))

    def describe(self, translator: Translator) -> str:
        return translator.tr("The hawk is chasing {count} birds.", count=translator.number(self.flock.count))

    @classmethod
    def draw_picture(cls, canvas: Canvas) -> None:
        for bird in range(14):
            x, y = 30 + bird * 37 % 14 * 5 // 2 + pick(3, bird), 4 + bird * 5 // 2
            canvas.pen.line((x - 2, y - 2, x, y, x + 2, y - 2), shade(cls.hue - bird % 4, 4))
        _draw_hawk(canvas, Ball(14 * ONE, 21 * ONE, ONE, 0))

    def draw(self, canvas: Canvas) -> None:
        for hawk in self.predators():
            _draw_hawk(canvas, hawk)

    def readout(self) -> dict[str, Any]:
        return super().readout() | {"boids": self.flock.count, "predator": list(self.piece().numbers)}

    def save(self) -> SnapshotData:
        return replace(super().save(), arrays={"boids": self.flock.read()})

    def load(self, saved: SnapshotData) -> None:
        boids = saved.integers("boids", (self.flock.count, 4))
        super().load(saved)
        self.flock.write(boids)


def _draw_hawk(canvas: Canvas, hawk: Ball) -> None:
    x, y = hawk.x // ONE, hawk.y // ONE
    speed = max(hawk.speed, 1)
    outline = [
        (x + (ahead * hawk.vx - aside * hawk.vy) // speed, y + (ahead * hawk.vy + aside * hawk.vx) // speed)
        for ahead, aside in ((8, 0), (-6, 7), (-3, 0), (-6, -7))
    ]
    canvas.pen.polygon(outline, shade(colours.RED), WHITE)
