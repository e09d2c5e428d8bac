"""A twist of the knob turns the snake."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Annotated, Any

from pydantic import Field

from app.config.localized_text import phrase
from app.config.params import param
from app.drawing.canvas import Canvas
from app.events import Encoder, Event, Knob, Touch
from app.scenes.arcade import colours
from app.scenes.arcade.colours import BLACK, FAINT, shade
from app.scenes.arcade.game import READY_STEPS, ArcadeGame, ArcadeParams, Piece
from app.scenes.arcade.knob_gestures import Twists
from app.scenes.arcade.layouts import HEIGHT, WIDTH
from app.scenes.fingers import Gesture
from app.scenes.games.ball_game import sign
from app.scenes.games.game import GameState
from app.scenes.snapshot_data import Count

CELL = 10
COLUMNS, ROWS = WIDTH // CELL, HEIGHT // CELL
WAYS = ((0, -1), (1, 0), (0, 1), (-1, 0))
"""Clockwise from up."""
_QUICKEST = 7

Cell = tuple[Annotated[int, Field(ge=0, lt=COLUMNS)], Annotated[int, Field(ge=0, lt=ROWS)]]
_CELLS = [(x, y) for y in range(ROWS) for x in range(COLUMNS)]
NEIGHBOURS = {(x, y): [(x + across, y + down) for across, down in WAYS] for x, y in _CELLS}


class SnakeParams(ArcadeParams):
    """The parameters of Snake."""

    pace: int = param(
        15, "Steps, at 60 a second, between the snake's moves.", 2, 60, label=phrase("Pace"), sweep=(5, 30)
    )
    quicken: bool = param(True, "Every fourth meal takes a step off the pace, down to 7.", label=phrase("Quicken"))


@dataclass
class SnakeState(GameState):
    """A game of Snake in progress."""

    phase: str = "ready"
    body: Annotated[list[Cell], Field(min_length=2)] = field(default_factory=lambda: [(12, 5), (12, 4), (12, 3)])
    """Head first."""
    way: Annotated[int, Field(ge=0, le=3)] = 2
    food: Cell = (0, 0)
    turns: list[int] = field(default_factory=list)
    """One is taken at each move, so two quick twists make a U-turn."""
    waited: Count = 0
    twists: Twists = field(default_factory=Twists)


class Snake(ArcadeGame[SnakeParams, SnakeState]):
    """The game of Snake."""

    params_type = SnakeParams
    title = phrase("Snake")
    hue = colours.GREEN
    tagline = phrase("Eat, grow, mind your tail")
    about = phrase("Each quick twist turns the snake to its left or right. Turn slowly to wind the knob back.")
    about_by_touch = phrase("Tap where the snake should go next. It grows with each bite.")
    phases = ("ready", "playing", "over", "won")
    endings: Mapping[str, str] = {"over": phrase("GAME OVER"), "won": phrase("YOU WIN!")}
    actions: Mapping[str, str] = {
        "knob1": phrase("Twist to turn"),
        "action": phrase("Start again"),
        "menu": phrase("Other games"),
    }
    endless = True

    def new_state(self, old: SnakeState | None) -> SnakeState:
        state = SnakeState(twists=old.twists if old else Twists())
        self._drop_food(state)
        return state

    def _drop_food(self, state: SnakeState) -> None:
        taken = set(state.body)
        free = [cell for cell in _CELLS if cell not in taken]
        state.food = free[self.roll(len(free))]

    def handle(self, event: Event) -> None:
        state = self.state
        turn = 0
        match event:
            case Knob("knob1", position):
                turn = state.twists.turn(position)
            case Encoder(clicks) if clicks:
                turn = sign(clicks)
            case Touch(at) if not state.turns:
                x, y = self.params.places.on_field(at)
                across, down = WAYS[(state.way + 1) % 4]
                aside = (x // CELL - state.body[0][0]) * across + (y // CELL - state.body[0][1]) * down
                turn = sign(aside) if aside else 0
        if turn and len(state.turns) < 2 and state.phase not in self.endings:
            state.turns.append(turn)

    def gestures(self) -> Sequence[Gesture]:
        return [Gesture("", self.params.places.place(WIDTH - 50, 230))]

    def position(self, control: str) -> float | None:
        return self.state.twists.knob.standing if control == "knob1" else None

    @property
    def _pace(self) -> int:
        pace = self.params.pace
        return max(pace - self.state.score // 4 * self.params.quicken, min(pace, _QUICKEST))

    def update(self) -> None:
        state = self.state
        state.twists.rest()
        if state.phase == "ready" and state.age >= READY_STEPS:
            self.enter("playing")
        elif state.phase == "playing":
            state.waited += 1
            if state.waited >= self._pace:
                state.waited = 0
                self._move(state)

    def _move(self, state: SnakeState) -> None:
        if state.turns:
            state.way = (state.way + state.turns.pop(0)) % 4
            self.play("tick", state.way)
        head = NEIGHBOURS[state.body[0]][state.way]
        if head not in NEIGHBOURS or head in state.body[:-1]:
            self.end("over")
            return
        state.body.insert(0, head)
        if head != state.food:
            state.body.pop()
            return
        self.award(1)
        self.play("score", state.score % 5, head[0] * CELL)
        if len(state.body) >= len(_CELLS):
            self.end("won")
        else:
            self._drop_food(state)

    def autoplay(self) -> Iterable[Event]:
        """The shortest way to the food, or failing that any way that is open."""
        state = self.state
        if state.phase != "playing" or state.waited != self._pace - 1:
            return ()
        seen = set(state.body[:-1])
        ahead = NEIGHBOURS[state.body[0]]
        queue = deque((ahead[(state.way + turn) % 4], turn) for turn in (0, 1, -1))
        best = 0
        while queue:
            cell, turn = queue.popleft()
            if cell in NEIGHBOURS and cell not in seen:
                best = turn
                if cell == state.food:
                    break
                seen.add(cell)
                queue.extend([(beside, turn) for beside in NEIGHBOURS[cell] if beside not in seen])
        return [Encoder(best)] if best else ()

    def piece(self) -> Piece:
        return Piece(self.state.body[0], CELL)

    @classmethod
    def draw_picture(cls, canvas: Canvas) -> None:
        for place, ends in enumerate(pairwise([(44, 12), (34, 12), (34, 31), (20, 31), (20, 12), (8, 12), (8, 24)])):
            _draw_segment(canvas, *ends, shade(cls.hue + place // 2))
        _draw_head(canvas, 44, 12, WAYS[1], cls.hue)
        _draw_food(canvas, 62, 12)

    def draw(self, canvas: Canvas) -> None:
        state = self.state
        for line in range(CELL, HEIGHT, CELL):
            canvas.box(0, line, WIDTH, 1, FAINT)
            canvas.box(line, 0, 1, HEIGHT, FAINT)
        _draw_food(canvas, *_middle(state.food))
        light = 1 if state.phase == "over" else 3
        for place, ends in enumerate(pairwise(map(_middle, state.body))):
            _draw_segment(canvas, *ends, shade(self.hue + abs((place // 3 + 4) % 8 - 4), light))
        way = WAYS[(state.way + sum(state.turns[:1])) % 4]  # it looks where it is about to go
        _draw_head(canvas, *_middle(state.body[0]), way, colours.RED if state.phase == "over" else self.hue)
        if state.phase == "ready":
            translator = self.viewport.translator
            knob = self.knob_name("knob1", phrase("the knob"))
            how = translator.tr("Twist {knob} to turn", knob=knob) if knob else translator.tr("Tap where it should go")
            self.banner(canvas, translator.tr("GET READY"), how)

    def readout(self) -> dict[str, Any]:
        state = self.state
        return super().readout() | {"length": len(state.body), "head": list(state.body[0]), "food": list(state.food)}


def _middle(cell: Cell) -> tuple[int, int]:
    return CELL * cell[0] + 5, CELL * cell[1] + 5


def _draw_food(canvas: Canvas, x: int, y: int) -> None:
    canvas.circle(x, y, 4, shade(colours.RED))
    canvas.box(x - 2, y - 2, 2, 2, shade(colours.RED, 4))
    canvas.box(x, y - 5, 3, 2, shade(colours.GREEN))


def _draw_segment(canvas: Canvas, one: tuple[int, int], other: tuple[int, int], colour: int) -> None:
    (left, top), (right, bottom) = sorted((one, other))
    canvas.pen.rectangle((left - 3, top - 3, right + 3, bottom + 3), colour)


def _draw_head(canvas: Canvas, x: int, y: int, way: tuple[int, int], hue: int) -> None:
    across, down = way
    canvas.circle(x, y, 5, shade(hue, 4))
    for side in (-2, 2):
        canvas.circle(x + 2 * across + side * down, y + 2 * down + side * across, 1, BLACK)
    canvas.pen.line((x + 6 * across, y + 6 * down, x + 8 * across, y + 8 * down), shade(colours.RED))
