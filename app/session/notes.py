"""A scene's cues as notes in a scale, at a bounded rate. No state depends on them."""

import random
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from app.scenes.sound_events import SoundEvent, SoundEvents
from app.shows.control_bindings import Notes
from app.sound.mixer import Mixer
from app.sound.scales import chime, notes_of

LARGEST_CHORD = 6
"""This many may sound at once, after a rest."""
_MOST_WAITING = 256

Send = Callable[[int, int, int, float], bool]
"""Takes a channel, a note, a velocity and its seconds, and says whether there was a port to play it."""


class NotePlayer:
    """Plays a scene's sound events as notes."""

    def __init__(self, cues: SoundEvents, mixer: Mixer) -> None:
        self.send: Send = lambda channel, note, velocity, seconds: False
        self._cues = cues
        self._mixer = mixer
        self._notes: Notes | None = None
        self._scale: list[int] = []
        self._waiting: deque[tuple[SoundEvent, int]] = deque(maxlen=_MOST_WAITING)
        self._allowance = float(LARGEST_CHORD)
        self._key: int | None = None
        self._dice = random.Random(0)

    def enter(self, notes: Notes | None) -> None:
        self._notes = notes
        self._scale = notes_of(notes.scale, notes.root, notes.octaves) if notes else []
        self._waiting.clear()
        self._cues.listen(self._hear if notes else None)

    @contextmanager
    def near(self, key: int | None) -> Iterator[None]:
        """A strike that a key makes sounds that key's own note, or the nearest in the scale."""
        self._key = key
        try:
            yield
        finally:
            self._key = None

    def play(self, seconds: float) -> None:
        """After steps that took this long. Strikes come first. Of too many landings, each is as likely to be heard."""
        notes = self._notes
        if not notes:
            return
        self._allowance = min(self._allowance + notes.rate * seconds, LARGEST_CHORD)
        waiting = sorted(
            self._waiting, key=lambda each: (each[0].kind != "strike", self._dice.expovariate(each[0].number))
        )
        self._waiting.clear()
        sounded = set()
        for cue, note in waiting:
            if self._allowance >= 1 and note not in sounded:
                self._allowance -= 1
                sounded.add(note)
                loudness = 0.25 + 0.75 * cue.strength
                if not self.send(notes.channel, note, round(127 * loudness), notes.seconds):
                    self._mixer.play(chime(note), loudness, 1.4 * cue.across - 0.7)

    def _hear(self, cue: SoundEvent) -> None:
        key = self._key
        if not (self._notes and cue.kind in self._notes.of):
            return
        if key is None:
            note = self._scale[min(int(cue.across * len(self._scale)), len(self._scale) - 1)]
        else:
            degrees = {note % 12 for note in self._scale}
            note = min((note for note in range(128) if note % 12 in degrees), key=lambda note: abs(note - key))
        self._waiting.append((cue, note))
