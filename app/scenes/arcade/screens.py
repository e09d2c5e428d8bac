"""Where things are drawn on the arcade's screen. None of it affects the state."""

from dataclasses import dataclass

from app.scenes.arcade.layouts import HEIGHT, WIDTH, Box


@dataclass(frozen=True)
class ScreenLayout:
    """The arcade's screen for one shape of display."""

    size: tuple[int, int]
    field: Box
    numbers: Box
    """X and Y."""
    controls: Box
    """The knobs, from its top. On a wide screen the buttons stand at its foot."""
    footer: Box | None = None
    """The buttons of a tall screen."""


WIDE = ScreenLayout((500, 324), Box(130, 2, WIDTH, HEIGHT), Box(378, 4, 116, 50), Box(378, 60, 116, 260))
TALL = ScreenLayout(
    (304, 360), Box(2, 2, WIDTH, HEIGHT), Box(246, 0, 58, 44), Box(246, 120, 58, 204), Box(0, 326, 304, 34)
)


def split(box: Box, columns: int, rows: int, gap: int) -> list[Box]:
    """Equal cells, in reading order."""
    across, down = (box.width + gap) // columns, (box.height + gap) // rows
    return [
        Box(box.left + across * column, box.top + down * row, across - gap, down - gap)
        for row in range(rows)
        for column in range(columns)
    ]
