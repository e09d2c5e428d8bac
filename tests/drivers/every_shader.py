"""Runs every form of every shader on the first device, unchecked. Each is named on stderr before it is used."""

import sys
from dataclasses import replace

from PIL import Image

from app.bench.sample_presets import sampled_names
from app.drawing.corner_handles import handles
from app.drawing.miniature import Miniature
from app.drawing.output import OutputTransform
from app.drawing.output_pass import OutputPass
from app.drawing.overlay import Card
from app.drawing.scaler import Scaler
from app.export.offscreen import OffscreenRenderer
from app.gpu_setup.backends import Backend
from app.gpu_setup.contexts import Context
from app.pipeline import FramePipeline
from app.session.session import Session
from app.shows.presets import load_preset
from app.ui.frame_options import FrameOptions
from compute.gpu import Gpu
from compute.reset import ResetDetector
from compute.selfcheck.cases import CASES, BoidCase
from tests.rig.people import ten_people


def announcing(compiled):
    def compile_and_announce(gpu, kind, path, defines):
        gpu.finish()
        print(f"SHADER {path} {defines}", file=sys.stderr, flush=True)
        return compiled(gpu, kind, path, defines)

    return compile_and_announce


def main():
    Gpu.program = announcing(Gpu.program)
    gpu = Context(Backend(windowed=False)).gpu
    crowd = CASES["boids"][-1]
    for kernels, divisions in gpu.candidates.items():
        for division in divisions:
            with gpu.planned(**{kernels: division}):
                for case in [*CASES[kernels], BoidCase(crowd.rules, crowd.count, rocky=True)]:
                    case.run(gpu)
    traced_original = load_preset("galton").with_values({"screen": "original", "trace": True}, "test")
    for preset in [*map(load_preset, sampled_names()), traced_original]:
        session = Session(gpu, preset)
        session.apply("attract", 1)
        session.advance(2, shown=True)
        camera = OffscreenRenderer(session)
        picture = camera.render_frame((700, 500), 1 / 60)
        session.apply("bodies", ten_people(0))
        session.advance(1, shown=True)  # an afterglow begins with the first picture
        session.apply("look", 1)
        camera.render_frame((700, 500), 1 / 60)
    # Only a large picture has lenses, and beads large enough for shadows.
    OffscreenRenderer(Session(gpu, load_preset("beads"))).render_frame((1920, 1080))
    pipeline = FramePipeline(gpu)
    tank = Session(gpu, load_preset("ripple-double-slit"))
    pipeline.draw(tank.scene, FrameOptions(tank.preset, (700, 500), coarse=True))
    pipeline.precompile()
    pipeline.precompile_fade()
    transform, card = OutputTransform((600, 800), 90), Card(Image.new("RGBA", (8, 8)), (0, 0))
    for crt in (False, True):
        upright = Scaler(gpu).draw(picture, transform.upright, (0, 0, 790, 600), [card], crt=crt)
    OutputPass(gpu).to_window(upright, transform, gpu.ctx.simple_framebuffer(transform.size))
    warped = replace(transform, mask="round")
    for each in (warped, replace(warped, handles=handles(warped, None))):
        OutputPass(gpu).to_window(upright, each, gpu.ctx.simple_framebuffer(transform.size))
    Miniature(gpu).of(upright)
    ResetDetector(gpu).check()
    gpu.finish()


if __name__ == "__main__":
    main()
