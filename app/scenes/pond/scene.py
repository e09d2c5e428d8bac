"""What `scene = "pond"` stands for."""

from typing import Any

from app.scenes.base import Scene, SceneContext
from app.scenes.pond.koi_pond import KoiPond
from app.scenes.pond.original import OriginalPond
from app.scenes.pond.params import PondParams
from app.scenes.pond.rewind import RewindTank
from app.scenes.pond.ripple_tank import RippleTank


class AnyPond(RippleTank):
    """One of four scenes, as the parameters choose. The tank's declarations take in those of the others."""

    @classmethod
    def start(cls, context: SceneContext, params: PondParams) -> Scene[Any]:
        if params.rule == "rp2040":
            return OriginalPond(context, params)
        if params.rewind:
            return RewindTank(context, params)
        return RippleTank(context, params) if params.is_tank else KoiPond(context, params)
