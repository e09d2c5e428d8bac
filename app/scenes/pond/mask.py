"""A user's picture of the ground."""

import warnings
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageOps

from app.config.files import naming
from app.errors import UserError


def read_mask(path: Path) -> Image.Image:
    """In greys, with anything transparent as deep water. The image is shared, so leave it as it is."""
    with naming(path):
        status = path.stat()
    return _decoded(path, status.st_mtime_ns, status.st_size)


@lru_cache(4)
def _decoded(path: Path, *_version: int) -> Image.Image:
    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning), Image.open(path) as file:
            picture = ImageOps.exif_transpose(file)
    except (Image.DecompressionBombWarning, Image.DecompressionBombError):
        raise UserError(f"{path}: the mask is past the limit of {Image.MAX_IMAGE_PIXELS:,} pixels.") from None
    except (OSError, SyntaxError, ValueError):
        raise UserError(f"{path}: the mask is not an image that can be read. Save it as a PNG.") from None
    if picture.mode.startswith("I"):  # 16-bit grey, which `convert` would clip
        picture = picture.point(lambda level: level / 257)
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA")).convert("L")
