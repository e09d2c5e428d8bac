"""Runs the default show as an exhibit, with keys, fingers, OSC, a camera, the console and devices that come and go.

    python -m benchmarks.soak [--minutes 30] [--switches 2000]

Ten times it comes back to the first preset with every device plugged in, and takes stock of every process.
The first two rounds are the warm-up. It needs the test packages, and exits 1 if anything crashed or grew.
"""

import argparse
import json
import os
import random
import signal
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from importlib import import_module
from itertools import count
from pathlib import Path
from statistics import median, quantiles
from typing import Any, NamedTuple

import psutil
import tomlkit

from app.shows.show import DEFAULT_SHOW

_ROUNDS, _WARM_ROUNDS = 10, 2
_MOST_GROWTH = 0.05
_IDLE = 3
_KEYS = (
    "Left",
    "Right",
    "Up",
    "Down",
    "a",
    "d",
    "q",
    "e",
    "f",
    "space",
    "m",
    "BackSpace",
    "Escape",
    "Return",
    "h",
    "l",
)
_LANGUAGES = ("en", "es", "fr", "de")
_MOST_FINGERS = 10
_PAGES = ("/picture.jpg", "/api/now", "/api/controls", "/api/status", "/api/visitors")

# The rig has no annotations.
rig: dict[str, Any] = {
    name: import_module(f"tests.rig.{name}")
    for name in (
        "camera",
        "console",
        "desktop",
        "midi",
        "osc",
        "program",
        "room",
        "serial_port",
        "sound_server",
        "waiting",
    )
}


def _threads(process: psutil.Process) -> int:
    """Without the writers of Mesa's shader cache, of which it starts up to four as it sees fit."""
    return sum("disk$" not in name.read_text() for name in Path(f"/proc/{process.pid}/task").glob("*/comm"))


class Stock(NamedTuple):
    switches: int
    megabytes: float
    textures: int
    buffers: int
    framebuffers: int
    shaders: int
    """Those that draw, each of which has a vertex array."""
    descriptors: int
    threads: int


