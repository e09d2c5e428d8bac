"""The rules of Treasure Dive, from the title to victory or defeat."""

import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from app.config.localized_text import phrase
from app.drawing.canvas import Canvas
from app.drawing.translator import Translator
from app.events import Button, Event, Place, Touch
from app.scenes.base import Gauge, SceneContext
from app.scenes.dive import demo
from app.scenes.dive.levels import AIR, BRICKS, TREASURE
from app.scenes.dive.params import MOST_LIVES, TUNE, DiveParams, levels_at, sprites_at
from app.scenes.dive.sounds import effects, shatter
from app.scenes.dive.sprites import SIZE
from app.scenes.dive.state import (
    BURST_STEPS,
    CLIMB_STEPS,
    COURT,
    LAUNCHES,
    LEVEL_POINTS,
    LIFE_POINTS,
    LOST_STEPS,
    RAIL,
    Burst,
    DiveState,
    glide,
    notch,
)
from app.scenes.dive.view import DiveView
from app.scenes.fingers import Finger, Gesture
from app.scenes.games.ball_game import Ball, sign
from app.scenes.games.ball_physics import Hit, fly
from app.scenes.games.game import GameScene
from app.scenes.snapshot_data import SnapshotData
from app.sound.mod_player import open_music
from compute.fix15 import ONE
from compute.readback import Pending

_IN_PLAY = ("ready", "playing", "lost", "climbing")
_SETTLING_STEPS = 45
"""A screen that hammered buttons could bring round again stays this long, so that nothing strobes."""
_MARGIN = COURT.travel()[0] / ONE / SIZE[0]
_STEERING_BAND = 0.75
"""The share of the height below which a touch only steers. The prompts that ask for a tap stand above it."""
_RULES = ("levels", "lives", "speed", "first_level")
_ENDINGS = {"victory": phrase("The diver has reached the surface."), "defeat": phrase("The diver is out of air.")}
_LANDMARKS = {"pearl": "The pearl", "paddle": "The diver's plank"}
_GAUGES = {"sent_back": Gauge("Hits in this game by which a moving paddle sent the pearl back the way that it came")}


