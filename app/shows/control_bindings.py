"""A preset's `[instrument]`: what a performer's controls do, and the notes that come out. See docs/performing.md."""

import json
from collections.abc import Callable, Iterator
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from app.config.interpolation import Curve, is_number
from app.config.params import Params, choices, unused_among
from app.config.schema import Model, short_repr
from app.controls import FADERS, HIGHEST_NOTE, LEVELS
from app.errors import UserError, unknown_name_message
from app.scenes.base import Scene
from app.scenes.knob_map import VisitorLimits
from app.scenes.sound_events import SoundEventKind
from app.shows.guide import Places
from app.sound.scales import SCALES, note_number

TURNED = ("knob1", "knob2", "tilt", *FADERS, *LEVELS)
PRESSED = ("action", "mode", "menu", "look", "flick", "note", "clap", "beat")
SIXTEENTH = 0.25
"""In beats. A clock is counted no more finely."""
_ACTS = {"turn": TURNED, "morph": TURNED, "toggle": PRESSED, "strike": PRESSED, "drive": ("beat",)}
"""What a binding can do, and the controls that can do it."""

Open = Callable[[str], tuple[str, Params]]
"""Gives a preset's scene and parameters, by its name or path."""


def _note(given: object) -> object:
    number = note_number(given) if isinstance(given, str) else given
    if not is_number(number) or number not in range(HIGHEST_NOTE + 1):
        raise ValueError(f'{short_repr(given)} is not a note. Give a number from 0 to 127, or a name such as "F#3".')
    return number


def _pair(what: str, *kinds: type) -> BeforeValidator:
    def check(given: object) -> object:
        if not (isinstance(given, list | tuple) and len(given) == 2 and all(isinstance(end, kinds) for end in given)):
            raise ValueError(f"give [first, second], each {what}, not {short_repr(given)}.")
        return given

    return BeforeValidator(check)


def _listed(given: object) -> object:
    return given if isinstance(given, list | tuple) else [given]


_Note = Annotated[int, BeforeValidator(_note)]


class ControlBinding(Model):
    """One of an instrument's `bindings`."""

    control: str
    turn: str | None = None
    toggle: str | None = None
    strike: Places = Field(default=(), max_length=2)
    morph: Annotated[tuple[Any, Any], _pair("a preset or a table of parameters", str, dict)] | None = None
    """Once `Instrument.fitted`, two tables with the same keys."""
    drive: str | None = None
    range: Annotated[tuple[Any, Any], _pair("a value", int, float, str)] | None = None
    curve: Curve = "linear"
    keys: Annotated[tuple[_Note, ...], BeforeValidator(_listed)] = Field(default=(), max_length=2)
    every: float = Field(default=1, ge=SIXTEENTH, le=256)

    @property
    def is_falling(self) -> bool:
        return bool(self.range and all(map(is_number, self.range)) and self.range[0] > self.range[1])

    @property
    def act(self) -> str:
        return next(act for act in _ACTS if getattr(self, act))

    @field_validator("control")
    @classmethod
    def _known_control(cls, control: str) -> str:
        if control not in (*TURNED, *PRESSED):
            raise ValueError(unknown_name_message("control", control, (*TURNED, *PRESSED)))
        return control

    @model_validator(mode="after")
    def _check_combination(self) -> Self:
        if sum(bool(getattr(self, act)) for act in _ACTS) != 1:
            raise ValueError(f"give exactly one of: {', '.join(_ACTS)}.")
        act = self.act
        are_shares = all(is_number(end) and 0 <= end <= 1 for end in self.range or ())
        for wrong, advice in (
            (self.control not in _ACTS[act], f"{self.control} cannot {act}. These can: {', '.join(_ACTS[act])}."),
            (self.range and act in ("morph", "drive"), f"range: {act} takes none."),
            (act == "strike" and not are_shares, "range: a strike's is [softest, hardest], each from 0 to 1."),
            (self.curve != "linear" and act in ("toggle", "drive"), f"curve: {act} takes none."),
            (self.keys and self.control != "note", 'keys: only control = "note" has them.'),
            (self.every != 1 and self.control != "beat", 'every: only control = "beat" has it.'),
            (self.every % SIXTEENTH, f"every: give a multiple of {SIXTEENTH} beats."),
        ):
            if wrong:
                raise ValueError(advice)
        return self

    def check_names(self, scene: type[Scene[Any]], where: str) -> None:
        adjustable = [name for name in scene.params_type.model_fields if name not in scene.restart_params]
        ends = [end for end in self.morph or () if isinstance(end, dict)]
        for name in filter(None, (self.turn, self.toggle, *(name for end in ends for name in end))):
            if name in scene.restart_params:
                raise UserError(f"{where}.{self.act}: {name} starts the scene afresh, so no binding may change it.")
            if name not in adjustable:
                raise UserError(f"{where}.{self.act}: {unknown_name_message('parameter', name, adjustable)}")

    def fitted(self, scene: type[Scene[Any]], params: Params, read: Callable[[Any], Params], where: str) -> Self:
        """`read` gives the parameters at one end of a morph."""
        self.check_names(scene, where)
        name = self.turn or self.toggle
        if name and self.range:
            ends = [params.changed({name: end}, f"{where}.range").values()[name] for end in self.range]
            return self.model_copy(update={"range": tuple(ends)})
        if self.turn and self.turn not in params.dials():
            raise UserError(f"{where}: {name} has no knob of its own, so give range = [first, second].")
        if self.toggle and not choices(scene.params_type.model_fields[self.toggle]):
            raise UserError(f"{where}: give range = [first, second], the two values for {name} to go between.")
        if self.drive and self.drive not in scene.beats(params):
            raise UserError(f"{where}.drive: {unknown_name_message('thing to drive', self.drive, scene.beats(params))}")
        if not self.morph:
            return self
        own = params.values()
        start, end = (read(each).values() for each in self.morph)
        moving = [key for key in own if None not in (start[key], end[key]) and not start[key] == end[key] == own[key]]
        moving = [key for key in moving if key not in scene.restart_params or start[key] != end[key]]
        if not moving:
            raise UserError(f"{where}.morph: the two settings are the same, so there is nothing to morph.")
        ready = self.model_copy(update={"morph": tuple({key: each[key] for key in moving} for each in (start, end))})
        ready.check_names(scene, where)
        return ready


