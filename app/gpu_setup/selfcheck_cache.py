"""What is remembered of each renderer: whether it passed the self-check, and how it was tuned."""

import hashlib
import logging
import os
from functools import cache
from pathlib import Path

from pydantic import BaseModel, ValidationError

from app.config.files import user_dirs, write_text
from app.errors import UserError
from compute.glsl import LIBRARY
from compute.gpu import Gpu
from compute.timing.tuner import TuningTrial
from shaders import SHADERS

_DRIVER_VARIABLES = ("MESA_", "GALLIUM_", "ZINK_", "LP_", "AMD_", "ACO_", "RADV_", "INTEL_", "NOUVEAU_", "__GL_")
_MOST_A_SECOND = 1e15
log = logging.getLogger(__name__)


class SelfCheckResult(BaseModel):
    """One renderer's self-check and tuning, as they are cached."""

    renderer: str
    driver: str
    fault: str | None = None
    trials: list[TuningTrial] = []
    """Empty until it is tuned."""


def load_result(gpu: Gpu) -> SelfCheckResult | None:
    try:
        result = SelfCheckResult.model_validate_json(_path(gpu).read_bytes())
    except (OSError, ValidationError):
        return None
    if not _is_whole_tuning(gpu, result.trials):
        result.trials = []
    return result


def _is_whole_tuning(gpu: Gpu, trials: list[TuningTrial]) -> bool:
    """Whether it chooses, for every kernel, a division that this GPU has, at a rate that can have been measured."""
    chosen = {trial.kernels: trial for trial in trials if trial.chosen}
    return chosen.keys() == gpu.candidates.keys() and all(
        trial.division in map(str, gpu.candidates[kernels]) and 1 <= trial.per_second < _MOST_A_SECOND
        for kernels, trial in chosen.items()
    )


def store_result(gpu: Gpu, verdict: SelfCheckResult) -> None:
    try:
        write_text(_path(gpu), verdict.model_dump_json(indent=1), durable=False)
    except UserError as error:
        log.warning("The graphics self-check will have to run again at the next start. %s", error)


def _path(gpu: Gpu) -> Path:
    """A verdict holds for one renderer, driver version, set of kernels and set of the driver's own switches."""
    switches = sorted(
        (name, value)
        for name, value in os.environ.items()
        if name == "LD_PRELOAD" or (name.startswith(_DRIVER_VARIABLES) and "CACHE" not in name)
    )
    key = hashlib.sha256(repr((gpu.name, gpu.version, _kernels(), switches)).encode()).hexdigest()[:16]
    return user_dirs().user_cache_path / "graphics" / f"{key}.json"


@cache
def _kernels() -> str:
    checked = [*LIBRARY.rglob("*"), *SHADERS.glob("limiter/*"), *SHADERS.glob("present/*")]
    files = sorted(path for path in checked if path.suffix in (".py", ".glsl", ".comp", ".frag", ".json"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
