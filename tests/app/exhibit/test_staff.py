"""The log, the usage counts and starting at login."""

import csv
import logging
import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

import pytest

from app.controls import Input
from app.exhibit import logs
from app.exhibit.idle_tracker import IdleTracker
from app.exhibit.usage import Usage
from tests.rig.program import pegpond, refusal


def test_the_log_is_bounded_and_a_repeated_line_is_counted(tmp_path, monkeypatch):
    log = logging.getLogger("app.test")
    with logs.logging_to(tmp_path / "exhibit.log"):
        for number in range(4000):
            log.warning("%d %s", number, "x" * 1900)
        for _ in range(100):
            log.warning("the same again")
        monkeypatch.setattr(logs, "REPEATS_SECONDS", 0)
        log.warning("the same again")
    sizes = [path.stat().st_size for path in tmp_path.iterdir()]
    assert len(sizes) == logs.OLD_FILES + 1 and max(sizes) <= logs.MOST_BYTES
    text = "".join(path.read_text() for path in tmp_path.iterdir())
    assert text.count("the same again") == 6
    assert "the same again (and 95 more times)" in text


def status(preset, state, presses):
    return {"preset": preset, "state": state, "visits": {preset: 1}, "interactions": {preset: presses}}


def rows(path):
    return list(csv.reader(path.read_text(encoding="utf-8").splitlines()))[1:]


@pytest.mark.parametrize(("name", "cell"), [("pond", "pond"), ("=1+1", "'=1+1"), ('é, "x"', 'é, "x"')])
def test_counts_add_up_across_restarts_and_split_at_midnight(tmp_path, name, cell):
    for _ in range(2):
        usage = Usage(tmp_path)
        usage.note(status(name, "visitor", 2), datetime(2027, 1, 31), 0)
        usage.note(status(name, "attract", 5), datetime(2027, 1, 31), 1.5)
        usage.note(status(name, "closed", 6), datetime(2027, 2, 1), 2)
        usage.note(status(name, "closed", 6), datetime(2027, 2, 1), 3)
        usage.close()
    assert rows(tmp_path / "2027-01.csv") == [["2027-01-31", cell, "2", "10", "3.0", "0.0"]]
    assert rows(tmp_path / "2027-02.csv") == [["2027-02-01", cell, "0", "2", "0.0", "1.0"]]


def test_counts_wait_out_a_failing_disk_and_keep_an_edited_file(tmp_path):
    folder = tmp_path / "usage"
    folder.write_text("in the way")
    usage = Usage(folder)
    usage.note(status("pond", "visitor", 7), datetime(2027, 1, 4), 0)
    folder.unlink()
    folder.mkdir()
    (folder / "2027-01.csv").write_text(edited := "date;preset;visits\n03.01.2027;pond;4\n")
    usage.close()
    assert rows(folder / "2027-01.csv") == [["2027-01-04", "pond", "1", "7", "0.0", "0.0"]]
    assert [path.read_text() for path in folder.glob("*edited*")] == [edited]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_what_staff_add_to_the_counts_is_kept(tmp_path, encoding):
    text = (
        "Gallery 2\r\n"
        "notes,Date,preset,visits,interactions,visitor_seconds,attract_seconds,sum\r\n"
        '"École,\nall day",2027-01-04,pond,40,900,3000.0,9000.0,=D3+E3\r\n'
        "\r\n"
        "Total,,,=SUM(D3:D4)\r\n"
    )
    (tmp_path / "2027-01.csv").write_bytes(text.encode(encoding))
    usage = Usage(tmp_path)
    usage.note(status("pond", "visitor", 7), datetime(2027, 1, 4), 0)
    usage.note(status("snake", "visitor", 2), datetime(2027, 1, 4), 1.5)
    usage.close()
    expected = text.replace("40,900,3000.0", "41,907,3001.5") + ",2027-01-04,snake,1,2,0.0,0.0,\r\n"
    assert (tmp_path / "2027-01.csv").read_bytes() == expected.encode(encoding)


def test_each_exhibit_that_is_played_counts_with_its_length_by_the_hour(tmp_path):
    tracker, usage = IdleTracker(0), Usage(tmp_path)
    for second, preset, control in [
        (0, "pond", "next"),
        (1, "galton", "action"),
        (21, "galton", "action"),
        (31, "galton", "next"),
        (32, "passed", "next"),
        (50, "snake", "action"),
        (59, "snake", "action"),
        (65, "snake", "action"),
        (130, "snake", None),
        (140, "snake", "action"),
        (142, "snake", "action"),
    ]:
        tracker.events([Input(control, 1)] if control else [], preset, second, idle=60, dwell=45)
        counts = {"plays": dict(tracker.plays.counts), "play_seconds": dict(tracker.plays.seconds)}
        usage.note(counts, datetime(2027, 1, 4, 9, 59) + timedelta(seconds=second), second)
    usage.close()

    def table(path, *columns):
        return [[row[column] for column in columns] for row in csv.DictReader(path.read_text().splitlines())]

    assert table(tmp_path / "hourly" / "2027-01.csv", "date", "hour", "preset", "plays", "play_seconds") == [
        ["2027-01-04", "9", "galton", "1", "30.0"],
        ["2027-01-04", "9", "snake", "1", "9.0"],
        ["2027-01-04", "10", "snake", "1", "8.0"],
    ]
    daily = table(tmp_path / "2027-01.csv", "preset", "plays", "play_seconds")
    assert daily == [["galton", "1", "30.0"], ["snake", "2", "17.0"]]


