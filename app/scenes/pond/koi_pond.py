"""The sunlit pond, with its game of skipping the stones that lie on the shore."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from app.config.localized_text import phrase
from app.errors import UserError
from app.events import Button, Event, Flick, Place
from app.scenes.base import SceneContext
from app.scenes.common.grid_layout import Cell
from app.scenes.fingers import Finger, Gesture
from app.scenes.pond import coordinates
from app.scenes.pond.gestures import STONE
from app.scenes.pond.interactive import InteractiveWater
from app.scenes.pond.params import PondParams
from app.scenes.pond.stone_game import StoneCollection, shore_spots
from app.scenes.pond.stones import FLICK_G, Hop
from app.scenes.pond.view.view_state import PondViewState
from app.scenes.snapshot_data import SnapshotData
from compute.readback import Pending


class KoiPond(InteractiveWater):
    """A pond that is no tank. Stones lie on its shore while the challenge of `skips` is on."""

    restart_params = (*InteractiveWater.restart_params, "tank", "tools")

    def __init__(self, context: SceneContext, params: PondParams) -> None:
        super().__init__(context, params)
        self.collection = StoneCollection()
        self._shore: list[Cell] = []

    @property
    def hints(self) -> dict[str, str]:
        own: dict[str, str] = {"mode": phrase("Pick up a stone")} if self._collecting else {}
        own |= {"action": phrase("Pick up a stone")} if self._is_empty_handed else {}
        return super().hints | own | dict(self.bindings.taken_hints)

    @property
    def readouts(self) -> Mapping[str, str]:  # type: ignore[override]
        return {"in_hand": phrase("Stones in your hand")} if self._collecting else {}

    @property
    def lying(self) -> dict[int, Cell]:
        """The stones on the shore."""
        if not self._collecting:
            return {}
        self._shore = self._shore or shore_spots(self.ground)
        return self.collection.lying(self._shore, self.context.seed, self.step)

    @property
    def _collecting(self) -> bool:
        return self.goal == "skips"

    @property
    def _is_empty_handed(self) -> bool:
        return self._collecting and self.params.collect_first and not self.collection.in_hand

    def readout(self) -> dict[str, Any]:
        game = {"in_hand": self.collection.in_hand, "skips": self.collection.skips} if self._collecting else {}
        return super().readout() | game

    def gauge(self, name: str, at: Place) -> Pending[float | None]:
        return (lambda: self.collection.skips) if name == "skips" else super().gauge(name, at)

    def view_state(self) -> PondViewState:
        return replace(super().view_state(), stones=list(self.lying.values()))

    def gestures(self) -> Sequence[Gesture]:
        stone = None if self.collection.in_hand else next(iter(self.lying.values()), None)
        return (
            [Gesture(phrase("Pick up a stone"), coordinates.touch_of(stone, self.params.size))]
            if stone
            else super().gestures()
        )

    def commands_in_use(self) -> Mapping[str, str]:
        return {usage: about for usage, about in self.commands.items() if usage not in ("fill", "fire")}

    def command(self, verb: str, *words: str) -> None:
        if verb == "tools":
            raise UserError("tools: only a ripple tank has them. Try: pegpond run ripple-lab")
        super().command(verb, *words)

    def finger_down(self, finger: Finger) -> None:
        cell = self.cell_at(finger.at)
        near = [number for number, at in self.lying.items() if math.dist(at, cell) < self.finger_gestures.reach]
        if near:
            finger.holding = STONE
            self._pick_up(near[0])
        else:
            super().finger_down(finger)

    def handle(self, event: Event) -> None:
        """With no stone in hand, what would throw one picks one up, so that any panel can play."""
        would_throw = event == Button("action") or (isinstance(event, Flick) and event.peak_g >= FLICK_G)
        if (event == Button("mode") and self._collecting) or (would_throw and self._is_empty_handed):
            for number in list(self.lying)[:1]:
                self._pick_up(number)
        else:
            super().handle(event)

    def launch(self, hops: list[Hop]) -> None:
        if self._is_empty_handed:
            return
        if self.collection.in_hand:
            self.collection.in_hand -= 1
            hops = [replace(hop, collected=True) for hop in hops]
        super().launch(hops)

    def land(self, hop: Hop) -> None:
        super().land(hop)
        self.collection.skips += hop.collected and hop.ending == "skips"

    def on_params_changed(self, old: PondParams) -> None:
        super().on_params_changed(old)
        self._shore = []

    def reset(self) -> None:
        super().reset()
        self.collection.in_hand = 0

    def save(self) -> SnapshotData:
        return super().save().with_part("collection", self.collection)

    def load(self, saved: SnapshotData) -> None:
        super().load(saved)
        self.collection = saved.part_as("collection", StoneCollection)

    def _pick_up(self, number: int) -> None:
        self.sound("grounds", self.lying[number][0], 1)
        self.collection.pick_up(number, self.step)
