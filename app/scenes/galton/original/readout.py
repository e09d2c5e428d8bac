"""The figures in the two top corners of the board."""

from dataclasses import dataclass

from app.drawing.canvas import Align, Canvas
from app.drawing.palettes import CYAN, DARK_GREEN, RED, SOLID_BLACK, WHITE, YELLOW
from app.drawing.pixel_fonts import LARGE, SMALL
from app.drawing.view import Viewport
from app.scenes.galton.original.histogram import NORMAL, mark_binomial
from app.scenes.galton.original.styles import LOOKS
from app.scenes.galton.statistics import mean_and_sd, theory
from app.scenes.galton.view.view_state import BoardSight
from app.scenes.knob_map import RESET

_LEFT = 4
_RIGHT = 452
_WIDTH = 184
_LINE = 12


@dataclass(frozen=True)
class Readout:
    sight: BoardSight
    viewport: Viewport

    def draw(self, canvas: Canvas) -> None:
        self._settings(canvas, sum(self.sight.counts.bins))
        self._statistics(canvas)

    def _settings(self, canvas: Canvas, landed: int) -> None:
        params = self.sight.params
        wording = self.viewport.wording
        font = self.viewport.theme.font
        frame = self.viewport.frame
        missed = self.sight.counts.missed
        minutes, seconds = divmod(self.sight.step // self.sight.rate, 60)
        lines = [
            (RESET, wording.tr("Reset"), ""),
            ("balls", wording.tr("Active balls"), wording.number(self.sight.balls)),
            ("bounciness", wording.tr("Bounciness"), wording.number(params.bounciness, 2)),
            ("gravity", wording.tr("Gravity"), wording.number(params.gravity, 2)),
            *[("p", wording.tr("Chance of right"), wording.number(params.p, 2))] * (params.rule == "ideal"),
            ("", wording.tr("Total"), wording.number(landed)),
            *[("", wording.tr("Missed the bins"), wording.number(missed))] * bool(missed),
            ("", wording.tr("Time"), f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"),
        ]
        if frame.spare_us is not None:
            lines.append(("", wording.tr("Spare time"), f"{wording.number(frame.spare_us)} µs"))
        canvas.box(_LEFT, 4, _WIDTH, 26 + _LINE * len(lines), SOLID_BLACK)
        canvas.words(_LEFT + 12, 5, wording.tr("Galton board"), WHITE, font, _WIDTH - 4, cell=LARGE)
        for row, (name, label, value) in enumerate(lines):
            y = 29 + _LINE * row
            chosen = bool(name) and name == self.sight.selected
            colour = YELLOW if chosen else WHITE if name == RESET or name in self.sight.dials else CYAN
            canvas.text(_LEFT, y, ">" * chosen, colour)
            canvas.words(_LEFT + 12, y, label, colour, font, _WIDTH - 12 - SMALL[0] * len(value))
            canvas.text(_LEFT + _WIDTH, y, value, colour, "right")
        if frame.spare_us is not None:
            canvas.circle(_LEFT + 3, 33 + _LINE * (len(lines) - 1), 3, RED if frame.missed else DARK_GREEN)

    def _statistics(self, canvas: Canvas) -> None:
        params = self.sight.params
        wording = self.viewport.wording
        applies = self.sight.counts.theory_applies

        def write(x: int, y: int, words: str, colour: int, room: int = _WIDTH - 4, align: Align = "left") -> None:
            canvas.words(_RIGHT + x, y, words, colour, self.viewport.theme.font, room, align)

        canvas.box(_RIGHT, 4, _WIDTH, 10 + _LINE * (6 if params.curves or not applies else 4), SOLID_BLACK)
        write(4, 11, wording.tr("Rule: {rule}", rule=wording.tr(LOOKS[params.rule].about)), WHITE)
        measured = [wording.number(figure, 2) for figure in mean_and_sd(self.sight.counts.bins) or ()] or ["-", "-"]
        theories = [wording.number(figure, 2) if applies else "-" for figure in theory(params.board)]
        names = ("", wording.tr("Mean"), wording.tr("SD"))
        table = zip(names, [wording.tr("measured"), *measured], [wording.tr("theory"), *theories], strict=True)
        for row, (name, seen, expected) in enumerate(table):
            y = 29 + _LINE * row
            colour = WHITE if row else CYAN
            write(4, y, name, colour, 66)
            write(100, y, seen, colour, 90, "right")
            write(154, y, expected, colour, 48, "right")
        if not applies:
            write(4, 65, wording.tr("Unlike fair coin tosses, so"), YELLOW)
            write(4, 76, wording.tr("the theory does not apply"), YELLOW)
        elif params.curves:
            mark_binomial(canvas, _RIGHT + 7, 75)
            write(16, 71, wording.tr("binomial"), WHITE, 78)
            canvas.box(_RIGHT + 96, 75, 16, 2, NORMAL)
            write(118, 71, wording.tr("normal"), WHITE, 66)
