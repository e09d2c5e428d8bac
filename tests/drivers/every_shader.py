"""Runs every form of every shader on the first device, unchecked. Each is named on stderr before it is used."""

import itertools
import sys

from PIL import Image

from app.bench.sample import sampled_names
from app.display.overlay import Card
from app.display.presenter import Presenter
from app.display.surface import Surface
from app.export.camera import Camera
from app.graphics.contexts import Context
from app.graphics.routes import Route
from app.loop.session import Session
from app.picture.compositor import Compositor
from app.picture.dissolve import Dissolve
from app.shows.presets import load_preset
from compute.gpu import Gpu
from compute.selfcheck.cases import CASES, BoidCase
from shaders import SHADERS


def announcing(compiled):
    def compile_and_announce(gpu, kind, path, defines):
        gpu.ctx.finish()
        print(f"SHADER {path} {defines}", file=sys.stderr, flush=True)
        return compiled(gpu, kind, path, defines)

    return compile_and_announce


def main():
    Gpu._compiled = announcing(Gpu._compiled)
    gpu = Context(Route(windowed=False)).gpu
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
        camera = Camera(session)
        picture = camera.expose((700, 500), 1 / 60)
        session.advance(1, shown=True)  # an afterglow begins with the first picture
        session.apply("look", 1)
        camera.expose((700, 500), 1 / 60)
    # Only a large picture has lenses, and beads large enough for shadows.
    Camera(Session(gpu, load_preset("beads"))).expose((1920, 1080))
    compositor = Compositor(gpu)
    compositor.rehearse()
    Dissolve(gpu, compositor).rehearse()
    surface, card = Surface((800, 600)), Card(Image.new("RGBA", (8, 8)), (0, 0))
    gpu.ctx._screen = gpu.ctx.simple_framebuffer(surface.size)
    for direct, crt in itertools.product((False, True), repeat=2):
        presenter = Presenter(gpu, direct)
        presenter.crt = crt
        presenter.draw(picture, surface, (0, 0, 790, 600), [card])
    gpu.fragment_pass(SHADERS / "black.frag").draw(gpu.ctx.screen, (0, 0, 1, 1))
    gpu.ctx.finish()


if __name__ == "__main__":
    main()
