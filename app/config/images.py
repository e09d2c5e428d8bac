"""The one way in which a user's image is read: upright, in 8-bit RGBA, however it was saved."""

import io
import warnings
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFile, ImageOps
from PIL.ExifTags import Base as Tag

from app.config.files import os_errors_as_user_errors
from app.errors import UserError

_PACKED_GREYS = {"L;2": 85, "L;4": 17}
"""What Pillow multiplies a PNG's greys by. It leaves the transparent one as it is in the file."""
_WHITES = (1, 255, 65_535, 2**31 - 1, 2**32 - 1)
_OVERSHOOT = 1.5
_UNSIGNED = 1
_SIGNED = 2
_WHITE_IS_ZERO = 0


def read_image(path: Path, role: str, size: tuple[int, int] | None = None, only: str | None = None) -> Image.Image:
    """`role` is what messages call it. It must have the `size` and be of the format `only`, where those are given."""
    with (
        os_errors_as_user_errors(path),
        io.BytesIO(path.read_bytes()) as file,
        warnings.catch_warnings(action="ignore"),
    ):
        warnings.simplefilter("error", Image.DecompressionBombWarning)
        try:
            image = as_rgba(Image.open(file, formats=[only] if only else None), file)
        except (Image.DecompressionBombWarning, Image.DecompressionBombError):
            limit = f"{size[0]}x{size[1]} needed" if size else f"limit of {Image.MAX_IMAGE_PIXELS:,} pixels"
            raise UserError(f"{path}: the {role} is far larger than the {limit}.") from None
        except (OSError, SyntaxError, ValueError):
            kind = f"a {only} picture" if only else "an image that can be read"
            raise UserError(f"{path}: the {role} is not {kind}, or it is damaged. Save it as a PNG.") from None
    if size and image.size != size:
        raise UserError(f"{path}: it is {image.width}x{image.height} pixels, and must be {size[0]}x{size[1]}.")
    return image


def as_rgba(image: ImageFile.ImageFile, file: io.BytesIO) -> Image.Image:
    """Pillow's `convert` clips deep greys, and matches a transparent colour only at 8 bits."""
    packing = image.tile[0].args if image.format == "PNG" and image.tile else None
    tags = dict(image.getexif()) if image.format == "TIFF" else {}
    upright = ImageOps.exif_transpose(image)
    clear = upright.info.get("transparency")
    if upright.mode.startswith(("I", "F")):
        return _deep_greys(np.asarray(upright), clear, image.format == "PPM", tags)
    if clear is not None and packing == "RGB;16B":
        levels = np.asarray(upright, np.uint16) << 8 | _low_bytes(file)
        upright.putalpha(Image.fromarray((levels != clear).any(axis=2)))
    elif clear is not None and packing in _PACKED_GREYS:
        upright.info["transparency"] = clear * _PACKED_GREYS[packing]
    return upright.convert("RGBA")


def _low_bytes(file: io.BytesIO) -> NDArray[np.uint8]:
    """Of a PNG in 16-bit colour. Pillow keeps only the high bytes, so this reads it in the other byte order."""
    image = Image.open(file)
    image.tile = [tile._replace(args="RGB;16L") for tile in image.tile]
    return np.asarray(ImageOps.exif_transpose(image))


def _deep_greys(stored: NDArray[np.generic], clear: int | None, netpbm: bool, tags: dict[int, object]) -> Image.Image:
    """`tags` are a TIFF's."""
    whole = stored.dtype.kind != "f"
    if stored.dtype == np.int32 and tags and tags.get(Tag.SampleFormat, _UNSIGNED) == _UNSIGNED:
        stored = stored.view(np.uint32)  # Pillow holds them as signed
    levels = stored.astype(np.float64)
    opaque = np.isfinite(levels) & (levels != clear)
    levels[~opaque] = 0
    bits = tags.get(Tag.BitsPerSample)
    if bits == 12:
        white = 4095
    elif bits == 16 and tags.get(Tag.SampleFormat) == _SIGNED:
        white = 32_767
    elif stored.itemsize == 2 or (netpbm and whole):
        white = 65_535
    else:
        white = _white_of(levels.max(), 1 if whole else _OVERSHOOT)
    shares = (levels / white).clip(0, 1)
    if tags.get(Tag.PhotometricInterpretation) == _WHITE_IS_ZERO:
        shares = 1 - shares
    greys = np.rint(255 * shares)
    return Image.fromarray(np.dstack([greys, greys, greys, 255 * opaque]).astype(np.uint8))


def _white_of(lightest: float, overshoot: float) -> int:
    """Floats and 32-bit integers do not say what white is, so it is the least of the usual values that holds them."""
    return next((white for white in _WHITES if lightest <= white * overshoot), _WHITES[-1])
