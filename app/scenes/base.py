"""A scene is a simulation, with declarations from which its controls and words derive, and a view that draws it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, TypeVar

from app.config.knob_ranges import clamp
from app.config.params import Params
from app.config.scores import Scores
from app.drawing.translator import Translator
from app.drawing.view import View
from app.errors import UserError, unknown_name_message
from app.events import Attract, Body, Button, Event, Figures, Place, Pointer, Resize, Strike, Touch
from app.scenes.body_walls import BodyWalls
from app.scenes.crowd import Crowd
from app.scenes.fingers import MOST_FINGERS, Finger, Gesture
from app.scenes.knob_map import RESET, KnobMap, VisitorLimits
from app.scenes.snapshot_data import SnapshotData
from app.scenes.sound_events import SoundEvents
from app.scenes.tool_buttons import ToolGroup
from app.sound.mixer import Mixer
from compute.gpu import Gpu
from compute.readback import Pending

P = TypeVar("P", bound=Params)
Rows = list[Sequence[object]]


def by_verb(usages: Iterable[str]) -> dict[str, str]:
    """Typed commands, such as `drop N`, by their first words."""
    return {usage.split()[0]: usage for usage in usages}


@dataclass(frozen=True)
class SceneContext:
    """What a session gives every scene."""

    gpu: Gpu
    seed: int
    mixer: Mixer
    scores: Scores
    live: bool = False
    """In a window, where counters are read late rather than waited for."""
    visitors: VisitorLimits | None = None
    cues: SoundEvents = field(default_factory=SoundEvents)


@dataclass(frozen=True)
class Sizing:
    """A parameter that, left unset, becomes as large as the machine holds. A step costs its value to the `power`."""

    name: str
    least: int
    most: int
    usual: int
    """Where no machine is measured, as in `render`."""
    power: float = 1
    warm_up: int = 0
    """Steps to take before a step is timed."""
    later: float = 1
    """How many times dearer the work becomes after that, where waiting for it would take too long."""
    unit: int = 1
    """The machine's choice is a multiple of this, or else the least."""


@dataclass(frozen=True)
class Gauge:
    """A figure that a challenge can be judged by."""

    about: str
    placed: bool = False
    """Whether it is read at the challenge's marker."""


