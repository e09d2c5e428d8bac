from contextlib import ExitStack, closing

import pytest

from app.config.device_settings import DeviceSettings
from app.devices.manager import Devices
from tests.rig.midi import MidiDevice, MidiServer
from tests.rig.serial_port import connected
from tests.rig.waiting import eventually


class Loop:
    """The live loop's dealings with its devices, without the window."""

    def __init__(self, session, devices):
        self.session, self.devices, self.inputs = session, devices, []

    def frame(self):
        for each in self.devices.poll(self.session.scene):
            self.inputs.append(each)
            self.session.apply(*each)
        self.devices.update_leds(self.session.scene, False)

    def until(self, check):
        eventually(lambda: self.frame() or check(), lambda: f"{self.inputs[-9:]} {self.devices.states()}")

    def connect(self, count=1):
        self.until(lambda: len(connected({"devices": self.devices.states()})) == count)

    def read(self, count):
        """Waits until the devices have sent this many messages in all, and they have acted."""
        self.until(lambda: sum(each["messages"] + each["skipped"] for each in self.devices.states()) >= count)
        self.frame()

    @property
    def params(self):
        return self.session.scene.params


@pytest.fixture
def loop(play):
    def start(preset="galton", serial=(), midi=(), **settings):
        devices = Devices(
            DeviceSettings.parse(settings, "test"), [str(getattr(port, "path", port)) for port in serial], midi
        )
        return Loop(play(preset), stack.enter_context(closing(devices)))

    with ExitStack() as stack:
        yield start


@pytest.fixture
def midi_server(home):
    with MidiServer(period=256) as server:
        yield server


@pytest.fixture
def plug(midi_server):
    with ExitStack() as stack:
        yield lambda *name, **how: stack.enter_context(MidiDevice(*name, **how))
