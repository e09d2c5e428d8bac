"""Stands in for the Pico's `machine` module. Its wires lead to the bench."""

import bench


class Pin:
    IN, OUT, PULL_UP, PULL_DOWN, IRQ_FALLING, IRQ_RISING = 0, 1, 1, 2, 4, 8

    def __init__(self, number, mode=None, pull=None, value=None):
        if number != "LED" and not 0 <= number < 30:
            raise ValueError("invalid pin")
        self.number = number
        if mode is not None:
            bench.pulls[number] = pull
        if value is not None:
            self.value(value)

    def value(self, level=None):
        if level is None:
            return bench.levels.get(self.number, int(bench.pulls[self.number] == Pin.PULL_UP))
        bench.levels[self.number] = int(level)

    def irq(self, handler, trigger, hard=False):
        assert hard and trigger == Pin.IRQ_FALLING | Pin.IRQ_RISING
        bench.interrupts[self.number] = handler, self


class ADC:
    def __init__(self, pin):
        self._number = pin.number
        bench.pulls[pin.number] = None

    def read_u16(self):
        return bench.sample(self._number) << 4


class I2C:
    def __init__(self, bus, *, sda, scl, freq, timeout):
        assert (sda.number % 4, scl.number % 4) == (2 * bus, 2 * bus + 1)

    def writeto_mem(self, address, register, data):
        bench.sensor_at(address).registers[register] = data[0]

    def readfrom_mem_into(self, address, register, buffer):
        buffer[:] = bench.sensor_at(address).read(register, len(buffer))


class WDT:
    def __init__(self, timeout):
        assert timeout <= 8388
        bench.watchdog_ms = timeout
        self.feed()

    def feed(self):
        bench.fed_at = bench.now


def reset():
    bench.reset()
