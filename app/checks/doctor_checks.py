"""What `pegpond doctor` checks. Each finding says how to mend what is wrong."""

import shutil
import sys
import warnings
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import glfw
from serial.tools.list_ports import comports

from app.devices.evdev import input_devices
from app.devices.gamepads import GamepadManager
from app.devices.manager import Devices
from app.gpu_setup.glfw_init import has_display
from app.gpu_setup.list_gpus import check_every_gpu
from app.gpu_setup.selection import failure
from app.gpu_setup.selfcheck_cache import SelfCheckResult
from app.live.window.fullscreen import monitor_name
from app.sound import openmpt
from app.sound.speaker import default_output
from compute.gpu import is_software
from hw_bridge.boards.baud import port_and_baud
from hw_bridge.boards.serial_worker import is_pico
from hw_bridge.midi.port_names import select


class Finding(NamedTuple):
    """One line of `pegpond doctor`'s report."""

    part: str
    verdict: Literal["ok", "note", "fault"]
    """A note is something that Pegpond can run without."""
    text: str


def machine() -> Iterator[Finding]:
    yield from _graphics()
    yield _display()
    yield sound()
    if sys.platform != "win32" and not shutil.which("espeak-ng"):
        yield Finding("Speech", "note", "Reading aloud needs the program espeak-ng, or a show's own recordings.")


def _graphics() -> Iterator[Finding]:
    results = list(check_every_gpu(with_window=has_display()))
    usable = [result.renderer for result in results if isinstance(result, SelfCheckResult) and not result.fault]
    for result in results:
        if not isinstance(result, SelfCheckResult):
            yield Finding("GL", "note" if usable else "fault", str(result))
        elif result.fault:
            yield Finding("GL", "fault", f"{failure(result)} It is not used. Update or change its driver.")
        elif all(map(is_software, usable)):
            group = "" if sys.platform == "win32" else " and join the render group"
            advice = f"If there is a graphics card, install its driver{group}."
            yield Finding("GL", "note", f"{_passing(result)} This draws on the processor. {advice}")
        else:
            yield Finding("GL", "ok", _passing(result))


def _passing(verdict: SelfCheckResult) -> str:
    return f"{verdict.renderer}, OpenGL {verdict.driver}, passes the self-check."


def _display() -> Finding:
    if not has_display():
        variable = "" if sys.platform == "win32" else ", or set DISPLAY (often :0)"
        advice = f"Run this from the desktop{variable}. `pegpond render` needs none."
        return Finding("Display", "note", f"There is no display. {advice}")
    with warnings.catch_warnings(action="ignore", category=glfw.GLFWError):
        monitors = []
        for monitor in glfw.get_monitors():
            mode = glfw.get_video_mode(monitor)
            if mode:
                monitors.append(f"{monitor_name(monitor)} {mode.size.width}x{mode.size.height}")
    glfw.terminate()
    if not monitors:
        return Finding("Display", "note", "No monitor is on. Check its power and its cable.")
    return Finding("Display", "ok", ", ".join(monitors))


def sound() -> Finding:
    try:
        with default_output() as output:
            name = f"{output.name}, at {output.rate:,} Hz"
    except OSError:
        advice = "Start PipeWire or PulseAudio and choose an output, or join the audio group."
        if sys.platform == "win32":
            advice = "Plug in speakers, and choose them in Settings, under System, Sound."
        return Finding("Sound", "note", f"No sound device, so Pegpond runs silent. {advice}")
    if not openmpt.load_library():
        return Finding("Sound", "note", f"{name}. Tracker music of your own needs libopenmpt. {openmpt.ADVICE}")
    return Finding("Sound", "ok", name)


def devices(found: Devices, midi: Sequence[str]) -> Iterator[Finding]:
    for fault in found.profiles.faults:
        yield Finding("Profile", "fault", fault)
    for state in found.midi.states.values():
        profile = (
            state.profile or "no profile, so the first knobs and buttons touched take the controls (pegpond learn)"
        )
        yield Finding("MIDI", "fault" if state.fault else "ok", f"{state.port}: {state.fault or profile}")
    inputs = found.midi.inputs or []
    for words in midi:
        if not select(inputs, words):
            yield Finding("MIDI", "fault", f"No input is called {words}. Inputs: {', '.join(inputs) or 'none'}.")
    synth = found.midi.synth
    if synth.words:
        yield Finding(
            "MIDI", "ok" if synth.port else "fault", f"{synth.port or synth.words}: {synth.fault or 'notes out'}"
        )
    if found.midi.fault or not (inputs or midi):
        yield Finding("MIDI", "note", found.midi.fault or "No controller. Plug one in at any time.")
    for state in found.serial.states.values():
        heard = (state.profile or "open") if state.messages else "open, with no message so far"
        yield Finding("Serial", "fault" if state.fault else "ok", f"{state.port}: {state.fault or heard}")
    if found.serial.fault:
        yield Finding("Serial", "fault", found.serial.fault)
    elif not found.serial.states:
        others = ", ".join(f"{port.device} ({port.description})" for port in comports() if port.vid)
        advice = f"Name any other board with --serial: {others}." if others else "Its cable must carry data."
        yield Finding("Serial", "note", f"No Pico with MicroPython is plugged in. {advice}")
    yield from _gamepads(found.gamepads)


def _gamepads(hub: GamepadManager) -> Iterator[Finding]:
    if not hub.wanted:
        return
    for state in hub.states.values():
        layout = "a gamepad" if state.profile == "gamepad" else "a joystick, with its buttons in their own order"
        yield Finding("Gamepad", "ok", f"{state.port}: {layout}")
    forbidden = [device for device in input_devices() if device.is_joystick and device.is_forbidden]
    for device in forbidden:
        advice = "Join the input group (sudo usermod -aG input $USER), then log in again."
        yield Finding("Gamepad", "fault", f"{device.name}: permission denied for {device.node}. {advice}")
    if not hub.working:
        yield Finding("Gamepad", "note", "Gamepads are read only where there is a display.")
    elif not (hub.states or forbidden):
        yield Finding("Gamepad", "note", "No gamepad or arcade encoder. Plug one in at any time.")


def boards_expected(named: Sequence[str]) -> int:
    return len(dict(map(port_and_baud, named))) or len([port for port in comports() if is_pico(port)])