class Scene(ABC, Generic[P]):
    """The base class of a simulation that can be played.

    Its state follows from its parameters, its seed and the events at each step. Its view changes none of it.
    """

    params_type: type[P]
    rate: int = 60
    actions: Mapping[str, str] = {}
    """What each control does, in a few words, where that is not to adjust a parameter."""
    readouts: Mapping[str, str] = {}
    """The keys of `readout` that visitors see, each with its label."""
    commands: ClassVar[Mapping[str, str]] = {}
    """How each typed command is written, and what it does."""
    cycle: Sequence[str] | None = None
    """The parameters that `mode` walks through, for `knob1` and `encoder`. Unset, all that have a label."""
    knob2_param: str = ""
    """The parameter on `knob2`."""
    more_sliders: Sequence[str] = ()
    """Parameters that have a slider on the screen, besides those on the knobs."""
    knob_ends: Mapping[str, Sequence[str]] = {}
    """For a knob that stands for no parameter, the names of its slider's ends, unless those are left and right."""
    restart_params: ClassVar[Sequence[str]] = ()
    """Parameters whose change starts the scene afresh."""
    sizing: ClassVar[Sizing | None] = None
    can_be_heard = False
    endless = False
    """Whether knobs that are moved by keys should wrap round."""
    in_other_game = False
    """Whether it is showing another game than its preset's own."""
    view: View
    body_walls: BodyWalls | None = None
    """In a scene where bodies are physical. In any other, each acts as a finger."""

    def __init__(self, context: SceneContext, params: P) -> None:
        self.context = context
        self.params = params
        self.preset_params = params
        """The preset's values."""
        self.step = 0
        self.attract = False
        self.fingers: dict[int, Finger] = {}
        self.crowd = Crowd()
        self.goal = ""
        """The gauge of the challenge that is being played, for a scene that sets something out for it."""
        cycle = list(params.dials()) if self.cycle is None else self.cycle
        self.bindings = KnobMap(params, context.visitors, cycle, self.knob2_param, self.restart_params)

    @classmethod
    def start(cls, context: SceneContext, params: P) -> "Scene[Any]":
        """For a scene whose parameters choose among several classes."""
        return cls(context, params)

    @classmethod
    def prepare(cls, context: SceneContext, params: P) -> Iterator[None]:
        """Do now, in short pieces, slow work that `start` would otherwise do and keep. No state depends on this."""
        return iter(())

    @abstractmethod
    def advance(self, steps: int, shown: bool) -> None:
        """Add `steps` to `step`, with the same result however they are divided. Unless `shown`, no draw follows."""

    @abstractmethod
    def readout(self) -> dict[str, Any]:
        """The scene's figures, as JSON."""

    @abstractmethod
    def save(self) -> SnapshotData: ...

    @abstractmethod
    def load(self, saved: SnapshotData) -> None:
        """`params` and `step` are restored already."""

    @property
    def hints(self) -> dict[str, str]:
        """What each control does now."""
        return self.bindings.hints() | dict(self.actions)

    @property
    def lights_bodies(self) -> bool:
        """Whether each body on a floor stands in a pool of light."""
        return self.body_walls is not None

    def gestures(self) -> Sequence[Gesture]:
        return ()

    def describe(self, translator: Translator) -> str:
        """What is happening now, in a sentence or two, for reading aloud."""
        return ""

    def draggables(self) -> Sequence[tuple[str, Place]]:
        """The name and the place of each thing that a finger can drag, for a visitor who cannot see them."""
        return ()

    def loudness(self, at: Place | None) -> Pending[float]:
        """Where it `can_be_heard`: how strong it is at this place, or at its own probe, from 0 to 1."""
        return lambda: 0

    def displaced(self) -> Sequence[str]:
        """What has been dragged and let go. The command `home NAME` moves one some of the way back."""
        return ()

    @classmethod
    def landmarks(cls, params: P) -> Mapping[str, str]:
        """The places that a guide's labels can point at, and what each is. `View.locate` finds them."""
        return {}

    @classmethod
    def gauges(cls, params: P) -> Mapping[str, Gauge]:
        return {}

    @classmethod
    def beats(cls, params: P) -> Mapping[str, str]:
        """What a clock can drive, and what each does on a `Beat`."""
        return {}

    def gauge(self, name: str, at: Place) -> Pending[float | None]:
        """Ask for one of `gauges`, which is None while it cannot be told. `at` is a place, as for `View.locate`."""
        return lambda: None

    def table(self) -> Rows:
        """Rows for `--csv`, under a header."""
        readout = self.readout()
        return [list(readout), list(readout.values())]

    def tables(self) -> dict[str, Rows]:
        """What is on the screen, for the export key: a table for each file, by the word that ends its name."""
        return {"table": self.table()}

    def follow(self, name: str, write: Callable[[Rows], None]) -> None:
        """Give `write` the header of a running record, such as `probes`, and then its rows as the steps make them.

        A wider header comes before any rows that have more columns.
        """
        raise UserError(f"--{name}: this scene has no {name}.")

    def tools(self) -> Sequence[ToolGroup]:
        return ()

    def demo(self) -> Iterable[Event]:
        """In attract mode: the events that play the coming step. They follow from the state alone."""
        return ()

    def command(self, verb: str, *words: str) -> None:
        """A scene acts on those that are well formed, and passes the rest here to be refused."""
        usages = by_verb(self.commands)
        if verb in usages:
            raise UserError(f"write: {usages[verb]}")
        raise UserError(unknown_name_message("command", verb, [*usages, "demo", *type(self.params).model_fields]))

    def work(self) -> object:
        """What the user has made here besides parameters, as a dataclass that later steps leave alone, or None."""
        return None

    def restore_work(self, saved: SnapshotData) -> None:
        """Take up the `work` of an earlier scene, whose parameters may have differed. It may be empty."""

    def after_restoring(self) -> Sequence[str]:
        """Commands that bring a new scene into line with changes that have been made to it all at once."""
        return ()

    def commands_in_use(self) -> Mapping[str, str]:
        """For the help."""
        return self.commands

    def close(self) -> None:
        """Another scene has taken over."""

    def on_params_changed(self, old: P) -> None:
        """`params` has changed. If this raises, the scene must be as it was."""

    def handle(self, event: Event) -> None:
        """The events that act on parameters. A scene takes its own first and passes the rest here."""
        match event:
            case Button("mode", True):
                self.bindings.select_next()
                if self.bindings.selected == RESET:
                    self.reset()
            case Attract(on):
                self.attract = on
                if on or self.crowd.is_demo:
                    self.crowd = Crowd(shown=self.crowd.shown)
                if on:
                    self.fingers.clear()
                    self.reset()
            case Figures(bodies):
                self.crowd.replace(bodies, self.step, is_demo=True)
            case Button("reset", True):
                self.reset()
            case Strike(at):
                self.handle(Touch(at))
            case Resize(size):
                if self.sizing:
                    self.refit(size)
            case _:
                self.set_params(self.bindings.values_for(event, self.params))

    def point(self, pointer: Pointer) -> None:
        """A finger that came down before this scene began, or beyond the tenth, is passed over.

        Those with negative numbers are bodies, and give way to the others.
        """
        finger = self.fingers.get(pointer.id)
        if pointer.phase == "down":
            if not finger and len(self.fingers) == MOST_FINGERS and min(self.fingers) < 0 <= pointer.id:
                self._lift(min(self.fingers))
            if finger or len(self.fingers) < MOST_FINGERS:
                finger = self.fingers[pointer.id] = Finger(pointer.at, pointer.at, self.step, is_body=pointer.id < 0)
                self.finger_down(finger)
        elif finger:
            moved = finger.at != pointer.at
            finger.move(pointer.at, self.step)
            if moved:
                self.finger_moved(finger)
            if pointer.phase == "up":
                self.finger_up(finger)
                del self.fingers[pointer.id]

    def meet(self, bodies: Sequence[Body]) -> None:
        """These take the place of everyone who was in the picture."""
        self.crowd.replace(bodies, self.step)
        middles = {} if self.body_walls else {-1 - person.body.id: person.middle for person in self.crowd.people}
        for number in [number for number in self.fingers if number < 0 and number not in middles]:
            self._lift(number)
        for number, (x, y) in middles.items():
            at = round(clamp(x, 0, 1), 4), round(clamp(y, 0, 1), 4)
            self.point(Pointer(number, "move" if number in self.fingers else "down", at))

    def _lift(self, number: int) -> None:
        self.point(Pointer(number, "up", self.fingers[number].at))

    def finger_down(self, finger: Finger) -> None:
        self.handle(Touch(finger.at))

    def finger_moved(self, finger: Finger) -> None:
        self.handle(Touch(finger.at))

    def finger_up(self, finger: Finger) -> None:
        """It is still among `fingers`."""

    def may_drag(self, name: str) -> bool:
        """Whether visitors may move what this one of `Params.draggable` holds."""
        return self.context.visitors is None or name in self.context.visitors

    def set_params(self, values: Mapping[str, Any], where: object = "params") -> None:
        old = self.params
        new = old.changed(values, where) if values else old
        if new != old:
            self.params = new
            try:
                self.on_params_changed(old)
            except Exception:
                self.params = old
                raise

    def reset(self) -> None:
        """Attract mode restores every parameter, and a visitor only those that are not locked."""
        bindings = self.bindings
        bindings.assign(bindings.cycle, bindings.second)
        everything = self.attract or self.context.visitors is None
        unlocked = {*(self.context.visitors or ()), *filter(self.may_drag, self.params.draggable)}
        self.set_params(self.preset_params.model_dump(include=None if everything else unlocked))

    def refit(self, size: int) -> None:
        """The preset sizes itself, and has been given a new size."""
        assert self.sizing
        self.set_params({self.sizing.name: size}, "fit")
        self.preset_params = self.preset_params.changed({self.sizing.name: size}, "fit")

    def position(self, control: str) -> float | None:
        """Where a knob would stand now, if it stands for anything."""
        return self.bindings.position(control, self.params)
