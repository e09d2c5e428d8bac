"""Lengths and speeds that are written as a tank's sliders show them, such as `2.5cm`."""

import re
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from app.config.schema import bounds, short_repr

if TYPE_CHECKING:
    from app.scenes.pond.params import PondParams

_Params = TypeVar("_Params", bound="PondParams")
STEPS_A_SECOND = 60
UNITS = dict.fromkeys(("wavelength", "spacing", "gap", "focus", "distance", "stretch"), "cm") | {"speed": "cm/s"}
_MEASURE = re.compile(r"\s*([-+]?\d*[.,]?\d+)\s*(cm(?:/s)?)\s*", re.IGNORECASE)


def in_units(name: str, value: float, params: "PondParams") -> float:
    """From cells, or for the speed from cells an update."""
    return value * params.cell_cm * (params.updates * STEPS_A_SECOND if name == "speed" else 1)


def with_units_read(data: Mapping[str, Any], validate: Callable[[Mapping[str, Any]], _Params]) -> _Params:
    """The other values come first, since they say how large a cell is."""
    sources = data.get("sources")
    sources = sources if isinstance(sources, list | tuple) else ()
    own = [isinstance(source, dict) and _has_unit(source.get("wavelength")) for source in sources]
    names = [name for name in UNITS if _has_unit(data.get(name))]
    if not (names or any(own)):
        return validate(data)
    rest = {name: value for name, value in data.items() if name not in names}
    if any(own):
        rest["sources"] = [each | {"wavelength": None} if cm else each for each, cm in zip(sources, own, strict=True)]
    known = validate(rest)
    read: dict[str, Any] = {name: _read(name, data[name], known) for name in names}
    if any(own):
        read["sources"] = [
            each | {"wavelength": _read("wavelength", each["wavelength"], known)} if cm else each
            for each, cm in zip(sources, own, strict=True)
        ]
    return validate({**data, **read})


def _has_unit(value: object) -> bool:
    return isinstance(value, str) and "cm" in value.lower()


def _read(name: str, text: str, params: "PondParams") -> float:
    ends = bounds(type(params).model_fields[name])
    assert ends
    unit = UNITS[name]
    found = _MEASURE.fullmatch(text) if len(text) < 60 else None
    if found and found[2].lower() == unit:
        value = round(float(found[1].replace(",", ".")) / in_units(name, 1, params), 9)
        if ends[0] <= value <= ends[1]:
            return value
    low, high = (f"{in_units(name, end, params):g}{unit}" for end in ends)
    raise ValueError(f"{name}: {short_repr(text)} is not from {low} to {high}.")
