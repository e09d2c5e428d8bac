"""What each part adds to a frame, in a small case and in a large one."""

import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from PIL import Image

from app.bench.frames import LARGE, SMALL, RunningPreset
from app.drawing.geometry import Size
from app.drawing.gpu_image import GpuImage
from app.drawing.overlay import Card
from app.drawing.scaler import Scaler
from app.drawing.theme import THEMES
from app.events import Phase, Place
from app.postfx.flash_limiter import FlashLimiter
from app.shows.presets import load_preset
from app.ui.caption_bar import Caption, caption_bar_for
from compute.timing.timer import GpuTimer

_FRAME_SECONDS = 1 / 60
_STIRRING = 0.04
"""The radius of the circle that a finger goes round, as a share of the world."""
_CAPTION = "Waves slow down in the shallows, so a lens-shaped shoal bends them to a focus."


@dataclass(frozen=True)
class PartTime:
    """The timing of one stage of a frame, in one case."""

    part: str
    case: str
    ms: float
    correct: bool
    """Whether what was meant to be timed did happen."""


Timed = tuple[float, bool]


def _flat(clock: GpuTimer, size: Size, colour: int) -> GpuImage:
    image = clock.gpu.image(size, 1, "u4", zeroed=False)
    image.write(np.full(size, colour, np.uint32))
    return GpuImage(image, size, smooth=True)


def _scaling(clock: GpuTimer, display: Size, zoom: int) -> Timed:
    """With a card of words over a tenth of it."""
    picture = _flat(clock, (display[0] // zoom, display[1] // zoom), 0x204060)
    card = Card(Image.new("RGBA", (display[0] // 4, display[1] * 2 // 5), (0, 0, 0, 200)), (0, 0))
    draw = partial(Scaler(clock.gpu).draw, picture, display, (0, 0, *display), [card])
    return clock.typical(draw), draw().read().getpixel((display[0] - 1, 0)) == (0x20, 0x40, 0x60)


def _limiting(clock: GpuTimer, size: Size, flashing: bool) -> Timed:
    limiter = FlashLimiter(clock.gpu)
    displays = [
        Scaler(clock.gpu).draw(_flat(clock, (1, 1), 0xFFFFFF * lit), size, (0, 0, *size)) for lit in (0, flashing)
    ]
    pictures = itertools.cycle(displays)

    def limit() -> GpuImage:
        return limiter.limit(next(pictures), _FRAME_SECONDS)

    for _ in range(10):
        limit()
    return clock.typical(limit), (limit() not in displays) == flashing


def _lettering(clock: GpuTimer, display: Size) -> Timed:
    """A caption that has not been seen before is shaped, drawn and sent."""
    scaler = Scaler(clock.gpu)
    picture = _flat(clock, (1, 1), 0)
    numbers = itertools.count()

    def letter() -> GpuImage:
        number = next(numbers)
        band = caption_bar_for(Caption(f"Exhibit {number}", f"{number}. {_CAPTION}"), display, THEMES["dark"])
        return scaler.draw(picture, display, (0, 0, 1, 1), [Card(band, (0, display[1] - band.height))])

    return clock.typical(letter), letter().read() != letter().read()


def _beads(clock: GpuTimer, count: int) -> Timed:
    playing = RunningPreset(clock, load_preset("beads").with_values({"beads": count}, "bench"), warm_up=10)
    return clock.typical(partial(playing.frame, SMALL)), playing.session.scene.readout()["moving"] > 0


def _stirred(clock: GpuTimer, playing: RunningPreset, places: list[Place], display: Size) -> float:
    """A whole frame, in which a finger at each place has moved."""
    session = playing.session
    session.apply("attract", 0)

    def point(phase: Phase) -> None:
        angle = session.step / 10
        for finger, (x, y) in enumerate(places):
            at = [x + _STIRRING * math.sin(angle), y + _STIRRING * math.sin(2 * angle)]
            session.apply("pointer", {"id": finger, "phase": phase, "at": at})

    def frame() -> None:
        point("move")
        playing.frame(display)

    point("down")
    return clock.typical(frame)


def _touching(clock: GpuTimer, name: str, fingers: int) -> Timed:
    playing = RunningPreset(clock, load_preset(name))
    places = [(0.2 + 0.15 * (finger % 5), 0.3 + 0.3 * (finger // 5)) for finger in range(fingers)]
    return _stirred(clock, playing, places, SMALL), len(playing.session.scene.fingers) == fingers


def _editing(clock: GpuTimer, side: int) -> Timed:
    playing = RunningPreset(clock, load_preset("ripple-lens").with_values({"width": side, "height": side}, "bench"), 0)
    before = playing.session.scene.params.values()["shapes"]
    seconds = _stirred(clock, playing, [tuple(before[0]["at"])], SMALL)
    return seconds, playing.session.scene.params.values()["shapes"] != before


def _cases() -> Iterator[tuple[str, str, Callable[[GpuTimer], Timed]]]:
    def text(size: Size) -> str:
        return f"{size[0]}x{size[1]}"

    for display, zoom in itertools.product((SMALL, LARGE), (4, 1)):
        case = f"{text((display[0] // zoom, display[1] // zoom))} to {text(display)}"
        yield "scaling and words", case, partial(_scaling, display=display, zoom=zoom)
    for flashing, size in itertools.product((False, True), (SMALL, LARGE)):
        part = "flash limiter, blending" if flashing else "flash limiter, calm"
        yield part, text(size), partial(_limiting, size=size, flashing=flashing)
    for display in (SMALL, LARGE):
        yield "a new caption", text(display), partial(_lettering, display=display)
    for count in (3_000, 30_000):
        yield "a frame of beads", f"{count:,}", partial(_beads, count=count)
    for name, fingers in itertools.product(("pond", "beads"), (0, 1, 10)):
        yield f"a touched frame of {name}", f"fingers: {fingers}", partial(_touching, name=name, fingers=fingers)
    for side in (300, 1000):
        yield "a frame of dragging a lens", f"{text((side, side))} cells", partial(_editing, side=side)


def part_times(clock: GpuTimer, starting: Callable[[str], None]) -> Iterator[PartTime]:
    for part, case, timed in _cases():
        starting(part)
        seconds, correct = timed(clock)
        clock.gpu.collect()
        yield PartTime(part, case, 1e3 * seconds, bool(correct))
