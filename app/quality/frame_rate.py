"""How a scene's steps fall into a display's frames."""

import math

MOST_STEPS_A_FRAME = 4


def frame_rate(step_rate: int, display_rate: float) -> float:
    """The scene's rate, or the display's if that is lower. A display of 59.94 Hz may say 59, and 0 is unknown."""
    return display_rate if 0 < display_rate < step_rate - 1 else step_rate


def most_steps(step_rate: int, display_rate: float) -> int:
    """In one frame. At 50 Hz, every fifth frame of a scene that takes 60 steps a second has two."""
    return min(math.ceil(step_rate / frame_rate(step_rate, display_rate)), MOST_STEPS_A_FRAME)
