"""Pictures of a session, without a window."""

from collections.abc import Iterable
from dataclasses import replace

from PIL import Image

from app.drawing.geometry import Size
from app.drawing.gpu_image import GpuImage
from app.pipeline import FramePipeline
from app.session.session import Session
from app.shows.presets import Preset
from app.shows.show import Show
from app.ui.frame_options import FrameOptions
from app.ui.interface import Interface
from app.ui.ui_state import Exhibit, UiState


class OffscreenRenderer:
    """Draws a session's frames with no window.

    With no `size`, a picture has the scene's natural size, and its figures and caption beneath.

    With `clean`, every scene is drawn as if that parameter were set, though it is not. With a show's `controls`, the
    screen is that of a visitor to its exhibit.
    """

    def __init__(
        self, session: Session, size: Size | None = None, clean: bool = False, controls: Show | None = None
    ) -> None:
        self.size = size
        self._clean = clean
        self._controls = controls
        self._session = session
        self._pipeline = FramePipeline(session.gpu)

    def natural_size(self, later: Iterable[Preset] = ()) -> Size:
        """With room for the captions of `later` presets too."""
        scene = self._session.scene
        width, height = scene.view.natural_size
        if self._clean:
            return width, height
        presets = (self._session.preset, *later)
        size = (width, height)
        for _ in range(3):  # a taller picture has larger words
            interface = Interface(scene)
            interface.arrange(FrameOptions(presets[0], size))
            strip = interface.layout.figures[3] if interface.layout.figures else 0
            room = min(FrameOptions(preset, size).room(scene.params)[1] for preset in presets) - strip
            size = (width, size[1] + height - room)
        return size

    def render_frame(self, size: Size, seconds: float | None = None) -> GpuImage:
        """Draw the picture, and leave it on the GPU. In a film, `seconds` have passed since the last."""
        session = self._session
        frame_options = FrameOptions(
            session.preset,
            size,
            replace(session.preset.translator, code=session.language),
            guide_open=session.guide_open,
            progress=session.progress,
            brightness=session.output.brightness,
            crt=session.output.crt,
            clean=self._clean,
        )
        if show := self._controls:
            frame_options = _for_a_visitor(frame_options, show, session.scene.attract)
        picture = self._pipeline.draw(session.scene, frame_options, seconds)
        if not session.output.brightness:
            self._pipeline.crossfade.skip()
        return picture

    def film(self, seconds: float) -> GpuImage:
        """The next frame, for an encoder to read before the one after is drawn."""
        self._session.gpu.collect()
        return self.render_frame(self.size or self.natural_size(), seconds)

    def to_image(self, seconds: float | None = None) -> Image.Image:
        picture = self.render_frame(self.size or self.natural_size(), seconds).read()
        self._session.gpu.collect()
        return picture


def _for_a_visitor(usual: FrameOptions, show: Show, is_attracting: bool) -> FrameOptions:
    is_there = not is_attracting
    exhibits = tuple(Exhibit(preset.title) for preset in show.presets)
    state = UiState(is_there, is_there, can_be_touched=True, reach=show.reach, exhibits=exhibits)
    translator = replace(usual.translator, show_hints=show.hints)
    return replace(usual, ui_state=state, translator=translator, invitation="" if is_there else show.invitation)
