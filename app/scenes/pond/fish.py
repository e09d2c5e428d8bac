"""Fish under the surface: the arcade's flock, with stones for predators and dry ground for obstacles."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from app.scenes.common.depth_map import Ground
from app.scenes.common.mask import WET
from app.scenes.pond.params import PondParams
from app.scenes.pond.people import Wader
from app.scenes.pond.stones import Splash
from compute.bodies.field import BodyField
from compute.boids.flock import Flock, People
from compute.boids.rules import MOST_SIDE, Obstacles, Rules, Threat
from compute.fix15 import fix
from compute.gpu import Gpu
from compute.pond.water import BODY_CELL

FRIGHT_STEPS = 150
_FLEEING_STEPS = 40
_CRUISING, _DARTING = 0.55, 2.2


class School:
    """The fish of a pond.

    Its unit of length is a cell of the usual grid, so that fish look and swim alike on any other.
    """

    def __init__(self, gpu: Gpu, params: PondParams, ground: Ground, seed: int) -> None:
        self._cells = params.fineness
        width, height = (min(int(side / self._cells), MOST_SIDE) for side in params.size)
        self._rules = Rules(
            width,
            height,
            visual_range=56,
            protected_range=24,
            centring=fix(0.00012),
            avoidance=fix(0.0009),
            matching=fix(0.012),
            slowest=fix(0.35),
            fastest=fix(_CRUISING),
            margin=min(36, min(width, height) // 4),
            turn=fix(0.016),
        )
        self._dry = gpu.image(params.size, 1, "u1", zeroed=False)
        self._obstacles = Obstacles(self._dry, fix(self._cells), look=20, turn=fix(0.022))
        self.flock = Flock(gpu, self._rules, params.fish, seed)
        self.shun(ground)

    def shun(self, ground: Ground) -> None:
        self._dry.write((ground < WET).tobytes())

    def swim(self, step: int, frights: Sequence[Splash], waders: Sequence[Wader], bodies: BodyField | None) -> None:
        """The top speed leaps at a splash and eases off, so those that fled glide to a cruise."""
        alarm = max(
            [0, *(1 - (step - fright.step) / FRIGHT_STEPS for fright in frights), *(wader.alarm for wader in waders)]
        )
        self.flock.rules = replace(self._rules, fastest=fix(_CRUISING + (_DARTING - _CRUISING) * alarm * alarm))
        threats = [
            Threat(fix(fright.x / self._cells), fix(fright.y / self._cells), 90, fix(0.12))
            for fright in frights
            if step - fright.step < _FLEEING_STEPS
        ]
        people = People(bodies, fix(self._cells / BODY_CELL), fix(0.1)) if bodies else None
        self.flock.step([*self._notice(waders), *threats], self._obstacles, people)

    def _notice(self, waders: Sequence[Wader]) -> Iterator[Threat]:
        """Someone who stands still draws the fish, as a threat turned round. Those who run come last, and so count."""
        for wader in sorted(waders, key=lambda each: each.alarm):
            x, y = (fix(side / self._cells) for side in wader.at)
            if wader.alarm:
                yield Threat(x, y, 130, fix(0.14 * wader.alarm))
            elif wader.is_still:
                yield Threat(x, y, 260, fix(-0.008))
