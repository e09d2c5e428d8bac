"""The touch screen, the mouse and TUIO trackers, as one source of controls."""

import math
import time
from collections.abc import Callable, Sequence
from typing import Any

from app.controls import Input
from app.events import MOST_BODIES
from app.live.touch.contacts import MOUSE, Contact, StuckContactFilter, Touchscreen
from app.live.touch.mouse import Mouse
from app.live.touch.router import TouchRouter
from app.live.window.renderer import WindowRenderer
from app.live.window.window import Window
from app.osc.tuio import Tracked
from app.scenes.base import Scene
from app.session.input_source import InputSource

_LONGEST_REST = 30
_ROUND_A_BLOB = [(math.cos(math.tau * corner / 20) / 2, math.sin(math.tau * corner / 20) / 2) for corner in range(20)]
_HESITATION = (6, 14)
_NOWHERE = (-1.0, -1.0)


class TouchInput(InputSource):
    """Every contact with the display, as pointers and as presses of the on-screen controls."""

    def __init__(self, window: Window, renderer: WindowRenderer, screen: Touchscreen) -> None:
        self.screen = screen
        self.router = TouchRouter(renderer.pipeline)
        self.idle = math.inf
        """Seconds after which the on-screen controls go, and a resting contact is lifted at the latest."""
        self.is_held_open = False
        """While an exhibit's visitor is there, the controls stay."""
        self.hurried = False
        self.capture: Callable[[Contact], None] | None = None
        """Takes the mouse and the touch screen, in the framebuffer's pixels, in place of all else."""
        self.sift: Callable[[list[Contact]], list[Contact]] = lambda contacts: contacts
        """Takes out those that are for the staff's panel."""
        self._window = window
        self._renderer = renderer
        self._mouse = Mouse(window)
        self._resting = StuckContactFilter()
        self._tracked: dict[int, tuple[float, float]] = {}
        self._tracked_contacts: list[Contact] = []
        self._tracked_resting = StuckContactFilter()
        self._steered: list[Contact] = []
        self._last_used = -math.inf

    @property
    def in_use(self) -> bool:
        return time.perf_counter() - self._last_used < (math.inf if self.is_held_open else self.idle)

    @property
    def is_hesitating(self) -> bool:
        """Whether whoever was touching it has paused for a while."""
        return self.in_use and _HESITATION[0] < time.perf_counter() - self._last_used < _HESITATION[1]

    @property
    def can_be_touched(self) -> bool:
        return self.in_use or self.screen.present

    def poll(self, scene: Scene[Any]) -> list[Input]:
        """Call it after the window has polled GLFW."""
        now = time.perf_counter()
        transform = self._renderer.transform
        clicks, inputs, mouse_used = self._mouse.poll()
        limits = (now, min(transform.size), min(self.idle, _LONGEST_REST))
        touches = self._resting.sift(self.screen.poll(), *limits)
        contacts = []
        for each in (*clicks, *touches):
            if self.capture:
                self.capture(each)
            if each.phase == "up" or not self.capture:
                is_astray = each.phase == "down" and not transform.shows(each.x, each.y)
                at = _NOWHERE if is_astray else transform.to_upright(each.x, each.y)
                contacts.append(Contact(each.id, each.phase, *at))
        contacts += self._tracked_resting.sift(self._tracked_contacts, *limits)
        contacts = self.sift(contacts) + self._steered
        self._tracked_contacts, self._steered = [], []
        if mouse_used or any(contact.phase != "up" for contact in contacts):
            self._last_used = now
            self._window.show_cursor(mouse_used)
        if not self.in_use:
            self.put_away()
        return inputs + self.router.route(contacts, self.hurried)

    def status(self, scene: Scene[Any]) -> dict[str, Any]:
        targets = {target.name: target.rect for target in self._renderer.pipeline.targets}
        return {"touch": {"screen": self.screen.present, "fingers": len(scene.fingers), "targets": targets}}

    def track(self, fingers: Tracked) -> None:
        """All that a tracker now sees, in shares of the upright display."""
        width, height = self._renderer.transform.upright
        before = self._tracked
        self._tracked = {MOUSE - number: (x * (width - 1), y * (height - 1)) for number, x, y in fingers}
        contacts = self._tracked_contacts
        contacts += [Contact(number, "up", *at) for number, at in before.items() if number not in self._tracked]
        for number, at in self._tracked.items():
            if at != before.get(number):
                contacts.append(Contact(number, "move" if number in before else "down", *at))

    def bodies_of(self, blobs: Tracked) -> Input:
        """Each is an ellipse on the upright display."""
        width, height = self._renderer.transform.upright
        bodies = []
        for number, x, y, angle, long, wide in blobs[:MOST_BODIES]:
            middle, turn = complex(x * width, y * height), complex(math.cos(angle), math.sin(angle))
            corners = (middle + turn * complex(a * long * width, b * wide * height) for a, b in _ROUND_A_BLOB)
            outline = [self._renderer.pipeline.touch_at(corner.real, corner.imag) for corner in corners]
            bodies.append({"id": number, "outline": outline})
        return Input("bodies", bodies)

    def steer(self, contacts: Sequence[Contact]) -> None:
        """A knob or a key is working the on-screen controls. These are the touches that it has made, if any."""
        self._steered += contacts
        self._last_used = time.perf_counter()

    def put_away(self) -> None:
        self._last_used = -math.inf
        self.router.open("")
        self._window.show_cursor(False)
