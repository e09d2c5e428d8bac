"""The settings that fit the picture to a wall or a floor: corners, a mask, and the `[[projectors]]` tables."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, ValidationInfo

from app.config.schema import Model, beside_its_file, short_repr
from app.errors import UserError

Point = tuple[float, float]
Quad = tuple[Point, ...]
"""Top left, top right, bottom right and bottom left."""
WHOLE: Quad = ((0, 0), (1, 0), (1, 1), (0, 1))
CORNER_NAMES = ("top left", "top right", "bottom right", "bottom left")
MOST_PROJECTORS = 4
_REACH = (-1, 2)
_LEAST_TURN = 0.002
"""Twice the area of the triangle that a corner makes with its neighbours."""
_LEAST_PART = 0.05
_MASK_SIDE = 2048


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _is_list(value: object, length: int) -> bool:
    return isinstance(value, list | tuple) and len(value) == length


def checked_corners(given: object) -> Quad:
    """Raises a ValueError unless they go round a convex shape. Either way round will do: one is a mirror image."""
    pairs = given if isinstance(given, list | tuple) else ()
    if len(pairs) != 4 or not all(_is_list(pair, 2) and all(map(_is_number, pair)) for pair in pairs):
        raise ValueError(f"should be four pairs, such as [[0, 0], [1, 0], [1, 1], [0, 1]], not {short_repr(given)}")
    for name, pair in zip(CORNER_NAMES, pairs, strict=True):
        if not all(_REACH[0] <= share <= _REACH[1] for share in pair):
            allowed = "shares of the display, from {} to {}".format(*_REACH)
            raise ValueError(f"the {name} one is {short_repr(list(pair))}, and should be in {allowed}")
    points = [complex(*pair) for pair in pairs]
    sides = [points[place] - points[place - 1] for place in range(4)]
    turns = [(sides[place - 1].conjugate() * sides[place]).imag for place in range(4)]
    if min(turns) < _LEAST_TURN and max(turns) > -_LEAST_TURN:
        raise ValueError(f"they cross, bend inwards or enclose too little. The order is {', '.join(CORNER_NAMES)}")
    return tuple((point.real, point.imag) for point in points)


def _four_numbers(given: object) -> object:
    if not (isinstance(given, list | tuple) and len(given) == 4 and all(map(_is_number, given))):
        raise ValueError(f"should be [x, y, width, height], such as [0.4, 0, 0.6, 1], not {short_repr(given)}")
    return given


def _within_the_picture(part: tuple[float, ...]) -> tuple[float, ...]:
    x, y, width, height = part
    if min(x, y) < 0 or max(x + width, y + height) > 1.001 or min(width, height) < _LEAST_PART:
        raise ValueError(
            f"{list(part)} should be [x, y, width, height] in shares of the picture, lie within 0 to 1, and be at "
            f"least {_LEAST_PART} each way. The right-hand 60% is [0.4, 0, 0.6, 1]"
        )
    return part


@dataclass(frozen=True)
class MaskImage:
    """A mask's greys, a byte for each pixel. It is held by value, so that an edited file makes unequal settings."""

    size: tuple[int, int]
    greys: bytes = field(repr=False)


Mask = MaskImage | Literal["round", ""]


def _read_mask(given: object, info: ValidationInfo) -> Mask:
    if isinstance(given, MaskImage):
        return given
    if given in ("round", ""):
        return "round" if given else ""
    if not isinstance(given, str) or not Path(given).suffix:
        raise ValueError(f'should be "round" or the name of an image file, not {short_repr(given)}')
    # These are slow to import, and the supervisor reads the settings too.
    from PIL import Image

    from app.config.images import read_image

    try:
        image = read_image(beside_its_file(Path(given), info), "mask")
    except UserError as error:
        raise ValueError(str(error)) from None
    greys = Image.new("L", image.size)
    greys.paste(image.convert("L"), mask=image.getchannel("A"))
    if not greys.getbbox():
        raise ValueError(f"{given} would hide the whole picture. Make it white where the picture shows")
    greys.thumbnail((_MASK_SIDE, _MASK_SIDE))
    return MaskImage(greys.size, greys.tobytes())


Corners = Annotated[Quad, PlainValidator(checked_corners)]
MaskSetting = Annotated[Mask, PlainValidator(_read_mask)]
Part = Annotated[tuple[float, ...], BeforeValidator(_four_numbers), AfterValidator(_within_the_picture)]


class ProjectorSettings(Model):
    """One `[[projectors]]` table of the settings."""

    monitor: str = Field(min_length=1, coerce_numbers_to_str=True)
    part: Part = (0, 0, 1, 1)
    """Of the picture: x, y, width and height."""
    corners: Corners = WHOLE
    """Where the part's corners go, in shares of this monitor."""
    gamma: float = Field(default=2.2, ge=1, le=3)


def _checked_projectors(projectors: tuple[ProjectorSettings, ...]) -> tuple[ProjectorSettings, ...]:
    if len(projectors) > MOST_PROJECTORS:
        raise ValueError(f"there are {len(projectors)}, and the limit is {MOST_PROJECTORS}")
    names = [projector.monitor.lower() for projector in projectors]
    for projector in projectors:
        if names.count(projector.monitor.lower()) > 1:
            raise ValueError(f"two have the monitor {short_repr(projector.monitor)}, and each needs its own")
    return projectors


def _several_tables(given: object) -> object:
    if isinstance(given, dict):
        raise ValueError("start each projector's table with two pairs of brackets: [[projectors]]")
    return given


Projectors = Annotated[
    tuple[ProjectorSettings, ...], BeforeValidator(_several_tables), AfterValidator(_checked_projectors)
]
