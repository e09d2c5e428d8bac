"""The pacer against a simulated display, and the fit and the governor against a simulated machine."""

import math
import random
from types import SimpleNamespace

import pytest

from app.quality.autosize import TARGET, AutoSize, FrameCost, measure
from app.quality.detail import Detail, DetailGovernor
from app.quality.governor import Governor
from app.quality.pacer import Pacer
from app.scenes.base import Sizing
from compute.driver import GpuError
from compute.timing.tasks import run_to_end

FIFTY_DAYS = 50 * 24 * 3600.0
BALLS = Sizing("balls", 5_000, 200_000_000, usual=1_000_000)


class Display:
    """With `hertz`, the swap waits for the next refresh."""

    def __init__(self, hertz=0.0, start=0.0):
        self.now, self.hertz, self.refreshes = start, hertz, []
        self.pacer = Pacer(lambda: self.now, self.spend)
        self.pacer.display_rate = int(hertz)

    def spend(self, seconds):
        self.now += seconds

    def frame(self, rate, work=0.004, a_step=0.0, fast=False):
        steps = self.pacer.steps(rate, fast)
        self.spend(work + steps * a_step)
        self.pacer.note_work()
        if self.hertz:
            self.refreshes.append(max([math.ceil(self.now * self.hertz), *(n + 1 for n in self.refreshes[-1:])]))
            self.now = self.refreshes[-1] / self.hertz
        self.pacer.wait()
        return steps


@pytest.mark.parametrize("start", [0.0, FIFTY_DAYS])
@pytest.mark.parametrize("hertz", [0, 30, 50, 59.94, 60.05, 75, 120, 144])
@pytest.mark.parametrize("rate", [30, 60])
def test_a_scene_keeps_its_rate_on_any_display(start, hertz, rate):
    display = Display(hertz, start)
    for _ in range(10):
        display.frame(rate)
    began, late = display.now, display.pacer.late_frames
    steps = sum(display.frame(rate) for _ in range(3000))
    assert steps / (display.now - began) == pytest.approx(rate, rel=0.002)
    assert display.pacer.fps == pytest.approx(min(rate, hertz or rate), rel=0.01)
    assert display.pacer.late_frames == late


@pytest.mark.parametrize("hertz", [59.94, 60.05])
def test_sleeping_never_makes_it_miss_a_refresh(hertz):
    display, dice = Display(hertz), random.Random(1)
    for _ in range(5000):
        display.frame(60, dice.uniform(0.003, 0.012))
    assert display.refreshes[-1] - display.refreshes[100] == 4899


def test_a_stall_is_dropped_and_counted():
    display = Display()
    display.frame(60, work=5)
    began = display.now
    assert sum(display.frame(60) for _ in range(60)) == 60
    assert (display.now - began, display.pacer.late_frames) == (pytest.approx(1), 1)


def test_fast_forward_takes_only_what_a_frame_can_hold():
    light, heavy = Display(), Display()
    assert [light.frame(60, a_step=0.001, fast=True) for _ in range(10)][-1] == 8
    assert max(heavy.frame(60, a_step=0.06, fast=True) for _ in range(50)) == 2


def catching_up():
    display = Display()
    display.pacer.catches_up = True
    display.frame(60)
    return display


@pytest.mark.parametrize("stride", [1, 2])
@pytest.mark.parametrize("work", [0.004, 0.016, 0.03, 0.055])
def test_slow_frames_take_more_steps_and_time_stays_true(stride, work):
    display = catching_up()
    display.pacer.stride = stride
    began = display.now
    steps = sum(display.frame(60, work, a_step=0.002) for _ in range(1000))
    assert steps / (display.now - began) == pytest.approx(60, rel=0.003)
    assert display.pacer.speed == 1
    assert display.pacer.fps == pytest.approx(min(60 / stride, 0.88 / work), rel=0.02)


@pytest.mark.parametrize(("seconds", "steps"), [(0.2, 71), (5, 60)])
def test_a_hitch_is_made_up_for_and_a_stall_is_not(seconds, steps):
    display = catching_up()
    display.frame(60, seconds)
    assert sum(display.frame(60) for _ in range(60)) == pytest.approx(steps, abs=1)


@pytest.mark.parametrize("a_step", [0.025, 0.1])
def test_steps_that_are_too_slow_give_their_true_speed_and_leave_the_window_responsive(a_step):
    display = catching_up()
    assert max(display.frame(60, 0, a_step) for _ in range(100)) * a_step <= 0.25
    assert display.pacer.speed == pytest.approx(1 / 60 / a_step, abs=0.02)


