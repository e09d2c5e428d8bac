"""The real swap chain, pacer, fit and governor, against displays that make them wait as drivers do."""

import math
import random
from collections import deque

import pytest

from app.live.window.swapchain import SwapChain
from app.quality.autosize import AutoSize, FrameCost
from app.quality.governor import Governor
from app.quality.pacer import Pacer
from app.scenes.base import Sizing

BALLS = Sizing("balls", 5_000, 200_000_000, usual=1_000_000)
BASE, A_BALL, PRESENTING = 0.001, 1.05e-10, 0.0005


class Card:
    """It shows one queued frame at each refresh, and makes the program wait while `depth` of them are queued."""

    def __init__(self, hertz, blocks_in, depth):
        self.now = 0.123
        self.asleep = False
        self.hertz, self._blocks_in, self._depth = hertz, blocks_in, depth
        self._refreshes = deque([0] * depth, depth)
        self._free_at = self._busy_until = 0.0
        self.pacer = Pacer(lambda: self.now, self.spend)
        self.pacer.display_rate = int(hertz)
        self.chain = SwapChain(True, self._swap, self._draw, self._finish)

    def spend(self, seconds):
        self.now += seconds

    def _draw(self, seconds=0.0):
        if self._blocks_in == "draw":
            self.now = max(self.now, self._free_at)
        self._busy_until = max(self._busy_until, self.now, self._free_at) + seconds

    def _finish(self):
        self.now = max(self.now, self._busy_until)

    def _swap(self):
        ready = max(self.now, self._busy_until) + self.asleep
        self._refreshes.append(max(math.ceil(ready * self.hertz), self._refreshes[-1] + 1))
        self._free_at = self._refreshes[0] / self.hertz
        if self._blocks_in == "swap":
            self.now = max(self.now, self._free_at)

    def frame(self, rate, balls, noise, excused=False):
        steps = self.pacer.steps(rate)
        self.spend(0.0005)
        self._draw(steps * (BASE - 0.0005 + A_BALL * balls) * noise + PRESENTING)
        self.chain.show(self.pacer.note_work)
        return self.pacer.wait(excused)


def sizes_over(card, seconds, rate=60):
    fit = AutoSize.of(BALLS, FrameCost(rate, BASE, A_BALL, BALLS.most), PRESENTING, card.pacer.display_rate)
    governor, sizes, dice = Governor(fit), [fit.size], random.Random(0)
    card.frame(rate, fit.size, 1, excused=True)  # as a preset's first frame is
    end = card.now + seconds
    while card.now < end:
        governor.note(card.pacer, card.frame(rate, fit.size, 0.95 + 0.1 * dice.random()))
        size = governor.verdict(fit.size)
        if size:
            fit.size = size
            sizes.append(size)
    return sizes


@pytest.mark.sweep
@pytest.mark.parametrize("hertz", [50, 59.94, 60, 75, 120, 144])
@pytest.mark.parametrize("depth", [1, 2, 3])
@pytest.mark.parametrize("blocks_in", ["swap", "draw"])
def test_the_size_holds_for_an_hour_and_the_lamp_stays_dark(hertz, blocks_in, depth):
    card = Card(hertz, blocks_in, depth)
    sizes = sizes_over(card, 3600)
    assert sizes[0] > 45_000_000
    assert sizes == pytest.approx([sizes[0]] * len(sizes), rel=0.1)
    assert card.pacer.late_frames == 0
    assert card.pacer.frames / 3600 == pytest.approx(min(hertz, 60), rel=0.002)


@pytest.mark.parametrize("blocks_in", ["swap", "draw", "a thread of the driver's"])
@pytest.mark.parametrize(("hertz", "said", "rate"), [(59.94, 0, 60), (59.94, 60, 60), (59.94, 59, 30), (75, 75, 30)])
def test_other_displays_and_rates(blocks_in, hertz, said, rate):
    card = Card(hertz, blocks_in, 2)
    card.pacer.display_rate = said
    assert len(sizes_over(card, 120, rate)) == 1
    assert card.pacer.late_frames == 0


def test_a_monitor_that_sleeps_sheds_nothing():
    card = Card(60, "draw", 1)
    card.asleep = True
    assert len(sizes_over(card, 600)) == 1
    assert card.pacer.late_frames == 0
