"""`drop N` and the other ways to let an exact number of balls go."""

import csv
import json
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from app.errors import UserError
from app.events import Beat, Strike
from app.export.render import start
from app.scenes.galton.hopper import LARGEST_BATCH
from app.session.session import Session
from app.session.snapshot import save_snapshot
from app.shows.presets import load_preset
from app.shows.show import load_show
from compute.fix15 import ONE
from tests.app.scenes.test_every_preset import assert_same_state, play_until
from tests.rig.pictures import pixels
from tests.rig.program import refusal, render

each_rule = pytest.mark.parametrize("rule", ["rp2040", "rp2350", "ideal"])


def readout(session):
    return session.report()["readout"]


def fallen(session):
    return readout(session)["landed"] + readout(session)["missed"]


def in_flight(session):
    return np.count_nonzero(session.scene.balls.banks.read()[1] >= 0)


@each_rule
def test_it_takes_off_the_stream_and_adds_exactly_so_many(play, rule):
    session = play("galton", rule=rule, balls=500)
    session.advance(400, shown=False)
    session.apply("pointer", {"id": 1, "phase": "down", "at": [0.5, 0.02]})
    session.apply("pointer", {"id": 1, "phase": "up", "at": [0.5, 0.02]})
    expected = fallen(session)
    assert expected > 100
    for size in (1, 10, 257, 10_000):
        session.apply("command", f"drop {size}")
        assert in_flight(session) == 0
        session.advance(1100, shown=False)
        expected += size
        assert (fallen(session), in_flight(session)) == (expected, 0)


@each_rule
@pytest.mark.parametrize("apart", [0, 1, 12, 45])
def test_quick_drops_and_taps_all_land(play, rule, apart):
    session = play("galton-lab", rule=rule, rows=5, stream=False)
    for size in (1, 1, 1, 1000, 7, 300, 1):
        session.apply("pointer", {"id": 1, "phase": "down", "at": [0.5, 0.02]})
        session.apply("pointer", {"id": 1, "phase": "up", "at": [0.5, 0.02]})
        session.apply("command", f"drop {size}")
        session.advance(apart, shown=False)
    session.advance(600, shown=False)
    assert fallen(session) == len(session.scene.tables()["landings"]) - 1 == 1311 + 7


def test_a_drop_takes_off_a_stream_that_has_just_stopped(play):
    session = play("galton-ideal")
    session.advance(100, shown=False)
    for line in ("stream=false", "drop 7"):
        session.apply("command", line)
    session.advance(600, shown=False)
    assert fallen(session) == 7


def test_drops_reuse_the_balls_that_have_landed(play):
    session = play("galton-ideal", rows=3, gravity=2)
    for _ in range(40):
        session.apply("command", "drop 100")
        session.advance(30, shown=False)
    assert readout(session)["active"] <= 700


@pytest.mark.parametrize("rule", ["rp2040", "rp2350"])
def test_a_ball_that_balances_on_a_peg_is_dropped_again(play, rule):
    session = play("galton", rule=rule)
    session.apply("command", "drop 1")
    session.advance(10, shown=False)
    session.scene.balls.banks.write(np.array([[320 * ONE, 70 * ONE, 0, 0]], np.int32), np.zeros(1, np.int32))
    fall = session.scene.params.board.fall_steps
    session.advance(2 * fall, shown=False)
    assert fallen(session) == 0
    session.advance(3 * fall, shown=False)
    assert fallen(session) == 1


@pytest.mark.parametrize("event", [("command", "stream"), ("set.stream", True), ("reset", 1), ("attract", 1)])
def test_the_stream_starts_again(play, event):
    session = play("galton-ideal")
    session.apply("command", "drop 3")
    session.advance(500, shown=False)
    session.apply(*event)
    session.advance(700, shown=False)
    assert readout(session)["active"] == 80
    assert fallen(session) > 100


def test_a_stream_that_is_turned_off_lets_its_balls_land(play):
    session = play("galton", rule="rp2040", balls=200)
    session.advance(300, shown=False)
    expected = fallen(session) + in_flight(session)
    session.apply("set.stream", False)
    session.advance(600, shown=False)
    assert fallen(session) == expected


@pytest.mark.parametrize("event", [("action", 1), ("set.p", 0.7), ("set.rows", 5)])
@pytest.mark.parametrize(("wait", "expected"), [(0, 100), (60, 0)])
def test_a_new_experiment_counts_all_of_a_batch_or_none(play, event, wait, expected):
    session = play("galton-ideal")
    session.apply("command", "drop 100")
    session.advance(wait, shown=False)
    session.apply(*event)
    session.advance(600, shown=False)
    assert fallen(session) == expected


@pytest.mark.parametrize("event", [("fit", 9000), ("set.balls", 7), ("set.fractions", True)])
def test_other_changes_leave_a_batch_alone(play, event):
    session = play("galton-million", balls=5000, rule="ideal")
    session.apply("command", "drop 100")
    session.advance(60, shown=False)
    session.apply(*event)
    session.advance(600, shown=False)
    assert fallen(session) == 100


