"""The instruments of a pond or a tank, and their readings."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from app.scenes.base import Rows, SceneContext
from app.scenes.pond.instruments.measures import Stopwatch, protractor_degrees, ruler_cm
from app.scenes.pond.instruments.probes import Probes, Trace
from app.scenes.pond.params import PondParams
from app.scenes.pond.sources import Source
from app.scenes.pond.stones import Step
from app.scenes.pond.water import oscillators
from app.scenes.snapshot_data import SnapshotData
from compute.pond.probe_buffer import KEPT_SAMPLES, MOST_PROBES


@dataclass
class _Stored:
    stopwatch: Stopwatch = field(default_factory=Stopwatch)
    probes_placed: list[Step] = field(default_factory=list)
    samples_a_step: int = 1


class Instruments:
    """The probes and the stopwatch, which have state, and the figures of every instrument."""

    def __init__(self, context: SceneContext, params: PondParams) -> None:
        self.stopwatch = Stopwatch()
        self.probes = Probes(context.gpu, context.live)
        self.probes.move(params, 0)

    def figures(self, params: PondParams, step: int, chosen: object) -> dict[str, float]:
        """The waves' own are given while somebody is measuring: those of the `chosen` source, or else of the first."""
        source = chosen if isinstance(chosen, Source) else next(iter(params.sources), None)
        figures = {
            "ruler_cm": ruler_cm(params),
            "protractor_degrees": protractor_degrees(params),
            "stopwatch": self.stopwatch.seconds(step),
            "lag": round(chosen.phase) if isinstance(chosen, Source) else None,
        }
        if source and source.signal != "pulse" and (params.tools or params.probes or params.ruler):
            wavelength = oscillators.wavelength_of(source, params)
            figures["wavelength_cm"] = round(wavelength * params.cell_cm, 6)
            figures["hertz"] = round(oscillators.hertz(wavelength, params), 3)
        return {name: figure for name, figure in figures.items() if figure is not None}

    def traces(self, params: PondParams, step: int) -> Sequence[Trace]:
        return self.probes.traces(params.trace, step)

    def readout(self, params: PondParams, step: int, chosen: object) -> dict[str, Any]:
        probes = [{"amplitude": trace.amplitude, "hertz": trace.hertz} for trace in self.traces(params, step)]
        return self.figures(params, step, chosen) | ({"probes": probes} if probes else {})

    def tables(self, params: PondParams, step: int, chosen: object) -> dict[str, Rows]:
        readings: Rows = [("reading", "value"), *self.figures(params, step, chosen).items()]
        for number, trace in enumerate(self.probes.traces(params.trace, step, exact=True), 1):
            readings += [(f"probe{number}_amplitude", trace.amplitude), (f"probe{number}_hertz", trace.hertz)]
        tables = {"probes": self.probes.table(params.trace, step)} if params.probes else {}
        return tables | ({"readings": readings} if readings[1:] else {})

    def save(self, saved: SnapshotData) -> SnapshotData:
        traces = {"traces": self.probes.kept.read(range(KEPT_SAMPLES))} if self.probes.placed else {}
        return replace(saved, arrays=saved.arrays | traces).with_part(
            "lab", _Stored(self.stopwatch, self.probes.placed, self.probes.samples_a_step)
        )

    def load(self, saved: SnapshotData, params: PondParams, step: int) -> None:
        stored = saved.part_as("lab", _Stored)
        self.stopwatch = stored.stopwatch
        self.probes.placed = [step] * len(params.probes)
        is_sampled_alike = stored.samples_a_step == self.probes.samples_a_step
        if stored.probes_placed and len(stored.probes_placed) == len(params.probes) and is_sampled_alike:
            self.probes.kept.image.write(np.ascontiguousarray(saved.integers("traces", (KEPT_SAMPLES, MOST_PROBES))))
            self.probes.placed = stored.probes_placed
