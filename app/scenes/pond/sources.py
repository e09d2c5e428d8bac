"""A tank's sources of waves, as a preset gives them."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from app.config.schema import Model
from app.scenes.common.shapes import Place, Rate

MOST_ITEMS = 256
SHORTEST_WAVE = 6
LONGEST_WAVE = 400


def carried(wavelength: object) -> object:
    """For a validator."""
    if isinstance(wavelength, int | float) and wavelength < SHORTEST_WAVE:
        raise ValueError(
            f"the grid cannot carry a wave of {wavelength} cells. "
            f'Give a number from {SHORTEST_WAVE} to {LONGEST_WAVE}, or for centimetres write "{wavelength}cm".'
        )
    return wavelength


Signal = Literal["steady", "pulse", "packet"]


class Source(Model):
    """A source of waves. One of `sources`: a point, or with `to` a line."""

    at: Place
    to: Place | None = None
    count: int = Field(1, ge=1, le=64)
    strength: float = Field(1, ge=-10, le=10)
    moving: bool = False
    wavelength: Annotated[float, BeforeValidator(carried), Field(le=LONGEST_WAVE)] | None = None
    phase: float = Field(0, ge=-360, le=360)
    signal: Signal = "steady"
    cycles: int = Field(4, ge=1, le=100)
    every: float = Field(6, ge=0, le=3600)
    beam: bool = False
    detunes: bool = False
    turns: Rate = 0
    pivot: Place | None = None
    moves: tuple[Rate, Rate] = (0, 0)

    @model_validator(mode="after")
    def _suited(self) -> Self:
        if self.beam and self.to in (None, self.at):
            raise ValueError("a beam is a line, so it needs a to that differs from its at.")
        return self
