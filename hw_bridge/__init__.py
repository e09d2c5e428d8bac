"""Serial and MIDI devices, reduced to controls."""

from pathlib import Path

FIRMWARE = Path(__file__).with_name("firmware")
PROFILES = Path(__file__).with_name("midi") / "profiles"
UDEV_RULE = Path(__file__).with_name("boards") / "70-pegpond.rules"
SKETCH = Path(__file__).with_name("arduino") / "panel" / "panel.ino"
