"""An X server with a window manager, a keyboard and a camera."""

import os
import re
import subprocess

from PIL import ImageGrab

from tests.rig.waiting import eventually, stop

_DUMMY_SCREEN = """
Section "ServerFlags"
    Option "AutoAddDevices" "off"
    Option "AutoAddGPU" "off"
EndSection
Section "Device"
    Identifier "card"
    Driver "dummy"
    VideoRam 65536
EndSection
Section "Monitor"
    Identifier "monitor"
    HorizSync 5-1000
    VertRefresh 5-200
EndSection
Section "Screen"
    Identifier "screen"
    Device "card"
    Monitor "monitor"
    DefaultDepth 24
    SubSection "Display"
        Modes "{mode[0]}x{mode[1]}"
        Virtual {virtual[0]} {virtual[1]}
    EndSubSection
EndSection
"""


def xorg(folder, mode, virtual, more=""):
    """The command for the real X server, on its dummy driver."""
    (folder / "xorg.conf").write_text(_DUMMY_SCREEN.format(mode=mode, virtual=virtual) + more)
    files = ["-config", folder / "xorg.conf", "-logfile", folder / "xorg.log"]
    return ["/usr/lib/xorg/Xorg", *files, "-novtswitch", "-sharevts"]


class Desktop:
    def __init__(self, size=(1280, 720), display=None):
        self.size = size
        self._start(["Xvfb", "-screen", "0", f"{size[0]}x{size[1]}x24", *([display] if display else [])])

    def _start(self, server, meanwhile=lambda: None):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        reader, writer = os.pipe()
        command = [*server, "-displayfd", str(writer), "-nolisten", "tcp", "-noreset"]
        self._server = subprocess.Popen(command, pass_fds=[writer], **quiet)
        os.close(writer)
        meanwhile()
        with os.fdopen(reader) as number:
            self.display = f":{int(number.readline())}"
        self.env = os.environ | {"DISPLAY": self.display}
        self._manager = subprocess.Popen(["openbox"], env=self.env, **quiet)
        eventually(self._manager_answers, "openbox")

    def _manager_answers(self):
        """Openbox announces itself before it listens, and a window that opens in between stays unmapped."""
        self.xdotool("set_num_desktops", 1)
        return self.xdotool("get_num_desktops").strip() == "1"

    def call(self, *command):
        return subprocess.run(list(map(str, command)), env=self.env, capture_output=True, text=True, timeout=60).stdout

    def xdotool(self, *words):
        return self.call("xdotool", *words)

    def window(self):
        """Pegpond's window, once it has the keyboard."""

        def active():
            window = self.xdotool("getactivewindow").strip()
            return window and self.xdotool("getwindowname", window).startswith("Pegpond") and window

        return eventually(active, "the window")

    def keys(self, *keys):
        self.window()
        self.xdotool("key", *keys)

    def box(self):
        """Left, top, right and bottom of the window's contents."""
        facts = dict(
            line.strip().rpartition(":")[::2] for line in self.call("xwininfo", "-id", self.window()).split("\n")
        )
        left, top = int(facts["Absolute upper-left X"]), int(facts["Absolute upper-left Y"])
        return left, top, left + int(facts["Width"]), top + int(facts["Height"])

    def set_mode(self, width, height, hertz=60):
        """Change the monitor's mode, within the size that the server started with."""
        name = f"{width}x{height}at{hertz}"
        clock = (width + 30) * (height + 30) * hertz / 1e6
        timings = [side + more for side in (width, height) for more in (0, 10, 20, 30)]
        self.call("xrandr", "--newmode", name, clock, *timings)
        self.call("xrandr", "--addmode", "screen", name)
        self.call("xrandr", "--output", "screen", "--mode", name)

    def unplug(self):
        self.call("xrandr", "--output", "screen", "--off")

    def replug(self):
        self.call("xrandr", "--output", "screen", "--mode", "{}x{}".format(*self.size))

    def grab(self, box=None):
        return ImageGrab.grab(box, xdisplay=self.display)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        stop(self._manager)
        stop(self._server)


class TwoMonitors(Desktop):
    """The real X server, on its dummy driver. The second monitor is right of the first, and is the one to unplug."""

    def __init__(self, folder):
        self._start(xorg(folder, (1024, 768), (2304, 768)))
        self.call("xrandr", "--output", "DUMMY0", "--mode", "1024x768", "--primary")
        self.call("xrandr", "--addmode", "DUMMY1", "1280x720")
        self.replug()

    def unplug(self):
        self.call("xrandr", "--output", "DUMMY1", "--off")

    def replug(self):
        self.call("xrandr", "--output", "DUMMY1", "--mode", "1280x720", "--right-of", "DUMMY0")
        self.call("xrandr", "--query")  # the probe that udev's event causes with a real cable


class Projectors(Desktop):
    """The real X server with several monitors of one size, DUMMY0 and on, in rows of `across`."""

    def __init__(self, folder, count=2, size=(640, 360), across=2):
        self.size = size
        self.places = [(place % across * size[0], place // across * size[1]) for place in range(count)]
        self._start(xorg(folder, size, (4 * size[0], 2 * size[1])))
        timings = [side + more for side in size for more in (0, 10, 20, 30)]
        self.call("xrandr", "--newmode", "projector", timings[3] * timings[7] * 60 / 1e6, *timings)
        for place in range(count):
            self.call("xrandr", "--addmode", f"DUMMY{place}", "projector")
            self.replug(place)

    def unplug(self, place=1):
        """xrandr then moves the others up to the desktop's corner."""
        self.call("xrandr", "--output", f"DUMMY{place}", "--off")
        for number, x, y in re.findall(r"DUMMY(\d) .*?\+(\d+)\+(\d+)", self.call("xrandr", "--query")):
            self.places[int(number)] = int(x), int(y)

    def replug(self, place=1, at=None):
        self.places[place] = at or self.places[place]
        where = "{}x{}".format(*self.places[place])
        self.call("xrandr", "--output", f"DUMMY{place}", "--mode", "projector", "--pos", where)
        self.call("xrandr", "--query")

    def shown_by(self, place):
        (left, top), (width, height) = self.places[place], self.size
        return self.grab((left, top, left + width, top + height))
