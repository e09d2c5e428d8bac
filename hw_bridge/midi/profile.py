"""A profile says what each of a controller's messages means, and how to light its lamps."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, field_validator, model_validator

from hw_bridge.controls import BUTTONS, controls_of

VERSION = 1
TOP_OF_14_BITS = 16_383
PADS = (*BUTTONS, "flick", "program")
"""Controls that are pressed. The rest are turned."""
KNOBS = (*controls_of("knob", "encoder", "tilt"), "bank", *(f"fader{number}" for number in range(1, 9)))
Encoding = Literal["absolute", "14-bit", "twos-complement", "offset", "sign-bit"]


def _within(low: int, high: int) -> BeforeValidator:
    def check(value: object) -> object:
        value = int(value) if isinstance(value, str) and value.isdecimal() else value
        if isinstance(value, bool) or not isinstance(value, int | float) or value % 1 or not low <= value <= high:
            raise ValueError(f"{value!r:.60} is not a whole number from {low} to {high}")
        return value

    return BeforeValidator(check)


_Listed = BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value])
_Byte = Annotated[int, _within(0, 127)]
_Bytes = Annotated[tuple[_Byte, ...], _Listed]
_Channel = Annotated[int, _within(1, 16)] | None


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if isinstance(data, dict):
            version = data.get("version")
            if isinstance(version, int | float) and version > VERSION:
                raise ValueError(f"version {version} is from a newer Pegpond. This one reads version {VERSION}.")
            for key in data:
                if key not in cls.model_fields:
                    raise ValueError(f"unknown key {key!r}. Allowed: {', '.join(cls.model_fields)}.")
        return data


class Lamp(_Table):
    """A lamp or ring for each of a binding's numbers."""

    cc: _Bytes = ()
    note: _Bytes = ()
    index: _Bytes = ()
    """Numbers for the profile's `sysex`."""
    channel: _Channel = None
    levels: Annotated[_Bytes, Field(min_length=1)] = (127,)
    """From a knob's lowest place to its highest. A button's lamp takes the last."""
    off: _Byte = 0

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if sum(map(bool, (self.cc, self.note, self.index))) != 1:
            raise ValueError("give one of cc, note and index.")
        return self


class Binding(_Table):
    """One control of a MIDI profile."""

    control: str
    cc: _Bytes = ()
    note: _Bytes = ()
    nrpn: Annotated[tuple[Annotated[int, _within(0, TOP_OF_14_BITS)], ...], _Listed] = ()
    bend: bool = False
    channel: _Channel = None
    encoding: Encoding = "absolute"
    top: Annotated[int, _within(1, TOP_OF_14_BITS)] | None = None
    """The highest value that it sends."""
    invert: bool = False
    lamp: Lamp | None = None

    @property
    def kind(self) -> str:
        if self.bend:
            return "bend"
        if self.nrpn:
            return "nrpn"
        return "cc" if self.cc else "note"

    @property
    def numbers(self) -> tuple[int, ...]:
        return self.cc or self.note or self.nrpn or (0,)

    @field_validator("control")
    @classmethod
    def _known_control(cls, control: str) -> str:
        if control not in (*KNOBS, *PADS) and not re.fullmatch(r"param\.\w+", control):
            raise ValueError(f"unknown control {control!r:.60}. Allowed: {', '.join((*KNOBS, *PADS))}, param.NAME.")
        return control

    @model_validator(mode="after")
    def _check_combination(self) -> Self:
        pressed = self.control in PADS
        lamp = self.lamp
        sources = sum(map(bool, (self.cc, self.note, self.nrpn, self.bend)))
        for wrong, advice in (
            (sources != 1, "give one of cc, note and bend = true, or an nrpn."),
            (pressed and self.bend, f"bend: {self.control} is pressed, so it needs a cc or a note."),
            (not pressed and self.note, f"note: {self.control} is turned, so it needs a cc, an nrpn or bend = true."),
            (self.encoding != "absolute" and (pressed or not self.cc), "encoding: only a knob's cc has one."),
            (self.encoding == "14-bit" and max(self.numbers) > 31, "cc: a 14-bit pair goes by its first, 0 to 31."),
            (lamp and len(lamp.cc or lamp.note or lamp.index) != len(self.numbers), "lamp: give one for each input."),
        ):
            if wrong:
                raise ValueError(advice)
        return self


class Profile(_Table):
    """A MIDI controller's profile."""

    version: Annotated[int, _within(1, VERSION)] = VERSION
    title: str = ""
    ports: Annotated[tuple[Annotated[str, Field(pattern=r"\S", max_length=200)], ...], _Listed, Field(min_length=1)]
    automatic: bool = True
    """Whether a port's name is enough to choose it. If not, the settings must name it."""
    channel: Annotated[tuple[Annotated[int, _within(1, 16)], ...], _Listed, Field(max_length=16)] = ()
    sequencer: bool = False
    """Whether the notes that it sends while its clock runs are a sequence's, and not its pads'."""
    sysex: str = ""
    bindings: Annotated[tuple[Binding, ...], Field(max_length=512)] = ()

    @property
    def channels_in_use(self) -> set[int]:
        """Those on which anything is heard, keys and Program Change included. Empty for all."""
        return {*self.channel, *filter(None, (each.channel for each in self.bindings))} if self.channel else set()

    def channels_of(self, binding: Binding) -> tuple[int, ...]:
        """Empty for any."""
        return (binding.channel,) if binding.channel else self.channel

    @field_validator("sysex")
    @classmethod
    def _whole_message(cls, sysex: str) -> str:
        if not re.fullmatch(r"F0( ([0-7][0-9A-F]|channel|index|level)){1,64} F7", sysex, re.IGNORECASE):
            raise ValueError("write F0, then bytes from 00 to 7F or the words channel, index and level, then F7.")
        return sysex.lower()

    @model_validator(mode="after")
    def _check_bindings(self) -> Self:
        taken: dict[tuple[str, int], set[int | None]] = {}
        for place, binding in enumerate(self.bindings, 1):
            if binding.lamp and binding.lamp.index and not self.sysex:
                raise ValueError(f"bindings[{place}].lamp.index: the profile needs a sysex for this.")
            own = self.channels_of(binding) or (None,)
            for number in (*binding.numbers, *(cc + 32 for cc in binding.cc if binding.encoding == "14-bit")):
                channels = taken.setdefault((binding.kind, number), set())
                if not channels.isdisjoint(own):
                    raise ValueError(f"bindings[{place}].{binding.kind}: {number} is bound already. Use each once.")
                channels.update(own)
        return self