class Notes(Model):
    """An instrument's `notes`."""

    of: Annotated[tuple[SoundEventKind, ...], BeforeValidator(_listed)] = ("strike", "landing")
    scale: str = "pentatonic"
    root: _Note = 60
    octaves: int = Field(default=2, ge=1, le=8)
    rate: float = Field(default=10, ge=0.1, le=50)
    channel: int = Field(default=1, ge=1, le=16)
    seconds: float = Field(default=0.3, ge=0.01, le=10)

    @field_validator("scale")
    @classmethod
    def _known_scale(cls, scale: str) -> str:
        if scale not in SCALES:
            raise ValueError(unknown_name_message("scale", scale, SCALES))
        return scale


class Instrument(Model):
    """A preset's `[instrument]`."""

    bindings: tuple[ControlBinding, ...] = Field(default=(), max_length=128)
    tempo: float | None = Field(default=None, ge=20, le=300)
    runs_on: bool = True
    """Whether the beat goes on while a clock that has not said Stop is silent."""
    notes: Notes | None = None

    def fitted(self, name: str, scene: type[Scene[Any]], params: Params, open_preset: Open, where: str) -> Self:
        """Checked against the scene of this `name`, with each morph's presets read."""
        bindings = []
        for number, binding in enumerate(self.bindings, 1):
            place = f"{where}.bindings[{number}]"

            def read(end: str | dict[str, Any], place: str = f"{place}.morph") -> Params:
                if isinstance(end, dict):
                    return params.changed(end, place)
                its_scene, its_params = open_preset(end)
                if its_scene != name:
                    raise UserError(f"{place}: {end} is of the scene {its_scene}. Give settings of {name}.")
                return its_params

            bindings.append(binding.fitted(scene, params, read, place))
        return self.model_copy(update={"bindings": tuple(bindings)})

    def idle_bindings(self, params: Params, visitors: VisitorLimits | None, where: object) -> Iterator[str]:
        """A line for each parameter that a binding changes to no effect."""
        for number, binding in enumerate(self.bindings, 1):
            place = f"{where}.bindings[{number}]"
            for name in filter(None, (binding.turn, binding.toggle, *(binding.morph or [{}])[0])):
                if visitors is not None and name not in visitors:
                    # A preset's own table replaces one that it inherits.
                    others = ", ".join(f"{key} = {json.dumps(span)}" for key, span in visitors.items())
                    advice = f"Add {name} = true there" + (f", beside {others}" if others else "")
                    yield f"{place}: {name} cannot change: [visitors] locks it. {advice}."
                elif not binding.morph:
                    yield from unused_among(params, {name: place})

    def check_stored(self, scene: type[Scene[Any]], where: str) -> None:
        """A recording's was `fitted` once, to values that may have been typed over since."""
        for number, binding in enumerate(self.bindings, 1):
            place = f"{where}.bindings[{number}]"
            binding.check_names(scene, place)
            start, end = binding.morph or ({}, {})
            if not (isinstance(start, dict) and isinstance(end, dict) and start.keys() == end.keys()):
                raise UserError(f"{place}.morph: give two tables of the same parameters.")


StoredInstrument = Annotated[
    Instrument, BeforeValidator(lambda table: {"runs_on": False} | table if isinstance(table, dict) else table)
]
"""One in a recording or a snapshot. Up to version 0.2.0 those lack `runs_on`, and their beat stopped with its clock."""
