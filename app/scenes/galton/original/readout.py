"""The figures in the two top corners of the board."""

from dataclasses import dataclass

from app.display.canvas import Canvas
from app.display.fonts import LARGE
from app.display.palettes import CYAN, DARK_GREEN, RED, SOLID_BLACK, WHITE, YELLOW
from app.display.view import Frame
from app.scenes.bindings import RESET
from app.scenes.galton.original.histogram import NORMAL, mark_binomial
from app.scenes.galton.original.looks import LOOKS
from app.scenes.galton.sight import BoardSight
from app.scenes.galton.statistics import mean_and_sd, theory

_LEFT = 4
_RIGHT = 452
_WIDTH = 184
_LINE = 12


@dataclass(frozen=True)
class Readout:
    sight: BoardSight
    frame: Frame

    def draw(self, canvas: Canvas) -> None:
        self._settings(canvas, sum(self.sight.counts.bins))
        self._statistics(canvas)

    def _settings(self, canvas: Canvas, landed: int) -> None:
        params = self.sight.params
        spare = self.frame.spare_us
        minutes, seconds = divmod(self.sight.step // self.sight.rate, 60)
        lines = [
            (RESET, "Reset", ""),
            ("balls", "Active balls", f"{params.balls:,}"),
            ("bounciness", "Bounciness", f"{params.bounciness:.2f}"),
            ("gravity", "Gravity", f"{params.gravity:.2f}"),
            *[("p", "Chance of right", f"{params.p:.2f}")] * (params.rule == "ideal"),
            ("", "Total", f"{landed:,}"),
            *[("", "Missed the bins", f"{self.sight.counts.missed:,}")] * bool(self.sight.counts.missed),
            ("", "Time", f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"),
            *([] if spare is None else [("", "Spare time", f"{spare:,} µs")]),
        ]
        canvas.box(_LEFT, 4, _WIDTH, 26 + _LINE * len(lines), SOLID_BLACK)
        canvas.text(_LEFT + 12, 5, "Galton board", WHITE, cell=LARGE)
        for row, (name, label, value) in enumerate(lines):
            y = 29 + _LINE * row
            chosen = bool(name) and name == self.sight.selected
            colour = YELLOW if chosen else WHITE if name == RESET or name in self.sight.dials else CYAN
            canvas.text(_LEFT, y, f"{'>' * chosen:2}{label}", colour)
            canvas.text(_LEFT + _WIDTH, y, value, colour, "right")
        if spare is not None:
            canvas.circle(_LEFT + 3, 33 + _LINE * (len(lines) - 1), 3, RED if self.frame.missed else DARK_GREEN)

    def _statistics(self, canvas: Canvas) -> None:
        params = self.sight.params
        applies = self.sight.counts.theory_applies
        canvas.box(_RIGHT, 4, _WIDTH, 10 + _LINE * (6 if params.curves or not applies else 4), SOLID_BLACK)
        canvas.text(_RIGHT + 4, 11, f"Rule: {LOOKS[params.rule].about}", WHITE)
        measured = [f"{figure:.2f}" for figure in mean_and_sd(self.sight.counts.bins) or ()] or ["-", "-"]
        theories = [f"{figure:.2f}" if applies else "-" for figure in theory(params.board)]
        canvas.text(_RIGHT + 4, 29, f"{'':7}{'measured':>9}{'theory':>9}", CYAN)
        for row, (name, seen, expected) in enumerate(zip(("Mean", "SD"), measured, theories, strict=True)):
            canvas.text(_RIGHT + 4, 41 + _LINE * row, f"{name:7}{seen:>9}{expected:>9}", WHITE)
        if not applies:
            canvas.text(_RIGHT + 4, 65, "Unlike fair coin tosses, so", YELLOW)
            canvas.text(_RIGHT + 4, 76, "the theory does not apply", YELLOW)
        elif params.curves:
            mark_binomial(canvas, _RIGHT + 7, 75)
            canvas.text(_RIGHT + 16, 71, "binomial", WHITE)
            canvas.box(_RIGHT + 96, 75, 16, 2, NORMAL)
            canvas.text(_RIGHT + 118, 71, "normal", WHITE)
