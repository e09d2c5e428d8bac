"""A real exhibit under Xvfb: what visitors can and cannot do, and what the monitor can do to it."""

import csv
import ctypes
import subprocess
from datetime import date, timedelta

import numpy as np
import psutil
import pytest

from app.drawing.theme import THEMES
from tests.rig.midi import MidiDevice, MidiServer
from tests.rig.program import render, run_first
from tests.rig.serial_port import SerialPort, connected
from tests.rig.waiting import eventually, stop

pytestmark = pytest.mark.sweep

WHITE = (255, 255, 255)
DARK = THEMES["dark"]


def count(desktop, colour, box=None):
    return (np.asarray(desktop.grab(box)) == colour).all(axis=2).sum()


def fills(desktop, width, height):
    """The window is the monitor's size, and the caption's band reaches its far corner."""
    eventually(lambda: desktop.box() == (0, 0, width, height), "fullscreen")
    eventually(lambda: desktop.grab().getpixel((width - 2, height - 2)) == DARK.panel, "the band in the corner")
    eventually(lambda: np.asarray(desktop.grab((width // 3, 0, 2 * width // 3, height // 2))).std() > 20, "the pegs")


def x_query(library, function, desktop, *args):
    xlib = ctypes.CDLL("libX11.so.6")
    xlib.XOpenDisplay.restype = ctypes.c_void_p
    display = ctypes.c_void_p(xlib.XOpenDisplay(desktop.display.encode()))
    call = getattr(ctypes.CDLL(library), function)
    call.restype = ctypes.c_void_p
    result = call(display, *([ctypes.c_ulong(xlib.XDefaultRootWindow(display)), *args] if args else []))
    xlib.XCloseDisplay(display)
    return result


def screen_saver(desktop):
    """Whether it is on, and the milliseconds since the server last saw activity."""
    info = (ctypes.c_ulong * 6)()
    x_query("libXss.so.1", "XScreenSaverQueryInfo", desktop, info)
    return info[1] & 0xFFFFFFFF == 1, info[3]


def cursor_shows(desktop):
    image = x_query("libXfixes.so.3", "XFixesGetCursorImage", desktop)
    _, _, width, height = (ctypes.c_ushort * 4).from_address(image)
    return any((ctypes.c_ulong * (width * height)).from_address(ctypes.c_void_p.from_address(image + 24).value))


def test_only_the_staff_chord_ends_it(exhibit, desktop):
    assert cursor_shows(desktop)
    app = exhibit()
    fills(desktop, *desktop.size)
    eventually(lambda: not cursor_shows(desktop), "the cursor to hide")
    app.type("gravity 2")
    desktop.keys("Escape", "alt+F4", "ctrl+q", "ctrl+c", "F11", "F12", "p", "period", "Return", "n")
    status = app.until(lambda status: status["preset"] == "galton-ideal" and not status["fading"])
    later = app.until(lambda now: now["step"] > status["step"] + 20)
    assert (later["restarts"], later["params"]["gravity"]) == (0, 0.37)
    assert desktop.box() == (0, 0, *desktop.size)
    assert not list(app.folder.glob("*.png"))
    desktop.xdotool("keydown", "ctrl", "alt", "shift", "q")
    assert app.process.wait(30) == 0
    assert app.status["state"] == "stopped"
    assert not psutil.pid_exists(later["pid"])


def test_it_hands_over_with_a_hint_and_takes_back_when_idle(exhibit, desktop, tmp_path, staff):
    limited = '[[presets]]\npreset = "galton"\ndwell = 600\nvisitors = { gravity = [0.3, 0.5] }'
    app = exhibit("idle = 4", "--record", tmp_path / "day.jsonl", presets=limited)
    foot, beside = (0, 640, *desktop.size), (0, 0, 250, 600)
    assert app.status["state"] == "attract"
    eventually(lambda: count(desktop, DARK.second, foot) > 50, "the invitation")
    before = count(desktop, DARK.panel, beside)
    desktop.keys(*"d" * 40, "Up")
    eventually(lambda: count(desktop, DARK.panel, beside) > before + 5000, "the hint")
    assert count(desktop, DARK.accent, beside) > 100 and not count(desktop, DARK.second, (400, 640, *desktop.size))
    used = app.until(lambda status: status["state"] == "visitor" and status["params"]["gravity"] == 0.5)
    assert (used["params"]["balls"], used["visits"]) == (60, {"galton": 1})
    assert app.until(lambda status: status["state"] == "attract")["params"]["gravity"] == 0.37
    assert app.stop() == 0
    replayed = render("galton", "--steps", app.status["step"], "--input", tmp_path / "day.jsonl")
    assert replayed["params"] == app.status["params"]
    (month,) = (staff / "usage").glob("*.csv")
    for path in (month, month.parent / "hourly" / month.name):
        rows = list(csv.DictReader(path.read_text().splitlines()))
        total = {column: sum(float(row[column] or 0) for row in rows) for column in rows[0].keys() - {"date", "preset"}}
        assert ({row["preset"] for row in rows}, total["visits"], total["plays"]) == ({"galton"}, 1, 1)
        assert total["interactions"] >= 2 and total["visitor_seconds"] > 2


def test_it_moves_through_the_show_though_keys_and_buttons_are_stuck(exhibit, desktop, tmp_path):
    with SerialPort(tmp_path / "panel") as panel:
        app = exhibit("idle = 1\ndwell = 1", "--serial", panel.path)
        app.until(connected)
        panel.say("btn action 1")
        desktop.window()
        desktop.xdotool("keydown", "d", "keydown", "n", "keydown", "Up")
        app.until(lambda status: status["visits"])
        for name in ("galton-rp2040", "galton", "galton-ideal"):
            app.until(lambda status: (status["preset"], status["state"]) == (name, "attract"))  # noqa: B023


def test_a_hammered_button_locks_nothing_and_leaks_nothing(exhibit, desktop):
    app = exhibit()
    drawing = psutil.Process(app.status["pid"])
    before = drawing.num_fds(), drawing.num_threads()
    desktop.window()
    desktop.xdotool("key", "--delay", 50, *["n", "space"] * 31)
    after = app.until(lambda status: sum(status["interactions"].values()) == 62 and not status["fading"])
    assert (after["preset"], after["restarts"]) == ("galton-ideal", 0)
    assert after["switches"] < 20
    eventually(lambda: (drawing.num_fds(), drawing.num_threads()) <= before, "descriptors and threads to settle")


def test_it_comes_back_over_other_windows(exhibit, desktop):
    exhibit()
    window = desktop.window()
    intruder = subprocess.Popen(["xev", "-geometry", "600x400"], stdout=subprocess.DEVNULL)
    try:
        other = eventually(lambda: desktop.xdotool("search", "--name", "Event Tester").strip(), "another window")
        desktop.xdotool("windowactivate", other)
        fills(desktop, *desktop.size)
        eventually(lambda: count(desktop, WHITE) < 50_000, "the other window to be covered")
        desktop.xdotool("windowminimize", "--sync", window)
        fills(desktop, *desktop.size)
    finally:
        stop(intruder)


def test_it_follows_the_monitor(exhibit, desktop):
    desktop.unplug()
    app = exhibit("", "--monitor", "screen")
    app.until(lambda status: "No monitor is connected." in status["problems"])
    desktop.replug()
    fills(desktop, *desktop.size)
    desktop.set_mode(800, 600, hertz=30)
    fills(desktop, 800, 600)
    desktop.xdotool("windowminimize", "--sync", desktop.window())
    fills(desktop, 800, 600)
    start = app.until(lambda status: status["frames"] > 0)
    slow = app.until(lambda status: status["frames"] > start["frames"] + 20)
    end = app.until(lambda status: status["frames"] > slow["frames"] + 20)
    assert end["step"] - slow["step"] == 2 * (end["frames"] - slow["frames"])
    desktop.unplug()
    app.until(lambda status: status["problems"])
    desktop.replug()
    fills(desktop, *desktop.size)
    assert app.until(lambda status: not status["problems"])["restarts"] == 0


def test_a_monitor_that_goes_in_the_middle_of_a_frame(exhibit, desktop, tmp_path, monkeypatch):
    code = """import subprocess, glfw
mode, calls = glfw.get_video_mode, iter(range(10**9))
def get_video_mode(monitor):
    if next(calls) == 8:
        subprocess.run(["xrandr", "--output", "screen", "--off"], capture_output=True)
    return mode(monitor)
glfw.get_video_mode = get_video_mode
"""
    run_first(tmp_path, monkeypatch, code)
    app = exhibit()
    app.until(lambda status: status["problems"])
    desktop.replug()
    fills(desktop, *desktop.size)
    assert app.status["restarts"] == 0


def test_a_missing_monitor_gives_way_to_the_primary_and_portrait_turns_the_picture(exhibit, desktop):
    app = exhibit("", "--monitor", "HDMI-7", "--rotation", 90)
    app.until(lambda status: status["problems"] == ["Monitor HDMI-7 is not connected. Connected: screen."])
    eventually(lambda: count(desktop, DARK.second, (0, 0, 70, 720)) > 100, "the invitation along the left edge")
    assert desktop.box() == (0, 0, *desktop.size)


def test_the_screen_never_blanks(exhibit, desktop):
    app = exhibit()
    desktop.call("xset", "s", 5, 5, "s", "activate")
    eventually(lambda: not screen_saver(desktop)[0], "the screen saver to lift")
    frames = app.status["frames"]
    app.until(lambda status: status["frames"] > frames + 60)
    eventually(lambda: screen_saver(desktop)[1] < 500, "the idle timer to be reset")


def test_midi_alone_keeps_a_window_awake(sound_server, run, desktop):
    with MidiServer(period=256), MidiDevice() as knobs:
        app = run("galton", "--size", "320x240")
        app.until(lambda status: connected(status, "midi"))
        desktop.call("xset", "s", 1, 1)
        eventually(lambda: screen_saver(desktop)[0], "the screen saver, with no input")
        eventually(lambda: knobs.cc(1, 0, 40, 80, 127) or not screen_saver(desktop)[0], "the screen to wake")


def test_outside_its_hours_it_is_dark_silent_and_idle(sound_server, exhibit, desktop, show):
    closed = "[hours]\n" + "\n".join(f'{date.today() + timedelta(days)} = "closed"' for days in (0, 1))
    app = exhibit(closed)
    desktop.keys("n")
    before = app.until(lambda status: status["sound"]["playing"])
    assert not sound_server.record(1).any()
    after = app.until(lambda status: status["frames"] > before["frames"] + 2)
    assert (after["state"], after["step"], after["preset"]) == ("closed", 0, "galton")
    assert not np.asarray(desktop.grab()).any()

    show("volume = 0.25")
    app.until(lambda status: status["state"] == "attract" and not status["fading"])
    fills(desktop, *desktop.size)
    loudest = eventually(lambda: (peak := np.abs(sound_server.record(1)).max()) > 0.05 and peak, "a thunk")
    assert loudest < 0.4 * 0.25 * 1.2

    show(closed)
    app.until(lambda status: status["state"] == "closed")
    eventually(lambda: not np.asarray(desktop.grab()).any(), "darkness")


def test_hints_picture_a_panel_only_while_it_is_plugged_in(exhibit, tmp_path):
    with SerialPort(tmp_path / "panel") as panel:
        app = exhibit("", "--serial", panel.path)
        assert app.until(lambda status: status["hinted"])["hinted"] == [
            "action",
            "encoder",
            "knob1",
            "knob2",
            "menu",
            "mode",
            "next",
        ]
        panel.say("btn action 1")
        assert app.until(lambda status: status["state"] == "visitor")["touch"]["targets"] == {}
    app.until(lambda status: not status["hinted"])
