"""What a scene is given, and what it must provide."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, TypeVar

from app.config.dials import Dial, Rotary
from app.config.params import Params
from app.config.scores import Scores
from app.display.screen import Screen
from app.errors import UserError, unknown
from app.scenes.saved import Saved
from app.scenes.wording import Wording
from app.sound.mixer import Mixer
from compute.gpu import Gpu

P = TypeVar("P", bound=Params)
RESET = "reset"
"""A stop on the `mode` cycle that restores the preset's values."""


@dataclass(frozen=True)
class Stage:
    gpu: Gpu
    seed: int
    mixer: Mixer
    scores: Scores
    live: bool = False
    """In a window, where counters are read late rather than waited for."""
    visitors: Mapping[str, tuple[float, float] | bool] | None = None
    wording: Wording = field(default_factory=Wording)


@dataclass(frozen=True)
class Frame:
    """Wall-clock figures, which `render` leaves out of its pictures."""

    spare_us: int | None = None
    missed: bool = False


@dataclass(frozen=True)
class Sizing:
    """A parameter that, left unset, becomes as large as the machine holds. A step costs its value to the `power`."""

    name: str
    least: int
    most: int
    usual: int
    """Where no machine is measured, as in `render`."""
    power: int = 1
    warm_up: int = 0
    """Steps to take before a step is timed."""
    later: float = 1
    """How many times dearer the work becomes after that, where waiting for it would take too long."""


class Scene(ABC, Generic[P]):
    """Its state follows from its parameters, its seed and the events at each step. `draw` changes none of it."""

    declared: type[P]
    rate: int = 60
    hints: Mapping[str, str] = {}
    """What each control does, in a few words."""
    commands: ClassVar[Mapping[str, str]] = {}
    """How each typed command is written, and what it does."""
    cycle: Sequence[str] = ()
    """The parameters that `mode` walks through, for `knob1` and `encoder` to adjust."""
    second: str = ""
    """The parameter on `knob2`."""
    fixed: ClassVar[Sequence[str]] = ()
    """Parameters whose change starts the scene afresh."""
    sizing: ClassVar[Sizing | None] = None
    endless = False
    """Whether knobs that are moved by keys should wrap round."""
    visiting = False
    """Whether it is showing another game than its preset's own."""
    screen: Screen

    def __init__(self, stage: Stage, params: P) -> None:
        self.stage = stage
        self.params = self.home = params
        self.step = 0
        self.attract = False
        self.dials = _open_dials(params, stage.visitors)
        """The parameters within reach of the controls."""
        self.cycle = [name for name in self.choose_cycle() if name == RESET or name in self.dials]
        self.selected = self.cycle[0] if self.cycle else ""

    def choose_cycle(self) -> Sequence[str]:
        """For a scene whose cycle depends on its parameters."""
        return type(self).cycle

    @abstractmethod
    def advance(self, steps: int, shown: bool) -> None:
        """Add `steps` to `step`, with the same result however they are divided. Unless `shown`, no draw follows."""

    @abstractmethod
    def draw(self, frame: Frame) -> None:
        """Bring `screen` up to date."""

    @abstractmethod
    def readout(self) -> dict[str, Any]:
        """The scene's figures, as JSON."""

    @abstractmethod
    def save(self) -> Saved: ...

    @abstractmethod
    def load(self, saved: Saved) -> None:
        """`params` and `step` are restored already."""

    def table(self) -> list[Sequence[object]]:
        """Rows for `--csv`, under a header."""
        readout = self.readout()
        return [list(readout), list(readout.values())]

    def demo(self) -> Iterable[tuple[str, Any]]:
        """In attract mode: the controls that play the coming step. They follow from the state alone."""
        return ()

    def command(self, verb: str, *words: str) -> None:
        verbs = [usage.split()[0] for usage in self.commands]
        raise UserError(unknown("command", verb, [*verbs, "demo", *type(self.params).model_fields]))

    def leave(self) -> None:
        """Another scene has taken over."""

    def retune(self, old: P) -> None:
        """`params` has changed. If this raises, the scene must be as it was."""

    def handle(self, control: str, value: Any) -> None:
        """The controls that act on parameters. A scene takes its own first and passes the rest here."""
        if control == "mode" and value and self.cycle:
            self._select_next()
            if self.selected == RESET:
                self.reset()
        elif control in ("knob1", "encoder"):
            if self.selected == RESET:
                self._select_next()
            if control == "knob1":
                self._turn(self.selected, value)
            elif dial := self.dials.get(self.selected):
                self.tune({self.selected: dial.clicked(getattr(self.params, self.selected), value)})
        elif control == "knob2":
            self._turn(self.second, value)
        elif control.startswith("param."):
            if (name := control.removeprefix("param.")) not in self.dials and name not in (dials := self.home.dials()):
                raise UserError(unknown("parameter", name, dials))
            self._turn(name, value)
        elif control == "attract":
            self.attract = bool(value)
            if value:
                self.reset()
        elif control == "fit" and self.sizing:
            self.refit(value)

    def tune(self, values: Mapping[str, Any], where: object = "params") -> None:
        old, new = self.params, self.params.changed(values, where)
        if new != old:
            self.params = new
            try:
                self.retune(old)
            except Exception:
                self.params = old
                raise

    def reset(self) -> None:
        """Attract mode restores every parameter, and a visitor only those that are not locked."""
        if self.cycle:
            self.selected = self.cycle[0]
        everything = self.attract or self.stage.visitors is None
        self.tune(self.home.model_dump(include=None if everything else set(self.dials)))

    def refit(self, size: int) -> None:
        """The preset sizes itself, and has been given a new size."""
        assert self.sizing
        self.tune({self.sizing.name: size}, "fit")
        self.home = self.home.changed({self.sizing.name: size}, "fit")

    def position(self, control: str) -> float | None:
        """Where `knob1`, `knob2` or `param.NAME` would stand now, if it stands for a parameter."""
        name = {"knob1": self.selected, "knob2": self.second}.get(control, control.removeprefix("param."))
        if name == RESET:
            name = next((other for other in self.cycle if other != RESET), "")
        return dial.position_of(getattr(self.params, name)) if (dial := self.dials.get(name)) else None

    def _select_next(self) -> None:
        self.selected = self.cycle[(self.cycle.index(self.selected) + 1) % len(self.cycle)]

    def _turn(self, name: str, position: float) -> None:
        if dial := self.dials.get(name):
            self.tune({name: dial.value_at(position)})


def _open_dials(params: Params, visitors: Mapping[str, tuple[float, float] | bool] | None) -> dict[str, Dial]:
    dials = params.dials()
    if visitors is None:
        return dials
    return {
        name: dial.limited(*span) if isinstance(dial, Rotary) and isinstance(span := visitors[name], tuple) else dial
        for name, dial in dials.items()
        if name in visitors
    }
