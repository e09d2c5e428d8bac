"""The questions that Save asks, one at a time, on the window's command line."""

from app.errors import UserError
from app.live.documents.save_actions import free_name, is_taken
from app.live.input.keyboard import Keyboard
from app.session.open_preset import OpenPreset

_PROMPTS = ("Name of the file", "Title", "Question to show beneath it")


class SaveDialog:
    """The dialog of Save.

    Gathers a name, a title and a question. An empty answer takes what is offered, and Esc ends it.
    """

    def __init__(self, keyboard: Keyboard, entry: OpenPreset) -> None:
        self.answers: list[str] = []
        """All three, or none if it was ended."""
        self.taken = ""
        """The name of another file. Given twice, it replaces that."""
        self._keyboard = keyboard
        self._entry = entry
        self._problem = ""
        preset = entry.written
        self._offered = [free_name(f"my-{preset.name}"), *map(preset.translator.tr, (preset.title, preset.caption))]
        keyboard.ask(self._answer)

    @property
    def prompt(self) -> str:
        number = min(len(self.answers), len(_PROMPTS) - 1)
        offer = f'Enter alone keeps "{self._offered[number]}"' if self._offered[number] else "Enter alone leaves none"
        lead = self._problem or f"Save, {number + 1} of {len(_PROMPTS)}."
        return f"{lead} {offer}. Esc cancels.\n{_PROMPTS[number]}:"

    def is_open(self) -> bool:
        if self._keyboard.typed is None and len(self.answers) < len(_PROMPTS):
            self.answers = []
        return self._keyboard.typed is not None

    def accept_all(self) -> None:
        self.answers += self._offered[len(self.answers) :]
        self._keyboard.close_line()

    def _answer(self, line: str) -> None:
        answer = line.strip() or self._offered[len(self.answers)]
        self._problem = "" if self.answers else self._name_problem(answer)
        if not self._problem:
            self.answers.append(answer)
        if len(self.answers) < len(_PROMPTS):
            self._keyboard.ask(self._answer)

    def _name_problem(self, name: str) -> str:
        try:
            if name == self.taken or not is_taken(name, self._entry):
                return ""
        except UserError as error:
            return str(error)
        self.taken = name
        return "That file exists. Give its name again to replace it, or another name."
