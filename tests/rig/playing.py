"""A show that is played without a window."""

from app.export.render import Outputs, render, start
from app.session.playlist import Playlist
from app.session.session import Session


class Playing(Playlist):
    """It switches at once, and starts on its first preset."""

    def __init__(self, gpu, presets, keeps_edits=False, **how):
        self.session = Session(gpu, presets[0], **how)
        super().__init__(self.session, presets, keeps_edits=keeps_edits)

    def apply(self, control, value):
        super().apply(control, value)
        assert self.switch_if_wanted() == []

    def type(self, *lines):
        for line in lines:
            self.apply("command", line)


def replayed(gpu, path, steps):
    session, recording = start(gpu, None, {}, events=path)
    render(session, steps, Outputs(), recording)
    return session
