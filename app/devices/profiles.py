"""MIDI profiles on disk: those that the settings name, the user's own, and the built-in ones."""

from collections.abc import Sequence
from pathlib import Path

from pydantic import ValidationError

from app.config.files import read_toml, user_dirs
from app.config.schema import explain
from app.devices.profile_lint import dead_bindings
from app.errors import UserError
from hw_bridge import PROFILES
from hw_bridge.midi.port_names import mentions
from hw_bridge.midi.profile import Profile


def profiles_folder() -> Path:
    return user_dirs().user_config_path / "profiles"


def load_profile(path: Path) -> Profile:
    try:
        return Profile.model_validate({"title": path.stem} | read_toml(path))
    except ValidationError as error:
        raise UserError(explain(error, path)) from None


class Profiles:
    """Every MIDI profile that can be found.

    A broken file in the user's folder is passed over, so that it cannot keep an exhibit from starting.

    So is a binding that can never act. `faults` names each.
    """

    def __init__(self, named: Sequence[Path]) -> None:
        self.faults: list[str] = []
        self._chosen: list[Profile] = []
        for path in named:
            self._choose(load_profile(path), path)
        own = [path for path in profiles_folder().glob("[!.]*.toml") if path.is_file()]
        for path in sorted(own, key=lambda path: (path.stat().st_mtime_ns, path.stem), reverse=True):
            try:
                profile = load_profile(path)
            except UserError as error:
                self.faults.append(str(error))
                continue
            if profile.automatic and profile not in self._chosen:
                self._choose(profile, path)
        self._built_in = [load_profile(path) for path in sorted(PROFILES.glob("*.toml"))]

    def _choose(self, profile: Profile, path: Path) -> None:
        self._chosen.append(profile)
        self.faults += dead_bindings(profile, path)

    def for_port(self, port: str) -> list[Profile]:
        def matching(profiles: list[Profile]) -> list[Profile]:
            return [profile for profile in profiles if any(mentions(port, words) for words in profile.ports)]

        return matching(self._chosen)[:1] or [profile for profile in matching(self._built_in) if profile.automatic]
