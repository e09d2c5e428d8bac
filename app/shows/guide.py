"""A preset's `[guide]` and `[challenge]`."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from app.config.localized_text import Text, at_most, phrase
from app.config.params import Params
from app.config.schema import Model, short_repr
from app.errors import UserError, unknown_name_message
from app.scenes.base import Scene

BY_CONTROLS = ("tilt", "action")
"""What can solve a challenge, besides a parameter."""


def _place(at: object) -> object:
    is_pair = isinstance(at, list | tuple) and len(at) == 2
    if not (is_pair and all(type(share) in (int, float) and 0 <= share <= 1 for share in at)):  # type: ignore[attr-defined]
        raise ValueError(f"{short_repr(at)} is not a place. Give [x, y], each from 0 to 1.")
    return at


def _landmark_or_place(at: object) -> object:
    return at if isinstance(at, str) else _place(at)


def _one_or_more(places: object) -> object:
    is_one = isinstance(places, list | tuple) and places and not isinstance(places[0], list | tuple)
    return [places] if is_one else places


_Place = Annotated[tuple[float, float], BeforeValidator(_place)]
Places = Annotated[tuple[_Place, ...], BeforeValidator(_one_or_more)]


class Pin(Model):
    """A label on the live picture."""

    text: Annotated[Text, at_most(60)]
    at: Annotated[str | tuple[float, float], BeforeValidator(_landmark_or_place)]


class Guide(Model):
    """A preset's `[guide]`."""

    text: Annotated[Text, at_most(400)]
    labels: tuple[Pin, ...] = Field((), max_length=8)
    photo: str = Field("", exclude_if=lambda photo: not photo)
    """A picture's path. `Preset.photo` holds the picture."""

    def texts(self) -> Iterator[tuple[str, Text]]:
        yield "guide.text", self.text
        yield from ((f"guide.labels[{number}].text", pin.text) for number, pin in enumerate(self.labels, 1))

    def check(self, scene: type[Scene[Any]], params: Params, where: str) -> None:
        landmarks = scene.landmarks(params)
        for number, pin in enumerate(self.labels, 1):
            if isinstance(pin.at, str) and pin.at not in landmarks:
                fault = unknown_name_message("landmark", pin.at, landmarks)
                raise UserError(f"{where}.labels[{number}].at: {fault} Or give [x, y].")


class Challenge(Model):
    """A preset's `[challenge]`. docs/challenges.md explains each key."""

    text: Annotated[Text, at_most(200)]
    gauge: str
    above: float | None = None
    below: float | None = None
    more: float | None = Field(None, gt=0)
    hold: float = Field(1.5, ge=0, le=60)
    at: Places = Field((), max_length=32)
    marker: Literal["ring", "boat", "star"] = "ring"
    by: str | None = None
    done: Annotated[Text, at_most(200)] = phrase("Well done!")

    @model_validator(mode="after")
    def _has_an_aim(self) -> Self:
        if (self.above is None and self.below is None) == (self.more is None):
            raise ValueError("give the gauge's aim: above, below, both of those, or else more.")
        if self.above is not None and self.below is not None and self.above >= self.below:
            raise ValueError(f"nothing is both above {self.above:g} and below {self.below:g}.")
        return self

    def texts(self) -> Iterator[tuple[str, Text]]:
        yield "challenge.text", self.text
        yield "challenge.done", self.done

    def check(self, scene: type[Scene[Any]], params: Params, where: str) -> None:
        gauges = scene.gauges(params)
        if self.gauge not in gauges:
            raise UserError(f"{where}.gauge: {unknown_name_message('gauge', self.gauge, gauges)}")
        if gauges[self.gauge].placed and not self.at:
            raise UserError(f"{where}.at: the gauge {self.gauge} is read at a place. Give at = [x, y].")
        turned = [name for name in (*params.dials(), *params.draggable) if name not in params.unused()]
        turned += BY_CONTROLS
        if self.by is not None and self.by not in turned:
            raise UserError(f"{where}.by: {unknown_name_message('parameter', self.by, turned)}")
