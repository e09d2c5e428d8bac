"""A visitor, without a window: their fingers, and the screen that they see."""

from dataclasses import replace

from app.live.touch.contacts import Contact
from app.live.touch.router import TouchRouter
from app.pipeline import FramePipeline
from app.session.playlist import Playlist
from app.ui.frame_options import FrameOptions
from app.ui.panel_content import hints_for
from app.ui.ui_state import Exhibit, UiState


def point(session, number, phase, at):
    session.apply("pointer", {"id": number, "phase": phase, "at": list(at)})


def stroke(session, start, end, steps, number=1, lift=True):
    """One finger, from one place in the world to another."""
    point(session, number, "down", start)
    for step in range(1, steps + 1):
        session.advance(1, shown=False)
        point(session, number, "move", [a + (b - a) * step / steps for a, b in zip(start, end, strict=True)])
    if lift:
        point(session, number, "up", end)


def visitor_of(show, connected=None, **more):
    controls = {control: name for control, name in show.controls.items() if connected is None or control in connected}
    more.setdefault("exhibits", tuple(Exhibit(preset.title, topic=preset.topic) for preset in show.presets))
    return UiState(controls=controls, reach=show.reach, **more)


def hints_in(session, show, connected=None):
    return tuple(hints_for(session.scene, session.preset, show.translator(0), visitor_of(show, connected)).values())


class Screen:
    """A display with its controls showing, touched in its pixels."""

    def __init__(self, session, show, display, most_pixels=70_000, place=0):
        self.session = session
        self.show = show
        self.playlist = Playlist(session, show.presets, place)
        self.display = display
        self.pipeline = FramePipeline(session.gpu)
        self.router = TouchRouter(self.pipeline)
        self._most_pixels = most_pixels

    def draw(self, **how):
        session, router = self.session, self.router
        state = {"touching": True, "picker": router.picker, "pages": router.pages, "pressed": router.pressed}
        state |= {"access": router.access, "is_switch_refused": router.has_just_refused}
        frame_options = FrameOptions(
            session.preset,
            self.display,
            replace(self.show.translator(self.playlist.place), code=session.language),
            invitation="",
            most_pixels=self._most_pixels,
            ui_state=visitor_of(self.show, place=self.playlist.place, **(state | how)),
            guide_open=session.guide_open,
            progress=session.progress,
        )
        self.pipeline.draw(session.scene, frame_options)
        return {target.name: target.rect for target in self.pipeline.targets}

    def picture(self, **how):
        self.draw(**how)
        return self.pipeline.still().read()

    def contact(self, number, phase, x, y):
        for control, value in self.router.route([Contact(number, phase, x, y)]):
            self.playlist.apply(control, value)
            assert self.playlist.switch_if_wanted() == []

    def tap(self, name, across=0.5):
        left, top, width, height = self.draw()[name]
        for phase in ("down", "up"):
            self.contact(7, phase, left + across * width, top + height / 2)
