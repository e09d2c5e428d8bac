"""A JACK server, and controllers that play through its MIDI ports from outside the program."""

import fcntl
import os
import subprocess
import tempfile
from pathlib import Path

import rtmidi

from tests.rig.waiting import eventually, stop

TICK, START, CONTINUE, STOP = [0xF8], [0xFA], [0xFB], [0xFC]


def _free_name():
    """JACK has room for eight names, and only a server of the same name frees that of one that was killed."""
    for number in range(6):
        name = f"pegpond-rig-{number}"
        claim = os.open(Path(tempfile.gettempdir(), f"{name}-{os.getuid()}.lock"), os.O_CREAT | os.O_RDWR)
        try:
            fcntl.flock(claim, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(claim)
        else:
            return name, claim
    return None


class MidiServer:
    """While it is entered, this process and its children reach MIDI through it. Leave its controllers first."""

    def __init__(self, period=1024):
        self._name, self._claim = eventually(_free_name, "a JACK server's name")
        self._period = period
        self._env = {
            "JACK_DEFAULT_SERVER": self._name,
            "JACK_NO_START_SERVER": "1",
            "JACK_NO_AUDIO_RESERVATION": "1",
            "MIDO_BACKEND": "mido.backends.rtmidi/UNIX_JACK",
        }

    def start(self):
        # Synchronous, with a long timeout: otherwise a busy machine skips clients, and their messages are lost.
        command = ["jackd", "-n", self._name, "-r", "-S", "-t", "200", "-d", "dummy", "-r", "48000"]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}

        def started():
            """Servers share files, and one can fail as another starts or stops."""
            self._process = subprocess.Popen([*command, "-p", str(self._period)], pass_fds=[self._claim], **quiet)
            while self._process.poll() is None:
                if subprocess.run(["jack_wait", "-c"], capture_output=True, text=True).stdout.strip() == "running":
                    return True
            return False

        eventually(started, "jackd")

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
        os.close(self._claim)
        for name, value in self._before.items():
            os.environ.pop(name) if value is None else os.environ.update({name: value})


def jack_inputs():
    lister = rtmidi.MidiOut(rtmidi.API_UNIX_JACK, "Lister")
    try:
        return lister.get_ports()
    finally:
        lister.delete()


def wait_for_a_jack_cycle():
    """New connections are then in effect: a client that joins and leaves waits for the server to change its graph."""
    jack_inputs()


def cc(number, *values, channel=1):
    return [[0xB0 + channel - 1, number, value] for value in values]


def bank_select(coarse, fine, program):
    return [*cc(0, coarse), *cc(32, fine), [0xC0, program]]


def nrpn(number, value, fine=True):
    return cc(99, number >> 7) + cc(98, number & 127) + cc(6, value >> 7) + cc(38, value & 127) * fine


def mpe_press(note, channel):
    """A finger lands, slides, bends, presses harder and lifts, on a channel of its own."""
    low = channel - 1
    landing = [[0xE0 + low, 0, 64], *cc(74, 30 + channel, channel=channel), [0xD0 + low, 0], [0x90 + low, note, 90]]
    moving = [*cc(74, 50, 60, 70, 80, channel=channel), *([0xE0 + low, 0, 65 + step] for step in range(4))]
    return [*landing, *moving, [0xD0 + low, 99], [0x80 + low, note, 64]]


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

    def play(self, packets):
        for packet in packets:
            self.send(*packet)

    def cc(self, number, *values, channel=1):
        self.play(cc(number, *values, channel=channel))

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
