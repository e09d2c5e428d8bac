"""Sends home whatever a visitor has dragged and then let alone."""

import weakref
from typing import Any

from app.controls import Input
from app.scenes.base import Scene

_LET_ALONE_SECONDS = 8
_MOVES_A_SECOND = 10


class Homing:
    """Times each displaced thing by itself, so one goes home while others are being played with."""

    def __init__(self) -> None:
        self._scene: weakref.ref[Scene[Any]] | None = None
        self._since: dict[str, int] = {}
        self._moment = 0

    def commands(self, scene: Scene[Any]) -> list[Input]:
        moment = scene.step * _MOVES_A_SECOND // scene.rate
        is_known = self._scene is not None and self._scene() is scene
        if is_known and moment == self._moment:
            return []
        known = self._since if is_known else {}
        self._scene, self._moment = weakref.ref(scene), moment
        self._since = {name: known.get(name, scene.step) for name in scene.displaced()}
        due = [name for name, since in self._since.items() if scene.step - since >= _LET_ALONE_SECONDS * scene.rate]
        return [Input("command", f"home {name}") for name in due]
