"""One picture, saved in every way, is read the same."""

import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from app.config.images import read_image

GREYS = np.array([[0, 85, 170, 255], [255, 255, 0, 85]], np.uint8)
DEEP = GREYS.astype(np.uint16) * 257
CLEAR = GREYS == 170


def png(path, samples, depth, clear):
    """Grey or colour, at depths that Pillow reads and cannot write. `clear` is the transparent colour's samples."""
    bits = np.unpackbits(samples.astype(">u2")[..., None].view(np.uint8), axis=-1)[..., 16 - depth :]
    rows = b"".join(b"\0" + np.packbits(row).tobytes() for row in bits)
    chunks = [
        b"IHDR" + struct.pack(">IIBB3x", *samples.shape[1::-1], depth, 0 if samples.ndim == 2 else 2),
        b"tRNS" + np.array(clear, ">u2").tobytes(),
        b"IDAT" + zlib.compress(rows),
        b"IEND",
    ]
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(framed))


def read(path):
    return np.asarray(read_image(path, "picture"))


@pytest.mark.parametrize(
    ("suffix", "samples", "options"),
    [
        ("png", DEEP, {}),
        ("pgm", DEEP, {}),
        ("tif", DEEP, {}),
        ("tif", DEEP, {"compression": "tiff_lzw"}),
        ("tif", DEEP.astype(">u2"), {}),
        ("tif", ~DEEP, {"tiffinfo": {262: 0}}),
        ("tif", GREYS.astype(np.int32), {}),
        ("tif", DEEP.astype(np.int32), {}),
        ("tif", (GREYS / 255 * (2**31 - 1)).astype(np.int32), {}),
        ("tif", GREYS.astype(np.float32), {}),
        ("tif", (GREYS / 255).astype(np.float32), {}),
        ("tif", np.where(GREYS == 255, 1.1, GREYS / 255).astype(np.float32), {}),
        ("pfm", (GREYS / 255).astype(np.float32), {}),
    ],
)
def test_any_depth_and_byte_order(tmp_path, suffix, samples, options):
    Image.fromarray(samples).save(tmp_path / f"a.{suffix}", **options)
    np.testing.assert_array_equal(read(tmp_path / f"a.{suffix}"), Image.fromarray(GREYS).convert("RGBA"))


@pytest.mark.parametrize("mode", ["P", "RGB", "CMYK", "YCbCr", "LA", "PA"])
def test_any_colour_model(tmp_path, mode):
    Image.fromarray(GREYS).convert(mode).save(tmp_path / "a.tif", compression="tiff_lzw")
    np.testing.assert_array_equal(read(tmp_path / "a.tif"), Image.fromarray(GREYS).convert("RGBA"))


@pytest.mark.parametrize(
    "save",
    [
        lambda path: png(path, GREYS // 85, 2, [2]),
        lambda path: png(path, GREYS // 17, 4, [10]),
        lambda path: png(path, GREYS, 8, [170]),
        lambda path: png(path, np.where(CLEAR, 1, DEEP), 16, [1]),
        lambda path: png(path, np.dstack([GREYS] * 3), 8, [170] * 3),
        lambda path: png(path, np.dstack([np.where(CLEAR, 1, DEEP)] * 3), 16, [1] * 3),
        lambda path: Image.fromarray(GREYS).convert("P").save(path, transparency=170),
        lambda path: Image.fromarray(GREYS).convert("P").save(path, "GIF", transparency=170),
        lambda path: Image.fromarray(np.dstack([GREYS, 255 * ~CLEAR]).astype(np.uint8)).save(path),
        lambda path: Image.fromarray(np.where(CLEAR, np.nan, GREYS / 255).astype(np.float32)).save(path, "TIFF"),
    ],
)
def test_any_transparency(tmp_path, save):
    save(tmp_path / "a.png")
    pixels = read(tmp_path / "a.png")
    np.testing.assert_array_equal(pixels[..., 3], 255 * ~CLEAR)
    np.testing.assert_array_equal(pixels[~CLEAR, 0], GREYS[~CLEAR])


@pytest.mark.parametrize("suffix", ["png", "tif"])
@pytest.mark.parametrize("samples", [GREYS, DEEP], ids=["8", "16"])
@pytest.mark.parametrize(("orientation", "turns"), [(3, 2), (6, 1), (8, 3)])
def test_any_orientation(tmp_path, suffix, samples, orientation, turns):
    exif = Image.Exif()
    exif[0x0112] = orientation
    Image.fromarray(np.rot90(samples, turns)).save(tmp_path / f"a.{suffix}", exif=exif)
    np.testing.assert_array_equal(read(tmp_path / f"a.{suffix}")[..., 0], GREYS)
