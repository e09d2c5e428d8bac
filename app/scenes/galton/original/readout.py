"""The figures in the two top corners of the board."""

from dataclasses import dataclass

from app.drawing.canvas import Align, Canvas
from app.drawing.palettes import CYAN, DARK_GREEN, RED, SOLID_BLACK, WHITE, YELLOW
from app.drawing.pixel_fonts import LARGE, SMALL
from app.drawing.view import Viewport
from app.scenes.galton.original.histogram import NORMAL, mark_binomial
from app.scenes.galton.original.styles import LOOKS
from app.scenes.galton.statistics import mean_and_sd, theory
from app.scenes.galton.view.view_state import BoardViewState
from app.scenes.knob_map import RESET

_LEFT = 4
_RIGHT = 452
_WIDTH = 184
_LINE = 12


@dataclass(frozen=True)
class Readout:
    """The figures on the originals' screen."""

    view_state: BoardViewState
    viewport: Viewport

    def draw(self, canvas: Canvas) -> None:
        self._settings(canvas, sum(self.view_state.counts.bins))
        self._statistics(canvas)

    def _settings(self, canvas: Canvas, landed: int) -> None:
        params = self.view_state.params
        translator = self.viewport.translator
        font = self.viewport.theme.font
        frame = self.viewport.frame
        missed = self.view_state.counts.missed
        minutes, seconds = divmod(self.view_state.step // self.view_state.rate, 60)
        lines = [
            (RESET, translator.tr("Reset"), ""),
            ("balls", translator.tr("Active balls"), translator.number(self.view_state.balls)),
            ("bounciness", translator.tr("Bounciness"), translator.number(params.bounciness, 2)),
            ("gravity", translator.tr("Gravity"), translator.number(params.gravity, 2)),
            *[("p", translator.tr("Chance of right"), translator.number(params.p, 2))] * (params.rule == "ideal"),
            ("", translator.tr("Total"), translator.number(landed)),
            *[("", translator.tr("Missed the bins"), translator.number(missed))] * bool(missed),
            ("", translator.tr("Time"), f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"),
        ]
        if frame.spare_us is not None:
            lines.append(("", translator.tr("Spare time"), f"{translator.number(frame.spare_us)} µs"))
        canvas.box(_LEFT, 4, _WIDTH, 26 + _LINE * len(lines), SOLID_BLACK)
        canvas.words(_LEFT + 12, 5, translator.tr("Galton board"), WHITE, font, _WIDTH - 4, cell=LARGE)
        for row, (name, label, value) in enumerate(lines):
            y = 29 + _LINE * row
            chosen = bool(name) and name == self.view_state.selected
            colour = YELLOW if chosen else WHITE if name == RESET or name in self.view_state.dials else CYAN
            canvas.text(_LEFT, y, ">" * chosen, colour)
            canvas.words(_LEFT + 12, y, label, colour, font, _WIDTH - 12 - SMALL[0] * len(value))
            canvas.text(_LEFT + _WIDTH, y, value, colour, "right")
        if frame.spare_us is not None:
            canvas.circle(_LEFT + 3, 33 + _LINE * (len(lines) - 1), 3, RED if frame.missed else DARK_GREEN)

    def _statistics(self, canvas: Canvas) -> None:
        params = self.view_state.params
        translator = self.viewport.translator
        applies = self.view_state.counts.theory_applies

        def write(x: int, y: int, words: str, colour: int, room: int = _WIDTH - 4, align: Align = "left") -> None:
            canvas.words(_RIGHT + x, y, words, colour, self.viewport.theme.font, room, align)

        canvas.box(_RIGHT, 4, _WIDTH, 10 + _LINE * (6 if params.curves or not applies else 4), SOLID_BLACK)
        write(4, 11, translator.tr("Rule: {rule}", rule=translator.tr(LOOKS[params.rule].about)), WHITE)
        measured = [translator.number(figure, 2) for figure in mean_and_sd(self.view_state.counts.bins) or ()] or [
            "-",
            "-",
        ]
        theories = [translator.number(figure, 2) if applies else "-" for figure in theory(params.board)]
        names = ("", translator.tr("Mean"), translator.tr("SD"))
        table = zip(names, [translator.tr("measured"), *measured], [translator.tr("theory"), *theories], strict=True)
        for row, (name, seen, expected) in enumerate(table):
            y = 29 + _LINE * row
            colour = WHITE if row else CYAN
            write(4, y, name, colour, 66)
            write(100, y, seen, colour, 90, "right")
            write(154, y, expected, colour, 48, "right")
        if not applies:
            write(4, 65, translator.tr("Unlike fair coin tosses, so"), YELLOW)
            write(4, 76, translator.tr("the theory does not apply"), YELLOW)
        elif params.curves:
            mark_binomial(canvas, _RIGHT + 7, 75)
            write(16, 71, translator.tr("binomial"), WHITE, 78)
            canvas.box(_RIGHT + 96, 75, 16, 2, NORMAL)
            write(118, 71, translator.tr("normal"), WHITE, 66)
