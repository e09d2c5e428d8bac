"""A real window whose frames wait for the test, and beside it `render`'s own renderer, playing the same show."""

import json
import sys
from pathlib import Path

import numpy as np
import tomlkit
from PIL import Image

from app.controls import Input
from app.drawing.output import OutputTransform
from app.drawing.view import FrameTiming
from app.export.offscreen import OffscreenRenderer
from app.shows.presets import load_preset
from app.shows.show import load_show
from app.ui.frame_options import FrameOptions
from app.ui.ui_state import UiState
from tests.rig.pictures import PICTURES
from tests.rig.playing import Playing
from tests.rig.program import Running, pegpond, run_first
from tests.rig.waiting import eventually

SIZE = (350, 198)
"""A width that fills no whole number of texels."""
STEPS_A_FRAME = 10
SECONDS_A_FRAME = STEPS_A_FRAME / 60
_DONE = "frames.txt"


def install(prepares):
    """Runs in the window's process. Its clock and terminal are the test's. It has no notice, hint or pause button."""
    from app.live import notices, ui_state_source, windowed
    from app.live.input import terminal
    from app.quality import pacer, preloader

    until, inputs = [1], []

    def wait(self, excused=False):
        self.frames += 1
        self.elapsed = SECONDS_A_FRAME
        if self.frames == until[0]:
            Path(_DONE).write_text(f"{self.frames}\n")
            frames, *events = json.loads(sys.stdin.readline() or "[1000000]")
            until[0] += frames
            inputs.extend(Input(*event) for event in events)
        return False

    pacer.Pacer.wait = wait
    pacer.Pacer.steps = lambda *_: STEPS_A_FRAME
    pacer.Pacer.frame = FrameTiming()
    pacer.Pacer.load = None
    terminal.Terminal.__init__ = lambda self: None
    terminal.Terminal.poll = lambda self, scene: [inputs.pop(0) for _ in range(len(inputs))]
    notices.Notices.notify = lambda self, text: None
    ui_state_source.UiStateSource.ui_state = lambda self, show: UiState()
    windowed.WindowedMode.frame_options = lambda self, usual: usual
    preloader.Preloader.progress = None
    if not prepares:
        preloader.Preloader.add = lambda *_: None


class Lockstep(Running):
    """Both have drawn one frame when it starts. Unless the window `prepares` presets as usual, it is much quicker.

    The twin's session is `live`, as the window's is: its counters are as late, and a laboratory has its buttons.
    """

    def __init__(self, gpu, desktop, folder, monkeypatch, names, rotation=0, prepares=True, **values):
        entries = []
        for name in names:
            sizing = load_preset(name).open_sizing
            entries.append({"preset": name, "params": values | ({sizing.name: sizing.least} if sizing else {})})
        self.show = folder / "show.toml"
        self.show.write_text(tomlkit.dumps({"presets": entries}))
        run_first(folder, monkeypatch, f"import tests.rig.lockstep as rig; rig.install({prepares})")
        size = "{}x{}".format(*SIZE)
        super().__init__(
            folder, "--show", self.show, "--size", size, "--rotation", rotation, "--seed", 0, "--detail", "full"
        )
        self._desktop = desktop
        self._rotation = rotation
        self._frames = 0
        upright = OutputTransform(SIZE, rotation).upright
        presets = load_show(self.show).presets
        self._playing = Playing(gpu, presets, live=True, aspect_of=lambda each: FrameOptions(each, upright).aspect)
        self.twin = self._playing.session
        self._camera = OffscreenRenderer(self.twin, upright)

    def play(self, frames, *events):
        self.type(json.dumps([frames, *events]))
        for event in events:
            self._playing.apply(*event)
        self._film(frames)

    def _film(self, frames):
        for _ in range(frames):
            self.twin.advance(STEPS_A_FRAME, shown=True)
            self.picture = self._camera.to_image(SECONDS_A_FRAME if self._frames else 0)
            self._frames += 1

        def has_caught_up():
            assert self.process.poll() is None, self.stderr
            return (self.folder / _DONE).exists() and (self.folder / _DONE).read_text() == f"{self._frames}\n"

        eventually(has_caught_up, lambda: self.stderr, 240)

    def rendered(self):
        """What the command `render` draws of the first preset at this step."""
        path = self.folder / "rendered.png"
        how = "--show", self.show, "--steps", self.twin.step, "--size", "{}x{}".format(*self._camera.size)
        pegpond("render", self.twin.preset.name, *how, "--png", path)
        return Image.open(path)

    def assert_shows(self, picture=None):
        """The twin's picture, or this one, anywhere on the screen: Wayland does not say where a window is."""
        expected = np.rot90(np.asarray(picture or self.picture), -self._rotation // 90)

        def difference():
            name = self.twin.preset.name
            Image.fromarray(expected).save(PICTURES / f"{name}.difference.png")
            self._desktop.grab().save(PICTURES / f"{name}.actual.png")
            return f"the picture of {name} that is in {PICTURES}"

        eventually(lambda: _is_within(expected, np.asarray(self._desktop.grab())), difference, 10)

    def __enter__(self):
        self._film(1)
        return self

    def __exit__(self, *_):
        self.process.stdin.close()
        super().__exit__()


def _is_within(picture, screen):
    height, width, _ = picture.shape
    row = int(picture.reshape(height, -1).std(axis=1).argmax())
    places = ((y - row, screen[y].tobytes().find(picture[row].tobytes()) // 3) for y in range(row, len(screen)))
    return any(x >= 0 and np.array_equal(screen[y : y + height, x : x + width], picture) for y, x in places)