class TreasureDive(GameScene[DiveParams, DiveState]):
    """The Treasure Dive scene."""

    params_type = DiveParams
    size = SIZE
    has_own_readout = True
    phases = ("title", "story", *_IN_PLAY, "victory", "defeat")
    restart_params = (*_RULES, "sprites", "music")
    cycle = ()
    actions: Mapping[str, str] = {
        "tilt": phrase("Swim left and right"),
        "knob1": phrase("Swim left and right"),
        "action": phrase("Start, and launch the pearl"),
        "mode": phrase("Pause"),
        "menu": phrase("Back to the title"),
    }

    def __init__(self, context: SceneContext, params: DiveParams) -> None:
        self.levels = levels_at(params.levels)
        super().__init__(context, params, "treasure-dive")
        if params.model_dump(include=set(_RULES)) != DiveParams().model_dump(include=set(_RULES)):
            rules = ([level.rows for level in self.levels], params.lives, params.speed, params.first_level)
            self.name += f"-{zlib.crc32(repr(rules).encode()):08x}"
        self._picture = DiveView(self.screen, sprites_at(params.sprites), self.levels)
        self.view.has_own_controls = ("action",)
        self._effects = effects()
        context.mixer.music = self._tune = open_music(params.music, TUNE)
        self.on_params_changed(params)

    @classmethod
    def prepare(cls, context: SceneContext, params: DiveParams) -> Iterator[None]:
        effects()
        yield

    def load(self, saved: SnapshotData) -> None:
        super().load(saved)
        self._tune.skipped = self.step / self.rate

    def on_params_changed(self, old: DiveParams) -> None:
        self._tune.gain = self.params.music_volume

    def new_state(self, old: DiveState | None) -> DiveState:
        level = min(self.params.first_level, len(self.levels)) - 1  # a level's file may have gone since it was checked
        state = DiveState("title", level=level, lives=self.params.lives, cells=self.levels[level].cells())
        return replace(state, steering=old.steering, paddle=old.paddle) if old else state

    def fault_in(self, state: DiveState) -> str | None:
        if state.level >= len(self.levels):
            return f"state.level must be from 0 to {len(self.levels) - 1}."
        whole = self.levels[state.level].cells()
        fits = list(map(len, whole)) == list(map(len, state.cells)) and all(
            left == full or 0 <= left < full
            for rows in zip(state.cells, whole, strict=True)
            for left, full in zip(*rows, strict=True)
        )
        if not fits or any(burst.row >= len(whole) or not whole[burst.row][burst.column] for burst in state.bursts):
            return f"its bricks are not those of level {state.level + 1}. Has the level's file changed?"
        return "state.lives must be at least 1 in a game." if state.phase != "defeat" and not state.lives else None

    def handle(self, event: Event) -> None:
        state = self.state
        settled = state.age >= _SETTLING_STEPS
        steered = state.steering.take(event, _MARGIN)
        match event:
            case Touch() if self.params.one_tap and state.phase not in _IN_PLAY:
                self._dive_at_once()
            case Touch((_, y)):
                # A touch screen has no buttons: a touch turns a page, or launches if it is above the diver.
                if (settled or state.paused) and (state.phase not in _IN_PLAY or y < _STEERING_BAND):
                    self._act()
            case Button("action", True):
                self._act()
            case Button("mode", True) if state.phase in _IN_PLAY:
                state.paused = not state.paused
                self._sound("page")
            case Button("menu", True) if settled and state.phase != "title":
                self.restart()
            case _ if not steered:
                super().handle(event)

    def finger_moved(self, finger: Finger) -> None:
        self.state.steering.take(Touch(finger.at), _MARGIN)

    def gestures(self) -> Sequence[Gesture]:
        if self.state.phase in _IN_PLAY:
            return [Gesture(phrase("Slide your finger to swim"), (0.35, 0.84), (0.65, 0.84), "drag")]
        return [Gesture(phrase("Tap the picture to dive"), (0.62, 0.72))]

    def position(self, control: str) -> float | None:
        return self.state.steering.standing if control in ("knob1", "knob2", "tilt") else super().position(control)

    def demo(self) -> Iterable[Event]:
        return demo.play(self.state, self.params.speed * ONE, self.roll(1 << 16))

    @classmethod
    def landmarks(cls, params: DiveParams) -> Mapping[str, str]:
        return _LANDMARKS

    def landmark(self, name: str) -> Place | None:
        state = self.state
        if state.phase not in ("ready", "playing"):
            return None
        x, y = (state.ball.x, state.ball.y) if name == "pearl" else (state.paddle.x, RAIL.face * ONE)
        return x / ONE / SIZE[0], max(y, 0) / ONE / SIZE[1]

    @classmethod
    def gauges(cls, params: DiveParams) -> Mapping[str, Gauge]:
        return _GAUGES

    def gauge(self, name: str, at: Place) -> Pending[float | None]:
        count = self.state.sent_back
        return lambda: count

    def describe(self, translator: Translator) -> str:
        state = self.state
        if state.phase in ("title", "story"):
            return translator.tr("The diver is ready to start.")
        if state.paused:
            now = phrase("The game is paused.")
        else:
            now = _ENDINGS.get(state.phase, phrase("Level {level}, lives left: {lives}."))
        score = translator.tr("Your score is {score}.", score=translator.number(state.score))
        return f"{translator.tr(now, level=str(state.level + 1), lives=str(state.lives))} {score}"

    def _dive_at_once(self) -> None:
        """From any page to a launched pearl. An ending stays long enough to be read."""
        if self.state.phase in _ENDINGS:
            self._act()
        if self.state.phase not in _ENDINGS:
            self.enter("ready")
            self._hold_ball()
            self._act()

    def _act(self) -> None:
        state = self.state
        if state.paused:
            state.paused = False
        elif state.phase in ("title", "story"):
            self.enter("story" if state.phase == "title" else "ready")
            self._hold_ball()
            self._sound("page")
        elif state.phase == "ready":
            across, down = LAUNCHES[self.roll(len(LAUNCHES))]
            state.ball.vx, state.ball.vy = (part * self.params.speed * ONE // 5 for part in (across, down))
            self.enter("playing")
            self._sound("launch", state.ball.x // ONE)
        elif state.phase in _ENDINGS and state.age >= 2 * _SETTLING_STEPS:
            self.restart()

    def update(self) -> None:
        state = self.state
        if state.paused:
            state.age = max(state.age - 1, 0)
            return
        state.bursts = [replace(burst, age=burst.age + 1) for burst in state.bursts if burst.age < BURST_STEPS]
        glide(state.paddle, notch(state.steering.position))
        moved = state.paddle.x - state.paddle.was
        if abs(moved) > 3 * ONE:
            state.leftwards = moved < 0
        if state.phase == "playing":
            self._fly()
        elif state.phase == "lost" and state.age >= LOST_STEPS:
            self.enter("ready")
        elif state.phase == "climbing" and state.age >= CLIMB_STEPS:
            self._arrive()
        if state.phase == "ready":
            self._hold_ball()

    def _fly(self) -> None:
        state = self.state
        way = sign(state.ball.vx)
        hits = fly(COURT, state.ball, [state.paddle], self.params.speed * ONE, state.cells)
        met = [hit.what for hit in hits]
        if "paddle" in met and sign(state.ball.vx) != way * (-1) ** met.count("wall"):
            state.sent_back += 1
        for hit in hits:
            self._react(hit)

    def _hold_ball(self) -> None:
        self.state.ball = Ball(self.state.paddle.x, COURT.contact())

    def _react(self, hit: Hit) -> None:
        state = self.state
        if hit.what == "break":
            self._break(*hit.cell, hit.x)
        elif hit.what == "top":
            self.award(LEVEL_POINTS * (state.level + 1))
            self._announce("climbing")
        elif hit.what == "bottom":
            state.lives -= 1
            self._announce("lost" if state.lives else "defeat")
        else:
            self._sound(hit.what, hit.x)

    def _break(self, row: int, column: int, x: int) -> None:
        state = self.state
        letter = self.levels[state.level].rows[row][column]
        state.bursts.append(Burst(row, column))
        self.award(BRICKS[letter].points)
        self.context.mixer.play(shatter(row), pan=_pan(x))
        if letter == AIR:
            state.lives = min(state.lives + 1, MOST_LIVES)
        if letter in (AIR, TREASURE):
            self._sound("air" if letter == AIR else "treasure", x)

    def _arrive(self) -> None:
        state = self.state
        if state.level + 1 < len(self.levels):
            state.level += 1
            state.cells = self.levels[state.level].cells()
            state.bursts = []
            self.enter("ready")
        else:
            self.award(LIFE_POINTS * state.lives)
            self._announce("victory")

    def _announce(self, phase: str) -> None:
        self.enter(phase)
        self._sound(phase)

    def _sound(self, name: str, x: int = SIZE[0] // 2) -> None:
        self.context.mixer.play(self._effects[name], pan=_pan(x))

    def draw(self, canvas: Canvas) -> None:
        self._picture.draw(self.state, self.step, self.context.scores.top(self.name), self.viewport)

    def readout(self) -> dict[str, Any]:
        state = self.state
        return super().readout() | {
            **({"state": "paused"} if state.paused else {}),
            "level": state.level + 1,
            "lives": state.lives,
            "bricks": sum(hits > 0 for row in state.cells for hits in row),
            "paddle": state.paddle.x // ONE,
            "ball": [state.ball.x // ONE, state.ball.y // ONE],
        }


def _pan(x: int) -> float:
    return 1.2 * (x / SIZE[0] - 0.5)
