"""The world round a Pico, in MicroPython: a clock, contacts that bounce, a noisy ADC and an MPU6050.

Time passes only as the firmware sleeps. A request is an expression; if it gives a generator, that yields
microseconds to wait, and is answered when it ends.
"""

import json
import math
import os
import random
import struct
import sys

import micropython
import wire

_TICKS = 1 << 30
_USB_BUFFER = 256
now = (_TICKS - 1500) * 1000  # microseconds; the ticks wrap soon after power-up
levels, pulls, interrupts, pots = {}, {}, {}, {}
sensor = watchdog_ms = fed_at = None
resetting = False
hurry = False  # run ahead of the wall clock, in long strides
_task = None
_wake = _looked = 0
_origin = None


class Reset(BaseException):
    pass


def reset():
    global resetting
    resetting = True
    if _task is not False:
        raise Reset


class time:
    ticks_ms = staticmethod(lambda: now // 1000 % _TICKS)
    ticks_add = staticmethod(lambda ticks, delta: (ticks + delta) % _TICKS)
    ticks_diff = staticmethod(lambda later, earlier: (later - earlier + _TICKS // 2) % _TICKS - _TICKS // 2)

    @staticmethod
    def sleep_us(span):
        global now, _task, _wake, _looked, _origin
        end = now + span * (20 if hurry else 1)
        while _task and _wake <= end:
            now = max(now, _wake)
            try:
                _wake = now + next(_task)
            except StopIteration:
                _task = None
                wire.answer("null")
        now = end
        if watchdog_ms and now - fed_at > 1000 * watchdog_ms:
            reset()
        if now - _looked >= 2000:
            _looked = now
            wire.exchange()
            ahead = now / 1000 - wire.clock() - (_origin or 0)
            if _origin is None or hurry or ahead < -20:
                _origin = (_origin or 0) + ahead
            elif ahead > 1:
                wire.pause(ahead)
            if not _task and (request := wire.request()):
                _serve(request)


class select:
    """This port's own cannot poll its standard streams."""

    POLLIN, POLLOUT = 1, 4

    class poll:
        def register(self, stream, event):
            assert stream is (sys.stdin if event == select.POLLIN else sys.stdout)
            self._event = event

        def poll(self, timeout):
            assert timeout == 0
            return wire.waiting() if self._event == select.POLLIN else wire.backlog() < _USB_BUFFER


class files:
    """`os`, with a board's name for the present folder and its word for a missing file."""

    def __getattr__(self, name):
        return getattr(os, name)

    def stat(self, path):
        try:
            return os.stat(path or ".")
        except OSError:
            pass
        raise OSError("ENOENT")


def _serve(request):
    global _task, _wake
    result = eval(request, globals())
    if hasattr(result, "send"):
        _task, _wake = result, now
    else:
        wire.answer(json.dumps(result))


def power_up():
    global _task, watchdog_ms
    random.seed(1)
    sys.modules["time"], sys.modules["select"] = time, select
    try:
        with open("bench.txt") as wiring:
            exec(wiring.read(), globals())
    except OSError:
        pass
    try:
        __import__("main")
    except (Reset, ImportError):
        pass
    _task, watchdog_ms = False, None
    del sys.modules["time"], sys.modules["select"]
    sys.modules["os"] = files()


def put(**values):
    globals().update(values)


def wait(milliseconds):
    yield 1000 * milliseconds


def _drive(pin, level):
    levels[pin] = level
    if pin in interrupts:
        handler, source = interrupts[pin]
        micropython.heap_lock()  # as in a hard interrupt
        try:
            handler(source)
        finally:
            micropython.heap_unlock()


def contact(pin, level, bounce_us=3000):
    for _ in range(random.randint(0, 4)):
        for each in (level, 1 - level):
            _drive(pin, each)
            yield random.randint(1, bounce_us // 8)
    _drive(pin, level)


def press(pin, times=1, held_ms=40):
    for _ in range(times):
        for level in (0, 1):
            yield from contact(pin, level)
            yield 1000 * held_ms


def quarters(count, a=10, b=11):
    """Turn the encoder by quarters of a detent."""
    for _ in range(abs(count)):
        level_a, level_b = levels.get(a, 1), levels.get(b, 1)
        pin, level = (a, level_a) if (level_a == level_b) == (count > 0) else (b, level_b)
        yield from contact(pin, 1 - level, 200)
        yield 200


def turn(pin, to, milliseconds=200):
    start = pots[pin]
    for step in range(1, milliseconds + 1):
        pots[pin] = start + (to - start) * step // milliseconds
        yield 1000


def sample(pin):
    pulled_to = {1: 4095, 2: 0}.get(pulls[pin])
    if pin not in pots:
        return random.randint(300, 2500) if pulled_to is None else pulled_to
    level = pots[pin] if pulled_to is None else (19 * pots[pin] + pulled_to) // 20
    return min(max(level + random.randint(-30, 30), 0), 4095)


class Sensor:
    def __init__(self, address=0x68, identity=0x68):
        self.address = address
        self.registers = {0x6B: 0x40, 0x1C: 0, 0x75: identity}
        self.force = [0.0, 0.0, 1.0]

    def read(self, register, length):
        if register != 0x3B:
            return bytes([self.registers.get(register + place, 0) for place in range(length)])
        if self.registers[0x6B] & 0x40:
            return bytes(length)
        scale = 16384 >> (self.registers[0x1C] >> 3)
        counts = [min(max(int((g + random.uniform(-0.012, 0.012)) * scale), -32768), 32767) for g in self.force]
        return struct.pack(">7h", *(counts + [1000, 131, -262, 0]))


class Hung(Sensor):
    def read(self, register, length):
        while True:
            time.sleep_us(1000)


def sensor_at(address):
    if not sensor or sensor.address != address:
        raise OSError(5)
    return sensor


def snap(g, axis=0):
    """A push, a stop as hard, and then ringing."""
    rest = sensor.force[axis]
    for step in range(400):
        sensor.force[axis] = rest + g * math.sin(step * math.pi / 50) * min(1, math.exp((100 - step) / 120))
        yield 1000
    sensor.force[axis] = rest
    yield 400_000
