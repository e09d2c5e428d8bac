"""Hands a finished frame to the display, keeping the frame's work apart from the wait for the display."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class SwapChain:
    """The buffer swap of a window."""

    vsync: bool
    """Without it a swap is a copy, and part of the work."""
    swap: Callable[[], None]
    draw: Callable[[], None]
    """Clears a pixel of the window."""
    finish: Callable[[], None]
    """Waits for the GPU, which works behind the program's back."""

    def show(self, worked: Callable[[], None]) -> None:
        """`worked` is called when only waiting is left."""
        if not self.vsync:
            self.swap()
            worked()
            return
        self.finish()
        worked()
        self.swap()
        # Some drivers wait for a free buffer in the swap, and Mesa in the next draw, on a thread of its own. Drawing
        # now keeps that wait out of the next frame's work.
        self.draw()
        self.finish()