DETAILS = [Detail(1), Detail(2), Detail(1, True), Detail(2, True)]


def details_over(display, governor, seconds, work):
    """Each that is taken in turn. `work` is for a frame at full resolution."""
    taken, end = [governor.among(DETAILS)], display.now + seconds
    while display.now < end:
        display.pacer.stride = taken[-1].stride
        display.frame(60, work(taken[-1]) if callable(work) else work * (0.4 if taken[-1].coarse else 1), 0.001)
        if governor.judge(display.pacer, DETAILS):
            taken.append(governor.among(DETAILS))
    return taken


@pytest.mark.parametrize("start", [Display, catching_up])
@pytest.mark.parametrize(
    ("work", "detail"), [(0.01, Detail(1)), (0.022, Detail(2)), (0.055, Detail(2, True)), (0.2, Detail(2, True))]
)
def test_frames_are_given_up_before_pixels_and_both_come_back(start, work, detail):
    display, governor = start(), DetailGovernor()
    assert details_over(display, governor, 1.5, work)[-1] == detail
    assert details_over(display, governor, 60, work) == [detail]
    assert details_over(display, governor, 5, 0.01)[-1] == Detail(1)


def test_one_stall_gives_up_no_detail():
    display, governor = catching_up(), DetailGovernor()
    assert details_over(display, governor, 1, 5) + details_over(display, governor, 10, 0.01) == [Detail(1)] * 2


def test_a_detail_that_keeps_failing_is_tried_ever_less_often():
    taken = details_over(catching_up(), DetailGovernor(), 1200, lambda detail: 0.012 if detail.stride == 2 else 0.021)
    assert 2 < len(taken) < 25


def measured(timed, presenting):
    def in_pieces(size):
        yield
        return timed(size)

    return run_to_end(measure(BALLS, in_pieces, presenting))


@pytest.mark.parametrize("a_ball", [50e-9, 2e-9, 0.1e-9])
@pytest.mark.parametrize("presenting", [0.001, 0.006])
def test_the_fit_fills_the_frame_despite_noise_and_caches(a_ball, presenting):
    def seconds(size):
        return 0.002 + size * a_ball * (0.6 if size * a_ball < 0.001 else 1)

    for seed in range(20):
        dice = random.Random(seed)
        fit = AutoSize(BALLS, measured(lambda size: (seconds(size) * dice.uniform(1, 1.1), 60), presenting))  # noqa: B023
        size = fit.filling(BALLS.least, TARGET / 60 - presenting - fit.cost.base)
        assert 60 * (seconds(size) + presenting) == pytest.approx(TARGET, abs=0.08)


def test_the_fit_stays_within_memory():
    def timed(size):
        if size > 1_000_000:
            raise GpuError
        return 0.001, 60

    assert 100_000 < AutoSize(BALLS, measured(timed, 0)).filling(BALLS.least, 1) <= 1_000_000


def frame_of(seconds, load):
    return SimpleNamespace(elapsed=seconds, load=load, period=1 / 60, display_rate=0)


class Machine:
    def __init__(self):
        self.fit = AutoSize(BALLS, FrameCost(60, 0.005, 50e-9, BALLS.most), 150_000)
        self.governor, self.changes = Governor(self.fit), 0

    def run(self, seconds, slowness=1.0, hidden_limit=math.inf):
        while seconds > 0:
            work = (0.005 + 50e-9 * self.fit.size) * slowness
            seconds -= max(work, 1 / 60)
            self.governor.note(frame_of(max(work, 1 / 60), work * 60), work > 1 / 60 or self.fit.size > hidden_limit)
            if size := self.governor.verdict(self.fit.size):
                self.fit.size, self.changes = size, self.changes + 1
        return self.fit.size


def test_it_sheds_while_frames_are_late_and_recovers_after():
    machine = Machine()
    assert machine.run(60) == 150_000
    machine.run(5, slowness=400)
    assert machine.run(10) == 150_000
    assert machine.run(10, slowness=2) < 66_000
    assert machine.run(20) >= 120_000


def test_growth_that_keeps_failing_is_tried_ever_less_often():
    machine = Machine()
    machine.run(3600, hidden_limit=60_000)
    machine.changes = 0
    assert machine.run(3600, hidden_limit=60_000) > 30_000
    assert machine.changes < 50


def test_a_visitors_own_size_is_not_raised():
    machine = Machine()
    for _ in range(2000):
        machine.governor.note(frame_of(1 / 60, 0.3), False)
        assert machine.governor.verdict(20_000) is None
