"""The benchmark reports every figure and notices a wrong result. No test here depends on how fast the machine is."""

import json

import pytest

from app.bench.report import print_results
from app.bench.sample_presets import PLAIN_TANKS, sampled_names
from app.shows.presets import built_in_names, load_preset
from compute.beads.beads import Beads
from compute.boids.flock import Flock
from compute.galton.balls import Balls
from compute.pond.water import Water
from compute.timing.workloads import KINDS
from tests.rig.program import pegpond


@pytest.mark.sweep
def test_every_figure_is_there_as_json_and_as_a_table(capsys):
    results = json.loads(pegpond("bench", "--quick", "--json").stdout)
    assert {row["kernel"] for row in results["kernels"]} == {kind.name for kind in KINDS}
    assert all(row["correct"] and row["per_second"] > 0 for row in results["kernels"])
    assert [row["original"] for row in results["capacity"]] == [5050, 16_900, 7225]
    assert [row["preset"] for row in results["presets"]] == sampled_names()
    assert all(row["correct"] and row["ms"] > 0 for row in results["parts"])
    for part in ("scaling", "calm", "blending", "caption", "frame of beads", "touched", "dragging a lens"):
        assert len({row["case"] for row in results["parts"] if part in row["part"]}) >= 2
    assert {row["format"] for row in results["exports"]} == {"gif", "mp4"}
    assert results["start_up"]["seconds"] > 0 < results["copy_bytes_per_second"]
    assert [row["kernels"] for row in results["tuning"] if row["chosen"]] == ["balls", "waves", "boids", "beads"]
    assert len(results["tuning"]) > 3
    print_results(results)
    table = capsys.readouterr().out
    assert all(
        words in table for words in ("16,900 at 60 fps", "wave cells", "treasure-dive", "GB/s", "chosen", "caption")
    )


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.name)
def test_a_kernel_that_skips_work_is_caught(gpu, monkeypatch, kind):
    workload = kind.build(gpu, kind.sizes[1])
    workload.advance(10)
    advance, update, step = Balls.advance, Water.update, Flock.step
    monkeypatch.setattr(Balls, "advance", lambda self, first, steps: advance(self, first, steps - (steps > 1)))
    monkeypatch.setattr(
        Water, "update", lambda self, steps: update(self, steps - (gpu.plan.waves in gpu.candidates["waves"]))
    )
    monkeypatch.setattr(Flock, "step", lambda self: self.count == kind.sizes[1] or step(self))
    move = Beads.step
    monkeypatch.setattr(Beads, "step", lambda self, *how: self.count == kind.sizes[1] or move(self, *how))
    assert not workload.check(5)


def test_the_sample_leaves_out_only_tanks():
    left_out = set(built_in_names()) - set(sampled_names())
    assert all(load_preset(name).params.is_tank for name in left_out)
    assert set(PLAIN_TANKS) <= set(sampled_names())
