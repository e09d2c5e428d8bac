"""A controller with no profile: its knobs and buttons take up the controls in the order that they are touched."""

from hw_bridge.midi.decoding import Message
from hw_bridge.midi.message_filter import MessageFilter, may_be_mpe
from hw_bridge.midi.profile import Binding

_KNOBS = ("knob1", "knob2", *["bank"] * 62)
_BUTTONS = ("next", "action", "mode", "previous", "menu", "flick")
_HOUSEKEEPING = {*range(96, 102), *range(120, 128)}
"""Parameter numbers, and commands such as All Notes Off."""
_PEDALS = range(64, 70)
_MUSIC_LEVELS = {1, 2, 4, 7, 8, 10, 11, *range(70, 80), 84, 88, *range(91, 96)}
"""Modulation, breath, a hi-hat's pedal, volume, pan, expression, tone and effects. Their 127 is no press."""
_DRUM_CHANNEL = 10
_AMBIGUOUS = (0, 1, 63, 65)
"""A release, or one click of an encoder, as much as a position."""
_PAIR_SECONDS = 0.005


class AutoMap:
    """The automatic mapping of a controller with no profile.

    Only positions, presses and NRPNs are guessed. A CC that sends clicks or half of a pair needs a profile.
    """

    def __init__(self) -> None:
        self.bindings: dict[tuple[str, int | None, int], Binding] = {}
        self.sends_clock = False
        self._asides = MessageFilter()
        self._knobs = 0
        self._buttons = 0
        self._fine_halves: set[tuple[int, int]] = set()
        self._last_cc = (0, 0, 0.0)
        self._has_played_keys = False
        self._sounding_channels: set[int] = set()

    def is_music(self, message: Message) -> bool:
        """Whether it belongs to a piece of music, and so is no press of a button. Ask after `consider`."""
        kind, channel, number = message.source
        is_clocked = self.sends_clock
        if kind == "program":  # which then chooses a synthesiser's sound
            return channel == _DRUM_CHANNEL or (is_clocked and (channel != 1 or channel in self._sounding_channels))
        if kind == "note":
            return is_clocked or (channel == _DRUM_CHANNEL and channel not in self._asides.expressive)
        known = self.bindings.get((kind, channel, number))
        return is_clocked and known is not None and known.control in _BUTTONS

    def consider(self, message: Message, now: float, keys: bool = False) -> Binding | None:
        """The message's binding, if it has one or earns one now. Once it has played `keys`, no note earns one."""
        kind, channel, number = message.source
        value = message.value
        if kind == "cc":
            last_channel, last_number, last_time = self._last_cc
            self._last_cc = (channel, number, now)
            follows_coarse_half = last_channel == channel and last_number == number - 32 and number < 64
            if follows_coarse_half and now - last_time < _PAIR_SECONDS:
                self._fine_halves.add((channel, number))  # as a knob of its own it would race round and round
        is_filtered = self._asides.is_filtered(message, now)
        own_channel = None if kind == "note" and may_be_mpe(channel) else channel
        known = self.bindings.get((kind, own_channel, number))
        if kind == "note":
            self._has_played_keys |= keys
            self._sounding_channels.add(channel)
        if is_filtered or (kind == "note" and (self._has_played_keys or self.is_music(message))):
            return known
        turned = kind == "nrpn" or (kind == "cc" and value != 127 and value not in _AMBIGUOUS)
        if known and not (turned and known.control in _BUTTONS):
            return known
        if kind == "cc" and (number in _HOUSEKEEPING or number in _PEDALS or (channel, number) in self._fine_halves):
            return None
        if kind == "bend" and value != 8192:
            control = "tilt"
        elif turned and self._knobs < len(_KNOBS):
            control = _KNOBS[self._knobs]
            self._knobs += 1
        elif (kind == "note" and value) or (kind == "cc" and value == 127 and number not in _MUSIC_LEVELS):
            control = _BUTTONS[self._buttons % len(_BUTTONS)]
            self._buttons += 1
        else:
            return None
        source = {"bend": True} if kind == "bend" else {kind: number}
        binding = Binding.model_validate({"control": control, "channel": own_channel} | source)
        self.bindings[kind, own_channel, number] = binding
        return binding
