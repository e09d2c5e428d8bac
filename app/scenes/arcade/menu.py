"""The arcade as a scene: it holds one machine at a time, which is the menu or a game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pkgutil import resolve_name
from typing import Any, ClassVar, Literal

from app.display.canvas import Canvas
from app.display.fonts import LARGE
from app.display.view import Frame
from app.scenes.arcade import looks
from app.scenes.arcade.finger import Finger
from app.scenes.arcade.looks import FAINT, GREY, TRIM, WHITE, WIDTH, shade
from app.scenes.arcade.machine import A, ArcadeParams, Machine, Moves
from app.scenes.base import Scene, Stage
from app.scenes.games.game import Count, GameState
from app.scenes.games.steering import Position
from app.scenes.saved import Saved, as_json
from compute.fix15 import ONE

Name = Literal["menu", "etch", "snake", "boids", "bricks", "pong"]
GAMES: dict[Name, tuple[str, str]] = {
    "etch": ("arcade.etch:EtchGame", "Draw with two knobs"),
    "snake": ("arcade.snake:SnakeGame", "Eat, grow, mind your tail"),
    "boids": ("boids.scene:BoidsGame", "Chase the flock"),
    "bricks": ("arcade.bricks:BricksGame", "Knock down the wall"),
    "pong": ("arcade.pong:PongGame", "One player or two"),
}
_NAMES = list(GAMES)
_TOP, _PITCH = 48, 53
_DEMO_SECONDS = 25
_SWITCHES_A_SECOND = 4
"""Any faster, and hammered buttons would strobe."""


def machine_class(name: Name) -> type[Machine[Any, Any]]:
    """By name, because each game's module imports this one."""
    kind: type[Machine[Any, Any]] = Menu if name == "menu" else resolve_name(f"app.scenes.{GAMES[name][0]}")
    return kind


@dataclass
class MenuState(GameState):
    phase: str = "menu"
    chosen: int = 0
    knob: Position = 0
    """Its last reading, so that taps of a key add up."""


