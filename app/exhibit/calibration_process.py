"""`pegpond calibrate`, run by the supervisor while nothing else holds the display or the camera."""

import logging
import time
from collections.abc import Callable
from datetime import datetime
from typing import Any

from app.live.options import Options
from hw_bridge.launcher import Subprocess

_MOST_SECONDS = 300
_TICK = 0.25
log = logging.getLogger(__name__)


def calibrate(options: Options, goes_on: Callable[[], bool]) -> dict[str, Any]:
    """Returns the status's `calibration`. `goes_on` is asked a few times a second."""
    given = {name: getattr(options, name) for name in ("settings", "monitor", "rotation", "gpu")}
    given |= {"camera": options.camera and options.camera.address, "camera-view": options.camera_view}
    arguments = [f"--{name}={value}" for name, value in given.items() if value is not None]
    try:
        process = Subprocess("app", "calibrate", *arguments)
    except OSError as error:
        return _outcome(False, str(error))
    deadline = time.perf_counter() + _MOST_SECONDS
    with process.stdin, process.stdout:
        while process.popen.poll() is None and goes_on() and time.perf_counter() < deadline:
            time.sleep(_TICK)
        status = process.end()
        if status == 0:
            return _outcome(True, process.stdout.readline().decode(errors="replace").strip())
    return _outcome(False, process.lines[-1] if status == 2 and process.lines else "The calibration did not finish.")


def _outcome(succeeded: bool, message: str) -> dict[str, Any]:
    log.info("%s", message)
    return {"succeeded": succeeded, "message": message, "time": f"{datetime.now():%Y-%m-%dT%H:%M:%S}"}
