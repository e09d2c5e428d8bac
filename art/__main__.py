"""Writes the sprites and the tune into the package."""

from app.scenes.dive.params import TUNE
from app.scenes.dive.sprites import BUILT_IN
from art.sheets import as_png, paint_all
from art.tune import compose

for name, indices in paint_all().items():
    as_png(indices).save(BUILT_IN / f"{name}.png", optimize=True)
TUNE.write_bytes(compose())