@pytest.mark.parametrize("size", ["", "0", "-1", "1.5", "1,5", "ten", "1 2", "²", "9" * 900, LARGEST_BATCH + 1])
def test_a_bad_number_is_refused_and_the_stream_goes_on(play, size):
    session = play("galton")
    with pytest.raises(UserError, match="from 1 to 1,000,000"):
        session.apply("command", f"drop {size}")
    assert session.scene.params.stream


def test_the_samples_are_binomial_and_independent(play):
    session = play("galton-ideal", p=0.3, rows=6, gravity=2, lab=True)
    session.apply("command", "drop 40000")
    session.advance(260, shown=False)
    bins = np.array([place for _, place in session.scene.tables()["landings"][1:]])
    assert stats.chisquare(np.bincount(bins), 40_000 * stats.binom.pmf(range(7), 6, 0.3)).pvalue > 0.01
    assert bins.reshape(-1, 100).mean(axis=1).std() == pytest.approx(bins.std() / 10, rel=0.1)


@pytest.mark.parametrize(("name", "values"), [("galton-lab", {}), ("galton-lab", {"rule": "rp2040"}), ("galton", {})])
def test_neither_batching_drawing_nor_a_snapshot_changes_a_drop(gpu, play, tmp_path, name, values):
    commands = {
        5: "rows=3",
        70: "drop 300",
        200: "keep" if "lab" in name else "forget",
        201: "drop 999",
        280: "drop 50",
        330: "stream",
    }
    script = {step: [("command", line)] for step, line in commands.items()}
    batched, stepped = (play(name, gravity=1.5, **values) for _ in range(2))
    play_until(batched, script, 290)
    save_snapshot(batched, tmp_path / "half.npz")
    resumed, _ = start(gpu, load_preset(name), {}, load=tmp_path / "half.npz")
    for step in range(1, 401):
        play_until(stepped, script, step, drawn=step % 100 == 0)
    for session in (batched, resumed):
        play_until(session, script, 400)
        assert_same_state(session, stepped)
        assert session.scene.tables() == stepped.scene.tables()
    assert fallen(stepped) > 400


@pytest.mark.parametrize("name", ["galton", "galton-million", "galton-rp2350"])
def test_a_batch_shows_on_every_screen(play, name):
    session = play(name, balls=100, trace=False, stream=False)
    empty = pixels(session)
    session.apply("command", "drop 30000")
    session.advance(70, shown=True)
    assert (pixels(session) != empty)[80:200, 250:390].any(axis=2).sum() > 500


def test_render_writes_each_balls_bin_and_refuses_too_many(tmp_path):
    def dropping(size):
        (tmp_path / "in.jsonl").write_text(json.dumps({"step": 0, "control": "command", "value": f"drop {size}"}))
        return "galton", "--steps=900", "--set=bounciness=0.6", "--set=glass=false", "--input", tmp_path / "in.jsonl"

    figures = render(*dropping(500), "--landings", tmp_path / "balls.csv")["readout"]
    rows = list(csv.DictReader((tmp_path / "balls.csv").read_text("utf-8-sig").splitlines()))
    counts = Counter(row["bin"] for row in rows)
    assert [row["ball"] for row in rows] == [str(number) for number in range(1, 501)]
    assert [counts[str(place)] for place in range(17)] == figures["bins"]
    assert counts["left"] + counts["right"] == figures["missed"] > 0
    assert "line 1: drop N takes" in refusal("render", *dropping(10**9))


def test_each_beat_drops_one_ball_and_a_strike_up_to_a_handful(play):
    session = play("galton-ideal")
    session.advance(100, shown=False)
    for seconds in [0.1] * 200 + [0]:
        session.scene.handle(Beat("drops", seconds))
        session.advance(1, shown=False)
    for strength in (0.01, 1):
        session.scene.handle(Strike((0.5, 0.02), strength))
    session.advance(500, shown=False)
    assert fallen(session) == 200 + 1 + 8


def test_the_tune_by_chance_drops_as_many_balls_as_its_caption_says(gpu):
    (preset,) = (each for each in load_show(Path("performing")).presets if each.scene == "galton")
    session = Session(gpu, preset)
    session.advance(400, shown=False)
    before = fallen(session)
    session.advance(round(10 * 3600 / preset.instrument.tempo), shown=False)
    assert preset.caption.startswith("Two balls drop on every beat")
    assert fallen(session) - before == 20


@pytest.mark.parametrize(
    ("name", "line", "said"), [("galton", "drop 1", "`drop`"), ("galton", "stream", ""), ("beads-gas", "", "piston")]
)
def test_an_older_recording_says_when_it_may_play_differently(gpu, tmp_path, caplog, name, line, said):
    lines = [{"version": 2, "preset": name, "seed": 0, "params": {}}, {"step": 0, "control": "command", "value": line}]
    (tmp_path / "old.jsonl").write_text("\n".join(map(json.dumps, lines)))
    start(gpu, load_preset(name), {}, events=tmp_path / "old.jsonl")
    assert said in caplog.text if said else not caplog.text


def test_each_landing_is_a_cue(play):
    session = play("galton-ideal", p=1, rows=3)
    cues = []
    session.scene.context.cues.listener = cues.append
    session.apply("command", "drop 3")
    for _ in range(200):
        session.advance(1, shown=False)
    assert [(cue.kind, cue.across) for cue in cues] == [("landing", 3.5 / 4)] * 3
