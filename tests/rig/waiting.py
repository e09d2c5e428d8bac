"""Tests wait for what they expect, never for a set time: a slow machine only makes them slower."""

import subprocess
import time


def eventually(check, what="the condition", seconds=60):
    """Returns `check()` once it is true."""
    deadline = time.perf_counter() + seconds
    while not (result := check()):
        assert time.perf_counter() < deadline, f"Timed out waiting for {what() if callable(what) else what}"
        time.sleep(0.03)
    return result


def stop(process):
    process.terminate()
    try:
        process.wait(15)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
