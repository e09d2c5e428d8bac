"""The control panel's loop."""

import time

import machine
import micropython
import pins
from link import Link
from parts import Button, Encoder, Mpu6050, Pot

REPL_WANTED = "repl-wanted"
_WATCHDOG_MS = 4000
_POT_GRAIN = 6


class Every:
    """A periodic timer."""

    def __init__(self, period):
        self._period = period
        self._due = time.ticks_ms()

    def due(self, now):
        late = time.ticks_diff(now, self._due)
        if late >= 0:
            self._due = time.ticks_add(self._due if late < self._period else now, self._period)
        return late >= 0


class Panel:
    """The control panel."""

    def __init__(self):
        self._link = Link()
        self._led = machine.Pin(pins.LED, machine.Pin.OUT, value=0)
        self._pots = [Pot(pin) for pin in pins.POTS]
        self._encoder = Encoder(pins.ENCODER, pins.STEPS_A_DETENT)
        self._buttons = [(name, Button(pin)) for name, pin in pins.BUTTONS.items()]
        self._mpu = Mpu6050(pins.I2C_BUS, pins.SDA, pins.SCL)
        self._heartbeat, self._pot_timer, self._mpu_timer = Every(1000), Every(10), Every(5)
        self._said_pots = [None] * len(self._pots)
        self._said_count = None
        self._link.say("boot")

    def turn(self):
        now, link = time.ticks_ms(), self._link
        for name, button in self._buttons:
            if button.changed(now):
                link.say("btn", name, int(button.down))
        if self._encoder.count != self._said_count:
            count = self._encoder.count  # once, because an interrupt may change it
            if link.say("enc", count):
                self._said_count = count
        if self._heartbeat.due(now):
            self._restate()
        if self._pot_timer.due(now):
            self._report_pots()
        if self._mpu_timer.due(now) and (motion := self._mpu.read()):
            link.say("imu", *motion)
        self._obey(link.hear())

    def _restate(self):
        """All that a host needs which has only now begun to listen. A press is never said twice."""
        self._link.say("hello pegpond 1")
        self._said_count = None
        self._said_pots = [None] * len(self._pots)
        for name, button in self._buttons:
            if not button.down:
                self._link.say("btn", name, 0)
        for part in self._pots + [self._mpu]:
            part.probe()

    def _report_pots(self):
        for place, pot in enumerate(self._pots):
            if pot.present:
                raw, said = pot.read(), self._said_pots[place]
                if (said is None or abs(raw - said) >= _POT_GRAIN) and self._link.say("pot", place + 1, raw):
                    self._said_pots[place] = raw

    def _obey(self, order):
        if order in (b"led 0", b"led 1"):
            self._led.value(order == b"led 1")
        elif order == b"repl":
            # Only a reset stops the watchdog, which would cut a copy short.
            open(REPL_WANTED, "w").close()
            machine.reset()


def run():
    micropython.kbd_intr(-1)  # or a stray byte 0x03 from a modem prober would end the program
    try:
        panel = Panel()
    except Exception:
        micropython.kbd_intr(3)  # a slip in pins.py: stay at the REPL, where it can be mended
        raise
    watchdog = machine.WDT(timeout=_WATCHDOG_MS)
    while True:
        panel.turn()
        watchdog.feed()
        time.sleep_us(250)
