"""Draws the pictures that stand in the picker until a machine has drawn its own."""

import tempfile
from pathlib import Path

from PIL import Image

from app.export.thumbnail_worker import draw
from app.gpu_setup.selection import SelectedGpu
from app.live.thumbnails import PICTURES
from app.shows.show import load_show

_SIZE = (416, 234)


def main() -> None:
    gpu = SelectedGpu().gpu
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        for preset in load_show().presets:
            draw(gpu, preset, path := Path(folder, "picture.png"))
            Image.open(path).resize(_SIZE, Image.Resampling.LANCZOS).save(PICTURES / f"{preset.name}.webp", quality=70)


if __name__ == "__main__":
    main()
