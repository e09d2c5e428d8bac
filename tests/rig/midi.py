"""A JACK server, and controllers that play through its MIDI ports from outside the program."""

import os
import subprocess
import time
import uuid

import rtmidi

from tests.rig.waiting import eventually, stop


class MidiServer:
    """While it is entered, this process and its children reach MIDI through it. Leave its controllers first."""

    def __init__(self, period=1024):
        self._name = f"rig-{uuid.uuid4().hex[:8]}"
        self._period = period
        self._env = {
            "JACK_DEFAULT_SERVER": self._name,
            "JACK_NO_START_SERVER": "1",
            "JACK_NO_AUDIO_RESERVATION": "1",
            "MIDO_BACKEND": "mido.backends.rtmidi/UNIX_JACK",
        }

    def start(self):
        # Synchronous, with a long timeout: otherwise a busy machine skips clients, and their messages are lost.
        command = ["jackd", "-n", self._name, "-r", "-S", "-t", "2000", "-d", "dummy", "-r", "48000"]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self._process = subprocess.Popen([*command, "-p", str(self._period)], **quiet)
        subprocess.run(["jack_wait", "-w", "-t", "60"], check=True, **quiet)

    def stop(self):
        stop(self._process)

    def __enter__(self):
        self._before = {name: os.environ.get(name) for name in self._env}
        os.environ.update(self._env)
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        for name, value in self._before.items():
            os.environ.pop(name) if value is None else os.environ.update({name: value})


class MidiDevice:
    """A controller whose input is named `client:port`. With `lamps` it has an output too."""

    def __init__(self, client="Knobs", port="MIDI 1", lamps=False):
        self._port = port
        self._out = rtmidi.MidiOut(rtmidi.API_UNIX_JACK, client)
        self._in = rtmidi.MidiIn(rtmidi.API_UNIX_JACK, client) if lamps else None
        self._heard = []
        self.plug()

    def plug(self):
        self._out.open_virtual_port(self._port)
        if self._in:
            self._in.ignore_types(sysex=False)
            self._in.open_virtual_port(self._port)

    def unplug(self):
        self._out.close_port()
        if self._in:
            self._in.close_port()

    def send(self, *data):
        self._out.send_message(data)

    def cc(self, number, *values, channel=1):
        for value in values:
            self.send(0xB0 + channel - 1, number, value)

    def press(self, note, channel=1, velocity=100):
        self.send(0x90 + channel - 1, note, velocity)
        self.send(0x90 + channel - 1, note, 0)

    def heard(self):
        """Everything that its lamps have been sent."""
        self._heard += [event[0] for event in iter(self._in.get_message, None)]
        return self._heard

    def keep_trying(self, act, check, what="an answer"):
        """Repeats `act` until `check` holds, and returns how long that took."""
        began = time.monotonic()
        eventually(lambda: check() or act(), what)
        return time.monotonic() - began

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.unplug()
        for client in filter(None, (self._out, self._in)):
            client.delete()
