"""One MIDI input: which profile it answers to, and what its lamps show."""

from collections.abc import Callable, Sequence

from hw_bridge.midi.auto_map import AutoMap
from hw_bridge.midi.decoding import ControlMap, Element, Message
from hw_bridge.midi.nrpn import NrpnDecoder
from hw_bridge.midi.profile import Lamp, Profile
from hw_bridge.readings import Reading

Level = Callable[[str], float | None]
"""For a control: where it stands from 0 to 1, or None if it does nothing now."""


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
        self._shown: dict[int, int] = {}
        if self._guesses:
            for binding in guesses.bindings.values():
                self._layouts[0].add(binding)

    def feed(self, sent: Message, now: float, keys: bool = False) -> list[Reading]:
        """With `keys`, a note that no profile binds is played as a note, and not guessed to be a button."""
        message = self._parameters.assemble(sent, now) if self._parameters else sent
        self.last = message
        if not message:
            self.messages += 1
            return []
        binding = self._guesses.consider(message, now, keys) if self._guesses else None
        is_played = keys and message.kind == "note" and message.value
        if is_played and (self._guesses or not any(layout.find(message) for layout in self._layouts)):
            self.messages += 1
            return [Reading(f"note.{message.number}", round(message.value / 127, 3))]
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
                if message.channel != self._channel and not (element.binding.channel or layout.profile.channel):
                    self._channel = message.channel  # another template, with lamps of its own
                    self.darken()
                self._shown.pop(id(element), None)  # a device lights its own lamp as it is touched
                self.messages += 1
                return released + element.read(message, now)
        self.skipped += 1
        return []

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
        channel = (lamp.channel or element.binding.channel or profile.channel or self._channel) - 1
        if not lamp.index:
            return [(0xB0 if lamp.cc else 0x90) | channel, (lamp.cc or lamp.note)[element.place], value]
        words = {"channel": channel, "index": lamp.index[element.place], "level": value}
        return [words[word] if word in words else int(word, 16) for word in profile.sysex.split()]
