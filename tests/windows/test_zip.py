"""The Windows zip, under Wine. Starting a program is slow there, so each test checks much."""

import itertools
import json
import os
import re
import subprocess
import sys
import zipfile
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from app.exhibit.usage_file import BY_DAY, read_file
from scripts.windows.build_zip import ZIP, install_wheels, pins
from tests.rig.camera import FOOTAGE
from tests.rig.console import Console
from tests.rig.program import ROOT
from tests.rig.serial_port import SerialPort
from tests.rig.waiting import eventually
from tests.rig.wine import PATIENCE, windows_pc
from tests.windows.renders import RENDERS

HERE = Path(__file__).parent
EXACTNESS = [
    "tests/compute/test_fix15.py",
    "tests/compute/galton/test_balls.py",
    "tests/compute/pond",
    "tests/test_stored.py",
]
"""The other models need SciPy, which box64 cannot load. The self-check and the renders cover their kernels."""
STAFF_QUIT = (37, 64, 50, 24)
pytestmark = pytest.mark.timeout(3 * PATIENCE)


@pytest.fixture(scope="module")
def pc(tmp_path_factory):
    with windows_pc(tmp_path_factory.mktemp("pc")) as pc:
        yield pc


def hold_until_it_ends(pc, process, keys, seconds):
    """Gives its exit status. A window that is still settling can miss a key, so they are pressed again."""

    def hold():
        pc.desktop.xdotool("keydown", *keys)
        with suppress(subprocess.TimeoutExpired):
            process.wait(seconds)
        pc.desktop.xdotool("keyup", *keys)
        return process.poll() is not None

    eventually(hold, "the program to end", PATIENCE)
    return process.returncode


def test_the_manual_is_web_pages_whose_links_all_lead_somewhere():
    with zipfile.ZipFile(ZIP) as archive:
        names = {name.rstrip("/") for name in archive.namelist()}
        pages = {
            name: archive.read(name).decode() for name in names if re.fullmatch(r"Pegpond/(Manual/)?[^/]+\.html", name)
        }
    assert {"Pegpond/Read me.html", "Pegpond/Manual/index.html"} <= pages.keys()
    for name, text in pages.items():
        for path, anchor in re.findall(r'<(?:a href|img src)="(?!https?:)([^"#]*)#?([^"]*)"', text):
            target = os.path.normpath(f"Pegpond/Manual/{path}")
            assert target in names and (not anchor or f'id="{anchor}"' in pages[target]), (name, path, anchor)
    assert "Pegpond/Shows/waves-lesson.toml" in names


def test_the_zip_has_its_programs_and_every_licence_and_nothing_under_the_gpl():
    with zipfile.ZipFile(ZIP) as archive:
        names = [name.removeprefix("Pegpond/") for name in archive.namelist()]
        programs = [name for name in archive.namelist() if name.endswith((".exe", ".dll", ".pyd"))]
        runtimes = rb"(?i)\0((?:msvc[pr]|vcruntime|vcomp|concrt)\d[\w-]*\.dll)\0"
        needed = {each.decode().lower() for name in programs for each in re.findall(runtimes, archive.read(name))}
    assert {name for name in names if re.fullmatch(r"[^/]+\.(exe|cmd)", name)} == {
        *("Start Pegpond.exe", "Start the exhibit.exe", "Ripple lab.exe", "Check this PC.cmd", "pegpond.cmd")
    }
    licensed = {re.sub("[-_]", "", name.split("/")[1].lower()) for name in names if re.match("Licences/.*/.", name)}
    for name, pin in pins("requirements.txt").items():
        assert name == "av" or re.sub("[-_=]", "", pin) in licensed
    assert not [name for name in names if re.search(r"x26[45]|/av(\.libs)?/", name)]
    assert needed <= {Path(name).name.lower() for name in programs}, "Wine has these, and a new Windows has not."
    assert max(map(len, names)) < 150, "Windows's Explorer cannot unzip to a path of over 260 characters."


def test_check_this_pc_passes_the_self_check_and_gives_no_advice_for_linux(pc):
    report = pc.call("cmd", "/c", "Check this PC.cmd", cwd=pc.top).output()
    assert re.search(r"GL .*passes the self-check(?s:.*)Display +ok", report), report
    assert not re.search("fault|group|espeak|Debian|sudo|PipeWire", report), report
    preferences = pc.call("reg", "query", r"HKCU\Software\Microsoft\DirectX\UserGpuPreferences").output()
    assert re.search(r"pythonw\.exe +REG_SZ +GpuPreference=2;", preferences)
    refusal = pc.call("cmd", "/c", "pegpond.cmd", "check", "no such.toml", cwd=pc.top, code=2).errors()
    assert refusal.startswith("no such.toml: ")


