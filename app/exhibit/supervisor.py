"""Keeps a picture on the screen: restarts the process that draws, and writes what staff read."""

import logging
import math
import os
import sys
import time
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from app.config.output_checks import check_outputs
from app.config.settings import load_settings
from app.errors import UserError
from app.exhibit.calibration_process import calibrate
from app.exhibit.child_process import ChildProcess
from app.exhibit.crash_cause import preset_may_be_at_fault
from app.exhibit.last_good import LastGood
from app.exhibit.lock import ExhibitLock
from app.exhibit.logs import logging_to
from app.exhibit.protocol import ChildConfig
from app.exhibit.restart_policy import RestartPolicy
from app.exhibit.usage import Usage
from app.live.options import Options
from app.live.status_file import Status, StatusFile, check_holds_status
from app.staff.console_process import ConsoleProcess
from app.staff.state import staff_folder
from app.stop_signals import on_stop_signals

if TYPE_CHECKING:
    from app.osc.listener import Listener

_TICK = 0.25
_HANG_SECONDS = 10
_START_SECONDS = 30
_OWN_STATUS_SECONDS = 5  # months of faster writes would wear a flash drive
log = logging.getLogger(__name__)


def supervise(options: Options) -> None:
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        raise UserError("--exhibit needs a display, and DISPLAY is not set, nor WAYLAND_DISPLAY. Use a desktop.")
    folder = staff_folder()
    named = [options.show, options.settings, Path(options.preset) if options.preset else None]
    check_outputs({"--record": options.record, "--status": options.status}, named)
    if options.status:
        check_holds_status(options.status)
    with (
        closing(ExhibitLock(folder / "exhibit.lock")) as lock,
        logging_to(folder / "exhibit.log"),
        closing(StatusFile(options.status or folder / "status.json")) as status,
        closing(Usage(folder / "usage", _decimal_sign(options))) as usage,
        _listening(options) as listener,
        closing(process) if (process := options.start_console()) else nullcontext() as console,
        _guarded(),
    ):
        log.info("The exhibit starts. Hold Ctrl+Alt+Shift+Q to end it. Its log and counts are in %s", folder)
        Supervisor(options, status, usage, LastGood(folder / "last-good", options), lock, listener, console).run()
        log.info("The exhibit has stopped.")


def _decimal_sign(options: Options) -> str:
    try:
        return load_settings(options.settings).csv.decimal
    except UserError:  # which the drawing process reports
        return "."


def _guarded() -> AbstractContextManager[None]:
    """On Linux, systemd and the desktop's own settings see to this."""
    if sys.platform == "win32":
        from app.exhibit.watchdog import start_watchdog
        from app.exhibit.windows_desktop import unattended

        start_watchdog()
        return unattended()
    return nullcontext()


def _listening(options: Options) -> "AbstractContextManager[Listener | None]":
    if not options.osc:
        return nullcontext()
    from app.osc.listener import Listener  # which brings in the table of controls, and with it much else

    return closing(Listener(options.osc))


