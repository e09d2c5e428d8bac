"""Video files, written a frame at a time so that length costs no memory."""

from fractions import Fraction
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from app.drawing.geometry import Size
from app.drawing.gpu_image import GpuImage
from app.errors import UserError
from app.sound.mixer import RATE
from compute.readback import read_bytes

_BT_709 = 1
"""Players take a large film for this whatever it holds, unless it is labelled."""
_INDEX_FIRST = {"movflags": "+faststart"}
"""So that a web page can play it before all of it has come."""


class Video(Protocol):
    """The protocol of a video encoder."""

    rate: int

    def add_picture(self, picture: GpuImage) -> None: ...
    def add_sound(self, samples: NDArray[np.int16]) -> None: ...
    def close(self) -> None: ...


class Gif:
    """An encoder of animated GIFs."""

    rate = 30
    """GIF counts in hundredths of a second, and viewers slow down anything under two."""

    def __init__(self, path: Path, size: Size, rate: int) -> None:
        self._file = path.open("wb")
        self._frames = 0
        header, _ = GifImagePlugin.getheader(Image.new("P", size), info={"loop": 0})
        self._file.writelines(header)

    def add_picture(self, picture: GpuImage) -> None:
        image = picture.read()
        start, end = (round(100 * frames / self.rate) for frames in (self._frames, self._frames + 1))
        exact = image.getcolors(256) is not None
        indexed = image.quantize(256, Image.Quantize.MAXCOVERAGE if exact else Image.Quantize.FASTOCTREE)
        self._file.writelines(GifImagePlugin.getdata(indexed, duration=10 * (end - start), include_color_table=True))
        self._frames += 1

    def add_sound(self, samples: NDArray[np.int16]) -> None:
        """A GIF is silent."""

    def close(self) -> None:
        with self._file:
            self._file.write(b";")


class Mp4:
    """An encoder of MP4 files, on PyAV."""

    def __init__(self, path: Path, size: Size, rate: int) -> None:
        try:
            import av
        except ImportError:
            raise UserError(
                "MP4 needs PyAV, which the Windows zip leaves out. Write a .gif. "
                "In any other copy, run pipx inject pegpond av, or pip install av."
            ) from None
        self.rate = rate
        self._av = av
        self._size = (size[0] + size[0] % 2, size[1] + size[1] % 2)  # H.264 takes no odd side
        self._samples = 0
        self._file = av.open(str(path), "w", format="mp4", container_options=_INDEX_FIRST)
        self._pictures: Any = self._file.add_stream("libx264", rate, {"crf": "17", "preset": "superfast"})
        codec = self._pictures.codec_context
        codec.width, codec.height = self._size
        codec.pix_fmt = "yuv420p"
        codec.thread_type = "FRAME"  # it then encodes while the next picture is drawn
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT_709
        self._converter = av.video.reformatter.VideoReformatter()
        self._sound: Any = self._file.add_stream("aac", RATE, layout="stereo")

    def add_picture(self, picture: GpuImage) -> None:
        width, height = picture.size
        pixels = np.frombuffer(read_bytes(picture.image), np.uint8).reshape(height, -1, 4)[:, :width]
        if picture.size != self._size:
            pixels = np.pad(pixels, ((0, height % 2), (0, width % 2), (0, 0)))
        frame = self._av.VideoFrame.from_numpy_buffer(pixels, "bgra")
        frame = self._converter.reformat(frame, format="yuv420p", dst_colorspace="ITU709", dst_color_range="MPEG")
        self._file.mux(self._pictures.encode(frame))

    def add_sound(self, samples: NDArray[np.int16]) -> None:
        if not len(samples):
            return
        frame = self._av.AudioFrame.from_ndarray(samples.reshape(1, -1), "s16", "stereo")
        frame.sample_rate = RATE
        frame.pts = self._samples
        frame.time_base = Fraction(1, RATE)
        self._samples += len(samples)
        self._file.mux(self._sound.encode(frame))

    def close(self) -> None:
        with self._file:
            self._file.mux(self._pictures.encode())
            self._file.mux(self._sound.encode())


VIDEO_KINDS: dict[str, type[Gif | Mp4]] = {".gif": Gif, ".mp4": Mp4}
