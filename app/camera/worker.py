"""The camera's process. No frame leaves it: it reports only outlines.

requests   display ASPECT ANCHORS                picture TIME WIDTH HEIGHT BASE64
reports    seen ARRIVED SIZE BODIES PROBLEM    fault TEXT
"""

import base64
import os
import time
from queue import SimpleQueue
from typing import Any

import cv2
import numpy as np

from app.camera.arrays import size_of
from app.camera.capture import LiveCapture
from app.camera.setup import CameraSetup
from app.camera.views import PeopleFinder, open_view
from app.errors import UserError
from hw_bridge import worker
from hw_bridge.launcher import start_thread

_RETRY_SECONDS = 2.0


def _watch(setup: CameraSetup, requests: SimpleQueue[list[Any]]) -> None:
    view = _view_once_it_opens(setup)
    capture = LiveCapture(setup.source)
    while True:
        try:
            arrived, frame = capture.take()
        except UserError as error:
            worker.report("fault", str(error))
            continue
        while not requests.empty():
            _obey(view, *requests.get())
        bodies = [[number, outline.round(4).tolist()] for number, outline in view.find(arrived, frame).items()]
        worker.report("seen", arrived, size_of(frame), bodies, view.problem)


def _view_once_it_opens(setup: CameraSetup) -> PeopleFinder:
    while True:
        try:
            return open_view(setup)
        except UserError as error:
            worker.report("fault", str(error))
            time.sleep(_RETRY_SECONDS)


def _obey(view: PeopleFinder, topic: str, *facts: Any) -> None:
    if topic == "display":
        view.set_display(*facts)
    else:
        shown, width, height, text = facts
        words = np.frombuffer(base64.b64decode(text), np.uint8).reshape(height, width, 4)
        view.add_picture(shown, cv2.cvtColor(words, cv2.COLOR_BGRA2BGR))


def main() -> None:
    setup = CameraSetup.model_validate(worker.begin())
    requests: SimpleQueue[list[Any]] = SimpleQueue()
    start_thread(lambda: _watch(setup, requests))
    for request in worker.requests():
        requests.put(request)
    os._exit(0)  # at once, even if the camera's driver is stuck


if __name__ == "__main__":
    main()
