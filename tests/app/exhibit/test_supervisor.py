"""Crashes, hangs, broken files and failing disks."""

import json
import os
import shutil
import signal
import subprocess
from datetime import date, timedelta

import numpy as np
import psutil
import pytest
from PIL import Image

from app.errors import UserError
from app.exhibit.crash_cause import ExitInfo, preset_may_be_at_fault
from app.exhibit.lock import ExhibitLock
from app.exhibit.restart_policy import RestartPolicy
from app.session.recording import read_recording
from tests.rig.desktop import Desktop
from tests.rig.osc import free_port
from tests.rig.program import PEGPOND, pegpond, refusal, run_first
from tests.rig.waiting import eventually, stop

pytestmark = pytest.mark.sweep

QUIET = {"capture_output": True, "text": True}
UNUSED_DISPLAY = f":{1000 + os.getpid() % 1000}"
"""A low number that is free could be taken by another test's server."""


def picture_moves(desktop):
    first = eventually(lambda: (np.asarray(shot := desktop.grab()) > 200).sum() > 5000 and shot, "a picture")
    eventually(lambda: desktop.grab() != first, "the picture to move")


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGTERM, signal.SIGSEGV, signal.SIGSTOP])
def test_the_picture_comes_back_on_the_preset_that_was_showing(exhibit, desktop, staff, blow):
    app = exhibit()
    desktop.keys("n")
    drawing = psutil.Process(app.until(lambda status: status["preset"] == "galton-ideal")["pid"])
    assert drawing.ppid() == app.process.pid
    drawing.send_signal(blow)
    back = app.until(lambda status: status["pid"] != drawing.pid)
    assert (back["preset"], back["restarts"]) == ("galton-ideal", 1)
    assert not drawing.is_running()
    picture_moves(desktop)
    log = (staff / "exhibit.log").read_text()
    assert ("hung on galton-ideal" in log) == ("hung" in back["last_crash"]) == (blow == signal.SIGSTOP)
    assert ("Segmentation fault" in log) == (blow == signal.SIGSEGV)


def test_a_preset_that_keeps_crashing_is_skipped_until_an_edit(run, show, desktop, tmp_path, monkeypatch):
    code = """import os
from app.scenes.galton.scene import Galton
advance = Galton.advance
Galton.advance = lambda scene, *args: os._exit(9) if scene.params.rule == "ideal" else advance(scene, *args)
"""
    run_first(tmp_path, monkeypatch, code)
    app = run("--exhibit", "--show", show())
    status = app.until(lambda status: status.get("ready"))
    assert (status["preset"], status["restarts"], status["skipped"]) == ("galton", 3, ["galton-ideal"])
    desktop.keys("n")
    app.until(lambda status: status["preset"] == "galton-rp2040")
    show(presets='presets = ["galton", "galton-rp2040"]')
    assert app.until(lambda status: not status["skipped"])["restarts"] == 3


def test_a_gpu_that_silently_drops_its_work_restarts_the_exhibit(run, show, desktop, tmp_path, monkeypatch):
    reset = tmp_path / "reset"
    code = f"""import moderngl, os, pathlib
run, reset = moderngl.ComputeShader.run, pathlib.Path({str(reset)!r})
is_lost = lambda: reset.exists() and reset.read_text() == str(os.getpid())
moderngl.ComputeShader.run = lambda *args: is_lost() or run(*args)
"""
    run_first(tmp_path, monkeypatch, code)
    app = run("--exhibit", "--show", show())
    for restarts in (1, 2, 3):
        before = app.until(lambda status: status.get("ready") and status["state"] == "attract")["pid"]
        reset.write_text(str(before))
        back = app.until(lambda status: status["pid"] != before)  # noqa: B023
        assert (back["preset"], back["restarts"], back["skipped"]) == ("galton", restarts, [])
    assert "GPU reset" in app.stderr
    picture_moves(desktop)


def test_a_lost_display_is_not_the_presets_doing(exhibit, desktop, monkeypatch):
    def restart_server():
        desktop.__exit__()
        Desktop.__init__(desktop, display=UNUSED_DISPLAY)

    restart_server()
    monkeypatch.setenv("DISPLAY", UNUSED_DISPLAY)
    app = exhibit()
    for restarts in range(3):
        before = app.status["pid"]
        restart_server()
        back = app.until(lambda status: status["pid"] != before and status["ready"])  # noqa: B023
        assert (back["preset"], back["skipped"]) == ("galton", [])
        assert back["restarts"] > restarts


