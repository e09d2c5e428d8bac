"""One MIDI input: which profile it answers to, and what its lamps show."""

import math
from collections.abc import Callable, Sequence

from hw_bridge.midi.auto_map import AutoMap
from hw_bridge.midi.decoding import ControlMap, Element, Message
from hw_bridge.midi.nrpn import NrpnDecoder
from hw_bridge.midi.profile import Lamp, Profile
from hw_bridge.readings import Reading

Level = Callable[[str], float | None]
"""For a control: where it stands from 0 to 1, or None if it does nothing now."""
_CLOCK_SECONDS = 1.0


class Controller:
    """One MIDI controller.

    Several `profiles` are modes or models that share a port name. The messages show which it is.
    """

    def __init__(self, profiles: Sequence[Profile], guesses: AutoMap) -> None:
        self.messages = 0
        self.skipped = 0
        self.last: Message | None = None
        """The last message, with a parameter's parts put together."""
        binds_nrpns = any(binding.nrpn for profile in profiles for binding in profile.bindings)
        self._parameters = NrpnDecoder() if binds_nrpns or not profiles else None  # others use those CCs as plain ones
        self._guesses = None if profiles else guesses
        self._layouts = [ControlMap(profile) for profile in profiles or [Profile(ports=("any",), bindings=())]]
        self._layout = self._layouts[0] if len(self._layouts) == 1 else None
        self.title = " or ".join(profile.title for profile in profiles) or None
        self._channel = 1
        self._channels = {channel for profile in profiles for channel in profile.channels_in_use or range(1, 17)}
        self._has_sequencer = any(profile.sequencer for profile in profiles)
        self._ticked_at = -math.inf
        self._shown: dict[int, int] = {}
        if self._guesses:
            for binding in guesses.bindings.values():
                self._layouts[0].add(binding)

    def note_clock(self, now: float) -> list[Reading]:
        """The port has sent one of a clock's messages. Returns the releases of what are no longer buttons."""
        self._ticked_at = now
        if not self._guesses or self._guesses.sends_clock:
            return []
        self._guesses.sends_clock = True
        return self.release()

    def feed(self, sent: Message, now: float, keys: bool = False) -> list[Reading]:
        """With `keys`, a note that no profile binds is played as a note, and not guessed to be a button."""
        message = self._parameters.assemble(sent, now) if self._parameters else sent
        self.last = message
        if not message:
            self.messages += 1
            return []
        binding = self._guesses.consider(message, now, keys) if self._guesses else None
        if self._channels and message.channel not in self._channels:
            self.skipped += 1
            return []
        is_music = self._is_music(message, now)
        is_played = keys and message.kind == "note" and message.value
        if is_played and (is_music or self._guesses or not any(layout.find(message) for layout in self._layouts)):
            self.messages += 1
            return [Reading(f"note.{message.number}", round(message.value / 127, 3))]
        if is_music:
            self.skipped += 1
            return []
        if message.kind == "program":
            self.messages += 1
            return [Reading("program", message.value)]
        if binding:
            known = self._layouts[0].find(message)
            if not known or known.binding is not binding:
                self._layouts[0].add(binding)
        for layout in (self._layout, *self._layouts):
            element = layout.find(message) if layout else None
            if layout and element:
                released = []
                if layout is not self._layout:
                    released = self.release()
                    self._layout = layout
                    self.title = layout.profile.title
                    self.darken()
                if message.channel != self._channel and len(layout.profile.channels_of(element.binding)) != 1:
                    self._channel = message.channel  # another template, with lamps of its own
                    self.darken()
                self._shown.pop(id(element), None)  # a device lights its own lamp as it is touched
                self.messages += 1
                return released + element.read(message, now)
        self.skipped += 1
        return []

    def _is_music(self, message: Message, now: float) -> bool:
        if self._guesses:
            return self._guesses.is_music(message)
        is_running = self._has_sequencer and now - self._ticked_at < _CLOCK_SECONDS
        return is_running and message.kind == "note" and message.value > 0

    @property
    def controls(self) -> set[str]:
        return {element.control for element in (self._layout or self._layouts[0]).elements}

    def release(self) -> list[Reading]:
        return self._layout.release() if self._layout else []

    def darken(self) -> None:
        """The device may have forgotten its lamps."""
        self._shown.clear()

    def lamps(self, level: Level) -> list[list[int]]:
        """The messages for those lamps that are out of date."""
        messages = []
        for element in self._layout.elements if self._layout else ():
            lamp = element.binding.lamp
            if lamp:
                place = level(element.control)
                value = lamp.off if place is None else lamp.levels[round(place * (len(lamp.levels) - 1))]
                if self._shown.get(id(element)) != value:
                    self._shown[id(element)] = value
                    messages.append(self._message(element, lamp, value))
        return messages

    def _message(self, element: Element, lamp: Lamp, value: int) -> list[int]:
        assert self._layout
        profile = self._layout.profile
        channels = profile.channels_of(element.binding)
        channel = (lamp.channel or (channels[0] if len(channels) == 1 else self._channel)) - 1
        if not lamp.index:
            return [(0xB0 if lamp.cc else 0x90) | channel, (lamp.cc or lamp.note)[element.place], value]
        words = {"channel": channel, "index": lamp.index[element.place], "level": value}
        return [words[word] if word in words else int(word, 16) for word in profile.sysex.split()]
