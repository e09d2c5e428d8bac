"""`pegpond learn`: asks for each control in turn, and saves a profile."""

import os
import re
import tempfile
import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Any

import tomlkit

from app.config.files import numbered, os_errors_as_user_errors, write_text
from app.devices.profile_lint import why_no_knob
from app.devices.profiles import profiles_folder
from app.errors import UserError
from hw_bridge.launcher import take_stdin
from hw_bridge.managers import MidiManager
from hw_bridge.midi import classify, port_names
from hw_bridge.midi.decoding import Message
from hw_bridge.midi.message_filter import MessageFilter
from hw_bridge.midi.nrpn import is_selector
from hw_bridge.midi.profile import PADS, VERSION

_QUESTIONS = {
    "knob1": "the main knob",
    "knob2": "the second knob",
    "encoder": "an endless knob",
    "tilt": "steering",
    "next": "the next preset",
    "previous": "the previous preset",
    "mode": "choose what knob1 changes",
    "action": "clear, throw, launch",
    "menu": "back to the menu",
    "flick": "throw a stone",
}
_QUIET_SECONDS = 0.7
_PRESS_SECONDS = 0.1
"""What follows a press at once can show what it was."""


class _Finished(Exception):
    pass


def learn(only: Sequence[str], output: Path | None, parameters: Sequence[str]) -> Path:
    for name in parameters:
        cause = why_no_knob(name)
        if cause:
            raise UserError(f"--param: {cause}")
    _check_destination(output)
    questions = _QUESTIONS | {f"param.{name}": "wherever a scene has it" for name in parameters}
    with closing(MidiManager(only, lambda port: ())) as hub:
        lesson = _Lesson(hub)
        lesson.wait_for_ports(only)
        print("It asks for two knobs, an encoder, tilt and the buttons, and then for the faders and other knobs.")
        print("Enter skips a control. Type done to save what there is. Ctrl-C saves nothing.", flush=True)
        try:
            for control, about in questions.items():
                lesson.ask(control, f"{control} ({about})")
            for place in count(1):
                about = f"bank knob {place}: a scene's parameter {place}, unless a preset binds it; Enter ends the bank"
                if not lesson.ask("bank", f"fader{place} ({about})"):
                    break
        except _Finished:
            pass
    if not lesson.bindings:
        raise UserError("Nothing was learned, so nothing is saved.")
    return _save(port_names.device(lesson.port), lesson.bindings, output)


def _check_destination(output: Path | None) -> None:
    """Before the lesson, whose answers would be lost."""
    with os_errors_as_user_errors(output or profiles_folder()):
        if output and (output.is_symlink() or output.exists()):
            raise UserError(f"{output}: this file exists, and learn never replaces one. Give another name.")
        folder = output.parent if output else profiles_folder()
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()


class _Lesson:
    def __init__(self, hub: MidiManager) -> None:
        self.port = ""
        """The first to be learned from. Others are then ignored."""
        self.bindings: list[dict[str, Any]] = []
        self._hub = hub
        self._typed: deque[str] = deque()
        self._taken: dict[tuple[str, int | None, int], str] = {}
        self._asides: defaultdict[str, MessageFilter] = defaultdict(MessageFilter)
        self._heard: list[Message] = []
        self._source = ""
        self._heard_at = 0.0
        self._told_taken = False
        hub.on_raw_message = self._overhear
        threading.Thread(target=self._read_answers, daemon=True).start()

    def wait_for_ports(self, only: Sequence[str]) -> None:
        hub = self._hub
        while not hub.settled:
            self._wait()
        if hub.fault:
            raise UserError(hub.fault)
        if not any(state.connected for state in hub.states.values()):
            wanted = f"--midi {only[0]}: no input has this name" if only else "No MIDI input is free"
            raise UserError(f"{wanted}. Plug the controller in. Inputs: {', '.join(hub.inputs or ()) or 'none'}.")

    def ask(self, control: str, title: str) -> bool:
        pressed = control in PADS
        print(f"{title}: {'press it' if pressed else 'turn it well up, then down, and let go'}.", flush=True)
        self._heard = []
        self._told_taken = False
        keys = self._listen(classify.pressed if pressed else classify.turned)
        if not keys:
            return False
        kind = next(kind for kind in ("cc", "note", "nrpn", "bend") if kind in keys)
        number = 0 if kind == "bend" else keys[kind]
        if kind == "note" and keys["channel"] in self._asides[self._source].expressive:
            del keys["channel"]  # under MPE its next press comes on another
        channel = keys.get("channel")
        self.port = self._source
        self._taken[kind, channel, number] = control
        if kind == "cc" and not pressed and classify.has_fine_half(self._heard, keys["channel"], number):
            print(f"  It also sends cc {number + 32}. Are the two a 14-bit pair? (y/n)", flush=True)
            self._taken[kind, channel, number + 32] = control
            while not self._typed:
                self._wait()
            if self._typed.popleft().startswith("y"):
                keys["encoding"] = "14-bit"
        self.bindings.append({"control": control} | keys)
        print(f"  {', '.join(f'{key} {value}'.lower() for key, value in keys.items())}", flush=True)
        return True

    def _listen(self, recognise: Callable[[Sequence[Message]], dict[str, Any] | None]) -> dict[str, Any] | None:
        while True:
            self._wait()
            line = self._typed.popleft() if self._typed else None
            quiet = time.perf_counter() - self._heard_at > _QUIET_SECONDS
            if line in ("done", "q"):
                raise _Finished
            if line is not None:
                return recognise(self._heard)
            if recognise is classify.pressed and recognise(self._heard):
                time.sleep(_PRESS_SECONDS)
                self._wait()
                quiet = True
            if quiet:
                keys = recognise(self._heard)
                if keys:
                    return keys

    def _wait(self) -> None:
        time.sleep(0.01)
        self._hub.poll()

    def _read_answers(self) -> None:
        with suppress(OSError), take_stdin(buffering=0) as stream:
            self._typed.extend(line.decode(errors="replace").strip().lower() for line in stream)
        self._typed.extend(["done"] * 2)

    def _overhear(self, port: str, message: Message, now: float) -> None:
        if port_names.device(self.port or port) != port_names.device(port) or self._asides[port].is_filtered(
            message, now
        ):
            return
        kind, channel, number = message.source
        if kind in ("nrpn", "rpn"):
            self._heard = [each for each in self._heard if not is_selector(each)]
        if kind not in ("cc", "note", "nrpn", "bend"):
            return
        control = self._taken.get((kind, channel, number)) or self._taken.get((kind, None, number))
        if control:
            if message.value and not self._told_taken:
                print(f"  That one is {control} already.", flush=True)
                self._told_taken = True
            return
        if port != self._source:
            self._source = port
            self._heard = []
        self._heard.append(message)
        self._heard_at = time.perf_counter()


def _save(device: str, bindings: list[dict[str, Any]], output: Path | None) -> Path:
    rows = tomlkit.array().multiline(True)
    rows.extend(bindings)
    text = tomlkit.dumps({"version": VERSION, "title": device, "ports": [device], "bindings": rows})
    stem = "-".join(re.findall(r"[^\W_]+", device.lower()))[:60] or "controller"
    first = output or profiles_folder() / f"{stem}.toml"
    path = next(path for path in numbered(first) if not os.path.lexists(path))
    write_text(path, text)
    return path
