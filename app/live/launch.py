"""Opens everything that a window needs, plays, and closes it again."""

import gc
from collections.abc import Callable
from contextlib import ExitStack, closing

from app.config.scores import Scores, scores_path
from app.config.settings import Settings, load_settings
from app.devices.manager import Devices
from app.gpu_setup.affinity import spread_llvmpipe_threads
from app.gpu_setup.selection import SelectedGpu
from app.live.documents.recovery import Recovery
from app.live.input.camera import CameraInput
from app.live.input.terminal import Terminal
from app.live.loaded_show import LoadedShow
from app.live.main_loop import MainLoop
from app.live.options import Options
from app.live.reload import Reloader
from app.live.services import Services
from app.live.settings_watcher import SettingsWatcher
from app.live.status_file import Status, StatusFile, check_writable
from app.live.thumbnails import Thumbnails
from app.live.touch.backend import open_touchscreen
from app.live.window.renderer import WindowRenderer
from app.live.window.window import Window
from app.live.windowed import WindowedMode
from app.osc.ipc import Link, WorkerLink
from app.quality.adaptive import AdaptiveQuality
from app.session.input_source import InputSource
from app.session.playlist import Playlist
from app.session.recorder import Recorder
from app.session.session import Session
from app.shows.presets import Preset
from app.sound.speaker import Speaker
from app.staff.channel import Pipe
from app.staff.state import StaffStore

_PREPARED_OF_A_NAMED_SHOW = 12


def with_options(settings: Settings, options: Options) -> Settings:
    given = {key: value for key in ("monitor", "rotation", "detail") if (value := getattr(options, key)) is not None}
    return settings.model_copy(update={"display": settings.display.model_copy(update=given)})


class Launch(ExitStack):
    """Opens a window's resources, and closes them on exit.

    The window comes first, and then whatever a session brings with it.
    """

    def __init__(
        self, options: Options, settings: Settings, kiosk: bool = False, waiting: Callable[[], None] = lambda: None
    ) -> None:
        """`waiting` is called every second while a GPU is being checked."""
        super().__init__()
        self._options = options
        self._kiosk = kiosk
        self._warnings: list[str] = []
        self._settings = settings = with_options(settings, options)
        graphics = self.enter_context(closing(SelectedGpu(windowed=True, wanted=options.gpu, waiting=waiting)))
        self._window = Window(graphics, options.size, settings.display.monitor, kiosk)
        if graphics.gpu.software:
            spread_llvmpipe_threads()
        self._renderer = WindowRenderer(self._window, settings.display, "" if kiosk else None, settings.projectors)
        self._renderer.clean = options.clean
        if options.fullscreen and not kiosk:
            self._window.toggle_fullscreen()
            self._window.allow_cursor(not options.clean)
        self.staff = StaffStore(is_kept=kiosk)
        self._quality = AdaptiveQuality(self._window.gpu, self._renderer, settings.display.detail == "full")
        self._scores = self.enter_context(closing(Scores(scores_path())))
        # A full collection of everything imported would cost a frame. A scene that was frozen would never be freed.
        gc.freeze()

    def session(self, preset: Preset) -> Session:
        gpu, seed = self._window.gpu, self._options.seed
        session = Session(
            gpu, preset, seed, self._scores, warn=self._warnings.append, **self._quality.session_options()
        )
        self.callback(lambda: session.scene.close())
        return session

    def record(self, session: Session) -> None:
        if path := self._options.record:
            session.recorder = self.enter_context(closing(Recorder(path, session.preset, session.seed)))

    def services(
        self, session: Session, loaded_show: LoadedShow, loaded: LoadedShow, osc: Link | None, console: Pipe | None
    ) -> Services:
        """`loaded_show` is what plays, which may be less than what was `loaded`."""
        options = self._options
        session.mixer.volume = 0  # until a frame has applied the show's cap
        reloader = self.enter_context(closing(Reloader(options, loaded)))
        devices = Devices(self._settings.devices, options.serial, options.midi, options.midi_out, options.listen)
        sources: list[InputSource] = [devices]
        camera = None
        if options.camera:
            gpu, renderer = self._window.gpu, self._renderer
            sources.append(
                camera := CameraInput(options.camera, options.camera_view, self._settings.camera, gpu, renderer)
            )
        if not self._kiosk:
            sources.append(Terminal())
        for source in sources:
            self.callback(source.close)
        devices.join(session)
        speaker = self.enter_context(closing(Speaker(session.mixer)))
        touchscreen = self.enter_context(closing(open_touchscreen(self._window.handle)))
        thumbnails = self.enter_context(closing(Thumbnails()))
        return Services(
            self._settings,
            self._window,
            self._renderer,
            self._quality,
            session,
            Playlist(session, loaded_show.show.presets, loaded_show.first, keeps_edits=not self._kiosk),
            self._warnings,
            loaded_show,
            reloader,
            self.enter_context(closing(SettingsWatcher(options.settings))),
            devices,
            speaker,
            touchscreen,
            thumbnails,
            osc,
            camera,
            sources,
            self.staff,
            console,
        )


def run_windowed(loaded_show: LoadedShow, options: Options) -> None:
    settings = load_settings(options.settings)
    if path := options.status:
        check_writable(path)
    with ExitStack() as stack:
        osc = stack.enter_context(closing(WorkerLink(options.osc))) if options.osc else None
        if options.console:
            options.console.listen().close()  # at a desk, an address that cannot be had is the user's mistake
        if console := options.start_console():
            stack.callback(console.close)
        launch = stack.enter_context(Launch(options, settings))
        file = launch.enter_context(closing(StatusFile(path))) if path else None

        def publish(status: Status) -> None:
            status = console.post(status) if console else status
            if file:
                file.post(status)
            if osc:
                osc.post(status)

        session = launch.session(loaded_show.show.presets[loaded_show.first])
        launch.record(session)
        ahead = _PREPARED_OF_A_NAMED_SHOW if options.show else 1
        services = launch.services(session, loaded_show, loaded_show, osc, console.pipe if console else None)
        recovery = launch.enter_context(closing(Recovery(services.playlist, session)))
        MainLoop(services, publish, lambda loop: WindowedMode(loop, ahead, recovery)).play(options.seconds)