def test_states_and_counts_equal_linuxs(pc, tmp_path):
    windows, linux = tmp_path / "windows", tmp_path / "linux"
    windows.mkdir()
    linux.mkdir()
    there = pc.start(pc.top / "python/python.exe", HERE / "renders.py", Path(FOOTAGE), cwd=windows)
    here = [sys.executable, HERE / "renders.py", FOOTAGE]
    subprocess.run(here, cwd=linux, env=os.environ | {"PYTHONPATH": str(ROOT)}, check=True, capture_output=True)
    assert there.wait(PATIENCE) == 0, there.errors()
    for name in ("galton.csv", "galton.wav"):
        assert (windows / name).read_bytes() == (linux / name).read_bytes(), name
    assert np.array_equal(*(Image.open(folder / "treasure-dive.png") for folder in (windows, linux)))
    for preset in RENDERS:
        with np.load(windows / f"{preset}.npz") as ours, np.load(linux / f"{preset}.npz") as theirs:
            np.testing.assert_equal(dict(ours), dict(theirs), preset)
    assert json.loads(there.output())["step"] == 150


def test_the_exactness_tests_and_those_for_windows_pass_there(pc, tmp_path):
    tools = ("pytest", "pytest-timeout", "pluggy", "iniconfig", "hypothesis", "sortedcontainers")
    install_wheels(tmp_path, map(pins("requirements-dev.txt").get, tools))
    code = "import sys; sys.path += sys.argv[1:3]; import pytest; sys.exit(pytest.main(sys.argv[3:]))"
    options = ["-q", "-o", "pythonpath=", "-p", "no:cacheprovider", "-m", "not sweep"]
    wanted = [*EXACTNESS, "tests/windows/on_windows.py"]
    report = pc.python(code, tmp_path, ROOT, *options, *wanted, cwd=ROOT, PEGPOND_TEST_GPU="llvmpipe")
    assert re.search(r"\d{2,} passed", report)


def test_a_window_has_keys_touch_music_a_board_a_camera_and_the_console(pc, tmp_path):
    show, status, take, console = tmp_path / "show.toml", tmp_path / "status.json", tmp_path / "take.jsonl", Console()
    show.write_text('presets = ["treasure-dive", "galton"]\n')
    options = ("--show", show, "--status", status, "--record", take, "--size=640x360", "--console", console.port)
    devices = ("--serial=COM9@115200", "--camera", Path(FOOTAGE))
    window = pc.start(pc.top / "python/python.exe", "-m", "app", "run", *options, *devices, stdin=subprocess.PIPE)

    def recorded(control):
        return [json.loads(line)["value"] for line in take.read_text().split("\n")[1:-1] if f'"{control}"' in line]

    with window.stdin:
        pc.until(status, lambda now: now["sound"]["playing"] and now["camera"]["people"])
        eventually(lambda: pc.speakers.record(0.5).std() > 0.01, "the music", PATIENCE)
        pc.desktop.keys("n")
        pc.until(status, lambda now: now["preset"] == "galton" and not now["fading"])
        window.stdin.write(b"balls=77\n")
    pc.until(status, lambda now: now["params"]["balls"] == 77)

    # It keeps talking, since Wine takes a read that times out for a failure, and the port is then opened again.
    with SerialPort(pc.ports / "com9") as board:
        os.set_blocking(board.fd, False)
        turns = itertools.cycle(range(0, 4000, 200))

        def turn_the_knob():
            with suppress(BlockingIOError):
                board.say(f"pot 1 {next(turns)}")
            return recorded("knob1")

        eventually(turn_the_knob, lambda: f"the knob: {status.read_text()}", PATIENCE)

    left, top, *_ = pc.desktop.box()

    def touch_with_two_fingers():
        x, y, width, height = pc.until(status, lambda now: True)["layout"]["scene"]
        for phase, finger in itertools.product(("down", "up"), (1, 2)):
            pc.desktop.touch(finger, phase, left + x + width * finger / 3, top + y + height / 3)
        return "down down" in " ".join(each["phase"] for each in recorded("pointer") if each["phase"] != "move")

    eventually(touch_with_two_fingers, "two fingers at once", PATIENCE)

    console.wait()
    assert b"<html" in console.get("/").data
    eventually(lambda: console.post("volume", {"value": 0.3}).status == 200, "the console", PATIENCE)
    now = pc.until(status, lambda now: now["volume"] == 0.3)
    eventually(lambda: console.get("/picture.jpg").data.startswith(b"\xff\xd8"), "a picture", PATIENCE)
    pc.call("taskkill", "/pid", now["pid"])
    assert window.wait(PATIENCE) == 0, window.errors()
    assert "Traceback" not in window.errors()


