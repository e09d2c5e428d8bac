"""How far the Galton board's drops fall from the beat of a MIDI clock that comes through JACK.

A second process is the sequencer. Each drop is timed against the sequencer's own grid, so JACK's delay counts too.
"""

import multiprocessing
import time
from contextlib import closing
from multiprocessing.connection import Connection

import numpy as np
import typer

from app.config.device_settings import DeviceSettings
from app.devices.manager import Devices
from app.export.offscreen import OffscreenRenderer
from app.gpu_setup.selection import SelectedGpu
from app.quality.pacer import Pacer
from app.session.session import Session
from app.shows.presets import Overrides, load_preset
from tests.rig.midi import START, STOP, TICK, MidiDevice, MidiServer

_TICKS_A_BEAT = 24
_FALL_STEPS = 1000


def _sequencer(bpm: float, beats: int, pipe: Connection) -> None:
    with MidiDevice("Sequencer") as device:
        began = pipe.recv()
        device.send(*START)
        for tick in range(beats * _TICKS_A_BEAT):
            time.sleep(max(began + tick * 60 / bpm / _TICKS_A_BEAT - time.perf_counter(), 0))
            device.send(*TICK)
        device.send(*STOP)
        pipe.recv()


def _play(
    session: Session, devices: Devices, camera: OffscreenRenderer | None
) -> tuple[list[tuple[float, float]], Pacer]:
    """Until the clock stops. Returns each beat's count, after the time of the step that took it."""
    drops = []
    pacer = Pacer()
    while session.control_mapper.tempo != 0:
        for control, value in devices.poll(session.scene):
            session.apply(control, value)
            if control == "beat" and value % 1 == 0:
                drops.append((time.perf_counter(), value))
        session.advance(pacer.steps(session.scene.rate), shown=bool(camera))
        if camera:
            camera.to_image()
        pacer.wait()
    return drops, pacer


def main(seconds: float = 30, bpm: float = 128, draw: bool = True) -> None:
    driven = Overrides.parse({"instrument": {"bindings": [{"control": "beat", "drive": "drops"}]}}, "benchmark")
    preset = (
        load_preset("galton-ideal")
        .with_values({"stream": False}, "benchmark")
        .with_overrides(driven, "benchmark", None)
    )
    session = Session(SelectedGpu().gpu, preset, live=True)
    camera = OffscreenRenderer(session, (640, 360)) if draw else None
    beats = round(seconds * bpm / 60)
    context = multiprocessing.get_context("spawn")
    pipe, far_end = context.Pipe()
    with MidiServer(period=128), closing(Devices(DeviceSettings(), (), ())) as devices:
        sequencer = context.Process(target=_sequencer, args=(bpm, beats, far_end))
        sequencer.start()
        while not any(state.connected for state in devices.midi.states.values()):
            devices.poll(session.scene)
            session.advance(1, shown=draw)
            if camera:
                camera.to_image()
        began = time.perf_counter() + 1
        pipe.send(began)
        drops, pacer = _play(session, devices, camera)
        pipe.send("end")
        sequencer.join()
    for _ in range(_FALL_STEPS):
        session.advance(1, shown=False)
    times, counts = np.array(drops).T
    errors = 1e3 * (times - began - counts * 60 / bpm)
    print(f"{beats} beats at {bpm:g} bpm: {len(drops)} drops, and {session.scene.readout()['landed']} balls landed")
    print(f"late frames: {pacer.late_frames} of {pacer.frames}")
    minute = round(bpm)
    for name, part in [("whole run", errors), ("first minute", errors[:minute]), ("last minute", errors[-minute:])]:
        within = np.mean(abs(part) < 1e3 * pacer.period)
        least, median, most = np.percentile(part, (0, 50, 100))
        print(f"{name}: median {median:+.1f} ms, from {least:+.1f} to {most:+.1f}; {within:.1%} within a frame")


if __name__ == "__main__":
    typer.run(main)
