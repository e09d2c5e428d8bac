"""How well a camera aligns projectors, over seeded simulated rooms.

python -m benchmarks.alignment [ROOMS]

Each seed chooses a floor, its lamps, a camera with its lens and its angle, and each projector's aim and brightness.
"""

import sys

import numpy as np

from app.camera.projector_alignment import align, check_seen
from app.config.settings import Settings
from app.errors import UserError
from tests.rig.projectors import LitFloor
from tests.rig.room import Room

_LAYOUTS = [(2, 1, (640, 360)), (2, 2, (640, 360)), (3, 1, (640, 360)), (4, 1, (640, 360)), (4, 1, (1280, 720))]


def _skew(corners: np.ndarray) -> float:
    """The furthest that a corner of the picture is from a right angle, in degrees."""
    sides = (corners - np.roll(corners, 1, axis=0)) @ [1, 1j]
    return float(np.abs(np.abs(np.angle(sides / np.roll(sides, 1), deg=True)) - 90).max())


def main() -> None:
    rooms = int(sys.argv[1]) if sys.argv[1:] else 20
    for across, down, frame in _LAYOUTS:
        errors, skews = [], []
        for seed in range(100, 100 + rooms):
            floor = LitFloor(seed, across, down)
            try:
                views = floor.views(Room(seed, size=frame))
                for view in views:
                    check_seen(view)
                projectors = align(views, Settings()).projectors
            except UserError as error:
                print(f"Room {seed} is refused: {error}")
            else:
                errors.append(floor.misalignment(projectors))
                skews.append(_skew(floor.corners(projectors)))
        if errors:
            print(
                f"{across}x{down} projectors, camera {frame[0]}x{frame[1]}: {len(errors)} of {rooms} rooms aligned. "
                f"Apart by {np.median(errors):.3%} of the width in the median room and {max(errors):.3%} in the "
                f"worst. Out of square by {np.median(skews):.1f} and {max(skews):.1f} degrees.",
                flush=True,
            )


if __name__ == "__main__":
    main()
