"""Serial and MIDI input while a scene is drawn at its full rate: latency, and a flood of 5,000 messages a second.

A second process sends numbered messages. Serial latency runs from its write to the queue. JACK holds a message for up
to two of its cycles first, so for MIDI the time from the send is given, and beside it the time from the moment that
the same message reaches a listener that does nothing else.
"""

import multiprocessing
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from multiprocessing.connection import Connection
from pathlib import Path

import numpy as np
import rtmidi
import typer

from app.config.device_settings import DeviceSettings
from app.controls import Input
from app.devices.manager import Devices
from app.export.offscreen import OffscreenRenderer
from app.gpu_setup.selection import SelectedGpu
from app.quality.pacer import Pacer
from app.session.session import Session
from app.shows.presets import load_preset
from hw_bridge.managers import DeviceManager, TimedReading
from tests.rig.midi import MidiDevice, MidiServer
from tests.rig.serial_port import SerialPort

_PRESS_EVERY = 50


def _controller(kind: str, path: Path, rate: int, seconds: float, pipe: Connection) -> None:
    """Sends a knob's movements with presses among them, and answers with when each press was sent and arrived."""
    sent: list[float] = []
    arrived: list[float] = []
    with SerialPort(path) if kind == "serial" else MidiDevice("LPD8") as device:
        if kind == "midi":
            witness = rtmidi.MidiIn(rtmidi.API_UNIX_JACK)
            witness.open_port(witness.get_ports().index("LPD8:MIDI 1"))
            witness.set_callback(lambda event, _: arrived.extend([time.perf_counter()] * (event[0] == [0x90, 39, 100])))
        pipe.recv()
        began = time.perf_counter()
        for number in range(round(rate * seconds)):
            time.sleep(max(began + number / rate - time.perf_counter(), 0))
            if rate < 1000 or number % _PRESS_EVERY == 0:
                sent.append(time.perf_counter())
                device.press(39) if isinstance(device, MidiDevice) else device.press("action")
            elif isinstance(device, MidiDevice):
                device.cc(2, abs(number % 200 - 100))
            else:
                device.say(f"pot 2 {40 * abs(number % 200 - 100)}")
        time.sleep(0.3)
        pipe.send((sent, arrived or sent))
        pipe.recv()
        if kind == "midi":
            witness.delete()


def _tapped(hub: DeviceManager, heard: list[TimedReading]) -> Callable[[], list[TimedReading]]:
    poll = hub.poll

    def tapped() -> list[TimedReading]:
        heard.extend(events := poll())
        return events

    return tapped


def _measure(session: Session, kind: str, rate: int, seconds: float) -> None:
    context, heard = multiprocessing.get_context("spawn"), list[TimedReading]()
    pipe, far_end = context.Pipe()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "tty")
        sender = context.Process(target=_controller, args=(kind, path, rate, seconds, far_end))
        sender.start()
        while kind == "serial" and not path.exists():
            time.sleep(0.01)
        with closing(Devices(DeviceSettings(), [str(path)] * (kind == "serial"), ["LPD8"])) as devices:
            hub = devices.serial if kind == "serial" else devices.midi
            hub.poll = _tapped(hub, heard)  # type: ignore[method-assign]
            while not any(state.connected for state in hub.states.values()):
                devices.poll(session.scene)
                time.sleep(0.01)
            camera, costs, polls, acted = OffscreenRenderer(session, None), [], [], []
            camera.to_image()
            time.sleep(0.3)
            pipe.send("go")
            pacer = Pacer()
            while not pipe.poll():
                polls.append(time.perf_counter())
                inputs = devices.poll(session.scene)
                devices.update_leds(session.scene, False)
                costs.append(time.perf_counter() - polls[-1])
                acted += [len(polls) - 1] * inputs.count(Input("action", 1))
                for each in inputs:
                    session.apply(*each)
                session.advance(pacer.steps(session.scene.rate), shown=True)
                camera.to_image()
                pacer.wait()
        sent, arrived = pipe.recv()
        pipe.send("end")
        sender.join()

    queued = np.array([event.time for event in heard if event.reading[:2] == ("action", 1)])
    print(f"{kind}, {rate:,} a second: {len(acted)} of {len(sent)} presses acted")
    print(f"  late frames: {pacer.late_frames} of {pacer.frames}")
    print(f"  poll and reflect: median {1e3 * np.median(costs):.2f} ms, longest {1e3 * max(costs):.2f} ms")
    if len(queued) == len(sent) == len(arrived):
        print(f"  in the first step after joining the queue: {(acted <= np.searchsorted(polls, queued)).mean():.1%}")
        for name, times in [("arrival", arrived), *[("send", sent)] * (kind == "midi")]:
            median, worst = 1e3 * np.percentile(queued - times, (50, 99))
            print(f"  {name} to queue: median {median:.2f} ms, 99th percentile {worst:.2f} ms")


def _replug(session: Session, times: int = 6) -> None:
    waits = []
    with MidiDevice("LPD8") as device, closing(Devices(DeviceSettings(), (), ())) as devices:
        for _ in range(times + 1):
            began = time.perf_counter()
            while not devices.poll(session.scene):
                device.press(39)
                time.sleep(0.01)
            waits.append(time.perf_counter() - began)
            time.sleep(0.05)
            devices.poll(session.scene)
            device.unplug()
            device.plug()
    print(f"midi, replugged at once: control resumes within {max(waits[1:]):.2f} s")


def main(preset: str = "galton", seconds: float = 3) -> None:
    session = Session(SelectedGpu().gpu, load_preset(preset), live=True)
    with MidiServer(period=256):
        for kind in ("serial", "midi"):
            for rate in (97, 5000):
                _measure(session, kind, rate, seconds)
        _replug(session)


if __name__ == "__main__":
    typer.run(main)