def test_only_a_presets_own_crashes_count(desktop, monkeypatch):
    full = "[Errno 28] No space left on device"
    for own in (
        ExitInfo(-signal.SIGSEGV, words=[full]),
        ExitInfo(1, words=[full, "ZeroDivisionError"]),
        ExitInfo(-9, hung=True),
    ):
        assert preset_may_be_at_fault(own)
    for other in (
        ExitInfo(0),
        ExitInfo(-signal.SIGKILL),
        ExitInfo(-signal.SIGTERM),
        ExitInfo(-9, hung=True, suspended=True),
        ExitInfo(-signal.SIGBUS),
        ExitInfo(1, words=["Traceback", f"OSError: {full}"]),
        ExitInfo(1, words=["FileNotFoundError: [Errno 2] No usable temporary directory found in ['/tmp']"]),
        ExitInfo(1, words=["X connection to :0 broken (explicit kill or server shutdown)."]),
        ExitInfo(-signal.SIGABRT, words=["amdgpu: The CS has been cancelled because the context is lost."]),
    ):
        assert not preset_may_be_at_fault(other)
    monkeypatch.setenv("DISPLAY", UNUSED_DISPLAY)
    assert not preset_may_be_at_fault(ExitInfo(-signal.SIGSEGV))


def test_the_last_good_show_and_every_recording_outlast_kills_and_reboots(exhibit, run, show, tmp_path):
    closed = "[hours]\n" + "\n".join(f'{date.today() + timedelta(days)} = "closed"' for days in (0, 1))
    mine, presets = tmp_path / "mine.toml", '[[presets]]\npreset = "mine.toml"'
    mine.write_text('extends = "galton"')
    app = exhibit("", "--record", tmp_path / "day.jsonl", presets=presets)
    show(closed, presets)
    app.until(lambda status: status["state"] == "closed")
    path = show("volume = 0,5")
    for _ in range(3):
        drawing = psutil.Process(app.status["pid"])
        drawing.kill()
        back = app.until(lambda status: status["pid"] != drawing.pid)  # noqa: B023
        assert (back["state"], back["preset"], back["skipped"]) == ("closed", "mine", [])
        assert "decimal point" in back["problems"][0]
    assert "already running" in refusal("run", "--exhibit", "--show", path)

    app.process.kill()
    app.process.wait()
    path.unlink()
    mine.unlink()
    app = run("--exhibit", "--show", path, "--record", tmp_path / "day.jsonl")
    assert (app.status["state"], app.status["preset"]) == ("closed", "mine")
    assert "No such file" in app.status["problems"][0]
    assert len({read_recording(day).header.seed for day in tmp_path.glob("day*.jsonl")}) == 5
    show()
    assert not app.until(lambda status: status["state"] == "attract")["problems"]


def test_the_lock_comes_back_with_its_folder(tmp_path):
    path = tmp_path / "staff" / "exhibit.lock"
    first = ExhibitLock(path)
    shutil.rmtree(path.parent)
    first.renew()
    with pytest.raises(UserError, match="already running"):
        ExhibitLock(path)
    first.close()


def test_waits_grow_and_a_healthy_run_forgives():
    crashes = RestartPolicy()
    assert [crashes.delay(1) for _ in range(5)] == [0.25, 0.5, 1, 2, 2]
    assert [crashes.delay(None) for _ in range(2000)][-1] == 15
    assert crashes.delay(3600) == 0.25
    assert [crashes.blame("pond", hour * 3600) for hour in range(5)] == [False] * 5
    assert [crashes.blame("snake", second) for second in range(3)] == [False, False, True]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_ending_the_supervisor_ends_everything(exhibit, how):
    app = exhibit()
    family = psutil.Process(app.process.pid).children(recursive=True)
    app.process.send_signal(how)
    assert app.process.wait(30) == (-9 if how == signal.SIGKILL else 0)

    def alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    eventually(lambda: not any(map(alive, family)), "its processes to end")


def test_at_boot_a_broken_preset_is_skipped_and_joins_once_mended(exhibit, tmp_path, staff):
    (tmp_path / "mine.toml").write_text('extends = "galton"\n[params]\ngravty = 1')
    app = exhibit("dwell = 1", presets='presets = ["mine.toml", "galton-ideal"]')
    assert app.status["preset"] == "galton-ideal"
    assert "gravty" in app.status["problems"][0]
    assert "gravty" in (staff / "exhibit.log").read_text()
    (tmp_path / "mine.toml").write_text('extends = "galton"\n[params]\ngravity = 1')
    assert not app.until(lambda status: status["preset"] == "mine")["problems"]


