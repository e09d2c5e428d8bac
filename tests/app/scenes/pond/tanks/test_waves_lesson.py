"""The waves worksheet's answers are what its show gives, with the instruments laid on the water's own crests."""

from pathlib import Path

import numpy as np
import pytest

from app.session.session import Session
from app.shows.show import load_show
from tests.rig.program import ROOT
from tests.rig.tanks import Tank, highest, lulls, near, peaks

WORKSHEET = (ROOT / "docs" / "waves-lesson.md").read_text(encoding="utf-8")


def ruled(tank, waves, span):
    """Centimetres from a crest to a later one, straight down."""
    crests = peaks(tank.cut(tank.heights(), 0, span), span[0] + 0.5)
    return tank.lay("ruler", (0, crests[0]), (0, crests[waves]))


def a_pulse(tank):
    first, second = map(highest, tank.run(4).traces())
    seconds, length = (second - first) / 60, tank.reading("ruler_cm")
    assert length / seconds == near(tank.speed / 10)
    return f"{length:.1f} cm in {seconds:.2f} s: {length / seconds:.2f} cm/s"


def length_and_frequency(tank):
    answers = []
    for name, wait in (("Short", 4), ("Long", 7)):
        length = ruled(tank.run(wait), 5, (-120, 125))
        (hertz,) = tank.probes("hertz")
        assert [length, hertz] == near([tank.params.wavelength / 2, tank.speed / tank.params.wavelength])
        answers.append(f"{name}: {length:.1f} cm at {hertz:.2f} Hz, so {length / 5 * hertz:.2f} cm/s")
        tank.session.apply("knob1", 1)
    return ". ".join(answers)


def shallows(tank):
    deep, shallow = ruled(tank, 2, (-110, 0)), ruled(tank, 2, (10, 110))
    first, second = tank.run(2).probes("hertz")
    assert [deep / shallow, first] == near([1.5, second])
    sides = f"Deep: {deep:.1f} cm at {first:.2f} Hz. Shallow: {shallow:.1f} cm at {second:.2f} Hz"
    low, high = tank.probes("amplitude")
    assert high / low == pytest.approx(2 * 1.5 / (1.5 + 1), rel=0.05)
    return f"{sides}. {deep / shallow:.2f} times slower, and {high / low:.1f} times as high"


def bending(tank):
    answers = []
    for wait in (0, 7):
        heading = np.radians(tank.run(wait).wave(28, 62, 55)[1])
        angle = tank.lay("protractor", (0, 100), (0, 0), (100 * np.sin(heading), 100 * np.cos(heading)))
        ratio = np.sin(np.radians(tank.params.turn)) / np.sin(np.radians(angle))
        assert ratio == near(1.5)
        answers.append(f"{tank.params.turn:.0f}° bends to {angle:.1f}°, a ratio of {ratio:.2f}")
        tank.session.apply("knob1", 1)
    return ". ".join(answers)


def beats(tank):
    answers = []
    assert f"makes {tank.reading('hertz'):.2f} waves a second" in WORKSHEET
    for wait in (9, 8):
        seconds = np.diff(lulls(tank.run(wait).traces()[0][-60 * wait :]))[-1]
        assert 1 / seconds == near(tank.params.detune / 100 * tank.speed / tank.params.wavelength)
        answers.append(f"{seconds:.1f} s, or {1 / seconds:.2f} a second")
        tank.session.apply("knob1", 1)
    return ". Then ".join(answers)


def interference(tank):
    params = tank.params
    middle = np.array(params.size) / 2
    left, right = (params.layout.place(params.sources[0].at) - middle + (x, 0) for x in (-60, 60))
    probes = [params.layout.place(at) - middle for at in params.probes]
    longer = [tank.lay("ruler", left, probe) - tank.lay("ruler", right, probe) for probe in probes]
    assert longer == pytest.approx([0, 1.2, 2.4], abs=0.03)
    short = tank.run(4).probes("amplitude")
    tank.session.apply("knob1", 1)
    long = tank.run(10).probes("amplitude")
    assert max(short[1], long[2]) < min(short[0], short[2], long[0]) / 8

    def listed(figures, decimals):
        return "{:.{n}f}, {:.{n}f} and {:.{n}f} cm".format(*np.abs(figures), n=decimals)

    return f"Longer by {listed(longer, 1)}. Amplitudes of {listed(short, 2)}. Then {listed(long, 2)}"


PARTS = [a_pulse, length_and_frequency, shallows, bending, beats, interference]


@pytest.mark.sweep
@pytest.mark.parametrize(("part", "work"), [*enumerate(PARTS, 1)])
def test_the_answers(gpu, part, work):
    preset = load_show(Path("waves-lesson")).presets[part - 1]
    answer = work(Tank(Session(gpu, preset, aspect_of=lambda _: 1.2)))
    assert f"**{preset.title}" in WORKSHEET
    assert f"| {part} | {answer} |" in WORKSHEET