@pytest.mark.parametrize(("delimiter", "decimal", "day"), [(";", ",", "04.01.2027"), ("\t", ".", "1/4/27")])
def test_counts_keep_the_form_that_a_spreadsheet_saved_them_in(tmp_path, delimiter, decimal, day):
    text = f"date;preset;visits;interactions;visitor_seconds;attract_seconds\n{day};pond;4;9;2,5;0,0\n"
    expected = text.replace("4;9;2,5", "5;16;4,0")
    text, expected = (each.replace(";", delimiter).replace(",", decimal) for each in (text, expected))
    (tmp_path / "2027-01.csv").write_text(text)
    usage = Usage(tmp_path, ",")
    for second in (0, 1.5):
        usage.note(status("pond", "visitor", 7), datetime(2027, 1, 4, 15), second)
    usage.close()
    assert (tmp_path / "2027-01.csv").read_text() == expected
    assert (tmp_path / "hourly" / "2027-01.csv").read_text().endswith("2027-01-04;15;pond;0;0,0;1;7;1,5;0,0\n")


def test_counts_that_are_saved_at_once_all_add_up(tmp_path):
    def count(_):
        Usage(tmp_path).note(status("pond", "visitor", 2), datetime(2027, 1, 4), 0)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(count, range(20)))
    assert rows(tmp_path / "2027-01.csv") == [["2027-01-04", "pond", "20", "40", "0.0", "0.0"]]


def test_autostart_installs_a_valid_unit_and_removes_it(home, tmp_path, show):
    path = show().rename(tmp_path / '100% "our" $HOME \\show\nExecStartPre=x.toml')
    assert "does not start" in pegpond("autostart", "status").stdout
    pegpond("autostart", "--show", path.name, "--rotation", 90, "--midi", "Knobs; 1", cwd=tmp_path)
    unit = home / ".config/systemd/user/pegpond.service"
    assert (unit.parent / "default.target.wants" / unit.name).resolve() == unit
    checked = subprocess.run(["systemd-analyze", "verify", "--user", unit], capture_output=True, text=True)
    assert (checked.returncode, "pegpond.service" in checked.stderr) == (0, False), checked.stderr

    (line,) = [line for line in unit.read_text().splitlines() if line.startswith("ExecStart")]
    words = shlex.split(line.removeprefix("ExecStart=").replace("%%", "%").replace("$$", "$"))
    words = [word.encode().decode("unicode_escape") for word in words]
    assert words[-5:] == ["run", "--exhibit", f"--show={path}", "--rotation=90", "--midi=Knobs; 1"]
    environment = next(line for line in unit.read_text().splitlines() if line.startswith("Environment="))
    given = dict(word.split("=", 1) for word in shlex.split(environment.removeprefix("Environment=")))
    started = subprocess.run(words, env=given, cwd=home, capture_output=True, text=True)
    assert "--exhibit needs a display" in started.stderr

    assert "no longer" in pegpond("autostart", "remove").stdout
    assert not [path for path in unit.parent.rglob("*") if not path.is_dir()]


def test_autostart_refuses_a_broken_show(home, show):
    assert "dwel" in refusal("autostart", "--show", show("dwel = 3"))
    assert not (home / ".config").exists()


def test_challenges_and_languages_get_columns_after_those_that_staff_added(tmp_path):
    path = tmp_path / "2027-01.csv"
    path.write_text(
        "date,preset,visits,interactions,visitor_seconds,attract_seconds,Weather\n2027-01-04,pond,1,1,1,1,wet,windy\n"
    )
    for _ in range(2):
        usage = Usage(tmp_path)
        counts = {"challenges": {"pond": 2}, "languages": {"pt_BR": {"galton": 1}}}
        usage.note(
            {"state": "closed", "preset": "pond", "visits": {}, "interactions": {}} | counts, datetime(2027, 1, 4), 0
        )
    heading, pond, galton = path.read_text().splitlines()
    assert heading.endswith("attract_seconds,Weather,,language_pt_br,challenges")
    assert (pond, galton) == ("2027-01-04,pond,1,1,1.0,1.0,wet,windy,,4", "2027-01-04,galton,0,0,0.0,0.0,,,2,")
