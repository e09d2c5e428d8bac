import subprocess
import sys


def test_asking_for_short_slices_keeps_the_policy_and_the_niceness():
    code = """import os
from hw_bridge.priority import ask_for_short_slices
before = os.nice(3)
ask_for_short_slices()
assert (os.nice(0), os.sched_getscheduler(0)) == (before, os.SCHED_OTHER)"""
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
