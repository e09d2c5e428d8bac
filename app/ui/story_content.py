"""What the panel of words says. It gives one instruction at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from app.config.localized_text import Text, phrase
from app.scenes.base import Scene
from app.ui.frame_options import FrameOptions
from app.ui.panel_content import WHATS_GOING_ON, hints_for
from app.ui.story import Meter, Paragraph

_CHALLENGE, _WELL_DONE = phrase("Challenge"), phrase("Well done!")
_WARM = 0.75
"""The share of a challenge's bar that coming near its aim fills. Holding it there fills the rest."""
_METER = Paragraph("meter")

Paragraphs = tuple[Paragraph, ...]


@dataclass(frozen=True)
class Story:
    """The words beside a scene."""

    title: Paragraphs
    task: Paragraphs
    about: Paragraphs
    """The guide if it is open, and otherwise the caption."""
    meter: Meter
    is_guide: bool
    others: tuple[Paragraphs, ...]
    """What else it may come to say while the preset plays."""

    @property
    def shown(self) -> Paragraphs:
        """What was asked for last comes first, unless something is urgent."""
        return (*self.title, *self.about, *self.task) if self.is_guide else (*self.title, *self.task, *self.about)


def story_of(scene: Scene[Any], options: FrameOptions, first_slider: str) -> Story:
    preset, state, tr = options.preset, options.ui_state, options.translator.tr

    def box(heading: Text, text: Text, *more: Paragraph) -> Paragraphs:
        return Paragraph("task heading", tr(heading)), *(Paragraph("task", tr(text)),) * bool(tr(text)), *more

    caption = options.caption()
    title = (Paragraph("title", caption.title),) * bool(caption.title)
    about = tuple(Paragraph("quiet", text) for text in (caption.text, caption.again) if text)
    guide = _guide(options)
    first = _first_thing(scene, options)
    if state.touching and first_slider and options.is_scene_out_of_reach:
        first = tr("Move the slider: {name}", name=first_slider)
    tasks = {"first": box(phrase("Try this"), first) if first else ()}
    if challenge := preset.open_challenge:
        tasks["challenge"] = box(_CHALLENGE, challenge.text, _METER)
        tasks["met"] = box(_WELL_DONE, "" if challenge.done == _WELL_DONE else challenge.done, _METER)
    task, meter = tasks["first"], Meter()
    progress = options.progress
    is_elsewhere = progress and scene.in_other_game and scene.gauge(progress.challenge.gauge, (0, 0))() is None
    if progress and not is_elsewhere:
        task = tasks.get("challenge" if progress.celebrated is None else "met", ())
        count = " / ".join(map(options.translator.number, progress.count or ()))
        warmth = progress.nearness if count else _WARM * progress.nearness + (1 - _WARM) * progress.share
        meter = Meter(round(warmth * 50) / 50, progress.met, count)
    if state.visiting:
        tasks["idle"] = box(phrase("Still there?"), phrase("Touch anything to go on."), _METER)
    if state.touching:
        tasks["refused"] = box(phrase("Someone is still playing"), phrase("Try again when they let go."))
    urgent = "idle" if state.time_left is not None else "refused" if state.is_switch_refused else ""
    if urgent in tasks:
        task, meter = tasks[urgent], Meter(round(50 * (state.time_left or 0)) / 50)
    is_guide = options.guide_open and bool(guide)
    abouts: Sequence[Paragraphs] = (
        (about, guide) if is_guide else (about, tuple(each for each in guide if not each.photo))
    )
    foreseen = [each for name, each in tasks.items() if state.visiting or name != "refused"]
    others = tuple((*title, *one, *other) for one in foreseen for other in abouts)
    return Story(title, task, guide if is_guide else about, meter, is_guide and not urgent, others)


def _guide(options: FrameOptions) -> Paragraphs:
    guide, tr = options.preset.guide, options.translator.tr
    if not guide:
        return ()
    photo = (Paragraph("photo", photo=options.preset.photo),) if options.preset.photo else ()
    return Paragraph("heading", tr(WHATS_GOING_ON)), Paragraph("text", tr(guide.text)), *photo


def _first_thing(scene: Scene[Any], options: FrameOptions) -> str:
    """What the hand shows, or on a panel what its first control does."""
    state, translator = options.ui_state, options.translator
    if state.touching:
        gestures = scene.gestures()
        return translator.hints({"touch": gestures[0].words}, scene.in_other_game)["touch"] if gestures else ""
    hints = hints_for(scene, options.preset, translator, state) if state.visiting else {}
    return next((": ".join(hints[control]) for control in ("knob1", "encoder", "action") if control in hints), "")
