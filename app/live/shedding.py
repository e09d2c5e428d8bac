"""Carries out the governors' verdicts.

A preset that sizes itself changes its size. Any other, or one at its least, changes its pixels.
"""

from collections.abc import Callable, Sequence

from app.live.governor import Governor
from app.live.monitor import Monitor
from app.live.pacer import Pacer
from app.loop.controls import Input
from app.loop.session import Session


class Shedding:
    def __init__(self, session: Session, monitor: Monitor, apply: Callable[[Sequence[Input]], None]) -> None:
        self._session = session
        self._monitor = monitor
        self._apply = apply
        self._size_governor: Governor | None = None
        self._detail_governor: Governor | None = None

    def start_scene(self) -> None:
        session = self._session
        self._size_governor = Governor(session.fit, session.gpu.software) if session.fit else None

    def govern(self, pacer: Pacer, late: bool) -> bool:
        """Judge the frame that has just ended, and say whether anything was changed."""
        session = self._session
        sizer = self._size_governor if session.self_sized else None
        changed = self._govern_size(sizer, pacer, late) if sizer else False
        if session.scene.view.fills and not (sizer and sizer.fit.can_shrink):
            changed |= self._govern_detail(pacer, late)
        return changed

    def _govern_size(self, governor: Governor, pacer: Pacer, late: bool) -> bool:
        scene = self._session.scene
        name = governor.fit.sizing.name
        governor.note(pacer, late)
        size = governor.verdict(getattr(scene.params, name))
        if size:
            self._apply([Input("fit", size)])
            governor.fit.size = getattr(scene.home, name)
            if governor.fit.size != size:  # refused, for want of memory
                self._size_governor = None
        return bool(size)

    def _govern_detail(self, pacer: Pacer, late: bool) -> bool:
        session = self._session
        detail = self._monitor.detail(session.preset, session.scene.rate)
        if not self._detail_governor or self._detail_governor.fit is not detail:
            self._detail_governor = Governor(detail, session.gpu.software)
        self._detail_governor.note(pacer, late)
        pixels = self._detail_governor.verdict(detail.size)
        if pixels:
            detail.size = pixels
        return bool(pixels)
