"""Notices that a calibrated camera, or its projector, has been moved."""

import math
from itertools import product

import cv2
import numpy as np

from app.camera.arrays import Grid, Light, detail, grey

_CHECK_SECONDS = 0.5
_DOUBT_SECONDS = 0.15
_SURE_SECONDS = 2.0
_SUDDEN_COVER = 0.01
_MOST_COVER = 0.6
_REACH = 5
"""In cells, either way."""
_LEAST_DETAIL = 0.02
_POOR_MATCH = 0.15
_GOOD_MATCH = 0.25
_SURE_MATCH = 0.8
_BETTER = 1.25


class AlignmentCheck:
    """Compares the detail in each quarter of a frame with what was predicted, as it is and shifted."""

    def __init__(self) -> None:
        self.is_lost = False
        """Whether it has failed for two seconds. It must then pass for as long."""
        self._passes = True
        self._checked = -math.inf
        self._since = -math.inf
        self._cover = 0.0

    def holds(self, time: float, seen: Light, predicted: Light, cover: float) -> bool:
        """`cover` is the share of the frame that differs. It is checked twice a second, and whenever that leaps."""
        is_sudden = cover > self._cover + _SUDDEN_COVER
        self._cover = min(self._cover, cover)
        if is_sudden or time - self._checked > (_CHECK_SECONDS if self._passes else _DOUBT_SECONDS):
            self._checked, self._cover = time, cover
            passes = cover < _MOST_COVER and _lines_up(detail(grey(seen)), detail(grey(predicted)), not self._passes)
            if passes not in (None, self._passes):
                self._passes, self._since = bool(passes), time
        if time - self._since > _SURE_SECONDS:
            self.is_lost = not self._passes
        return self._passes and not self.is_lost


def _lines_up(seen: Grid, predicted: Grid, is_in_doubt: bool) -> bool | None:
    """None if there is too little detail to tell. Once it is in doubt, it takes more to pass."""
    height, width = (side // 2 for side in seen.shape)
    least = _GOOD_MATCH if is_in_doubt else _POOR_MATCH
    verdicts, shifted = [], 0
    for top, left in product((0, height), (0, width)):
        window = seen[top : top + height, left : left + width]
        template = predicted[top : top + height, left : left + width][_REACH:-_REACH, _REACH:-_REACH]
        if min(template.shape) < _REACH or cv2.norm(template) < _LEAST_DETAIL * math.sqrt(template.size):
            continue
        in_place = window[_REACH:-_REACH, _REACH:-_REACH]
        match = np.vdot(in_place, template) / (cv2.norm(in_place) * cv2.norm(template) + 1e-9)
        best = match if match > _SURE_MATCH else cv2.matchTemplate(window, template, cv2.TM_CCORR_NORMED).max()
        verdicts.append(match > max(least, best / _BETTER))
        shifted += bool(best > max(_GOOD_MATCH, _BETTER * match))
    if len(verdicts) < 2:
        return None
    return bool(shifted < 2 and (np.mean(verdicts) > 0.5 if is_in_doubt else np.mean(verdicts) >= 0.5))
