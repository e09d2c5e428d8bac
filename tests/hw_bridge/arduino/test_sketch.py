"""The shipped sketch, compiled as Arduino compiles it, and run on a simulated Uno into the real parser."""

import pytest

from hw_bridge import SKETCH
from hw_bridge.boards.protocols import Lines
from tests.rig.arduino import Uno, build
from tests.rig.program import pegpond


@pytest.fixture(scope="module")
def flash(tmp_path_factory):
    flash, complaints = build(SKETCH, "uno", tmp_path_factory.mktemp("uno"))
    assert complaints == []
    return flash


def readings(uno):
    host = Lines()
    heard = [reading[:2] for reading in host.feed(bytes(uno.said), 0)]
    assert (host.heartbeat, host.skipped) == (True, 0)
    return heard


def test_the_printed_sketch_compiles_for_a_leonardo(tmp_path):
    sketch = tmp_path / "panel" / "panel.ino"
    sketch.parent.mkdir()
    sketch.write_text(pegpond("firmware", "--arduino").stdout)
    (tmp_path / "build").mkdir()
    flash, complaints = build(sketch, "leonardo", tmp_path / "build")
    assert (b"hello pegpond 1" in flash, complaints) == (True, [])


@pytest.mark.sweep
def test_a_pot_the_encoder_a_button_and_the_lamp_work_with_the_other_parts_left_off(flash):
    uno = Uno(flash)
    uno.pot(0, 0.5)
    uno.pot(1, 1)  # as its pull-up leaves a bare pin
    uno.until(lambda: b"pot 1" in uno.said)
    assert uno.said.startswith(b"boot*16\nhello pegpond 1*")
    for end in (1, 0):
        uno.pot(0, end)
        uno.until(lambda end=end: ("knob1", end) in readings(uno))
    for first, second in ((4, 5), (4, 5), (5, 4)):
        for pin, level in ((first, 0), (first, 1), (first, 0), (second, 0), (first, 1), (second, 1)):
            uno.pin(pin, level)
            uno.run(10_000)
    for level in (0, 1, 0):
        uno.pin(8, level)
        uno.run(10_000)
    uno.until(lambda: ("next", 1) in readings(uno))
    uno.pin(8, 1)
    uno.until(lambda: ("next", 0) in readings(uno))
    assert readings(uno)[2:] == [("encoder", 1), ("encoder", 1), ("encoder", -1), ("next", 1), ("next", 0)]
    assert b"pot 2" not in uno.said
    assert b"imu" not in uno.said
    for lit in (True, False):
        uno.write(b"ATZ and more\nled %d\n" % lit)
        uno.until(lambda lit=lit: uno.led == lit)


def test_the_sensor_is_woken_and_read_and_a_loose_wire_stops_nothing(flash):
    uno = Uno(flash)
    uno.sensor = bytearray([0x40] * 128)
    uno.feel(-2048, 0, 4096, 7, 131, -262, 0)
    uno.until(lambda: b"imu -500 0 1000 1 -2 0*" in uno.said)
    assert (uno.sensor[0x6B], uno.sensor[0x1C]) == (0, 0x10)
    uno.feel(0, 2900, 2900, 0, 0, 0, 0)
    uno.until(lambda: any(control == "tilt" and value > 0.5 for control, value in readings(uno)))
    uno.sensor = None
    uno.pin(7, 0)
    uno.until(lambda: ("action", 1) in readings(uno))
