"""For `check`: events and snapshots, tried on a real scene as `render` would, but with no steps between the events."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import takewhile
from pathlib import Path

from app.errors import USER_ERRORS, UserError
from app.export.render import Outputs, render, start
from app.gpu_setup.selection import SelectedGpu
from app.scenes import scene_class
from app.scenes.base import by_verb
from app.session.playlist import SWITCHES, insert_preset
from app.session.recording import RecordedEvent, Recording, read_recording
from app.session.snapshot import Snapshot
from app.shows.presets import Preset, built_in_names, load_preset
from app.shows.show import load_show
from compute.gpu import Gpu

_OWN_PRESET = "To check it against a preset of your choice, add --preset NAME."


def dry_run_events(path: Path, preset: Preset | None) -> str:
    """Returns the kind of file. One that does not name its preset must play on `preset`, or on some built-in one."""
    recording = read_recording(path)
    if not (recording.header or recording.events):
        raise UserError(f"{path}: there are no events in it.")
    gpu = SelectedGpu().gpu
    if recording.header:
        recorded = recording.header.resolve(recording.origin)
        if preset and preset.scene != recorded.scene:
            raise UserError(f"{path}: it is a recording of {recorded.name}, and cannot play on {preset.name}.")
        _play(gpu, recorded, recording)
        return "recording"
    if preset:
        _play(gpu, preset, recording)
        return "event file"
    presets = sorted(_built_in(), key=lambda each: -_likeness(each, recording.events))
    fault = _first_fault_unless_one_works(presets, lambda each: _play(gpu, each, recording))
    if fault:
        raise UserError(f"{fault}\nThat is on {presets[0].name}, and no other built-in preset plays it. {_OWN_PRESET}")
    return "event file"


def dry_run_snapshot(path: Path, preset: Preset | None) -> str:
    """Returns the kind of file. One of bare arrays must load into `preset`, or into some built-in one."""
    gpu = SelectedGpu().gpu
    snapshot = Snapshot(path, gpu.memory)
    if snapshot.resume and not preset:
        preset = snapshot.resume.resolve(snapshot.origin)
    if preset:
        start(gpu, preset, {}, load=path)
    elif _first_fault_unless_one_works(_built_in(), lambda each: start(gpu, each, {}, load=path)):
        raise UserError(f"{path}: it names no preset, and no built-in one loads its arrays. {_OWN_PRESET}")
    return "snapshot"


def _built_in() -> list[Preset]:
    """A tank's head start takes most of a second, and has no bearing on what it accepts."""
    presets = map(load_preset, built_in_names())
    return [
        preset.with_values({"head_start": 0}, preset.name) if getattr(preset.params, "head_start", 0) else preset
        for preset in presets
    ]


def _first_fault_unless_one_works(presets: Sequence[Preset], attempt: Callable[[Preset], object]) -> str:
    faults = []
    for preset in presets:
        try:
            attempt(preset)
        except USER_ERRORS as error:
            faults.append(str(error))
        else:
            return ""
    return faults[0]


def _play(gpu: Gpu, preset: Preset, recording: Recording) -> None:
    session, _ = start(gpu, preset, {})
    if not recording.header and not recording.controls.isdisjoint(SWITCHES):
        recording = replace(recording, show=insert_preset(preset, load_show().presets)[0])
    at_once = recording.events.map(lambda event: event._replace(step=session.step))
    files = [line._replace(step=session.step) for line in recording.files]
    render(session, 1, Outputs(), replace(recording, events=at_once, files=files))


def _likeness(preset: Preset, events: Iterable[RecordedEvent]) -> float:
    """How nearly its scene knows the names that are used before the first switch, misspelt or not."""
    scene = scene_class(preset.scene)
    known = [*scene.params_type.model_fields, *by_verb(scene.commands)]
    opening = takewhile(lambda event: event.control not in (*SWITCHES, "preset"), events)
    used = {_name_in(event) for event in opening}
    return sum(max((SequenceMatcher(None, name, each).ratio() for each in known), default=0) for name in used if name)


def _name_in(event: RecordedEvent) -> str:
    if event.control != "command":
        return event.control.partition(".")[2]
    words = re.findall(r"\w+", event.value.removeprefix("set "))
    return words[0] if words else ""