class Menu(Machine[ArcadeParams, MenuState]):
    declared = ArcadeParams
    name, hue, scored = "arcade", looks.PINK, False
    about = "Five games for two knobs and two buttons."
    phases = ("menu",)
    hints: Mapping[str, str] = {"knob1": "choose a game", "action": "play it"}

    def new_state(self, old: MenuState | None) -> MenuState:
        return MenuState(chosen=old.chosen if old else 0)

    def flaw(self, state: MenuState) -> str | None:
        return None if 0 <= state.chosen < len(GAMES) else f"state.chosen must be from 0 to {len(GAMES) - 1}."

    def update(self) -> None:
        pass

    def take(self, control: str, value: Any) -> None:
        chosen = self.state.chosen
        if control in ("knob1", "knob2"):
            self.state.knob = round(value * ONE)
            if not self._points_at_chosen(value):
                chosen = min(int(value * len(GAMES)), len(GAMES) - 1)
        elif control == "encoder":
            chosen = (chosen - value) % len(GAMES)
        elif control == "touch" and (row := self.row_at(value)) is not None:
            chosen = row
        if chosen != self.state.chosen:
            self.state.chosen = chosen
            self.play("tick", chosen)

    def row_at(self, touch: tuple[float, float]) -> int | None:
        x, y = self.cabinet.on_field(touch)
        return (y - _TOP) // _PITCH if 0 <= x < WIDTH and _TOP <= y < _TOP + _PITCH * len(GAMES) else None

    def position(self, control: str) -> float | None:
        last = self.state.knob / ONE
        return last if self._points_at_chosen(last) else (self.state.chosen + 0.5) / len(GAMES)

    def _points_at_chosen(self, position: float) -> bool:
        """With some overlap, so that a knob which rests between two games does not flicker."""
        return abs(position * len(GAMES) - self.state.chosen - 0.5) <= 0.55

    def autoplay(self) -> Moves:
        return {45: [("encoder", -1)], 120: [("action", 1), ("action", 0)]}.get(self.state.age % 121, [])

    def paint(self, field: Canvas) -> None:
        field.text(WIDTH // 2, 14, "CHOOSE A GAME!", WHITE, "centre", LARGE)
        for row, (name, (_, line)) in enumerate(GAMES.items()):
            kind, top, lit = machine_class(name), _TOP + row * _PITCH, row == self.state.chosen
            field.box(10, top, WIDTH - 20, 46, shade(kind.hue, 0) if lit else FAINT)
            field.outline(10, top, WIDTH - 20, 46, shade(kind.hue) if lit else TRIM)
            field.box(10, top, 5, 46, shade(kind.hue, 3 if lit else 1))
            field.text(36, top + 6, name.upper(), WHITE if lit else shade(kind.hue), cell=LARGE)
            field.text(36, top + 29, line, GREY)
            if best := self.stage.scores.best(name):
                field.text(WIDTH - 16, top + 11, f"BEST {best}", shade(looks.YELLOW, 4), "right")
            if lit:
                x = 20 + abs(self.step // 8 % 6 - 3)
                field.pen.polygon([(x, top + 17), (x + 6, top + 23), (x, top + 29)], shade(kind.hue, 4))


@dataclass
class Visit:
    """Which machine is showing, since which step, and which is to follow it."""

    name: Name
    opened: Count = 0
    wanted: Name | None = None


@dataclass
class _Stored:
    visit: Visit
    machine: dict[str, Any]
    kept: dict[Name, dict[str, Any]] = field(default_factory=dict)
    finger: Finger = field(default_factory=Finger)


class Host(Scene[A]):
    """The preset's parameters go to its `first` machine. The others have their defaults."""

    first: ClassVar[Name]
    fixed: ClassVar[Sequence[str]] = ("layout",)

    def __init__(self, stage: Stage, params: A) -> None:
        super().__init__(stage, params)
        self._kept: dict[Name, Saved] = {}
        """The `lasting` machines that are not showing."""
        self._finger = Finger()
        self._open(Visit(self.first))

    def _open(self, visit: Visit) -> None:
        kind = machine_class(visit.name)
        layout = {"layout": self.params.layout}
        params = self.params if visit.name == self.first else kind.declared.parse(layout, visit.name)
        self.machine = machine = kind(replace(self.stage, seed=self.stage.seed + visit.opened), params)
        self.visit, self.screen, self.hints, self.endless = visit, machine.screen, machine.hints, machine.endless
        machine.attract, machine.step = self.attract, self._machine_step(self.step)
        self.visiting = machine.visiting = visit.name != self.first

    def _machine_step(self, step: int) -> int:
        return max(step - self.visit.opened, 0) * self.machine.rate // self.rate

    def _switch_if_due(self) -> None:
        left = self.visit
        if left.wanted and (not left.opened or (self.step - left.opened) * _SWITCHES_A_SECOND >= self.rate):
            if self.machine.lasting and not self.attract:
                self._kept[left.name] = self.machine.save()
            self._open(Visit(left.wanted, self.step))
            if left.wanted in self._kept:
                self.machine.load(self._kept.pop(left.wanted))
                self.machine.resume()
            if isinstance(self.machine, Menu) and left.name in GAMES:
                self.machine.state.chosen = _NAMES.index(left.name)
            self.machine.play("start")

    def handle(self, control: str, value: Any) -> None:
        """A drawn button takes a tap, and nothing from a drag that passes over it."""
        if control != "touch":
            self._route(control, value)
            return
        tapped = self._finger.taps(value, self.step, self.rate)
        button = self.machine.button_at(value)
        if button is None:
            self._route(control, value)
        elif tapped:
            self._route(button, 1)
            self._route(button, 0)

    def _route(self, control: str, value: Any) -> None:
        machine = self.machine
        machine.attract = self.attract
        if control.startswith("param.") or control == "fit":
            super().handle(control, value)
        elif control == "attract":
            was_on = self.attract
            super().handle(control, value)
            if value or was_on:
                self._kept = {}
                self._open(Visit(self.first, self.step))
        elif isinstance(machine, Menu):
            machine.take(control, value)
            if (control == "action" and value) or (control == "touch" and machine.row_at(value) is not None):
                self.visit.wanted = _NAMES[machine.state.chosen]
        elif control == "menu":
            if value and control in machine.hints:
                self.visit.wanted = "menu"
        else:
            machine.handle(control, value)
        self._switch_if_due()

    def demo(self) -> Moves:
        if self.first == "menu" != self.visit.name and self.step - self.visit.opened > _DEMO_SECONDS * self.rate:
            return [("menu", 1), ("menu", 0)]
        return self.machine.demo()

    def retune(self, old: A) -> None:
        if self.visit.name == self.first:
            self.machine.tune(self.params.model_dump())

    def position(self, control: str) -> float | None:
        return super().position(control) if control.startswith("param.") else self.machine.position(control)

    def advance(self, steps: int, shown: bool) -> None:
        for _ in range(steps):
            self.step += 1
            self.machine.attract = self.attract
            self.machine.advance(self._machine_step(self.step) - self.machine.step, shown)
            self._switch_if_due()

    def draw(self, frame: Frame) -> None:
        self.machine.draw(frame)

    def readout(self) -> dict[str, Any]:
        machine = self.machine
        game = _NAMES[machine.state.chosen] if isinstance(machine, Menu) else self.visit.name
        return {"game": game} | machine.readout()

    def save(self) -> Saved:
        saved = self.machine.save()
        arrays = {name: array for part in (*self._kept.values(), saved) for name, array in part.arrays.items()}
        kept = {name: part.state or {} for name, part in self._kept.items()}
        return Saved(arrays, as_json(_Stored(self.visit, saved.state or {}, kept, self._finger)))

    def load(self, saved: Saved) -> None:
        stored = saved.state_as(_Stored)
        self._finger = stored.finger
        self._kept = {}
        for name, state in stored.kept.items():
            self._open(Visit(name))
            self.machine.load(replace(saved, state=state))
            self._kept[name] = self.machine.save()
        self._open(stored.visit)
        self.machine.load(replace(saved, state=stored.machine))


class Arcade(Host[ArcadeParams]):
    declared, first = ArcadeParams, "menu"
