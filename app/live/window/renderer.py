"""What the window shows: the pipeline's frames."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from app.config.projector_settings import ProjectorSettings, Quad
from app.config.settings import DisplaySettings
from app.drawing.geometry import Size
from app.drawing.gpu_image import GpuImage
from app.drawing.output import Handle, OutputTransform
from app.drawing.scaler import Scaler
from app.live.window.window import Window
from app.pipeline import FramePipeline, NoticeCards
from app.scenes.base import Scene
from app.shows.presets import Preset
from app.ui.frame_options import FrameOptions
from compute.timing.timer import GpuTimer


class WindowRenderer:
    """Draws frames for a window, and presents them there."""

    def __init__(
        self,
        window: Window,
        settings: DisplaySettings,
        invitation: str | None = None,
        projectors: Sequence[ProjectorSettings] = (),
    ) -> None:
        self.pipeline = FramePipeline(window.gpu)
        self.pipeline.precompile_fade()
        self.crt = settings.crt
        self.clean = False
        self.shown: GpuImage | None = None
        """The last frame, upright."""
        self._window = window
        self._invitation = invitation
        self._transform = OutputTransform((1, 1), settings.rotation)
        self.fit(settings, projectors)

    def fit(self, settings: DisplaySettings, projectors: Sequence[ProjectorSettings]) -> None:
        """Take up the corners, the aspect, the mask and the projectors. The rotation stays."""
        self._transform = replace(self._transform, corners=settings.corners, aspect=settings.aspect, mask=settings.mask)
        self.projectors = list(projectors)
        self._window.span(tuple(projectors))

    def corners(self, projector: int | None) -> Quad:
        """Of the projector with this place, or else of the whole picture."""
        return self._transform.corners if projector is None else self.projectors[projector].corners

    def move_corners(self, projector: int | None, corners: Quad) -> None:
        if projector is None:
            self._transform = replace(self._transform, corners=corners)
        else:
            self.projectors[projector] = self.projectors[projector].model_copy(update={"corners": corners})
            self._window.span(tuple(self.projectors))

    @property
    def transform(self) -> OutputTransform:
        width, height = self._window.size
        size, projectors = (max(width, 1), max(height, 1)), self._window.projectors
        if (size, projectors) != (self._transform.size, self._transform.projectors):
            self._transform = replace(self._transform, size=size, projectors=projectors)
        return self._transform

    @property
    def size(self) -> Size:
        """Upright."""
        return self.transform.upright

    def refresh_rate(self) -> float:
        return self._window.refresh_rate()

    def frame_options(self, preset: Preset) -> FrameOptions:
        return FrameOptions(preset, self.size, invitation=self._invitation, crt=self.crt, clean=self.clean)

    def aspect_of(self, preset: Preset) -> float:
        return self.frame_options(preset).aspect

    def show(
        self, scene: Scene[Any], frame_options: FrameOptions, seconds: float, notices: NoticeCards = lambda _: ()
    ) -> None:
        if all(self._window.size):
            self.shown = self.pipeline.draw(scene, frame_options, seconds, notices)
            self._window.present(self.shown, self.transform)
        else:
            self.pipeline.crossfade.skip()

    def show_grid(self, grid: GpuImage, handles: tuple[Handle, ...]) -> None:
        if all(self._window.size):
            self.shown = grid
            self._window.present(grid, replace(self.transform, handles=handles))

    def presenting_seconds(self) -> float:
        """At the window's present size. Without vsync the swap is a copy, and part of the cost."""
        window, transform = self._window, self.transform
        if not self.shown or self.shown.size != transform.upright:
            self.shown = Scaler(window.gpu).draw(self.pipeline.placed.picture, transform.upright, (0, 0, 1, 1))
        shown = self.shown

        def frame() -> None:
            if self.pipeline.scene:
                self.pipeline.scale_again()
            if all(window.size):
                window.present(shown, transform)
            if not window.chain.vsync:
                window.chain.swap()

        return GpuTimer(window.gpu).once(frame)
