"""A session in an `.npz` file: the scene's arrays, and one entry of JSON with all else that an exact resume needs."""

import json
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import Field

from app.config.files import naming
from app.errors import UserError
from app.scenes.fingers import MOST_FINGERS, Finger
from app.scenes.snapshot_data import Saved, as_json
from app.session.asset_paths import Origin
from app.session.challenge import Judge, JudgeState
from app.session.recording import MOST_STEPS, Header
from app.session.session import Session

_ENTRY = "pegpond"


class _Resume(Header):
    step: int = Field(ge=0, le=MOST_STEPS)
    entered: int = Field(ge=0, le=MOST_STEPS)
    values: dict[str, Any]
    selected: str
    attract: bool
    state: dict[str, Any]
    fingers: dict[int, Finger] = Field(default_factory=dict, max_length=MOST_FINGERS)
    challenging: bool = False
    progress: JudgeState | None = None
    explaining: bool = False
    tempo: float | None = Field(None, ge=0, le=1000)


def save_snapshot(session: Session, path: Path) -> None:
    scene = session.scene
    saved = scene.save()
    names_files = session.preset.theme.font or session.preset.theme.logo or scene.home.paths() or scene.params.paths()
    resume = Header.describing(session.preset, session.seed, path if names_files else None) | {
        "params": scene.home.values(),
        "step": session.step,
        "entered": session.step - scene.step,
        "values": scene.params.values(),
        "selected": scene.bindings.selected,
        "attract": scene.attract,
        "state": saved.state,
    }
    if scene.fingers:
        resume["fingers"] = {number: as_json(finger) for number, finger in scene.fingers.items()}
    if session.challenging:
        resume["challenging"] = True
    if session.judge:
        resume["progress"] = as_json(session.judge.state)
    if session.explaining:
        resume["explaining"] = True
    if session.performer.tempo is not None:
        resume["tempo"] = session.performer.tempo
    with path.open("wb") as file:
        np.savez(file, allow_pickle=False, **saved.arrays, **{_ENTRY: np.array(json.dumps(resume))})


class Snapshot:
    """A file with nothing but the scene's main array has no `resume`."""

    def __init__(self, path: Path, most_bytes: int) -> None:
        self.path = path
        self._arrays = self._read(most_bytes)
        self.resume: _Resume | None = None
        if _ENTRY in self._arrays:
            try:
                self.resume = _Resume.parse(json.loads(str(self._arrays.pop(_ENTRY))), path)
            except ValueError:
                raise UserError(f"{path}: its {_ENTRY} entry is not JSON.") from None

    def _read(self, most_bytes: int) -> dict[str, Any]:
        try:
            with naming(self.path), zipfile.ZipFile(self.path) as archive:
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
            stored = Origin(self.path, resume.folder).with_files_found(resume.values, type(scene.params))
            values = scene.params.changed(stored, self.path)
            if values != scene.params:
                scene.tune(values.model_dump(), self.path)
            session.step, scene.step = resume.step, resume.step - resume.entered
            scene.attract = resume.attract
            scene.fingers.update(resume.fingers)
            session.challenging = resume.challenging
            session.explaining = resume.explaining
            session.performer.tempo = resume.tempo
            session.pose_challenge()
            if resume.selected in scene.bindings.cycle:
                scene.bindings.selected = resume.selected
        scene.load(Saved(self._arrays, resume.state if resume else None, self.path))
        if resume and resume.progress and session.judge:
            session.judge = Judge(session.judge.challenge, scene, resume.progress)
