"""Turns a mask into outlines, and gives each the id that it had in the frame before."""

from dataclasses import dataclass
from itertools import count

import cv2
import numpy as np

from app.camera.arrays import Grid, Points, size_of
from app.events import MOST_BODIES, MOST_CORNERS

_FINENESS = 2
_ROUGHNESS = 1.0
_REACH = 8
"""These two are in the finer mask's pixels."""
_LOST_SECONDS = 0.15


@dataclass
class _Track:
    outline: Points
    box: tuple[float, ...]
    """Its middle, and half its width and height."""
    time: float
    id: int | None = None
    """None until it has been seen twice."""

    def distance(self, other: "_Track") -> float:
        return abs(self.box[0] - other.box[0]) + abs(self.box[1] - other.box[1])

    def is_near(self, other: "_Track") -> bool:
        (x, y, across, down), that = self.box, other.box
        return abs(x - that[0]) < across + that[2] + _REACH and abs(y - that[1]) < down + that[3] + _REACH


class Tracker:
    """A newcomer counts from their second frame, and someone who is lost is kept for a moment."""

    def __init__(self) -> None:
        self._tracks: list[_Track] = []
        self._ids = count(1)

    def follow(self, time: float, mask: Grid) -> dict[int, Points]:
        """Each body's outline, in shares of the mask."""
        found = _tracks_in(mask, time)
        pairs = [(new, old) for new in found for old in self._tracks if new.is_near(old)]
        pairs.sort(key=lambda pair: (pair[1].id is None, pair[0].distance(pair[1])))
        taken = set()
        for new, old in pairs:
            if new.id is None and old.id is not None and old.id not in taken:
                new.id = old.id
                taken.add(old.id)
        for new, _ in pairs:
            new.id = new.id or next(self._ids)
        met = {old.id for _, old in pairs} | {None}
        lost = [old for old in self._tracks if old.id not in met and time - old.time < _LOST_SECONDS]
        self._tracks = [*found, *lost][:MOST_BODIES]
        return {track.id: track.outline for track in self._tracks if track.id}


def _tracks_in(mask: Grid, time: float) -> list[_Track]:
    """The largest first."""
    if not cv2.countNonZero(mask):
        return []
    fine = cv2.resize(cv2.GaussianBlur(mask, (3, 3), 0), None, fx=_FINENESS, fy=_FINENESS) > 127
    contours, _ = cv2.findContours(fine.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    tracks = []
    for contour in sorted(contours, key=cv2.contourArea, reverse=True)[:MOST_BODIES]:
        roughness = _ROUGHNESS
        while len(corners := cv2.approxPolyDP(contour, roughness, True)) > MOST_CORNERS:
            roughness *= 1.5
        if len(corners) >= 3 and cv2.contourArea(contour) >= _REACH * 2:
            left, top, width, height = cv2.boundingRect(contour)
            box = left + width / 2, top + height / 2, width / 2, height / 2
            tracks.append(_Track((corners[:, 0] + 0.5) / size_of(fine), box, time))
    return tracks
