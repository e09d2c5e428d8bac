"""The pots, the encoder, the buttons and the MPU6050."""

import struct
import time

from machine import ADC, I2C, Pin

# By old state and new, each A << 1 | B: 0 for a step back, 2 for a step on, and 1 for none or an impossible one.
_QUARTERS = bytes((1, 0, 2, 1, 2, 1, 1, 0, 0, 1, 1, 2, 1, 2, 0, 1))
_DEBOUNCE_MS = 8
_ADDRESSES = (0x68, 0x69)
# Awake, a 94 Hz filter, 250 degrees a second, 8 g. Clones answer WHO_AM_I as they please, so it is not asked.
_SETUP = ((0x6B, 0), (0x1A, 2), (0x1B, 0), (0x1C, 0x10))
_COUNTS_A_G, _COUNTS_A_DEGREE = 4096, 131


class Pot:
    """A potentiometer on an analogue pin."""

    def __init__(self, pin):
        self._pin = pin
        self.present = False
        self.probe()

    def probe(self):
        """A bare pin follows its pull resistors, and would otherwise read as a knob that wanders."""
        self._adc = ADC(Pin(self._pin))
        levels = []
        for pull in (Pin.PULL_DOWN, Pin.PULL_UP):
            Pin(self._pin, Pin.IN, pull)
            time.sleep_us(100)
            levels.append(self.read())
        self.present = levels[1] - levels[0] < 1024
        self._adc = ADC(Pin(self._pin))  # which turns the resistors off again

    def read(self):
        """A median: a mean would put an endless pot in the middle as it wraps."""
        return sorted([self._adc.read_u16() for _ in range(5)])[2] >> 4


class Encoder:
    """A quadrature encoder. A bounce is a step forward and a step back, so it needs no waiting out."""

    def __init__(self, pins, steps_a_detent):
        self.count = 0
        self._a, self._b = [Pin(pin, Pin.IN, Pin.PULL_UP) for pin in pins]
        time.sleep_us(100)
        self._state = self._a.value() << 1 | self._b.value()
        self._quarters = 0
        self._other_rest = 0 if steps_a_detent == 2 else 3
        for pin in (self._a, self._b):
            pin.irq(self._on_edge, Pin.IRQ_RISING | Pin.IRQ_FALLING, hard=True)  # soft ones drop edges

    def _on_edge(self, _pin):
        # A hard interrupt may not allocate.
        state = self._a.value() << 1 | self._b.value()
        self._quarters += _QUARTERS[self._state << 2 | state] - 1
        self._state = state
        if state == 3 or state == self._other_rest:
            self.count += (self._quarters >= 2) - (self._quarters <= -2)
            self._quarters = 0


class Button:
    """A debounced button."""

    def __init__(self, pin):
        self._pin = Pin(pin, Pin.IN, Pin.PULL_UP)
        time.sleep_us(100)
        self.down = self._level = not self._pin.value()  # one that is stuck at power-up was never pressed
        self._since = time.ticks_ms()

    def changed(self, now):
        level = not self._pin.value()
        if level != self._level:
            self._level, self._since = level, now
        elif level != self.down and time.ticks_diff(now, self._since) >= _DEBOUNCE_MS:
            self.down = level
            return True
        return False


class Mpu6050:
    """The accelerometer."""

    def __init__(self, bus, sda, scl):
        self._wiring = bus, sda, scl
        self._address = None
        self._bytes = bytearray(14)

    def probe(self):
        if self._address:
            return
        bus, sda, scl = self._wiring
        self._bus = I2C(bus, sda=Pin(sda), scl=Pin(scl), freq=400_000, timeout=2000)
        for address in _ADDRESSES:
            try:
                for register, value in _SETUP:
                    self._bus.writeto_mem(address, register, bytes((value,)))
            except OSError:
                continue
            self._address, self._blanks = address, 0
            return

    def read(self):
        """Milli-g and degrees a second, or None."""
        if not self._address:
            return None
        try:
            self._bus.readfrom_mem_into(self._address, 0x3B, self._bytes)
        except OSError:
            self._address = None
            return None
        ax, ay, az, _, gx, gy, gz = struct.unpack(">7h", self._bytes)
        if not (ax or ay or az):  # still waking, or put back to sleep by a break in its power
            self._blanks += 1
            if self._blanks > 40:
                self._address = None
            return None
        forces = [round(count * 1000 / _COUNTS_A_G) for count in (ax, ay, az)]
        return forces + [round(count / _COUNTS_A_DEGREE) for count in (gx, gy, gz)]
