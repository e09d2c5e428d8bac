"""Nothing that was stored is lost."""

import csv
import subprocess
import sys
from contextlib import closing

import pytest
from PIL import Image

from app.config.files import atomic_write, read_toml, write_csv
from app.config.scores import Scores
from app.errors import UserError
from app.shows.presets import load_preset
from tests.rig.program import ROOT


def test_a_failed_write_leaves_the_old_file_alone(tmp_path):
    path = tmp_path / "kept.txt"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic_write(path) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_scores_killed_while_saving_are_whole(tmp_path):
    path = tmp_path / "scores.toml"
    script = (
        "import sys, pathlib, itertools, time; from app.config.scores import Scores\n"
        "path = pathlib.Path(sys.argv[1]); scores = Scores(path); first = scores.best('snake')\n"
        "for score in itertools.count(first + 1):\n"
        "    scores.record('snake', score); time.sleep(0.0005)\n"
        "    if Scores(path).best('snake') > first + 20: print(flush=True)"
    )
    for kills in range(1, 4):
        with subprocess.Popen([sys.executable, "-c", script, path], cwd=ROOT, stdout=subprocess.PIPE) as game:
            game.stdout.readline()
            game.kill()
        assert Scores(path).best("snake") > 20 * kills


def test_scores_keep_the_best_five_and_one_entry_a_game(tmp_path):
    with closing(Scores(tmp_path / "scores.toml")) as scores:
        for score in (3, 9, 1, 7, 5, 2, 0):
            scores.record("snake", score)
        scores.record("snake", 10, replaces=9)
    assert Scores(tmp_path / "scores.toml").top("snake") == [10, 7, 5, 3, 2]


def test_copies_that_score_at_once_keep_each_others_scores_and_a_persons_notes(tmp_path):
    path = tmp_path / "scores.toml"
    with closing(Scores(path)) as one, closing(Scores(path)) as other:
        path.write_text('# Ours\nchampion = "Ada"\n[best]\npong = [4] # in May\n')
        for points in range(1, 31):
            one.record("snake", points, replaces=points - 1)
            other.record("snake", 2 * points, replaces=2 * points - 2)
            other.record(f"game{points}", 1)
    after = Scores(path)
    assert (after.top("snake"), after.top("pong")) == ([60, 30], [4])
    assert all(after.top(f"game{points}") == [1] for points in range(1, 31))
    assert path.read_text().startswith('# Ours\nchampion = "Ada"\n[best]\npong = [4] # in May\n')


def test_a_score_waits_out_a_failing_disk(tmp_path):
    (tmp_path / "data").write_text("in the way")
    with closing(Scores(tmp_path / "data" / "scores.toml")) as scores:
        scores.record("snake", 3)
        scores.close()
        (tmp_path / "data").unlink()
    assert Scores(tmp_path / "data" / "scores.toml").top("snake") == [3]


def test_unreadable_scores_are_set_aside(tmp_path):
    (tmp_path / "scores.toml").write_text("best = oops")
    with closing(Scores(tmp_path / "scores.toml")) as scores:
        scores.record("pong", 1)
    assert [file.read_text() for file in tmp_path.glob("scores-unreadable-*")] == ["best = oops"]


def test_text_in_a_csv_stays_text(tmp_path):
    write_csv(tmp_path / "table.csv", [["=1+1", 'a,"b"\nc', -3]])
    with (tmp_path / "table.csv").open(newline="") as file:
        assert list(csv.reader(file)) == [["'=1+1", 'a,"b"\nc', "-3"]]


@pytest.mark.parametrize("line", ["{} = 1", "[{}]", "a = {{ b = 1, {} = 1 }}"])
@pytest.mark.parametrize("part", ["a.", '"a\\"" . '])
def test_a_key_of_endless_dots_is_refused(tmp_path, line, part):
    (tmp_path / "deep.toml").write_text(f"corners = {[0.5] * 100}\n{line.format(part * 20_000 + 'a')}")
    with pytest.raises(UserError, match="line 2: a key has more than the limit of 20 dots"):
        read_toml(tmp_path / "deep.toml")


def test_an_endless_chain_of_presets_is_refused(tmp_path):
    (tmp_path / "0.toml").write_text('scene = "galton"')
    for number in range(1, 1500):
        (tmp_path / f"{number}.toml").write_text(f'extends = "{number - 1}.toml"')
    assert load_preset("50.toml", tmp_path).scene == "galton"
    with pytest.raises(UserError, match=r"1499\.toml: extends or morph: it passes the limit of 50"):
        load_preset("1499.toml", tmp_path)


def test_a_knob_still_turns_beside_a_mask_once_the_current_folder_has_gone(play, tmp_path, monkeypatch):
    Image.new("L", (8, 8), 255).save(tmp_path / "g.png")
    session = play("pond", mask=tmp_path / "g.png", width=120, height=60)
    (tmp_path / "gone").mkdir()
    monkeypatch.chdir(tmp_path / "gone")
    (tmp_path / "gone").rmdir()
    session.apply("set.rain", 1)
    assert session.scene.params.rain == 1
    for name in ("g.png", "~nobody-at-all/g.png"):
        with pytest.raises(UserError, match="cannot be found"):
            session.apply("set.mask", name)