class Gallery:
    """An exhibit, its devices, and the visitors who use them."""

    def __init__(self, stack: ExitStack, folder: Path) -> None:
        self.switch_ms: dict[int, float] = {}
        self.replugs = 0
        self._dice = random.Random(1)
        self._census = folder / "census.json"
        self._unplugged: dict[str, float] = {}
        self._desktop = stack.enter_context(rig["desktop"].Desktop())
        sound = stack.enter_context(rig["sound_server"].SoundServer(folder))
        midi = stack.enter_context(ExitStack())
        midi.enter_context(rig["midi"].MidiServer())
        self._knobs = midi.enter_context(rig["midi"].MidiDevice())
        self._panel = stack.enter_context(rig["serial_port"].SerialPort(folder / "panel"))
        self._room = stack.enter_context(rig["osc"].ControlSystem())
        self._camera = stack.enter_context(rig["camera"].RoomStream(rig["room"].Room(0, "mirror"), rate=10))
        self._console = rig["console"].Console()
        self._fingers: dict[int, tuple[float, float]] = {}
        self._frames = count(1)
        self._plugs: dict[str, tuple[Callable[[], None], Callable[[], None]]] = {
            "midi": (self._knobs.unplug, self._knobs.plug),
            "panel": (self._panel.unplug, self._panel.plug),
            "sound": (sound.stop, sound.start),
            "camera": (
                partial(setattr, self._camera, "state", "unplugged"),
                partial(setattr, self._camera, "state", "live"),
            ),
            "monitor": (self._desktop.unplug, self._desktop.replug),
        }
        show = tomlkit.parse(DEFAULT_SHOW.read_text(encoding="utf-8"))
        show["idle"] = _IDLE
        (folder / "show.toml").write_text(tomlkit.dumps(show), encoding="utf-8")
        census = f"import benchmarks.gl_census as census\ncensus.install({str(self._census)!r})\n"
        os.environ.update(rig["program"].running_first(folder, census))
        os.environ.update(DISPLAY=self._desktop.display, PULSE_SERVER=sound.address)
        arguments = [
            "--exhibit",
            "--show",
            folder / "show.toml",
            "--serial",
            self._panel.path,
            "--osc",
            self._room.port,
            *("--camera", self._camera.url, "--console", self._console.port),
        ]
        self.app = stack.enter_context(rig["program"].Running(folder, *arguments))
        stack.callback(midi.close)  # first, because JACK stalls once a client has vanished
        self.app.until(lambda status: status.get("ready"))

    def visit(self, seconds: float, switches: int) -> None:
        """Until the time is up and the exhibit has switched this often since it started."""
        began, first = time.perf_counter(), self.app.status["switches"]
        self._camera.people = lambda seconds: rig["room"].crowd(int(seconds) % 5, seconds)
        while (status := self.app.status)["switches"] < switches or time.perf_counter() < began + seconds:
            if status["restarts"]:
                return
            if not status["fading"] and status["switches"]:
                self.switch_ms[status["switches"]] = status["switch_ms"]
            due = first + (switches - first) * (time.perf_counter() - began) / seconds
            if status["switches"] < due and not status["fading"]:
                self._desktop.xdotool("key", self._dice.choice("nnb"))
            self._fiddle()
            self._touch()
            self._direct(status)
            self._console.get(self._dice.choice(_PAGES))
            self._replug(lambda name: time.perf_counter() > self._unplugged[name])
            time.sleep(0.1)

    def _fiddle(self) -> None:
        dice = self._dice
        self._desktop.xdotool(
            *("mousemove", dice.randrange(1280), dice.randrange(720), "click", "--delay", 0, dice.randint(1, 5)),
            *("key", "--delay", 0, *dice.sample(_KEYS, 2)),
        )
        if "midi" not in self._unplugged:
            self._knobs.cc(dice.randint(1, 4), *(dice.randrange(128) for _ in range(5)))
        if "panel" not in self._unplugged:
            self._panel.read()
            self._panel.say("hello pegpond 1", f"pot {dice.randint(1, 2)} {dice.randrange(4096)}", "noise")
            self._panel.say(f"btn {dice.choice(['action', 'mode'])} {dice.randint(0, 1)}")
        if dice.random() < 0.04 and (name := dice.choice(list(self._plugs))) not in self._unplugged:
            self._plugs[name][0]()
            self._unplugged[name] = time.perf_counter() + dice.uniform(0, 4)

    def _touch(self) -> None:
        """Fingers on a TUIO table land, wander and lift."""
        dice = self._dice
        frame = next(self._frames)
        self._fingers = {
            cursor: (x + dice.gauss(0, 0.03), y + dice.gauss(0, 0.03))
            for cursor, (x, y) in self._fingers.items()
            if dice.random() < 0.9
        }
        if len(self._fingers) < _MOST_FINGERS and dice.random() < 0.5:
            self._fingers[frame] = (dice.random(), dice.random())
        self._room.send(rig["osc"].tuio_frame(frame, self._fingers))

    def _direct(self, status: dict[str, Any]) -> None:
        """The gallery's control system, some of whose messages are wrong."""
        dice = self._dice
        room = self._room
        room.say(f"/pegpond/param/{dice.choice(list(status['params']))}", dice.random())
        room.say("/pegpond/touch", dice.random(), dice.random())
        room.say("/pegpond/volume", dice.uniform(0, 1.2))
        room.say("/pegpond/status")
        room.send(dice.randbytes(dice.randrange(40)))
        if dice.random() < 0.1:
            room.say("/pegpond/language", dice.choice(_LANGUAGES))
        if dice.random() < 0.005:
            room.say("/pegpond/sleep")
            self.app.until(lambda status: status["state"] == "closed")
            room.say("/pegpond/wake")

    def _replug(self, due: Callable[[str], bool]) -> None:
        for name in list(filter(due, self._unplugged)):
            self._plugs[name][1]()
            del self._unplugged[name]
            self.replugs += 1

    def take_stock(self) -> Stock:
        self._replug(lambda name: True)
        self._fingers, self._camera.people = {}, lambda seconds: []
        self._room.send(rig["osc"].tuio_frame(next(self._frames), {}))
        self._room.say("/pegpond/language", _LANGUAGES[0])
        app = self.app
        while (status := app.until(lambda status: status["state"] == "attract"))["place"]:
            self._desktop.xdotool("key", "--delay", 0, *"b" * status["place"])
            app.until(lambda status: status["state"] == "visitor")

        def plugged_in(status: dict[str, Any]) -> bool:
            self._panel.say("hello pegpond 1")
            is_heard_and_seen = status["sound"]["playing"] and status["camera"]["connected"]
            return len(rig["serial_port"].connected(status)) == 2 and is_heard_and_seen

        status = app.until(plugged_in)
        self._census.unlink(missing_ok=True)
        os.kill(status["pid"], signal.SIGUSR2)
        rig["waiting"].eventually(self._census.exists, "the count of GL objects")
        supervisor = psutil.Process(app.process.pid)
        family = [supervisor, *supervisor.children(recursive=True)]
        samples = []
        for _ in range(5):  # the least, because a file is open for a moment whenever the status is written
            samples.append((sum(each.num_fds() for each in family), sum(map(_threads, family))))
            time.sleep(0.03)
        megabytes = sum(each.memory_info().rss for each in family) / 2**20
        return Stock._make([status["switches"], megabytes, *json.loads(self._census.read_text()), *min(samples)])


