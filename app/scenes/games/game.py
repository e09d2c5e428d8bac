"""A game keeps its whole state in one dataclass, steps it in `update` and shows it in `draw`."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from app.drawing.canvas import Canvas
from app.drawing.indexed_screen import IndexedScreen
from app.drawing.palettes import vga16
from app.drawing.view import PixelView, Viewport
from app.events import Attract, Event, Place
from app.scenes.base import P, Scene, SceneContext
from app.scenes.snapshot_data import Count, SnapshotData, as_json
from compute.hashing import pick


@dataclass
class GameState:
    """The base class of a game's state.

    Give every field that you add a default, and bounds that a damaged snapshot would break.
    """

    phase: str = "playing"
    """One of the game's `phases`."""
    age: Count = 0
    """Steps since the phase began."""
    score: Count = 0
    demo: bool = False
    """Whether the demo player has had a hand in this game, whose score then counts for nothing."""


S = TypeVar("S", bound=GameState)


def connected_controls(viewport: Viewport) -> frozenset[str]:
    """Those that a game may speak of. Until a device is found or the screen is touched, those that the show names."""
    return viewport.controls or frozenset(() if viewport.by_touch else viewport.translator.names)


class Game(ABC, Generic[P, S]):
    """The base class of a game. Scores, saving and loading follow from the state."""

    phases: ClassVar[tuple[str, ...]] = ("playing",)
    viewport: Viewport
    """For `draw` alone: it holds the show's words and font."""

    def __init__(self, context: SceneContext, params: P, name: str) -> None:
        self.context = context
        self.params = params
        self.name = name
        """What its best scores are kept under."""
        self.step = 0
        self.attract = False
        self.state: S = self.new_state(None)
        self._recorded: int | None = None

    @abstractmethod
    def new_state(self, old: S | None) -> S:
        """A new game. It takes over from `old` what outlasts a game, such as where the knobs stand."""

    @abstractmethod
    def update(self) -> None:
        """One step."""

    @abstractmethod
    def draw(self, canvas: Canvas) -> None:
        """The canvas has been cleared."""

    def fault_in(self, state: S) -> str | None:
        """What is wrong with a loaded state, beyond its fields' own bounds."""
        return None

    def restart(self) -> None:
        self.state = self.new_state(self.state)
        self._recorded = None

    def enter(self, phase: str) -> None:
        self.state.phase = phase
        self.state.age = 0

    def roll(self, choices: int, *keys: int) -> int:
        """One of 0 to `choices - 1`, at random for this step and these keys."""
        return pick(choices, self.context.seed, self.step, *keys)

    def award(self, points: int) -> None:
        """The score is recorded as it grows, because a visitor may walk away or the power may fail."""
        state = self.state
        state.score += points
        if not (self.attract or state.demo):
            self.context.scores.record(self.name, state.score, self._recorded)
            self._recorded = state.score

    @property
    def best(self) -> int:
        """For the picture only: it differs between machines, so it must not reach the state."""
        return self.context.scores.best(self.name)

    def advance(self, steps: int, shown: bool) -> None:
        for _ in range(steps):
            self.state.demo |= self.attract
            self.state.age += 1
            self.update()
            self.step += 1

    def readout(self) -> dict[str, Any]:
        return {"score": self.state.score, "state": self.state.phase}

    def save(self) -> SnapshotData:
        return SnapshotData(state=as_json(self.state))

    def load(self, saved: SnapshotData) -> None:
        state = saved.state_as(type(self.state))
        if state.phase not in self.phases:
            raise saved.fault(f"state.phase must be one of: {', '.join(self.phases)}.")
        if fault := self.fault_in(state):
            raise saved.fault(fault)
        self.state = state
        self._recorded = None


class GameScene(Game[P, S], Scene[P]):
    """A game that is a scene by itself, on a pixel screen."""

    size = (320, 240)
    has_own_readout = False

    def __init__(self, context: SceneContext, params: P, name: str = "") -> None:
        Scene.__init__(self, context, params)
        Game.__init__(self, context, params, name or type(self).__name__.lower())
        self.screen = IndexedScreen(context.gpu, self.size, vga16())
        self.view = _GameView(self, self._paint)

    def handle(self, event: Event) -> None:
        super().handle(event)
        if event == Attract(on=False) and self.state.demo:
            self.restart()

    def reset(self) -> None:
        super().reset()
        self.restart()

    def landmark(self, name: str) -> Place | None:
        """Where one of `landmarks` is now, in shares of the screen."""
        return None

    def _paint(self, viewport: Viewport) -> None:
        self.viewport = viewport
        self.screen.canvas.clear()
        self.draw(self.screen.canvas)


class _GameView(PixelView):
    def __init__(self, scene: GameScene[Any, Any], paint: Callable[[Viewport], None]) -> None:
        super().__init__(scene.screen, paint, scene.has_own_readout)
        self._landmark = scene.landmark

    def locate(self, viewport: Viewport, where: str | Place) -> Place | None:
        return self._landmark(where) if isinstance(where, str) else super().locate(viewport, where)
