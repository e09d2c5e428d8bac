"""What a guide can point at in the water, and what a challenge can measure there."""

import numpy as np
from numpy.typing import NDArray

from app.config.knob_ranges import clamp
from app.events import Place
from app.scenes.base import Gauge
from app.scenes.common.grid_layout import Cell
from app.scenes.pond.params import PondParams
from app.scenes.pond.view.view_state import PondViewState
from app.scenes.pond.water.oscillators import AMPLITUDE
from compute.fix15 import ONE
from compute.pond.water import INTENSITY_UNIT, UNIT
from compute.readback import Pending, request

_FAINTEST = 0.12
"""Where no wave in a row is stronger than this, its calm says nothing."""
_CREST_ROWS = 128


def landmarks_of(params: PondParams) -> dict[str, str]:
    found = {"slice": "The line that the graph shows", "splash": "The latest splash"}
    if params.fish:
        found["fish"] = "One fish"
    if params.first_shape:
        found["shape"] = "The first shape that is not a shore"
    if params.sources:
        found |= {
            "source": "The first source",
            "focus": "The strongest place on the line from the first shape towards the slice",
            "crest": "The strongest place on the slice",
            "calm": "The calmest place near that",
            "ahead": "Ahead of a moving source",
            "behind": "Behind it",
        }
    return found


def gauges_of(params: PondParams) -> dict[str, Gauge]:
    if params.rewind:
        return {"undone": Gauge("Seconds by which time has gone back since it last went forwards")}
    if not params.sources:
        return {"skips": Gauge("Skips by stones that were picked up on the shore. It sets those stones out")}
    return {
        "strength": Gauge("The waves' strength at the marker, where a source of strength 1 gives 1", placed=True),
        "share": Gauge("That, as a share of the strongest in the marker's row", placed=True),
        "crest": Gauge(f"The highest crest in the {_CREST_ROWS} cells above the marker, for pulses", placed=True),
        "ahead": Gauge("The strength two wavelengths to the right of the first source, over that to its left"),
    }


def cell_of_place(home: PondParams, at: Place) -> Cell:
    """A preset's place, kept in sight."""
    left, top, width, height = home.layout.visible
    x, y = home.cell_by_apparatus(at)
    return clamp(x, left, left + width - 1), clamp(y, top, top + height - 1)


def request_gauge(view_state: PondViewState, name: str, at: Place) -> Pending[float | None]:
    if name not in gauges_of(view_state.params):
        return lambda: None
    x, y = (
        map(round, view_state.oscillators[0].start) if name == "ahead" else cell_of_place(view_state.preset_params, at)
    )
    if name == "crest":
        water = view_state.water
        column = water.request(water.now, np.s_[max(int(y) - _CREST_ROWS, 0) : int(y) + 1, int(x) : int(x) + 1])
        return lambda: crest if (crest := float(column().max() / UNIT["stable"] / AMPLITUDE)) > _FAINTEST else None
    row = _request_strengths(view_state, y)
    return lambda: _figure(view_state.params, name, row(), int(x))


def _figure(params: PondParams, name: str, row: NDArray[np.float64], x: int) -> float | None:
    if name == "ahead":
        reach = round(2 * params.wavelength)
        in_sight = reach <= x < len(row) - reach - params.layout.hidden
        return float(row[x + reach] / row[x - reach]) if in_sight and row[x - reach] > _FAINTEST else None
    if name == "strength":
        return float(row[x])
    return float(row[x] / row.max()) if row.max() > _FAINTEST else None


def find_moving(view_state: PondViewState, name: str) -> Cell | None:
    """The landmarks that are known without the GPU."""
    params = view_state.params
    layout = params.layout
    shape = params.first_shape
    match name:
        case "slice":
            return layout.visible[0] + 0.3 * layout.visible[2], params.row
        case "splash" if view_state.splash:
            return view_state.splash
        case "shape" if shape:
            x, y = layout.place(shape.at)
            return x + (shape.count - 1) * params.spacing / 2 * (shape.form == "slits"), y
        case "source" | "ahead" | "behind" if view_state.oscillators:
            (x, y), (far_x, far_y) = view_state.oscillators[-1].start, view_state.oscillators[-1].end
            aside = {"source": 0, "ahead": 1.2, "behind": -2.5}[name] * params.wavelength
            return x + 0.7 * (far_x - x) + aside, y + 0.7 * (far_y - y)
    return None


def request_landmark(view_state: PondViewState, name: str) -> Pending[Cell | None]:
    """The landmarks that are read from the GPU."""
    params = view_state.params
    shape = params.first_shape
    if name == "fish" and view_state.flock:
        fish = request(view_state.flock.image, (0, 0, 1, 1))
        return lambda: tuple(fish()[0, 0, :2] * params.fineness / ONE)
    if name == "focus" and params.sources and shape:
        x, y = map(int, params.layout.place(shape.at))
        x, y = min(x, params.size[0] - 1), min(y, params.size[1] - 1)
        column = view_state.water.request(view_state.water.intensity, np.s_[0 : params.size[1], x : x + 1])
        ahead = np.arange(y, params.size[1]) if params.row > y else np.arange(y + 1)
        return lambda: (x, int(ahead[column()[ahead, 0].argmax()]))
    if name in ("crest", "calm") and params.sources:
        row = _request_strengths(view_state, params.row)
        return lambda: (int(row().argmax()) if name == "crest" else _calmest(params, row()), params.row)
    return lambda: None


def _calmest(params: PondParams, row: NDArray[np.float64]) -> int:
    """Near the strongest."""
    left, _, width, _ = params.layout.visible
    crest = calm = int(row.argmax())
    way = 1 if crest < left + 0.6 * width else -1
    while left < calm < left + width - 1 and (row[calm] > row[crest] / 2 or row[calm + way] <= row[calm]):
        calm += way
    return calm


def _request_strengths(view_state: PondViewState, y: float) -> Pending[NDArray[np.float64]]:
    water = view_state.water
    row = int(clamp(y, 0, water.size[1] - 1))
    cells = water.request(water.intensity, np.s_[row : row + 1, 0 : water.size[0]])
    return lambda: np.asarray(np.sqrt(2 * cells()[0].clip(0) / INTENSITY_UNIT) / AMPLITUDE)
