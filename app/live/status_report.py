"""The status, as far as the parts and the clock give it. docs/exhibit.md explains each key."""

import os
from collections.abc import Sequence

from app.live.services import Parts
from app.live.status_file import Status
from app.quality.pacer import Pacer
from app.session.input_source import InputSource


def report(parts: Parts, pacer: Pacer, sources: Sequence[InputSource]) -> Status:
    session = parts.session
    pipeline = parts.monitor.pipeline
    graphics = parts.window.graphics
    status: Status = session.report() | {
        "place": parts.playlist.place,
        "language": session.language,
        "explaining": session.explaining,
        "fps": round(pacer.fps, 1),
        "longest_frame_ms": round(1000 * pacer.longest, 1),
        "frames": pacer.frames,
        "late_frames": pacer.late_frames,
        "spare_us": pacer.frame.spare_us,
        "switches": session.switches - 1,
        "sound": {"playing": bool(parts.speaker.playing), "underruns": parts.speaker.underruns},
        "display": parts.monitor.transform.upright,
        "picture": pipeline.placed.picture.size,
        "gpu": {"renderer": graphics.gpu.name, "tuned": bool(graphics.tuning.trials)},
        "pid": os.getpid(),
    }
    problems = [*parts.reloader.problems, *filter(None, [graphics.problem, parts.window.problem])]
    for source in sources:
        status |= source.status(session.scene)
        problems += status.pop("problems", ())
    return status | {"problems": problems}
