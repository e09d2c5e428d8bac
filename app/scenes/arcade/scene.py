"""The arcade: it shows the menu or one game at a time, and switches between them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, ClassVar

from app.drawing.view import PixelView, View
from app.errors import unknown
from app.events import Attract, Button, Event, Resize, Slider, Touch, tap
from app.scenes import GAMES, game_class
from app.scenes.arcade.game import A, ArcadeGame, ArcadeParams
from app.scenes.arcade.layouts import BANNER
from app.scenes.arcade.menu import Menu
from app.scenes.arcade.taps import Taps
from app.scenes.arcade.view import Cabinet
from app.scenes.base import Scene, Stage
from app.scenes.fingers import Finger, Gesture
from app.scenes.snapshot_data import Count, Saved, as_json

MENU = "menu"
_DEMO_SECONDS = 25
_SWITCHES_A_SECOND = 4
"""Any faster, and hammered buttons would strobe."""


@dataclass
class Visit:
    """Which game is showing, since which step, and which is to follow it."""

    name: str
    opened: Count = 0
    wanted: str | None = None


@dataclass
class _Stored:
    visit: Visit
    machine: dict[str, Any]
    """The state of the game that is showing."""
    kept: dict[str, dict[str, Any]] = field(default_factory=dict)
    finger: Taps = field(default_factory=Taps)


class Arcade(Scene[A]):
    """The preset's parameters go to its `first` game. The others have their defaults."""

    declared: type[Any] = ArcadeParams
    first: ClassVar[str] = MENU
    fixed: ClassVar[Sequence[str]] = ("layout", "menu")
    cycle = ()
    game: ArcadeGame[Any, Any]

    def __init__(self, stage: Stage, params: A) -> None:
        super().__init__(stage, params)
        self._kept: dict[str, Saved] = {}
        """The `lasting` games that are not showing."""
        self._taps = Taps()
        self._open(Visit(self.first))
        self.view = self.make_view()

    @classmethod
    @cache
    def opened_at(cls, name: str) -> "type[Arcade[Any]]":
        """The scene of a game's own preset."""
        game = game_class(name)
        return type(game.__name__, (cls,), {"first": name, "declared": game.declared, "rate": game.rate})

    def make_view(self) -> View:
        cabinet = Cabinet(self.stage.gpu, self.params.places)
        view = PixelView(cabinet.screen, lambda viewport: cabinet.paint(self.game, viewport, self.visiting))
        view.has_own_buttons = True
        return view

    def handle(self, event: Event) -> None:
        """A drawn button takes a tap, and nothing from a drag that passes over it."""
        if not isinstance(event, Touch):
            self._act(event)
            return
        tapped = self._taps.is_tap(event.at, self.step, self.rate)
        button = self._button_at(event.at)
        if button is None:
            self._act(event)
        elif tapped:
            self._act(Button(button))

    def finger_down(self, finger: Finger) -> None:
        button = self._button_at(finger.at)
        if button:
            finger.holding = button
            self._act(Button(button))
        else:
            self._follow(finger, landing=True)

    def finger_moved(self, finger: Finger) -> None:
        if not finger.holding:
            self._follow(finger, landing=False)

    def gestures(self) -> Sequence[Gesture]:
        return () if self.game.state.phase in self.game.endings else self.game.gestures()

    def advance(self, steps: int, shown: bool) -> None:
        for _ in range(steps):
            self.step += 1
            self.game.attract = self.attract
            self.game.advance(self._game_step() - self.game.step, shown)
            self._switch_if_due()

    def demo(self) -> Iterable[Event]:
        touring = self.first == MENU and self.visiting
        if touring and self.step - self.visit.opened > _DEMO_SECONDS * self.rate:
            return tap("menu")
        return self.game.demo()

    def retune(self, old: A) -> None:
        if not self.visiting:
            self.game.retune(self.params)

    def position(self, control: str) -> float | None:
        is_bound = control.startswith("param.") or control in self.bindings.taken
        return super().position(control) if is_bound else self.game.position(control)

    def readout(self) -> dict[str, Any]:
        return {"game": self.visit.name} | self.game.readout()

    def save(self) -> Saved:
        showing = self.game.save()
        arrays = {name: array for part in (*self._kept.values(), showing) for name, array in part.arrays.items()}
        kept = {name: part.state or {} for name, part in self._kept.items()}
        return Saved(arrays, as_json(_Stored(self.visit, showing.state or {}, kept, self._taps)))

    def load(self, saved: Saved) -> None:
        stored = saved.state_as(_Stored)
        for name in (stored.visit.name, stored.visit.wanted or MENU, *stored.kept):
            if name not in (MENU, *GAMES):
                raise saved.fault(f"state: {unknown('game', name, [MENU, *GAMES])}")
        self._taps = stored.finger
        self._kept = {}
        for name, state in stored.kept.items():
            self._open(Visit(name))
            self.game.load(replace(saved, state=state))
            self._kept[name] = self.game.save()
        self._open(stored.visit)
        self.game.load(replace(saved, state=stored.machine))

    def _button_at(self, touch: tuple[float, float]) -> str | None:
        places = self.params.places
        if self.game.state.phase in self.game.endings and BANNER.holds(*places.on_field(touch)):
            return "action"
        return places.button_at(touch, self.actions)

    def _act(self, event: Event) -> None:
        game = self.game
        game.attract = self.attract
        match event:
            case Slider() | Resize() | Button("look"):
                super().handle(event)
            case Attract(on):
                if on or self.attract:
                    super().handle(event)
                    self._start_over()
            case Button("reset", True):
                self.reset()
                self._start_over()
            case Button("menu", True) if "menu" in game.actions:
                self.visit.wanted = MENU
            case Button("action", True):
                game.press()
            case _:
                game.handle(event)
        self._switch_if_due()

    def _follow(self, finger: Finger, landing: bool) -> None:
        self.game.attract = self.attract
        self.game.follow(finger, landing)
        self._switch_if_due()

    def _start_over(self) -> None:
        self._kept = {}
        self._open(Visit(self.first, self.step))

    def _switch_if_due(self) -> None:
        if isinstance(self.game, Menu) and self.game.picked:
            self.visit.wanted = self.game.picked
        left = self.visit
        too_soon = left.opened and (self.step - left.opened) * _SWITCHES_A_SECOND < self.rate
        if not left.wanted or too_soon:
            return
        if self.game.lasting and not self.attract:
            self._kept[left.name] = self.game.save()
        self._open(Visit(left.wanted, self.step))
        if left.wanted in self._kept:
            self.game.load(self._kept.pop(left.wanted))
            self.game.resume()
        if isinstance(self.game, Menu) and left.name in GAMES:
            self.game.state.chosen = list(GAMES).index(left.name)
        self.game.play("start")

    def _open(self, visit: Visit) -> None:
        kind = Menu if visit.name == MENU else game_class(visit.name)
        visiting = visit.name != self.first
        params = kind.declared.parse({"layout": self.params.layout}, visit.name) if visiting else self.params
        stage = replace(self.stage, seed=self.stage.seed + visit.opened)
        self.game = kind(stage, params, "arcade" if visit.name == MENU else visit.name)
        self.game.fingers = self.fingers
        if not self.params.menu and self.first != MENU:
            self.game.actions = {control: hint for control, hint in self.game.actions.items() if control != "menu"}
        self.visit = visit
        self.visiting = visiting
        self.actions = {**self.game.actions, **self.bindings.taken_hints}
        self.endless = self.game.endless
        self.game.attract = self.attract
        self.game.step = self._game_step()

    def _game_step(self) -> int:
        """A game has its own rate, and counts from when it was opened."""
        return max(self.step - self.visit.opened, 0) * self.game.rate // self.rate
