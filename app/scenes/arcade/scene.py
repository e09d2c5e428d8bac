"""The arcade: it shows the menu or one game at a time, and switches between them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, ClassVar

from app.drawing.translator import Translator
from app.drawing.view import View
from app.errors import unknown_name_message
from app.events import Attract, Button, Event, Place, Resize, Slider, Touch, tap
from app.scenes import GAMES, game_class
from app.scenes.arcade.etch import Etch
from app.scenes.arcade.game import A, ArcadeGame, ArcadeParams
from app.scenes.arcade.layouts import BANNER
from app.scenes.arcade.menu import Menu
from app.scenes.arcade.taps import Taps
from app.scenes.arcade.view import CabinetView
from app.scenes.base import Gauge, Scene, SceneContext
from app.scenes.fingers import Finger, Gesture
from app.scenes.snapshot_data import Count, SnapshotData, as_json
from compute.readback import Pending

MENU = "menu"
_DEMO_SECONDS = 25
_SWITCHES_A_SECOND = 4
"""Any faster, and hammered buttons would strobe."""
_LANDMARKS = {"piece": "The pen, the snake's head, the hawk or the ball, or on the menu the marked game"}
_GAUGES = {"pen": Gauge("The larger of the pen's X and Y, while Etch is showing")}


@dataclass
class CurrentGame:
    """Which game is showing, since which step, and which is to follow it."""

    name: str
    opened: Count = 0
    wanted: str | None = None


@dataclass
class _Stored:
    visit: CurrentGame
    machine: dict[str, Any]
    """The state of the game that is showing."""
    kept: dict[str, dict[str, Any]] = field(default_factory=dict)
    finger: Taps = field(default_factory=Taps)


class Arcade(Scene[A]):
    """The arcade scene. The preset's parameters go to its `first` game. The others have their defaults."""

    params_type: type[Any] = ArcadeParams
    first: ClassVar[str] = MENU
    restart_params: ClassVar[Sequence[str]] = ("layout", "menu", "multitouch")
    cycle = ()
    game: ArcadeGame[Any, Any]

    def __init__(self, context: SceneContext, params: A) -> None:
        super().__init__(context, params)
        self._kept: dict[str, SnapshotData] = {}
        """The `lasting` games that are not showing."""
        self._taps = Taps()
        self._open(CurrentGame(self.first))
        self.view = self.make_view()

    @classmethod
    @cache
    def opened_at(cls, name: str) -> "type[Arcade[Any]]":
        """The scene of a game's own preset."""
        game = game_class(name)
        return type(game.__name__, (cls,), {"first": name, "params_type": game.params_type, "rate": game.rate})

    def make_view(self) -> View:
        return CabinetView(self.context.gpu, self.params.places, lambda: (self.game, self.in_other_game))

    @classmethod
    def landmarks(cls, params: A) -> Mapping[str, str]:
        return _LANDMARKS | dict.fromkeys(GAMES, "That game on the menu") if cls.first == MENU else _LANDMARKS

    @classmethod
    def gauges(cls, params: A) -> Mapping[str, Gauge]:
        return _GAUGES if cls.first in (MENU, "etch") else {}

    def gauge(self, name: str, at: Place) -> Pending[float | None]:
        figure = max(self.game.piece().numbers) if isinstance(self.game, Etch) else None
        return lambda: figure

    def describe(self, translator: Translator) -> str:
        game = self.game
        ending = game.endings.get(game.state.phase)
        heading = translator.tr(game.title) + (f": {translator.tr(ending).lower()}" if ending else "")
        return f"{heading}{'' if heading.endswith('!') else '.'} {game.describe(translator)}"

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
        button = None if finger.is_body else self._button_at(finger.at)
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
        touring = self.first == MENU and self.in_other_game
        if touring and self.step - self.visit.opened > _DEMO_SECONDS * self.rate:
            return tap("menu")
        return self.game.demo()

    def on_params_changed(self, old: A) -> None:
        if not self.in_other_game:
            self.game.on_params_changed(self.params)

    def position(self, control: str) -> float | None:
        is_bound = control.startswith("param.") or control in self.bindings.taken
        return super().position(control) if is_bound else self.game.position(control)

    def readout(self) -> dict[str, Any]:
        return {"game": self.visit.name} | self.game.readout()

    def save(self) -> SnapshotData:
        showing = self.game.save()
        arrays = {name: array for part in (*self._kept.values(), showing) for name, array in part.arrays.items()}
        kept = {name: part.state or {} for name, part in self._kept.items()}
        return SnapshotData(arrays, as_json(_Stored(self.visit, showing.state or {}, kept, self._taps)))

    def load(self, saved: SnapshotData) -> None:
        stored = saved.state_as(_Stored)
        for name in (stored.visit.name, stored.visit.wanted or MENU, *stored.kept):
            if name not in (MENU, *GAMES):
                raise saved.fault(f"state: {unknown_name_message('game', name, [MENU, *GAMES])}")
        self._taps = stored.finger
        self._kept = {}
        for name, state in stored.kept.items():
            self._open(CurrentGame(name))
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
        self._open(CurrentGame(self.first, self.step))

    def _switch_if_due(self) -> None:
        if isinstance(self.game, Menu) and self.game.picked:
            self.visit.wanted = self.game.picked
        left = self.visit
        too_soon = left.opened and (self.step - left.opened) * _SWITCHES_A_SECOND < self.rate
        if not left.wanted or too_soon:
            return
        if self.game.lasting and not self.attract:
            self._kept[left.name] = self.game.save()
        self._open(CurrentGame(left.wanted, self.step))
        if left.wanted in self._kept:
            self.game.load(self._kept.pop(left.wanted))
            self.game.resume()
        if isinstance(self.game, Menu) and left.name in GAMES:
            self.game.state.chosen = list(GAMES).index(left.name)
        self.game.play("start")

    def _open(self, visit: CurrentGame) -> None:
        kind = Menu if visit.name == MENU else game_class(visit.name)
        in_other_game = visit.name != self.first
        shared = self.params.model_dump(include={"layout", "multitouch"})
        params = kind.params_type.parse(shared, visit.name) if in_other_game else self.params
        context = replace(self.context, seed=self.context.seed + visit.opened)
        self.game = kind(context, params, "arcade" if visit.name == MENU else visit.name)
        self.game.fingers = self.fingers
        if not self.params.menu and self.first != MENU:
            self.game.actions = {control: hint for control, hint in self.game.actions.items() if control != "menu"}
        self.visit = visit
        self.in_other_game = in_other_game
        self.actions = {**self.game.actions, **self.bindings.taken_hints}
        self.endless, self.knob_ends = self.game.endless, self.game.knob_ends
        self.game.attract = self.attract
        self.game.step = self._game_step()

    def _game_step(self) -> int:
        """A game has its own rate, and counts from when it was opened."""
        return max(self.step - self.visit.opened, 0) * self.game.rate // self.rate
