"""The firmware under MicroPython, heard through the host's own serial worker."""

import subprocess
from contextlib import ExitStack, closing

import pytest
import serial

from app.devices.firmware_install import RELEASED, fingerprint
from hw_bridge import FIRMWARE
from hw_bridge.managers import SerialManager
from tests.rig.panel import EVERYTHING, Panel
from tests.rig.program import pegpond, refusal
from tests.rig.waiting import eventually


class Host:
    def __init__(self, panel, hub):
        self.panel, self.hub = panel, hub
        eventually(lambda: hub.poll() or any(state.messages > 6 for state in hub.states.values()))
        self.do("wait(1100)")

    def do(self, *requests):
        """The readings that these cause. A press of `previous` marks their end."""
        for request in (*requests, "press(15)"):
            self.panel.do(request)
        seen = []
        eventually(lambda: seen.extend(event.reading[:2] for event in self.hub.poll()) or ("previous", 0) in seen)
        return [reading for reading in seen if reading[0] != "previous"]


@pytest.fixture
def connect(tmp_path):
    def start(wiring=EVERYTHING):
        panel = stack.enter_context(Panel(tmp_path, wiring))
        return Host(panel, stack.enter_context(closing(SerialManager([str(panel.port.path)]))))

    with ExitStack() as stack:
        yield start


@pytest.mark.parametrize("chip", ["armv6m", "armv7emsp"])
def test_it_compiles_for_both_picos(chip, tmp_path):
    for path in FIRMWARE.glob("*.py"):
        subprocess.run(["mpy-cross", f"-march={chip}", "-o", tmp_path / f"{path.stem}.mpy", path], check=True)
    assert (tmp_path / "main.mpy").exists()


@pytest.mark.sweep
def test_bouncing_contacts_count_once_and_only_whole_detents_count(connect):
    host = connect()
    assert host.do("wait(500)") == []
    assert host.do("press(13, 10)") == [("action", 1), ("action", 0)] * 10
    assert host.do("quarters(3)", "quarters(-3)", "quarters(-2)", "quarters(2)") == []
    for detents in (1000, -37):
        assert sum(clicks for _, clicks in host.do(f"quarters({4 * detents})")) == detents
    assert host.do("turn(26, 4095)")[-1] == ("knob1", 1)
    assert host.do("turn(26, 0)")[-1] == ("knob1", 0)
    assert all(state.skipped <= 1 for state in host.hub.states.values())


@pytest.mark.sweep
def test_absent_parts_and_a_button_stuck_from_power_up_give_nothing(connect):
    host = connect("levels[14] = 0")
    assert host.do("wait(1200)") == []
    assert host.do("pots.update({27: 1000})", "wait(1100)", "turn(27, 4095)")[-1] == ("knob2", 1)


@pytest.mark.sweep
def test_a_loose_sensor_stops_nothing_and_clones_are_accepted(connect):
    host = connect()
    assert host.do("put(sensor=None)", "press(12)", "wait(1100)") == [("mode", 1), ("mode", 0)]
    for clone in ("Sensor(0x69, 0x70)", "Sensor(0x68, 0x98)", "Sensor(0x68)"):  # the last is a dip in its power
        flicks = [g for name, g in host.do(f"put(sensor={clone})", "wait(1300)", "snap(5)") if name == "flick"]
        assert flicks == [pytest.approx(5.1, abs=0.2)]


def test_the_lamp_follows_the_host_after_a_modem_prober(connect):
    host = connect()
    with serial.Serial(str(host.panel.port.path)) as prober:
        prober.write(b"AT\rAT+GCAP\r\x7e\x00\x78\xf0\x03\x04" + bytes(range(256)) + b"AT")
    for lit in (1, 0):
        host.hub.light(bool(lit))
        eventually(lambda lit=lit: host.panel.do("levels['LED']") == lit)
    assert host.do("press(16)") == [("menu", 1), ("menu", 0)]


@pytest.mark.sweep
def test_a_minute_unread_neither_blocks_the_board_nor_queues_presses(tmp_path):
    with Panel(tmp_path) as panel, serial.Serial(str(panel.port.path), timeout=60) as port:
        for request in ("put(hurry=True)", "wait(60_000)", "press(14, 5)", "put(hurry=False)"):
            panel.do(request)
        assert panel.do("wire.backlog()") < 400
        port.read(port.in_waiting)
        port.reset_input_buffer()
        assert b"btn next 1" not in b"".join(port.read_until(b"hello") for _ in range(2))
        assert panel.do("now > _TICKS * 1000 + 50e6")  # it has not reset, and its ticks have wrapped


def test_the_watchdog_restarts_a_hung_board_without_a_jump(connect):
    host = connect()
    assert sum(clicks for _, clicks in host.do("quarters(20)")) == 5
    host.panel.do("put(hurry=True, sensor=Hung())")
    eventually(lambda: not host.panel.do("hurry"))
    assert host.do("wait(100)", "quarters(4)") == [("encoder", 1)]


@pytest.mark.sweep
def test_one_command_installs_and_updates_it_and_spares_other_files(tmp_path):
    pins = tmp_path / "wiring.py"
    pins.write_text((FIRMWARE / "pins.py").read_text().replace('"next": 14', '"next": 20'), encoding="utf-8-sig")
    with Panel(tmp_path, firmware=False) as panel:
        panel.power_down()
        (panel.flash / "main.py").write_text("mine = 1\n")
        panel.power_up()
        assert "--force" in refusal("firmware", panel.port.path)
        for options in (["--force", "--pins", pins], []):
            pegpond("firmware", panel.port.path, *options)
            assert panel.do("sys.modules['pins'].BUTTONS['next']") == 20
        assert (panel.flash / "parts.py").read_text() == (FIRMWARE / "parts.py").read_text()
        edited = (FIRMWARE / "main.py").read_text() + "# and my own lights\n"
        panel.power_down()
        (panel.flash / "main.py").write_text(edited)
        panel.power_up()
        assert "its own main.py, pins.py" in refusal("firmware", panel.port.path)
        assert panel.do("sys.modules['pins'].BUTTONS['next']") == 20
        assert (panel.flash / "main.py").read_text() == edited
    pins.write_text("POTS = (26, 27)\n")
    assert "wiring.py: BUTTONS, ENCODER" in refusal("firmware", "--pins", pins)
    assert "no such port" in refusal("firmware", tmp_path / "ttyACM0")
    assert 'ENV{ID_MM_DEVICE_IGNORE}="1"' in pegpond("firmware", "--udev").stdout


def test_the_next_update_will_know_these_files_for_its_own():
    assert {fingerprint(path.read_bytes()) for path in FIRMWARE.glob("*.py")} <= RELEASED
