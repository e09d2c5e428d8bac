"""What the main loop works with. `launch.py` opens them all."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.devices.panel import Devices
from app.live.monitor import Monitor
from app.live.programme import Programme
from app.live.reload import Reloader
from app.live.thumbnails import Thumbnails
from app.live.touch.contacts import Touchscreen
from app.live.window import Window
from app.loop.input_source import InputSource
from app.loop.playlist import Playlist
from app.loop.session import Session
from app.osc.links import Link
from app.quality.adaptive import AdaptiveQuality
from app.sound.speaker import Speaker


@dataclass(frozen=True)
class Parts:
    """The open resources of a window."""

    window: Window
    monitor: Monitor
    quality: AdaptiveQuality
    session: Session
    playlist: Playlist
    warnings: list[str]
    """The session's, which the main loop takes and shows."""
    programme: Programme
    reloader: Reloader
    devices: Devices
    speaker: Speaker
    touchscreen: Touchscreen
    thumbnails: Thumbnails
    osc: Link | None
    sources: Sequence[InputSource]
    """Besides the window's own keys and touches, and OSC."""
