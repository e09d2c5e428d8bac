"""A simulated room's camera: as a Motion JPEG stream on loopback, or frame by frame with no clock."""

import threading
import time
from collections import deque
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np
import psutil

from app.camera.arrays import cell_centres
from app.camera.calibrate import calibrate

FOOTAGE = "/usr/share/doc/opencv-doc/examples/data/vtest.avi"
"""Real people walking, from Debian's opencv-doc."""


class RoomStream:
    """Films what a desktop shows, in a room, and serves that `room.delay` later. That closes the loop.

    `people` takes the seconds since the start. `state` is "live", "unplugged", "hung" or "frozen".
    """

    def __init__(self, room, desktop=None, rate=15):
        self.room, self.state = room, "live"
        self.people = lambda seconds: []
        self.has_weather = False
        self.viewers = self.openings = 0
        self.sent = deque(maxlen=1000)
        """When each frame was served, and who was in it."""
        self._desktop, self._rate = desktop, rate
        self._frames, self._news = deque(maxlen=30), threading.Condition()
        self._is_open = True
        stream = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                with suppress(OSError):
                    stream.serve(self)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/room.mjpg"
        self._threads = [threading.Thread(target=work) for work in (self._server.serve_forever, self._film)]

    def serve(self, request):
        if self.state == "unplugged":
            return request.send_error(503)
        self.viewers += 1
        self.openings += 1
        try:
            request.send_response(200)
            request.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            request.end_headers()
            due, data = time.perf_counter(), None
            while self._is_open and self.state != "unplugged":
                with self._news:
                    self._news.wait_for(lambda due=due: self._frames and self._frames[-1][0] > due, 0.2)
                    frame = next((each for each in self._frames if each[0] > due), None)
                if frame:
                    due, data, people = frame
                    time.sleep(max(due - time.perf_counter(), 0))
                if frame and self.state != "hung":
                    head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(data)
                    self.sent.append((time.perf_counter(), people))
                    request.wfile.write(head + data + b"\r\n")
        finally:
            self.viewers -= 1

    def _film(self):
        began, data = time.perf_counter(), b""
        while self._is_open:
            now = time.perf_counter()
            if self.viewers:
                picture = self._desktop and cv2.cvtColor(np.asarray(self._desktop.grab()), cv2.COLOR_RGB2BGR)
                people = self.people(now - began)
                if self.has_weather:
                    self.room.weather(now - began)
                if self.state != "frozen" or not data:
                    data = self.room.jpeg(self.room.see(picture, now - began, people)).tobytes()
                with self._news:
                    self._frames.append((now + self.room.delay, data, people))
                    self._news.notify_all()
            time.sleep(max(now + 1 / self._rate - time.perf_counter(), 0.001))

    def __enter__(self):
        cv2.setNumThreads(0)
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_):
        self._is_open = False
        self._server.shutdown()
        for thread in self._threads:
            thread.join()
        self._server.server_close()


def filmed(room, picture, seconds, people=()):
    """One frame, through JPEG."""
    return cv2.imdecode(room.jpeg(room.see(picture, seconds, people)), cv2.IMREAD_COLOR)


def calibrated(room, size=(640, 360), anchors=None):
    """With no window and no clock."""
    seconds = iter(np.arange(-60, 0, 0.6))
    return calibrate(lambda pattern: filmed(room, pattern, next(seconds)), size, room.delay, anchors)


def calibration_error(room, calibration):
    """The furthest that any place of the picture is from where the calibration looks for it, in shares of its width."""
    places = cell_centres((40, 24))
    pixels = (calibration.geometry.to_camera(places) * room.size - 0.5).astype(np.float32)
    found = cv2.remap(room.places, pixels, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return float(np.linalg.norm((found - places) * [1, 9 / 16], axis=-1).max())


def camera_processes(app):
    children = psutil.Process(app.process.pid).children(recursive=True)
    return [child for child in children if child.status() != "zombie" and "app.camera.worker" in child.cmdline()]