def test_a_double_click_opens_the_lab_or_what_is_dropped_and_a_mistake_is_shown(pc):
    def shows(title):
        def is_there():
            return pc.desktop.xdotool("getactivewindow", "getwindowname").strip() == title

        eventually(is_there, title, PATIENCE)

    tank = pc.drive / "R&D^100% é.toml"
    tank.write_text('extends = "ripple-double-slit"\ntitle = "שלום à"\n')
    for program, dropped, title in (("Ripple lab", (), "The ripple lab"), ("Start Pegpond", [tank], "שלום à")):
        window = pc.start(pc.top / f"{program}.exe", *dropped)
        shows(f"Pegpond: {title}")
        assert hold_until_it_ends(pc, window, ["alt+F4"], 0.1) == 0
    tank.write_text('extends = "no such tank"\n')
    for program in ("Start Pegpond", "Start the exhibit"):
        window = pc.start(pc.top / f"{program}.exe", tank)
        shows("Pegpond cannot go on")
        assert hold_until_it_ends(pc, window, ["Return"], 0.1) == 2


@pytest.fixture
def show(pc):
    path = pc.drive / "R&D 100% é.toml"
    path.write_text('presets = ["pong"]\n')
    (pc.staff / "status.json").unlink(missing_ok=True)
    return path


def playing(pc, unlike=None, key="pid"):
    return pc.until(
        pc.staff / "status.json", lambda now: now["state"] == "attract" and now[key] != (unlike or {}).get(key)
    )


def test_the_exhibit_starts_at_login_comes_back_from_any_kill_and_stops_at_shutdown(pc, show):
    (pc.drive / "Musée & co").symlink_to(pc.top)  # Wine's shortcuts hold only the letters of its code page
    installing = pc.call(pc.drive / "Musée & co/python/python.exe", "-m", "app", "autostart", "--show", show)
    assert "pegpond.lnk" in installing.output()
    pc.call("wineboot")
    first = playing(pc)
    assert first["preset"] == "pong"
    assert not pc.processes("python.exe"), "Unlike pythonw.exe, it has a console."
    assert pc.pegpond("run", "--exhibit", code=2).errors().strip().endswith("hold Ctrl+Alt+Shift+Q.")

    pc.call("taskkill", "/f", "/pid", first["pid"])
    second = playing(pc, first)
    assert "The drawing process was ended from outside on pong" in pc.log

    watchdog = eventually(lambda: pc.processes("app.exhibit.watchdog"), "the watchdog", PATIENCE)[0]
    watchdog.kill()
    eventually(lambda: set(pc.processes("app.exhibit.watchdog")) - {watchdog}, "another watchdog", PATIENCE)
    pc.call("taskkill", "/f", "/pid", second["supervisor_pid"])
    assert playing(pc, second, "supervisor_pid")["preset"] == "pong"
    assert "The supervisor was ended from outside" in pc.log

    pc.until(pc.staff / "status.json", lambda now: now["frames"] > 10)
    pc.call("wineboot", "--end-session", "--shutdown")
    pc.until(pc.staff / "status.json", lambda now: now["state"] == "stopped")
    eventually(lambda: not pc.processes("pythonw.exe"), "its processes to end", PATIENCE)
    assert any(
        row["attract_seconds"] for path in pc.staff.glob("usage/*.csv") for row in read_file(path, BY_DAY).values()
    )
    assert "no longer" in pc.pegpond("autostart", "remove").output()
    assert not list(pc.user.rglob("pegpond.lnk"))


def test_a_show_dropped_on_start_the_exhibit_plays_until_staff_end_it(pc, show):
    launcher = pc.start(pc.top / "Start the exhibit.exe", show)
    assert playing(pc)["display"] == list(pc.desktop.size)
    pc.desktop.window()
    assert hold_until_it_ends(pc, launcher, STAFF_QUIT, 10) == 0
    eventually(lambda: not pc.processes("pythonw.exe"), "its processes to end", PATIENCE)