def test_at_boot_a_broken_show_and_broken_settings_give_way_to_the_defaults(run, show, tmp_path, staff):
    (tmp_path / "settings.toml").write_text("[display]\nrotation = 45")
    path = show("volume = 0,5")
    assert "decimal point" in refusal("run", "--show", path)
    app = run("--exhibit", "--show", path, "--settings", tmp_path / "settings.toml")
    assert app.status["preset"] == "beads"
    for cause in ("decimal point", "display.rotation"):
        assert cause in "".join(app.status["problems"])
        eventually(lambda: cause in (staff / "exhibit.log").read_text(), "the log")  # noqa: B023
    show(presets='presets = ["galton-ideal"]')
    mended = app.until(lambda status: status["preset"] == "galton-ideal")
    assert mended["restarts"] == 0
    assert ["display.rotation" in problem for problem in mended["problems"]] == [True]
    (tmp_path / "settings.toml").write_text("[display]\nrotation = 90")
    assert app.until(lambda status: not status["problems"])["restarts"] == 0


def test_folders_that_vanish_come_back(exhibit, staff):
    app = exhibit()
    drawing = psutil.Process(app.status["pid"])
    for folder in (staff, app.folder):
        shutil.move(folder, f"{folder}-gone")
    drawing.kill()
    app.until(lambda status: status["restarts"] == 1 and status["pid"] != drawing.pid)
    assert "signal 9" in (staff / "exhibit.log").read_text()
    shutil.copy(f"{app.folder}-gone/stderr.txt", app.folder)


def test_it_restarts_with_no_room_on_any_disk_and_its_folder_replaced(desktop, tmp_path, monkeypatch):
    """Past a limit of no bytes, every write to a file fails, as on a full disk. The status is asked for by OSC."""
    folder, port = tmp_path / "gallery", free_port()

    def install(preset):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        Image.new("L", (8, 8), 0).save(folder / "logo.png")
        (folder / "show.toml").write_text(f'theme.logo = "logo.png"\npresets = ["{preset}"]')

    def until(check):
        def passing():
            status = json.loads(subprocess.run([*PEGPOND, "send", "status", f"--osc={port}"], **QUIET).stdout or "{}")
            return status.get("state") == "attract" and check(status) and status

        return eventually(passing, "the status", 120)

    install("snake")
    monkeypatch.setenv("TMPDIR", str(tmp_path / "missing"))
    command = [*PEGPOND, "run", "--exhibit", "--show=show.toml", "--record=day.jsonl", "--language=es", f"--osc={port}"]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as process:
        try:
            first = until(lambda status: status["ready"])["pid"]
            for each in (process.pid, first):
                psutil.Process(each).rlimit(psutil.RLIMIT_FSIZE, (0, 0))
            install("pong")
            until(lambda status: status["preset"] == "pong")
            psutil.Process(first).kill()
            back = until(lambda status: status["pid"] != first and status["ready"])
            assert (back["preset"], back["restarts"], back["skipped"]) == ("pong", 1, [])
        finally:
            stop(process)
        assert "Traceback" not in process.stderr.read()


def test_a_full_disk_does_not_stop_it(desktop, show, staff):
    staff.mkdir(parents=True)
    (staff / "exhibit.log").symlink_to("/dev/full")
    (staff / "usage").write_text("a file where a folder should be")
    command = [*PEGPOND, "run", "--exhibit", "--show", show(), "--status", "/dev/full", "--record", "/dev/full"]
    process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
    try:
        picture_moves(desktop)
    finally:
        stop(process)
    said = process.communicate()[1]
    assert process.returncode == 0
    assert said.count("The status is not being written") == 1
    assert "Traceback" not in said and "starts again" not in said


def test_it_waits_for_a_display_and_says_why(home, staff, monkeypatch, desktop, show):
    pegpond("run", "--exhibit", "--show", show(), "--seconds", 0)
    assert json.loads((staff / "status.json").read_text())["frames"] > 0
    monkeypatch.setenv("DISPLAY", UNUSED_DISPLAY)
    process = subprocess.Popen([*PEGPOND, "run", "--exhibit", "--status", home / "s.json"], stderr=subprocess.DEVNULL)
    try:
        eventually(lambda: (home / "s.json").exists(), "a status")
        assert "The display cannot be opened" in json.loads((home / "s.json").read_text())["last_crash"]
    finally:
        stop(process)
    assert process.returncode == 0
    monkeypatch.delenv("DISPLAY")
    assert "DISPLAY is not set" in refusal("run", "--exhibit")
