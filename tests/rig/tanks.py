"""Measures a tank from its water. Places are cells from the grid's middle, and headings are degrees from down."""

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.signal import find_peaks, hilbert

from compute.pond.water import INTENSITY_UNIT, UNIT


class Tank:
    def __init__(self, session):
        self.session = session
        self.scene = session.scene
        self._rows = []
        if self.params.probes:
            self.scene.follow("probes", self._rows.extend)

    @property
    def params(self):
        return self.scene.params

    @property
    def speed(self):
        """Of theory's waves in deep water, in cells a second."""
        return 60 * self.params.updates * self.params.speed

    def run(self, seconds):
        self.session.advance(round(60 * seconds), shown=False)
        return self

    def heights(self):
        return self.scene.water.read(self.scene.water.now) / UNIT["stable"]

    def strengths(self):
        return self.scene.water.read(self.scene.water.intensity) / INTENSITY_UNIT

    def cut(self, cells, x, y):
        """Each of `x` and `y` is a place, or a pair of ends."""
        spans = []
        for place, side in zip((y, x), cells.shape, strict=True):
            spans.append(slice(*(side // 2 + end for end in place)) if isinstance(place, tuple) else side // 2 + place)
        return cells[tuple(spans)]

    def wave(self, x, y, reach):
        """The length and the heading, from -90 to 90, of the strongest straight wave in a square."""
        patch = self.cut(self.heights(), (x - reach, x + reach), (y - reach, y + reach))
        patch = patch * np.outer(*[np.hanning(2 * reach)] * 2)
        spectrum = np.abs(np.fft.fft2(patch, (128 + 2 * reach,) * 2))
        start = np.fft.fftfreq(len(spectrum))[list(np.unravel_index(spectrum.argmax(), spectrum.shape))]
        turn = 2j * np.pi * np.arange(2 * reach)
        down, across = minimize(
            lambda waves: -abs(np.exp(turn * waves[0]) @ patch @ np.exp(turn * waves[1])),
            start,
            method="Nelder-Mead",
            options={"xatol": 1e-6, "initial_simplex": start + np.array([[0, 0], [0.002, 0], [0, 0.002]])},
        ).x
        return 1 / np.hypot(across, down), np.degrees(np.arctan(across / down))

    def reading(self, name):
        return self.scene.readout()[name]

    def probes(self, figure):
        return [probe[figure] for probe in self.reading("probes")]

    def traces(self):
        """As `--probes` writes them: a row for each probe, and a column for each step."""
        return np.array(self._rows[1:])[:, 2:].T

    def lay(self, instrument, *places):
        """Put the ruler or the protractor on these places, and read it."""
        width, height = self.params.size
        shares = [self.params.layout.share((width / 2 + x, height / 2 + y)) for x, y in places]
        self.session.apply(f"set.{instrument}", shares)
        return self.reading({"ruler": "ruler_cm", "protractor": "protractor_degrees"}[instrument])


def near(value):
    return pytest.approx(value, rel=0.03)


def peaks(values, first=0):
    """Where the clear ones are, between samples. The first sample stands at `first`."""
    at = find_peaks(values, prominence=np.ptp(values) / 12)[0]
    before, top, after = values[at - 1], values[at], values[at + 1]
    return first + at + (before - after) / (before - 2 * top + after) / 2


def highest(values, first=0):
    found = peaks(values)
    return first + found[values[np.rint(found).astype(int)].argmax()]


def period(values):
    """Of the strongest sine, in samples."""
    padded = 256 * len(values)
    return padded / np.abs(np.fft.rfft((values - values.mean()) * np.hanning(len(values)), padded)).argmax()


def envelope(trace):
    return np.abs(hilbert(trace, 4 * len(trace)))[: len(trace)]


def arrival(trace):
    """In seconds: the middle of a packet's energy."""
    return np.average(np.arange(1, len(trace) + 1), weights=trace**2) / 60


def lulls(trace):
    """In seconds: the quiet moments of a beat, away from the trace's ends."""
    swell = envelope(trace)[20:-20]
    return (20 + find_peaks(-swell, prominence=np.ptp(swell) / 2)[0]) / 60