class Supervisor:
    """The process that keeps an exhibit running."""

    def __init__(
        self,
        options: Options,
        status: StatusFile,
        usage: Usage,
        last_good: LastGood,
        lock: ExhibitLock,
        listener: "Listener | None",
        console: ConsoleProcess | None,
    ) -> None:
        self._options = options
        self._file = status
        self._usage = usage
        self._last_good = last_good
        self._lock = lock
        self._listener = listener
        self._console = console
        self._upkeep_due = 0.0
        self._again = False
        self._crashes = RestartPolicy()
        self._status: Status = {}
        self._calibration: Status = {}
        self._skipped: list[str] = []
        self._last_crash: str | None = None
        self._end = math.inf
        self._file_due = 0.0
        self._trying: str | None = None
        self._first_frame: float | None = None

    def run(self) -> None:
        on_stop_signals(self._stop)
        while not self._stopping:
            self._trying = None
            self._first_frame = None
            self._again = False
            self._usage.start_afresh()
            try:
                child = ChildProcess(self._child_config(), self._listener)
            except OSError as error:
                self._recover("could not start", str(error), at_fault=False)
                continue
            hung = False
            try:
                hung = self._watch(child)
            finally:
                ending = child.stop(hung)
            for message in child.unheard():
                self._hear(message)
            if self._console and self._console.wanted:
                self._do_as_staff_ask(self._console)
            if not (self._stopping or self._again):
                cause = child.last_words if self._first_frame is None else ""
                self._recover(str(ending), cause, bool(self._trying) and preset_may_be_at_fault(ending))
        self._post("stopped")

    @property
    def _stopping(self) -> bool:
        return time.perf_counter() >= self._end

    def _stop(self) -> None:
        self._end = -math.inf

    def _do_as_staff_ask(self, console: ConsoleProcess) -> None:
        """The process that draws has ended, and starts again after this."""

        def goes_on() -> bool:
            self._post("calibrating")
            return not self._stopping and console.wanted == "calibrate"

        log.info("Staff have asked it to %s.", console.wanted)
        if console.wanted == "calibrate":
            self._calibration = {"calibration": calibrate(self._options, goes_on)}
        else:
            self._skipped = []
        self._again, console.wanted = True, ""
        self._post("restarting")

    def _child_config(self) -> ChildConfig:
        options = replace(self._options, seed=self._options.seed + self._crashes.count)
        resume = (self._status["preset"], self._status["place"]) if self._status else None
        return ChildConfig(
            options, resume, self._skipped, self._last_good.texts, self._console.pipe if self._console else None
        )

    def _watch(self, child: ChildProcess) -> bool:
        """Until it ends or should, or else hangs, which gives True.

        Silence is counted in ticks rather than by the clock, so that a machine that was suspended has not hung.
        """
        silence = 0.0
        while not self._stopping:
            message = child.listen(_TICK)
            if message is None:
                break
            silence = 0 if message else silence + _TICK
            if silence >= (_START_SECONDS if self._first_frame is None else _HANG_SECONDS):
                return True
            self._hear(message)
            if self._console and self._console.wanted:
                break
            if silence >= 2 * _TICK and self._status:
                if self._first_frame is None:
                    self._post("restarting")
                else:
                    self._post("stalled" if silence > 2 else None)
            elif self._console and not self._status:
                self._console.post({"state": "starting"})
        return False

    def _hear(self, message: Status) -> None:
        if "trying" in message:
            self._trying = message["trying"]
        elif "good" in message:
            self._last_good.keep(message["good"])
        elif "again" in message:
            self._again = True
        elif "dismissed" in message:
            self._stop()
        elif "pid" in message:
            now = time.perf_counter()
            if self._first_frame is None:
                self._first_frame = now
                self._file_due = 0
                if self._options.seconds is not None:
                    self._end = min(self._end, now + self._options.seconds)
            self._status = message
            self._trying = message["preset"]
            self._skipped = message["skipped"]
            self._usage.note(message, datetime.now(), now)
            self._post()
            if now >= self._upkeep_due:
                self._upkeep_due = now + _OWN_STATUS_SECONDS
                self._lock.renew()
                self._last_good.save()

    def _recover(self, ending: str, cause: str, at_fault: bool) -> None:
        now = time.perf_counter()
        preset = self._trying
        delay = self._crashes.delay(None if self._first_frame is None else now - self._first_frame)
        crash = f"The drawing process {ending}{f' on {preset}' if preset else ''}. {cause}".strip()
        log.error("%s It starts again in %g s.", crash, delay)
        self._last_crash = f"{datetime.now():%Y-%m-%d %H:%M:%S} {crash}"
        if at_fault and preset and self._crashes.blame(preset, now) and preset not in self._skipped:
            self._skipped = [*self._skipped, preset]
            log.error("%s keeps crashing, and is skipped until the show is edited or started again.", preset)
        while not self._stopping and time.perf_counter() < now + delay:
            self._post("restarting")
            time.sleep(_TICK)

    def _post(self, state: str | None = None) -> None:
        """`state` is for when nothing is being drawn."""
        own = {
            "time": datetime.now().astimezone().isoformat(timespec="seconds"),
            "restarts": self._crashes.count,
            "last_crash": self._last_crash,
            "skipped": self._skipped,
            "supervisor_pid": os.getpid(),
        }
        status = self._status | own | self._calibration | ({"state": state, "fps": 0} if state else {})
        if self._console:
            status = self._console.post(status)
        if self._listener:
            self._listener.post(status)
        if self._options.status or state == "stopped" or time.perf_counter() >= self._file_due:
            self._file_due = time.perf_counter() + _OWN_STATUS_SECONDS
            self._file.post(status)
