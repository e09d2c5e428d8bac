"""The show's order: which preset is playing, which is wanted next, and each one's edits."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from typing import Any

from app.errors import USER_ERRORS
from app.events import Button, GoToPreset
from app.session.open_preset import OpenPreset
from app.session.session import Session
from app.shows.presets import Preset

SWITCHES = ("next", "previous", "program")


def insert_preset(preset: Preset, show: Sequence[Preset]) -> tuple[list[Preset], int]:
    """The show with `preset` in it: where it stands already, else in place of its namesake, else at the front."""
    presets = list(show)
    names = [other.name for other in show]
    if preset in presets or not presets:
        return presets, presets.index(preset) if presets else 0
    if preset.name not in names:
        return [preset, *presets], 0
    place = names.index(preset.name)
    presets[place] = preset
    return presets, place


class Playlist:
    """The presets that `next`, `previous` and `program` choose from. The session is playing the one at `place`.

    Unless it `keeps_edits`, as an exhibit's does not, a preset is fresh at each visit and after attract mode.
    """

    def __init__(self, session: Session, presets: Sequence[Preset], place: int = 0, keeps_edits: bool = False) -> None:
        self.entries = [OpenPreset(preset) for preset in presets]
        self.presets = list(presets)
        """As they are written. It is another list whenever they change."""
        self.place = place
        self.faults: dict[str, str] = {}
        """Why each preset could not start when it was last tried."""
        self._session = session
        self._keeps_edits = keeps_edits
        self._wanted: int | None = None
        self._onward = 1
        self.current.follow(session)

    @property
    def current(self) -> OpenPreset:
        return self.entries[self.place]

    @property
    def is_switching(self) -> bool:
        """Whether another preset is wanted, and has yet to start."""
        return self._wanted is not None

    def unsaved(self) -> list[OpenPreset]:
        self.current.capture(self._session)
        return [entry for entry in self.entries if entry.is_unsaved]

    def apply(self, control: str, value: Any) -> None:
        """As `Session.apply`. Presses of `next` and `previous` add up until `switch_if_wanted`."""
        session = self._session
        was_playing_itself = session.scene.attract
        if control in ("attract", "command"):
            self.current.capture(session)
        if control == "reset" and value:
            self.current.start_again()
        match session.apply(control, value):
            case GoToPreset(place) if place < len(self.entries):
                self._wanted, self._onward = place, 1
            case Button(name, True):
                self._onward = 1 if name == "next" else -1
                self._wanted = (self.place if self._wanted is None else self._wanted) + self._onward
        if session.scene.attract and not self._keeps_edits:
            self.current.forget()
        elif was_playing_itself and not session.scene.attract and self._keeps_edits:
            self.current.restore(session)

    def switch_if_wanted(self, before_start: Callable[[Preset], None] = lambda preset: None) -> list[Exception]:
        """Returns why any preset could not start. The one after it is tried instead."""
        failures: list[Exception] = []
        for place in self._take_wanted():
            self.current.capture(self._session)
            entry = self.entries[place]
            if not self._keeps_edits:
                entry.forget()
            try:
                before_start(entry.written)
                entry.restart(self._session)
            except USER_ERRORS as error:
                failures.append(error)
                self.faults[entry.written.name] = str(error)
            else:
                self.faults.pop(entry.written.name, None)
                self.place = place
                break
        return failures

    def follow_the_display(self) -> None:
        """Where it calls for another world, the scene starts again with its edits."""
        if self.current.needs_relayout(self._session):
            self.current.capture(self._session)
            self.current.restart(self._session)

    def reload(self, presets: Sequence[Preset], before_start: Callable[[Preset], None] = lambda preset: None) -> None:
        """The show has been edited. Each entry stays with its name, and one that is unsaved stays even if it has gone.

        The scene starts again only if its own preset has changed. If that raises, nothing has changed.
        """
        self.current.capture(self._session)
        left = [copy(entry) for entry in self.entries]
        playing = left[self.place]
        entries = []
        for preset in presets:
            key = preset.name, preset.scene
            namesakes = [each for each in left if (each.written.name, each.written.scene) == key]
            entry = next((each for each in namesakes if each.written == preset), [*namesakes, OpenPreset(preset)][0])
            left = [each for each in left if each is not entry]
            entry.rewrite(preset)
            entries.append(entry)
        entries += [entry for entry in left if self._keeps_edits and entry.is_unsaved]
        place = entries.index(playing) if playing in entries else self.place % len(entries)
        if entries[place] is not playing or playing.written != self.current.written:
            before_start(entries[place].written)
            entries[place].restart(self._session)
        self.entries, self.place = entries, place
        self.presets = [entry.written for entry in entries]
        self.faults.clear()

    def _take_wanted(self) -> Iterator[int]:
        """The place that is wanted, and then those to try if it cannot start, as far round as the present one."""
        wanted, self._wanted = self._wanted, None
        for further in range(len(self.entries) if wanted is not None else 0):
            place = ((wanted or 0) + further * self._onward) % len(self.entries)
            if further and place == self.place:
                return
            yield place
