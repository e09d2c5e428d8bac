"""The status, as far as the parts and the clock give it. docs/exhibit.md explains each key."""

import os

from app.live.pacer import Pacer
from app.live.parts import Parts
from app.live.show_control import ShowControl
from app.live.status import Status


def report(parts: Parts, pacer: Pacer, show_control: ShowControl) -> Status:
    session = parts.session
    pipeline = parts.monitor.pipeline
    graphics = parts.window.graphics
    return session.report() | {
        "place": parts.playlist.place,
        "language": session.language,
        "explaining": session.explaining,
        "touch": {
            "screen": parts.touchscreen.present,
            "fingers": len(session.scene.fingers),
            "targets": {target.name: target.rect for target in pipeline.targets},
        },
        "fps": round(pacer.fps, 1),
        "longest_frame_ms": round(1000 * pacer.longest, 1),
        "frames": pacer.frames,
        "late_frames": pacer.late_frames,
        "spare_us": pacer.frame.spare_us,
        "switches": session.switches - 1,
        "sound": {"playing": bool(parts.speaker.playing), "underruns": parts.speaker.underruns},
        "microphone": parts.devices.ears.microphone_is_open,
        "devices": parts.devices.status(),
        "display": parts.monitor.transform.upright,
        "picture": pipeline.placed.picture.size,
        "gpu": {"renderer": graphics.gpu.name, "tuned": bool(graphics.tuning.trials)},
        "problems": [
            *parts.reloader.problems,
            *filter(None, [graphics.problem, parts.window.problem]),
            *show_control.problems,
        ],
        **show_control.status(),
        "pid": os.getpid(),
    }
