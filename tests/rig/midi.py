"""A JACK server, and controllers that play through its MIDI ports from outside the program."""

import os
import subprocess
import uuid
from pathlib import Path

import rtmidi

from tests.rig.waiting import stop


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
        for leftover in Path("/dev/shm").glob(f"jack*{self._name}*"):
            leftover.unlink(missing_ok=True)
        for name, value in self._before.items():
            os.environ.pop(name) if value is None else os.environ.update({name: value})


class MidiDevice:
    """A controller whose input is named `client:port`. With `lamps` it has an output too."""

    def __init__(self, client="Knobs", port="MIDI 1", lamps=False):
        self.client, self.port = client, port
        self._lamps = lamps
        self.plug()

    def plug(self):
        self._heard = []
        self._out = rtmidi.MidiOut(rtmidi.API_UNIX_JACK, self.client)
        self._in = rtmidi.MidiIn(rtmidi.API_UNIX_JACK, self.client) if self._lamps else None
        if self._in:
            self._in.ignore_types(sysex=False)
            self._in.open_virtual_port(self.port)
        self._out.open_virtual_port(self.port)

    def unplug(self):
        for client in filter(None, (self._out, self._in)):
            client.close_port()
            client.delete()
        self._out = self._in = None

    def send(self, *data):
        self._out.send_message(data)

    def cc(self, number, *values, channel=1):
        for value in values:
            self.send(0xB0 + channel - 1, number, value)

    def press(self, note, channel=1, velocity=100):
        self.send(0x90 + channel - 1, note, velocity)
        self.send(0x90 + channel - 1, note, 0)

    def heard(self):
        """Everything that its lamps have been sent since it was plugged in."""
        self._heard += [event[0] for event in iter(self._in.get_message, None)]
        return self._heard

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.unplug()
