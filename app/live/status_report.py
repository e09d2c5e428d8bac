"""The status, as far as the parts and the clock give it. docs/exhibit.md explains each key."""

import os
from collections.abc import Sequence

from app.live.services import Services
from app.live.status_file import Status
from app.quality.pacer import Pacer
from app.session.input_source import InputSource


def build_status(services: Services, pacer: Pacer, sources: Sequence[InputSource]) -> Status:
    session = services.session
    pipeline = services.renderer.pipeline
    graphics = services.window.graphics
    status: Status = session.report() | {
        "place": services.playlist.place,
        "language": session.language,
        "explaining": session.guide_open,
        "fps": round(pacer.fps, 1),
        "speed": round(pacer.speed, 2),
        "longest_frame_ms": round(1000 * pacer.longest, 1),
        "frames": pacer.frames,
        "late_frames": pacer.late_frames,
        "spare_us": pacer.frame.spare_us,
        "switches": session.switches - 1,
        "sound": {"playing": bool(services.speaker.playing), "underruns": services.speaker.underruns},
        "display": services.renderer.transform.upright,
        "layout": {"scene": pipeline.layout.scene, "panels": pipeline.layout.panels},
        "picture": pipeline.resolution,
        "gpu": {"renderer": graphics.gpu.name, "tuned": bool(graphics.tuning.trials)},
        "pid": os.getpid(),
    }
    problems = [*services.reloader.problems, *filter(None, [graphics.problem, services.window.problem])]
    for source in sources:
        status |= source.status(session.scene)
        problems += status.pop("problems", ())
    return status | {"problems": problems}
