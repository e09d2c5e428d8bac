"""The shapes that a preset draws in a pond or a bean machine."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from app.config.schema import Model
from compute.pond.medium import Wall

MOST_CORNERS = 256


def _on_the_grid(place: tuple[float, float]) -> tuple[float, float]:
    if not all(0 <= share <= 1 for share in place):
        raise ValueError(f"{list(place)} is off the grid. Give [x, y] as shares of its width and height, from 0 to 1.")
    return place


Place = Annotated[tuple[float, float], AfterValidator(_on_the_grid)]
Form = Literal["boulder", "ellipse", "box", "lens", "mirror", "slits", "polygon", "prism", "stroke"]
Rate = Annotated[float, Field(ge=-10, le=10)]
_Extent = Annotated[float, Field(gt=0, le=2)]


class Outline(Model):
    """A shape's form, fill and place. One of `shapes`."""

    form: Form
    fill: Literal["rock", "land", "shallows", "water"] = "rock"
    at: Place = (0.5, 0.5)
    size: tuple[_Extent, _Extent] = (0.1, 0.2)
    angle: float = Field(0, ge=-360, le=360)
    outside: bool = False
    soft: float = Field(0, ge=0, le=0.5)
    count: int = Field(1, ge=1, le=64)
    corners: tuple[Place, ...] = Field((), max_length=MOST_CORNERS)
    pen: float = Field(5, ge=2, le=200)

    @model_validator(mode="after")
    def _complete(self) -> Self:
        least = {"polygon": 3, "stroke": 1}.get(self.form)
        if len(self.corners) < least if least else self.corners:
            raise ValueError(
                "a polygon needs three or more corners, a stroke one or more, and no other form takes any."
            )
        if self.soft and self.is_dry:
            raise ValueError(f"only shallows and water can be soft, not {self.fill}.")
        return self

    @property
    def is_dry(self) -> bool:
        return self.fill in ("rock", "land")


class Shape(Outline):
    """An outline in water, with its material and the knobs that move it."""

    wall: Wall | None = None
    shallow: float = Field(1, ge=0, le=1.75)
    grade: Literal["none", "slope", "ridge", "dome"] = "none"
    turns: Rate = 0
    moves: tuple[Rate, Rate] = (0, 0)
    grows: tuple[Rate, Rate] = (0, 0)

    @model_validator(mode="after")
    def _suited(self) -> Self:
        if self.wall and not self.is_dry:
            raise ValueError(f"only rock and land take wall, not {self.fill}.")
        if self.fill != "shallows" and (self.shallow, self.grade) != (1, "none"):
            raise ValueError(f"only shallows take shallow and grade, not {self.fill}.")
        if self.corners and any(self.grows):
            raise ValueError(f"a {self.form} has no size, so it takes no grows.")
        return self
