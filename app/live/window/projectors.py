"""Finds the monitors that `[[projectors]]` name."""

import logging
from collections.abc import Sequence

import glfw

from app.config.projector_settings import ProjectorSettings
from app.drawing.geometry import intersection
from app.drawing.output import Projector
from app.gpu_setup.glfw_init import on_wayland
from app.live.window.fullscreen import monitor_box, monitor_name
from app.live.window.randr import Box, defined_monitors

log = logging.getLogger(__name__)


class ProjectorMonitors:
    """The projectors' monitors. It remembers those that are switched off, so that the rest keep their places."""

    def __init__(self, settings: Sequence[ProjectorSettings] = ()) -> None:
        self.settings = settings
        self.problem: str | None = None
        self._names: dict[str, str] = {}
        """For each number, once all have been there together. Numbers shift when a monitor goes."""
        self._boxes: dict[str, Box] = {}
        self._last_boxes: dict[str, Box] = {}

    def find(self) -> Box | None:
        """The box round those that are on, if any is."""
        before, self.problem, self._boxes = self.problem, None, {}
        if self.settings and on_wayland():
            self.problem = "[[projectors]] need X11 or Windows: Wayland does not let a window span monitors."
        elif self.settings:
            self._look()
        if self.problem != before:
            log.warning("%s", self.problem or "Every projector is back.")
        if not self._boxes:
            return None
        left, top = (min(box[axis] for box in self._boxes.values()) for axis in (0, 1))
        right, bottom = (max(box[axis] + box[axis + 2] for box in self._boxes.values()) for axis in (0, 1))
        return left, top, right - left, bottom - top

    def placed(self, window: Box) -> tuple[Projector, ...]:
        """As they were last found. One that has never been on is taken to be as large as another."""
        if not self._boxes:
            return ()
        projectors = []
        for settings in self.settings:
            left, top, width, height = self._last_boxes.get(settings.monitor, next(iter(self._boxes.values())))
            rect = left - window[0], top - window[1], width, height
            projectors.append(Projector(settings, rect, settings.monitor in self._boxes))
        return tuple(projectors) if any(each.is_on for each in projectors) else ()

    def _look(self) -> None:
        monitors = [(monitor_name(each), monitor_box(each)) for each in glfw.get_monitors()]
        monitors = sorted((each for each in monitors if all(each[1][2:])), key=lambda each: each[1][:2])
        numbered = {str(number): name.lower() for number, (name, _) in enumerate(monitors, 1)}
        named = [*monitors, *((each.name, each.box) for each in defined_monitors())]
        boxes = {name.lower(): box for name, box in named}
        boxes |= {str(number): box for number, (_, box) in enumerate(monitors, 1)}
        problems = []
        for wanted in (each.monitor for each in self.settings):
            box = boxes.get(self._names.get(wanted, wanted.lower()))
            if not box:
                names = ", ".join(name for name, _ in named) or "none"
                problems.append(f"Projector {wanted} is not connected. Connected: {names}.")
            elif any(all(intersection(box, other)[2:]) for other in self._boxes.values()):
                problems.append(f"Projector {wanted} mirrors another. Set the desktop to extend its displays.")
            else:
                self._boxes[wanted] = box
        self._last_boxes |= self._boxes
        self.problem = " ".join(problems) or None
        if not problems and len(set(numbered.values())) == len(numbered):  # Windows gives many the same name
            self._names = numbered | self._names
