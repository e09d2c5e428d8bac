"""`pegpond calibrate`: the fullscreen window that shows its patterns."""

import time
from contextlib import closing
from pathlib import Path

import cv2
import glfw

from app.camera.arrays import Frame, size_of
from app.camera.calibrate import calibrate
from app.camera.calibration import save_calibration
from app.camera.capture import LiveCapture
from app.camera.correspondences import find_correspondences
from app.camera.photographer import Photographer
from app.camera.projector_alignment import ProjectorView, align, check_seen
from app.camera.setup import calibration_path
from app.camera.source import CameraSource
from app.config.files import check_replaceable
from app.config.settings import Settings
from app.config.settings_writer import save_alignment
from app.drawing.output import OutputTransform
from app.drawing.render_target import RenderTarget
from app.errors import UserError
from app.gpu_setup.glfw_init import has_display
from app.gpu_setup.selection import SelectedGpu
from app.live.input.camera import anchors_of
from app.live.window.renderer import WindowRenderer
from app.live.window.screensaver import reset_idle_timer
from app.live.window.window import Window
from app.stop_signals import unwinding_on_stop_signals

_SETTLING_SECONDS = 1
"""For the window manager to make it fullscreen."""


class PatternWindow:
    """Shows still pictures, fullscreen."""

    def __init__(self, graphics: SelectedGpu, settings: Settings) -> None:
        self._window = Window(graphics, None, settings.display.monitor, kiosk=True)
        self._renderer = WindowRenderer(self._window, settings.display, projectors=settings.projectors)
        self.only: int | None = None
        """The place of a projector that is to show patterns alone, over its whole monitor."""
        self._window.set_title("Calibrating")
        glfw.set_input_mode(self._window.handle, glfw.STICKY_KEYS, True)
        reset_idle_timer()
        settled = time.perf_counter() + _SETTLING_SECONDS
        while time.perf_counter() < settled:
            self.poll()
            self._window.keep_fullscreen()
            time.sleep(0.05)
        if settings.projectors and self._window.problem:
            raise UserError(self._window.problem)

    @property
    def transform(self) -> OutputTransform:
        transform = self._renderer.transform
        return transform if self.only is None else transform.of_only(self.only)

    def fit(self, settings: Settings) -> None:
        self.only = None
        self._renderer.fit(settings.display, settings.projectors)

    def show(self, pattern: Frame) -> None:
        """Through the output transform, as a scene's picture goes. It has the upright picture's size."""
        window = self._window
        target = RenderTarget(window.gpu, size_of(pattern))
        target.picture.image.write(cv2.cvtColor(pattern, cv2.COLOR_BGR2BGRA))
        window.present(target.picture, self.transform)
        window.chain.show(lambda: None)
        window.gpu.collect()

    def poll(self) -> None:
        window = self._window
        window.poll()
        if window.take_close_request() or glfw.get_key(window.handle, glfw.KEY_ESCAPE):
            raise UserError("The calibration was stopped, and nothing has changed.")


def _aligned(window: PatternWindow, photographer: Photographer, settings: Settings) -> Settings:
    views = []
    for place, projector in enumerate(settings.projectors):
        window.only = place
        size = window.transform.upright
        views.append(ProjectorView(projector, size, find_correspondences(photographer.photograph, size)))
        check_seen(views[-1])
    return align(views, settings)


def run_calibration(source: CameraSource, settings: Settings, gpu: str | None, align_in: Path | None = None) -> str:
    """Stores it, and returns what to tell the user. With `align_in`, the projectors are first aligned, in that file."""
    if align_in:
        check_replaceable(align_in)
    if not has_display():
        raise UserError("pegpond calibrate needs the display that the projector shows. Run it from the desktop.")
    with (
        unwinding_on_stop_signals(),
        closing(LiveCapture(source)) as capture,
        closing(SelectedGpu(windowed=True, wanted=gpu)) as graphics,
    ):
        window = PatternWindow(graphics, settings)
        photographer = Photographer(capture, window.show, window.poll)
        window.only = 0 if align_in else None
        photographer.measure_delay(window.transform.upright)
        if align_in:
            window.fit(settings := _aligned(window, photographer, settings))
        size = window.transform.upright
        calibration = calibrate(photographer.photograph, size, photographer.delay, anchors_of(window.transform))
    if align_in:
        save_alignment(align_in, settings)
    save_calibration(calibration, path := calibration_path(source))
    return (f"Aligned {len(settings.projectors)} projectors, in {align_in}\n" if align_in else "") + (
        f"Calibrated {source}, and ready to play. The error is {calibration.error:.2%} of the picture's width, "
        f"and the delay is {1000 * calibration.delay:.0f} ms.\nSaved {path}"
    )
