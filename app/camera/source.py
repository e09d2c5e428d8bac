"""What `--camera` and `--camera-view` name."""

import re
from dataclasses import dataclass
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from app.config.file_tracking import absolute
from app.config.files import os_errors_as_user_errors
from app.config.schema import short_repr
from app.errors import UserError

_SCHEMES = ("http", "https", "rtsp", "rtsps")
_FILE = re.compile(r"^[~./\\]|^[a-z]:[/\\]|\.[a-z][a-z0-9]{1,4}$", re.IGNORECASE)
_LONGEST = 2000


class CameraView(StrEnum):
    """What a camera looks at: the visitors, or the surface that the picture is projected on."""

    mirror = "mirror"
    floor = "floor"


@dataclass(frozen=True)
class CameraSource:
    """A camera, a video file or a stream."""

    kind: Literal["device", "file", "stream"]
    address: str

    @classmethod
    def parse(cls, given: str) -> "CameraSource":
        """A file must exist. A device or a stream need not be there yet."""
        if not (find_spec("cv2") and find_spec("cv2_enumerate_cameras")):
            packages = "opencv-python-headless cv2-enumerate-cameras"
            raise UserError(f"--camera needs OpenCV: run pipx inject pegpond {packages}, or pip install {packages}.")
        scheme, is_stream, rest = given.partition("://")
        is_text = given.strip() and given.isprintable() and len(given) <= _LONGEST
        if not is_text or (is_stream and not (scheme.lower() in _SCHEMES and rest)):
            allowed = "a camera's name or number, a video file, or an http:// or rtsp:// stream"
            raise UserError(f"--camera {short_repr(str(cls('stream', given)))}: give {allowed}.")
        if is_stream:
            return cls("stream", f"{scheme.lower()}://{rest}")
        if re.fullmatch("[0-9]+", given) or given.startswith("/dev/"):
            return cls("device", given)
        with os_errors_as_user_errors(path := Path(given)):
            if path.is_file():
                return cls("file", str(absolute(path)))
        if _FILE.search(given):
            raise UserError(f"--camera {given}: there is no such video file.")
        return cls("device", given)

    def __str__(self) -> str:
        """Without a stream's password, whether that stands before its host or in its query."""
        if self.kind != "stream":
            return self.address
        return re.sub(r"(?i)(pass\w*|pwd|token|key)=[^&]*", r"\1=...", re.sub(r"://.*@", "://", self.address))