def faults(stocks: list[Stock], status: dict[str, Any]) -> list[str]:
    if status["restarts"]:
        return [f"It crashed: {status['last_crash']}"]
    warm, last = stocks[_WARM_ROUNDS - 1], stocks[-1]
    growth = last.megabytes / warm.megabytes - 1
    print(f"Memory after warm-up: {growth:+.1%}")
    found = [f"Memory grew by {growth:.1%}."] * (growth >= _MOST_GROWTH)
    counts = ("textures", "buffers", "framebuffers", "shaders", "descriptors", "threads")
    return found + [f"{name} grew." for name in counts if getattr(last, name) > getattr(warm, name)]


def alone_in(folder: Path) -> None:
    """Keep clear of the user's own files, display and sound server, but not of the compiled shaders."""
    os.environ.setdefault("MESA_SHADER_CACHE_DIR", str(Path(__file__).parents[1] / ".shader_cache"))
    for name in [name for name in os.environ if name.startswith(("XDG_", "WAYLAND_", "DBUS_", "PULSE_"))]:
        del os.environ[name]
    os.environ.update(HOME=str(folder), XDG_RUNTIME_DIR=str(folder))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--switches", type=int, help="Default: 2,000 in 30 minutes.")
    given = parser.parse_args()
    switches = given.switches or round(2000 * given.minutes / 30)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        alone_in(folder)
        gallery, stocks, began = Gallery(stack, folder), list[Stock](), time.perf_counter()
        print("minutes", *(f"{name:>12}" for name in Stock._fields))
        for done in range(1, _ROUNDS + 1):
            left = began + 60 * given.minutes * done / _ROUNDS - time.perf_counter()
            gallery.visit(max(left, 1), switches * done // _ROUNDS)
            if gallery.app.status["restarts"]:
                print(gallery.app.stderr)
                break
            stocks.append(stock := gallery.take_stock())
            print(f"{(time.perf_counter() - began) / 60:7.1f}", *(f"{figure:12.0f}" for figure in stock), flush=True)
        status, times = gallery.app.status, list(gallery.switch_ms.values())
        print(f"{status['switches']} switches, {gallery.replugs} replugs, {status['restarts']} restarts")
        chosen = sum(sum(counts.values()) for counts in status["languages"].values())
        print(f"{status['osc']['received']} OSC and TUIO messages; {chosen} languages chosen by visitors")
        if len(times) > 1:
            high = quantiles(times, n=100, method="inclusive")[-1]
            print(f"A switch: median {median(times):.0f} ms, 99th centile {high:.0f} ms, longest {max(times):.0f} ms")
        found = faults(stocks, status)
    print("\n".join(found) or "Nothing crashed, and nothing grew.")
    sys.exit(bool(found))


if __name__ == "__main__":
    main()
