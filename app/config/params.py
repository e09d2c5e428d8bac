"""A parameter is declared once. Validation, `--set`, knobs, MIDI, the readout and the reference derive from it."""

import math
import tomllib
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any, ClassVar, Literal, Self, get_args, get_origin

from pydantic import Field
from pydantic.fields import FieldInfo

from app.config.file_tracking import Digest, digest_of
from app.config.knob_ranges import ChoiceRange, KnobRange, NumericRange
from app.config.localized_text import phrase
from app.config.schema import Model, UserPath, bounds, is_whole
from app.errors import UserError

_STEPS_IN_A_RANGE = 200
Visitors = dict[str, tuple[float, float] | Literal[True]]
"""The parameters that controls may change, each over a range or over all of its own."""


def param(
    default: Any,
    about: str,
    low: float | None = None,
    high: float | None = None,
    *,
    label: str = "",
    step: float = 1,
    sweep: tuple[float, float] | None = None,
    log: bool = False,
    figure: bool = True,
    names: Mapping[str, str] | None = None,
    ends: tuple[str, str] | None = None,
) -> Any:
    """Declare a parameter. `default` may be a function of the parameters declared before it.

    A `label` puts it within reach of the knobs: `step` is one encoder click, and a pot spans `sweep`, or else the whole
    range, evenly or on a `log` scale. Without `figure`, visitors see its slider but not its number.
    `names` are what visitors see in place of its choices, and `ends` what they see at the two ends of its slider.
    """
    how: dict[str, Any] = {"default_factory" if callable(default) else "default": default}
    dial: dict[str, Any] = {"label": label, "step": step, "sweep": sweep, "log": log, "figure": figure}
    dial |= {"names": dict(names or {}), "ends": ends or ()}
    return Field(**how, description=about, ge=low, le=high, json_schema_extra=dial if label else None)


def choices(field: FieldInfo) -> tuple[Any, ...]:
    if field.annotation is bool:
        return (False, True)
    return get_args(field.annotation) if get_origin(field.annotation) is Literal else ()


