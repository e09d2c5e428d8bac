"""What the main loop works with. `launch.py` opens them all."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.config.settings import Settings
from app.devices.manager import Devices
from app.live.input.camera import CameraInput
from app.live.loaded_show import LoadedShow
from app.live.reload import Reloader
from app.live.settings_watcher import SettingsWatcher
from app.live.thumbnails import Thumbnails
from app.live.touch.contacts import Touchscreen
from app.live.window.renderer import WindowRenderer
from app.live.window.window import Window
from app.osc.ipc import Link
from app.quality.adaptive import AdaptiveQuality
from app.session.input_source import InputSource
from app.session.playlist import Playlist
from app.session.session import Session
from app.sound.speaker import Speaker
from app.staff.channel import Pipe
from app.staff.state import StaffStore


@dataclass(frozen=True)
class Services:
    """The open resources of a window."""

    settings: Settings
    window: Window
    renderer: WindowRenderer
    quality: AdaptiveQuality
    session: Session
    playlist: Playlist
    warnings: list[str]
    """The session's, which the main loop takes and shows."""
    loaded_show: LoadedShow
    reloader: Reloader
    settings_watcher: SettingsWatcher
    devices: Devices
    speaker: Speaker
    touchscreen: Touchscreen
    thumbnails: Thumbnails
    osc: Link | None
    camera: CameraInput | None
    sources: Sequence[InputSource]
    """Besides the window's own keys and touches, OSC and the console."""
    staff: StaffStore
    console: Pipe | None
