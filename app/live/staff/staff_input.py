"""Acts on what staff have set, and answers the console."""

from collections.abc import Iterator
from datetime import datetime
from queue import Queue
from typing import Any

from app.controls import Input
from app.live.alignment import Alignment
from app.live.services import Services
from app.live.staff.picture_copy import PictureCopy
from app.live.staff.scene_controls import scene_controls
from app.live.status_file import Status
from app.live.thumbnails import stand_in
from app.live.transition import Transition
from app.scenes.base import Scene
from app.session.input_source import InputSource
from app.shows.presets import Preset
from app.staff.channel import Channel
from app.staff.state import StaffState

_MOST_WAITING = 32
_MOST_A_FRAME = 3
_MOST_A_DARK_FRAME = _MOST_WAITING


class StaffInput(InputSource):
    """The console, as a source of controls, which count as a visitor's, and of cues, which do not."""

    def __init__(self, services: Services, transition: Transition, alignment: Alignment) -> None:
        self._services = services
        self._transition = transition
        self._alignment = alignment
        self._cues: list[Input] = []
        self._inbox: Queue[tuple[str, Any]] = Queue(_MOST_WAITING)
        self._copy: PictureCopy | None = None
        self._picture: Iterator[tuple[str, object]] = iter(())
        self._described: tuple[object, object, dict[str, Any]] = None, None, {}
        self._channel = Channel(self._receive)
        if services.console:
            self._copy = PictureCopy(services.window.gpu)
            self._channel.join(services.console)

    @property
    def state(self) -> StaffState:
        return self._services.staff.state

    @property
    def is_asleep(self) -> bool:
        """It wakes by itself when the show's hours next begin."""
        since = self.state.asleep_since
        wakes = since and self._services.reloader.loaded_show.show.hours.next_opening(since)
        return since is not None and not (wakes and datetime.now() >= wakes)

    def is_dark(self, otherwise: bool) -> bool:
        return not self.state.is_held_open(datetime.now()) and (otherwise or self.is_asleep)

    def change(self, **values: object) -> None:
        self._channel.send("staff", self._services.staff.change(**values))

    def cue(self, control: str, value: object) -> None:
        self._cues.append(Input(control, value))

    def poll(self, scene: Scene[Any]) -> list[Input]:
        if message := next(self._picture, None):
            self._channel.send(*message)
        inputs = []
        for _ in range(min(self._inbox.qsize(), _MOST_A_DARK_FRAME if self._transition.is_out else _MOST_A_FRAME)):
            match self._inbox.get():
                case "cue", (control, value):
                    self.cue(control, value)
                case "control", (name, position):
                    offered = [each for each in scene_controls(self._services.session) if each.id == name]
                    inputs += offered[0].inputs(position) if offered else []
                case "grid", shown:
                    self._alignment.show(shown)
                case "corners", (projector, corners):
                    self._alignment.move(projector, corners)
                case "ask", topic:
                    self._answer(topic)
        return inputs

    def take_cues(self) -> list[Input]:
        cues, self._cues = self._cues, []
        return cues

    def status(self, scene: Scene[Any]) -> Status:
        state = self.state
        until = f"{state.open_until:%Y-%m-%dT%H:%M}" if state.is_held_open(datetime.now()) else None
        return {"volume": state.volume, "staff": {"asleep": self.is_asleep, "open_until": until, "off": state.off}}

    def close(self) -> None:
        self._channel.close()

    def _receive(self, topic: str, value: Any) -> None:
        """On the channel's thread. It waits while the inbox is full, and the server then refuses more."""
        if topic == "met":
            self._channel.send("staff", self.state)
        elif topic == "staff":
            self._services.staff.adopt(value)
        else:
            self._inbox.put((topic, value))

    def _answer(self, topic: str) -> None:
        services = self._services
        if topic == "show":
            self._channel.send(topic, self._show())
        elif topic == "controls":
            self._channel.send(topic, [vars(control) for control in scene_controls(services.session)])
        elif self._copy and services.renderer.shown and (self._alignment.is_showing or not self._transition.is_out):
            self._picture = self._copy.messages(services.renderer.shown)
        else:
            self._picture = iter([("picture", (services.renderer.size, 0))])

    def _show(self) -> dict[str, Any]:
        """Each of its exhibits has a place in the playlist, unless it is left out."""
        show, presets = self._services.reloader.loaded_show.show, self._services.playlist.presets
        if self._described[0] is show and self._described[1] is presets:
            return self._described[2]
        playing = [preset.name for preset in presets]
        exhibits = []
        for preset in show.presets:
            place = playing.index(preset.name) if preset.name in playing else None
            if place is not None:
                playing[place] = ""
            exhibits.append({"name": preset.name, "title": _title(preset), "place": place, "picture": stand_in(preset)})
        self._described = show, presets, {"exhibits": exhibits, "hours": show.hours, "name": show.theme.name}
        return self._described[2]


def _title(preset: Preset) -> str:
    return preset.translator.tr(preset.title) or preset.name