class Params(Model):
    """The parameters of a scene."""

    draggable: ClassVar[tuple[str, ...]] = ()
    """The parameters that fingers change by dragging. `visitors` can name them."""
    apparatus: ClassVar[tuple[str, ...]] = ()
    """A preset that changes one of these is another experiment, and inherits no guide or challenge."""
    shaping: ClassVar[tuple[str, ...]] = ()
    """A running scene takes changes to these, but `for_aspect` may then lay its world out anew."""
    mended_commands: ClassVar[Mapping[str, str]] = {}
    """As `mended_faults`, for a recording that holds one of these typed commands."""

    def values(self, names: Collection[str] | None = None) -> dict[str, Any]:
        """All of them, or these, as JSON."""
        return self.model_dump(mode="json", include=None if names is None else set(names))

    def is_measured(self, by_table: bool) -> bool:
        """Whether a render gives readings, in its report or `by_table`, that the picture's size must not change."""
        return False

    def drawn_names(self) -> tuple[str, ...]:
        """The parameters that tools are now open to change. Such changes are work, which must not be lost."""
        return ()

    def unused(self) -> dict[str, str]:
        """The parameters that have no effect beside these values, each with the reason."""
        return {}

    def mended_faults(self) -> list[str]:
        """Why a recording of version 0.2.0 or before, with these values, may now play differently."""
        return []

    def for_aspect(self, aspect: float) -> dict[str, Any]:
        """The values that lay the world out for a picture of this width over height, unless the user has set them."""
        return {}

    def visitor_limits(self) -> Visitors | None:
        """An exhibit's, for a preset that has no `visitors`. With none, every control is free."""
        return None

    def for_exhibit(self) -> dict[str, Any]:
        """The values that an exhibit takes, unless the user has set them."""
        return {}

    def without_aspect(self, names: Collection[str]) -> Self:
        """As they were before `for_aspect` chose the values of these."""
        return self.model_validate({name: value for name, value in self if name not in names})

    @classmethod
    def path_names(cls) -> list[str]:
        """The parameters that name a file or a folder."""
        fields = cls.model_fields.items()
        return [name for name, field in fields if field.annotation is Path or UserPath in get_args(field.annotation)]

    def paths(self) -> list[Path]:
        return [getattr(self, name) for name in self.path_names() if getattr(self, name)]

    def digests(self) -> tuple[Digest, ...]:
        """These differ once a file that the parameters name has been edited."""
        return tuple(map(digest_of, self.paths()))

    def changed(self, values: Mapping[str, Any], where: object) -> Self:
        """These values replaced, and every other kept."""
        return self.parse(self.model_dump() | dict(values), where)

    def extended(self, values: Mapping[str, Any], where: object, folder: Path | None, within: str = "") -> Self:
        """These values replaced, and defaults that depend on them worked out afresh."""
        given = self.model_dump(include=self.model_fields_set)
        return self.parse(given | dict(values), where, folder, within)

    def dials(self) -> dict[str, KnobRange]:
        """The parameters that have a label. A pot's sweep widens to take in the present value."""
        found: dict[str, KnobRange] = {}
        for name, field in type(self).model_fields.items():
            if not isinstance(declared := field.json_schema_extra, dict):
                continue
            dial: dict[str, Any] = declared
            if ends := bounds(field):
                low, high = dial["sweep"] or ends
                now = low if (value := getattr(self, name)) is None else value
                sweep = (min(low, now), max(high, now))
                found[name] = NumericRange(
                    dial["label"], ends, sweep, dial["step"], dial["log"], is_whole(field), dial["figure"], dial["ends"]
                )
            else:
                found[name] = ChoiceRange(dial["label"], choices(field), dial["names"])
        return found

    def knob_ranges(self) -> dict[str, KnobRange]:
        """The `dials`, and every other number or choice, over the whole of its range."""
        found = self.dials()
        for name, field in type(self).model_fields.items():
            if name in found or field.json_schema_extra:
                continue
            if ends := bounds(field):
                step = 1 if is_whole(field) else 10.0 ** math.floor(math.log10((ends[1] - ends[0]) / _STEPS_IN_A_RANGE))
                found[name] = NumericRange("", ends, ends, step, False, is_whole(field))
            elif choices(field):
                found[name] = ChoiceRange("", choices(field))
        return found


class FullscreenParams(Params):
    """The parameters of a scene that fills the display."""

    look: Literal["smooth", "vga8", "vga4"] = param(
        "smooth",
        "True colour, or dithered through the originals' 8-bit or 4-bit palette.",
        label=phrase("Colours"),
        names={"smooth": phrase("All"), "vga8": "256", "vga4": "16"},
    )
    clean: bool = param(False, "Only the simulation, with no caption, readout, graph or cursor.")

    @property
    def is_fullscreen(self) -> bool:
        """False where these parameters choose a pixel scene, on which `look` and `clean` do not act."""
        return True

    def unused(self) -> dict[str, str]:
        return (
            {} if self.is_fullscreen else dict.fromkeys(("look", "clean"), "this is a pixel scene, with its own screen")
        )

    def dials(self) -> dict[str, KnobRange]:
        """`look` comes last, on a MIDI controller's bank of knobs too."""
        dials = super().dials()
        look = dials.pop("look")
        return dials | {"look": look} if self.is_fullscreen else dials


def typed_value(text: str) -> Any:
    """A value as TOML would read it; a bare word is text."""
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return text.strip()


def unused_among(params: Params, set_at: Mapping[str, object]) -> list[str]:
    """A line for each parameter that was set to no effect. `set_at` says where each was set."""
    reasons = {name: why.rstrip(".") for name, why in params.unused().items()}
    return [f"{where}: {name} has no effect: {reasons[name]}." for name, where in set_at.items() if name in reasons]


def assignments(texts: Iterable[str]) -> dict[str, Any]:
    """The values of repeated `--set name=value`."""
    values = {}
    for text in texts:
        name, equals, value = text.partition("=")
        if not equals:
            raise UserError(f"--set {text}: write name=value, such as --set gravity=0.5")
        if name.strip() == "theme":
            raise UserError(f"--set {text}: a theme belongs to a show. Write its [theme], and give --show FILE.")
        values[name.strip()] = typed_value(value)
    return values
