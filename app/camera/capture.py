"""Reading a camera, a file or a stream with OpenCV."""

import os
import sys
import threading
import time
from collections.abc import Generator
from contextlib import closing
from typing import NamedTuple

import cv2
import numpy as np
from cv2_enumerate_cameras import enumerate_cameras

from app.camera.arrays import Frame
from app.camera.source import CameraSource
from app.errors import UserError
from hw_bridge.launcher import start_thread

_BACKEND = cv2.CAP_DSHOW if sys.platform == "win32" else cv2.CAP_V4L2
"""Windows's default one can take 20 s to open a camera."""
_WANTED = {cv2.CAP_PROP_FRAME_WIDTH: 640, cv2.CAP_PROP_FRAME_HEIGHT: 360, cv2.CAP_PROP_FPS: 30}
_STREAM_LIMITS = {cv2.CAP_PROP_OPEN_TIMEOUT_MSEC: 8000, cv2.CAP_PROP_READ_TIMEOUT_MSEC: 3000, cv2.CAP_PROP_N_THREADS: 1}
_STREAM_OPTIONS = "rtsp_transport;tcp|flags;low_delay|analyzeduration;200000"
_FROZEN_SECONDS = 4.0
_RETRY_SECONDS = 1.0


class Arrival(NamedTuple):
    """A frame, and the `time.perf_counter()` at which it came."""

    time: float
    frame: Frame


def cameras() -> dict[int, str]:
    """The name of each that is plugged in, by number. Listing them starts none."""
    return dict(sorted((camera.index, camera.name or "") for camera in enumerate_cameras(_BACKEND)))


def open_capture(source: CameraSource) -> cv2.VideoCapture:
    # One thread costs least, and what OpenCV and FFmpeg would print may hold a stream's password.
    cv2.setNumThreads(0)
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    os.environ["OPENCV_FFMPEG_LOGLEVEL"] = "-8"
    if source.kind == "device":
        capture = cv2.VideoCapture(_device(source.address), _BACKEND)
        for setting, value in _WANTED.items():
            capture.set(setting, value)
        advice = "Close any other program that uses it. On Linux, join the video group."
        if sys.platform == "win32":
            advice = "Close any other program that uses it, and let desktop apps use it in Settings, under Privacy."
    elif source.kind == "stream":
        os.environ["OPENCV_FFMPEG_CAPTURE_OPTIONS"] = _STREAM_OPTIONS
        capture = cv2.VideoCapture(source.address, cv2.CAP_FFMPEG, [*sum(_STREAM_LIMITS.items(), ())])
        advice = "Check its address, its power and the network."
    else:
        capture = cv2.VideoCapture(source.address, cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
        advice = "It is not a video that FFmpeg can read."
    if not capture.isOpened():
        raise UserError(f"The camera {source} cannot be opened. {advice}")
    return capture


def _device(wanted: str) -> int | str:
    """A name is looked up afresh each time, since numbers change when cameras are replugged."""
    if wanted.startswith("/dev/") and os.access(wanted, os.F_OK):
        return wanted
    found = cameras()
    for number, name in found.items():
        if wanted == str(number) if wanted.isdecimal() else wanted.lower() in name.lower():
            return number
    names = ", ".join(f"{number} ({name})" for number, name in found.items())
    raise UserError(f"The camera {wanted} is not plugged in. Cameras: {names or 'none'}.")


def frame_seconds(capture: cv2.VideoCapture) -> float:
    """Of a file."""
    rate = capture.get(cv2.CAP_PROP_FPS)
    return 1 / (rate if 0.5 <= rate <= 1000 else 30)


class LiveCapture:
    """Keeps a source open on a thread, and holds only its newest frame. A file plays in time, again and again."""

    def __init__(self, source: CameraSource) -> None:
        self._source = source
        self._news = threading.Condition()
        self._newest: Arrival | UserError | None = None
        self._closing = threading.Event()
        self._last: Arrival | None = None
        """The last frame that differed from the one before it."""
        self._thread = start_thread(self._keep_open)

    def take(self, patience: float | None = None) -> Arrival:
        """Waits for a frame that has not been taken yet. Raises a UserError each time that the source fails."""
        with self._news:
            self._news.wait_for(lambda: self._newest, patience)
            newest, self._newest = self._newest, None
        if not isinstance(newest, Arrival):
            raise newest or UserError(f"The camera {self._source} does not answer.")
        return newest

    def close(self) -> None:
        self._closing.set()
        self._thread.join(4)

    def _keep_open(self) -> None:
        while not self._closing.is_set():
            try:
                with closing(frames := self._frames()):
                    for arrival in frames:
                        self._post(arrival)
            except UserError as error:
                self._post(error)
                self._closing.wait(_RETRY_SECONDS)

    def _post(self, news: Arrival | UserError) -> None:
        with self._news:
            self._newest = news
            self._news.notify()

    def _frames(self) -> Generator[Arrival, None, None]:
        capture = open_capture(self._source)
        opened, count = time.perf_counter(), 0
        try:
            while not self._closing.is_set():
                is_read, frame = capture.read()
                if not is_read and self._source.kind == "file" and count:
                    return
                if not is_read:
                    raise UserError(f"The camera {self._source} sends no pictures.")
                count += 1
                if self._source.kind == "file":
                    self._closing.wait(opened + count * frame_seconds(capture) - time.perf_counter())
                elif self._is_frozen(frame):
                    if time.perf_counter() - opened < _RETRY_SECONDS:
                        continue
                    raise UserError(f"The picture of the camera {self._source} is frozen, or quite black.")
                yield Arrival(time.perf_counter(), frame)
        finally:
            capture.release()

    def _is_frozen(self, frame: Frame) -> bool:
        """A sensor's noise makes every frame differ. After an unplug, some drivers repeat the last one for ever."""
        if not (self._last and np.array_equal(frame[::4], self._last.frame[::4])):
            self._last = Arrival(time.perf_counter(), frame)
        return time.perf_counter() - self._last.time > _FROZEN_SECONDS
