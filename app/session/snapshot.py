"""A session in an `.npz` file: the scene's arrays, and one entry of JSON with all else that an exact resume needs."""

import json
import logging
import zipfile
import zlib
from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import Field

from app.config.files import os_errors_as_user_errors
from app.errors import UserError
from app.scenes.crowd import Crowd
from app.scenes.fingers import MOST_FINGERS, Finger
from app.scenes.snapshot_data import SnapshotData, as_json
from app.session.asset_paths import AssetNamer, AssetResolver, FileDigest, with_values_renamed
from app.session.challenge import ChallengeState, ChallengeTracker
from app.session.header import MOST_STEPS, Header
from app.session.metronome import Metronome
from app.session.session import Session

_ENTRY = "pegpond"
log = logging.getLogger(__name__)


class _Resume(Header):
    step: int = Field(ge=0, le=MOST_STEPS)
    entered: int = Field(ge=0, le=MOST_STEPS)
    values: dict[str, Any]
    selected: str
    attract: bool
    state: dict[str, Any]
    fingers: dict[int, Finger] = Field(default_factory=dict, max_length=MOST_FINGERS)
    crowd: Crowd = Field(default_factory=Crowd)
    challenging: bool = False
    progress: ChallengeState | None = None
    guide_open: bool = False
    tempo: float | None = Field(None, ge=0, le=1000)
    metronome: Metronome = Field(default_factory=Metronome)
    language: str | None = None
    seconds: float | None = Field(None, ge=0, le=MOST_STEPS)
    files: list[FileDigest] = Field(default_factory=list)


def save_snapshot(session: Session, path: Path) -> None:
    scene = session.scene
    saved = scene.save()
    namer = AssetNamer(path)
    resume = Header.describing(replace(session.preset, params=scene.preset_params), session.seed, namer) | {
        "step": session.step,
        "entered": session.step - scene.step,
        "seconds": float(session.seconds),
        "values": with_values_renamed(scene.params.values(), type(scene.params), namer.name),
        "selected": scene.bindings.selected,
        "attract": scene.attract,
        "state": saved.state,
    }
    if files := namer.new_digests():
        resume["files"] = [digest.model_dump(exclude_defaults=True) for digest in files]
    if session.language != session.preset.languages[0].code:
        resume["language"] = session.language
    if scene.fingers:
        resume["fingers"] = {number: as_json(finger) for number, finger in scene.fingers.items()}
    if scene.crowd != Crowd():
        resume["crowd"] = as_json(scene.crowd)
    if session.challenging:
        resume["challenging"] = True
    if session.challenge_tracker:
        resume["progress"] = as_json(session.challenge_tracker.state)
    if session.guide_open:
        resume["guide_open"] = True
    if session.control_mapper.tempo is not None:
        resume["tempo"] = session.control_mapper.tempo
    if session.control_mapper.metronome != Metronome():
        resume["metronome"] = as_json(session.control_mapper.metronome)
    with os_errors_as_user_errors(path), path.open("wb") as file:
        np.savez(file, allow_pickle=False, **saved.arrays, **{_ENTRY: np.array(json.dumps(resume))})


class Snapshot:
    """A snapshot file that has been read. A file with nothing but the scene's main array has no `resume`."""

    def __init__(self, path: Path, most_bytes: int) -> None:
        self.path = path
        self._arrays = self._read(most_bytes)
        self.resume: _Resume | None = None
        if _ENTRY in self._arrays:
            try:
                self.resume = _Resume.parse(json.loads(str(self._arrays.pop(_ENTRY))), path)
            except ValueError:
                raise UserError(f"{path}: its {_ENTRY} entry is not JSON.") from None

    @property
    def origin(self) -> AssetResolver:
        return self.resume.origin(self.path, self.resume.files) if self.resume else AssetResolver(self.path)

    def check_files(self, replaced: Collection[object]) -> None:
        """Refuses to go on with a file that is not as it was, unless its name is among those that `--set` replaces."""
        for digest in self.resume.files if self.resume else ():
            changed = None if digest.name in replaced else self.origin.changed_file(digest)
            if changed and digest.style:
                log.warning("%s has changed since %s was saved, and is shown as it is now.", changed, self.path)
            elif changed:
                raise UserError(
                    f"{self.path}: {changed} has changed since this was saved, so it would go on differently. "
                    "Put it back as it was, or name it with --set to go on with it as it is."
                )

    def _read(self, most_bytes: int) -> dict[str, Any]:
        try:
            with os_errors_as_user_errors(self.path), zipfile.ZipFile(self.path) as archive:
                if sum(entry.file_size for entry in archive.infolist()) > most_bytes:
                    raise UserError(f"{self.path}: it unpacks to more than this machine's {most_bytes >> 20:,} MiB.")
                return {
                    name.removesuffix(".npy"): np.lib.format.read_array(archive.open(name), allow_pickle=False)
                    for name in archive.namelist()
                }
        except (zipfile.BadZipFile, zlib.error, ValueError, EOFError, MemoryError) as error:
            raise UserError(f"{self.path}: this is not a whole .npz snapshot ({error}).") from None

    def restore(self, session: Session) -> None:
        """`session` has just entered the snapshot's preset, at the step when the saved one did."""
        scene = session.scene
        if resume := self.resume:
            if resume.entered > resume.step:
                raise UserError(f"{self.path}: entered is later than step.")
            stored = self.origin.with_files_found(resume.values, type(scene.params))
            values = scene.params.changed(stored, self.path)
            if values != scene.params:
                scene.set_params(values.model_dump(), self.path)
            session.step, scene.step = resume.step, resume.step - resume.entered
            seconds = resume.step / scene.rate if resume.seconds is None else resume.seconds
            session.seconds = Fraction(seconds).limit_denominator(1000)
            if resume.language in [language.code for language in session.preset.languages]:
                session.apply("language", resume.language)
            scene.attract = resume.attract
            scene.fingers.update(resume.fingers)
            scene.crowd = resume.crowd
            session.challenging = resume.challenging
            session.guide_open = resume.guide_open
            session.control_mapper.tempo = resume.tempo
            session.control_mapper.metronome = resume.metronome
            session.update_challenge()
            if resume.selected in scene.bindings.cycle:
                scene.bindings.selected = resume.selected
        scene.load(SnapshotData(self._arrays, resume.state if resume else None, self.path))
        if resume and resume.progress and session.challenge_tracker:
            session.challenge_tracker = ChallengeTracker(session.challenge_tracker.challenge, scene, resume.progress)
