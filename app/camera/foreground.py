"""Tells which of the cells that differ from the background are people."""

import math

import cv2
import numpy as np

from app.camera.arrays import NEIGHBOURS, Grid, grey
from app.camera.background import Background, Comparison, share_after

FADE_SECONDS = 140
"""For which something that does not move is still a body."""
_GUARD_SECONDS = 0.7
_GHOST_SECONDS = 0.7
_SWITCH = 0.15
"""The logarithm of a sudden change in the room's light."""
_SWITCH_SECONDS = 0.5
# In tolerances.
CERTAIN = 1.5
_STARK = 4
_LEAST_SHARE = 0.0012
_FRINGE = 0.25
"""Of a neighbour's distance. Less is only the blur round it."""
_SHARP = 0.3
_GHOSTLY = 1.6
_ROUND = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))


class _Patches:
    """The connected parts of a mask. Each measure has a value for each part, and first one for the rest."""

    def __init__(self, mask: Grid) -> None:
        self._labels: Grid = cv2.connectedComponents(mask)[1]
        self._cells = np.flatnonzero(mask)
        self._owners: Grid = self._labels.ravel()[self._cells]
        self._is_rim = cv2.erode(mask, NEIGHBOURS).ravel()[self._cells] == 0
        self.areas = np.maximum(np.bincount(self._owners), 1)

    def total(self, values: Grid) -> Grid:
        return np.bincount(self._owners, values.ravel()[self._cells])

    def rim_contrast(self, values: Grid) -> Grid:
        steps = cv2.morphologyEx(values, cv2.MORPH_GRADIENT, NEIGHBOURS).ravel()[self._cells]
        rims = np.maximum(np.bincount(self._owners, self._is_rim), 1)
        return np.asarray(np.bincount(self._owners, steps * self._is_rim) / rims)

    def mask_of(self, is_chosen: Grid) -> Grid:
        mask = np.zeros(self._labels.shape, np.uint8)
        mask.ravel()[self._cells] = 255 * is_chosen[self._owners]
        return mask


class Foreground:
    """Finds people, and has the background learn wherever there are none. So a cloud is learned, and they are not."""

    def __init__(self, background: Background, is_projected: bool) -> None:
        self._is_projected = is_projected
        self.background = background
        self.covered: Grid = np.zeros(background.learned.shape[:2], np.uint8)
        """255 at and around the cells where somebody has just been."""
        self._gaps = _ROUND if is_projected else NEIGHBOURS
        self._age: Grid = np.zeros(self.covered.shape, np.float32)
        self._guard = self._age.copy()
        """Seconds for which each cell is still kept from learning."""
        self._left = self._age.copy()
        """At a thing that was left under the picture, the share of the time for which it has lately differed."""
        self._room = 0.0
        self._time: float | None = None
        self._settled = -math.inf

    def people_in(self, time: float, frame: Comparison) -> Grid:
        """255 for each cell of a person."""
        if self._time is None:
            self._time, self._room = time, frame.room
        seconds, self._time = min(max(time - self._time, 0), 1), time
        if abs(math.log((frame.room + 0.005) / (self._room + 0.005))) > _SWITCH:
            self._settled = time + _SWITCH_SECONDS
        self._room += (frame.room - self._room) * share_after(seconds, 0.1)

        differs = self._differing(frame)
        if is_switching := time < self._settled:  # whoever is there stays, and all the rest is learned afresh
            differs &= self.covered
        mask = self._people_among(_Patches(differs), frame) if differs.any() else differs

        # What shows for one frame only is guarded for no longer.
        renewed = np.where(self._guard > 0, np.float32(_GUARD_SECONDS), np.float32(1e-6))
        self._guard = np.where(mask > 0, renewed, self._guard - np.float32(seconds))
        is_guarded = self._guard > 0
        self._age = (self._age + np.float32(seconds)) * is_guarded
        if self._left.any():
            still_there = cv2.dilate((frame.score > 1).view(np.uint8), _ROUND)
            cv2.accumulateWeighted(still_there, self._left, share_after(seconds, 2), (self._left > 0).view(np.uint8))
            self._left[self._left < 0.05] = 0
        self.covered = cv2.dilate((is_guarded | (self._left > 0)).view(np.uint8) * np.uint8(255), _ROUND)
        free = cv2.bitwise_not(self.covered)
        self.background.learn(frame, seconds, free)
        if is_switching:
            self.background.adopt(frame, free)
        return mask

    def _differing(self, frame: Comparison) -> Grid:
        """Daylight changes gradually, so a cell joins a body only by a leap, or by differing starkly beside one."""
        is_beside = (frame.score > _STARK) & (self.covered > 0)
        may_join = (cv2.dilate(frame.has_leapt.view(np.uint8), _ROUND) > 0) | is_beside | (self._guard > 0)
        differs = may_join & (frame.score > 1) & (frame.distance >= _FRINGE * cv2.dilate(frame.distance, _ROUND))
        differs &= self._left == 0
        return cv2.morphologyEx(differs.view(np.uint8), cv2.MORPH_CLOSE, self._gaps)

    def _people_among(self, patches: _Patches, frame: Comparison) -> Grid:
        """What is left out is a speck, a pool of light, a ghost, or a thing that somebody has left behind."""
        areas, least = patches.areas, _LEAST_SHARE * frame.score.size
        is_person = (areas >= least) & (patches.total(frame.score > CERTAIN) >= least / 3)
        is_new = patches.total(self._guard > 0) < 0.3 * areas
        if (is_person & is_new).any():
            is_sharp = patches.rim_contrast(frame.distance) > _SHARP * patches.total(frame.distance) / areas
            is_person &= ~is_new | is_sharp & (patches.total(frame.has_leapt) >= least / 3)
        ages = patches.total(self._age) / areas
        # Where somebody was learned and has gone, the patch's outline is in the background, and not in the frame.
        is_gone = ages > _GHOST_SECONDS
        if is_gone.any():
            before, now = (patches.rim_contrast(grey(each)) for each in (self.background.learned, frame.unexplained))
            is_gone &= before > _GHOSTLY * now
        is_left = ages > FADE_SECONDS
        if not self._is_projected:
            is_gone |= is_left
        elif is_left.any():  # it cannot be learned, since it changes with the picture, so it is ignored until it goes
            self._left[cv2.dilate(patches.mask_of(is_left), _ROUND) > 0] = 1
        if is_gone.any():
            gone = cv2.dilate(patches.mask_of(is_gone), _ROUND)
            self.background.adopt(frame, gone)
            self._guard[gone > 0] = 0
        return patches.mask_of(is_person & ~is_gone & ~is_left)
