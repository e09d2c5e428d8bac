"""Every sheet, by its file's name."""

from PIL import Image

from app.scenes.dive.colours import swatches
from app.scenes.dive.sprites import Pixels
from art import creatures, pieces, sea


def paint_all() -> dict[str, Pixels]:
    painters = (pieces.ball, pieces.paddle, pieces.bricks, pieces.wall, pieces.bubbles, pieces.air, pieces.chest)
    return {
        paint.__name__: paint() for paint in (*painters, pieces.logo, creatures.diver, creatures.fish)
    } | sea.paint()


def as_png(indices: Pixels) -> Image.Image:
    image = Image.fromarray(indices)
    image.putpalette(swatches().tobytes())
    image.info["transparency"] = 0
    return image
