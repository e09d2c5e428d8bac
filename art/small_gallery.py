"""Shrinks the gallery's pictures, so that the console and the picker have one of every built-in preset."""

from pathlib import Path

from PIL import Image, ImageOps

from app.drawing.theme import THEMES
from app.live.thumbnails import SMALL_GALLERY
from app.shows.presets import built_in_names

_GALLERY = Path(__file__).parents[1] / "docs" / "pictures"
_SIZE = (320, 180)


def main() -> None:
    SMALL_GALLERY.mkdir(parents=True, exist_ok=True)
    for name in built_in_names():
        picture = Image.open(min(_GALLERY.rglob(f"{name}.*"))).convert("RGB")
        small = ImageOps.pad(picture, _SIZE, Image.Resampling.LANCZOS, THEMES["dark"].background)
        small.save(SMALL_GALLERY / f"{name}.webp", quality=60)


if __name__ == "__main__":
    main()
