"""Options that `run` and `render` share."""

import re
from typing import Annotated

import typer

from app.errors import UserError

_LEAST_SIDE, _MOST_SIDE = 16, 16_384

Seed = Annotated[int | None, typer.Option(min=0, max=2**63, metavar="N", help="Fixes everything that is random.")]
Values = Annotated[list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Set a parameter. Repeatable.")]
GpuName = Annotated[
    str | None, typer.Option("--gpu", metavar="NAME", help="Use the renderer with this in its name, or `software`.")
]
SizeText = Annotated[str | None, typer.Option("--size", metavar="WxH", help="Size in pixels, such as 1280x720.")]


def parse_size(text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    found = re.fullmatch(r"(\d{1,6})[xX](\d{1,6})", text)
    if not found or not all(_LEAST_SIDE <= int(side) <= _MOST_SIDE for side in found.groups()):
        raise UserError(f"--size {text}: write WxH, such as 1280x720, each from {_LEAST_SIDE} to {_MOST_SIDE}.")
    return int(found[1]), int(found[2])
