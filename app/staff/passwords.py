"""The console's password and the PIN of the panel on the glass: stored as hashes, with slow tries."""

import hashlib
import hmac
import json
import re
import secrets
import time
import unicodedata
from collections import OrderedDict
from pathlib import Path
from typing import Literal

from pydantic import Field

from app.config.files import atomic_write, os_errors_as_user_errors, read_text, user_dirs
from app.config.schema import VERSION, Model
from app.errors import UserError

Kind = Literal["password", "pin"]
LONGEST_PIN = 12
_RULES = {
    "password": (".{8,200}", "A password has from 8 to 200 characters."),
    "pin": (f"[0-9]{{4,{LONGEST_PIN}}}", f"A PIN has from 4 to {LONGEST_PIN} digits."),
}
_FREE_TRIES = 3
_LONGEST_WAIT = 60
_MOST_REMEMBERED = 1000


class PasswordHash(Model):
    """A salted scrypt hash, as its file holds it."""

    version: int = Field(default=VERSION, ge=1, le=VERSION)
    salt: str
    scrypt: str

    def matches(self, typed: str) -> bool:
        """This takes about a tenth of a second, during which other threads run."""
        return hmac.compare_digest(_scrypt(typed, self.salt).encode(), self.scrypt.encode())


def _scrypt(typed: str, salt: str) -> str:
    """Keyboards differ in how they compose an accented letter."""
    data = unicodedata.normalize("NFKC", typed).encode(errors="replace")
    return hashlib.scrypt(data, salt=salt.encode(), n=1 << 15, r=8, p=1, maxmem=1 << 26).hex()


def hash_path(kind: Kind) -> Path:
    return user_dirs().user_config_path / f"{kind}.json"


def stored_hash(kind: Kind) -> PasswordHash | None:
    path = hash_path(kind)
    with os_errors_as_user_errors(path):
        if not path.exists():
            return None
    try:
        return PasswordHash.model_validate_json(read_text(path))
    except ValueError:
        command = "pegpond password --pin" if kind == "pin" else "pegpond password"
        raise UserError(f"{path}: this file is damaged. Run: {command}") from None


def store_hash(kind: Kind, typed: str) -> None:
    pattern, rule = _RULES[kind]
    if not re.fullmatch(pattern, typed):
        raise UserError(f"{rule} Nothing has changed.")
    path, salt = hash_path(kind), secrets.token_hex(16)
    with os_errors_as_user_errors(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_write(path) as draft:
        draft.chmod(0o600)
        draft.write_text(json.dumps(PasswordHash(salt=salt, scrypt=_scrypt(typed, salt)).model_dump()), "utf-8")


class Throttle:
    """The waits after wrong tries, for each who tries. After the third they double, up to a minute."""

    def __init__(self) -> None:
        self._failures: OrderedDict[str, tuple[int, float]] = OrderedDict()

    def seconds_left(self, who: str = "") -> float:
        return max(self._failures.get(who, (0, 0))[1] - time.perf_counter(), 0)

    def note(self, is_right: bool, who: str = "") -> None:
        count = self._failures.pop(who, (0, 0))[0] + 1
        if not is_right:
            wait = min(2 ** min(count - _FREE_TRIES, 16), _LONGEST_WAIT) if count >= _FREE_TRIES else 0
            self._failures[who] = count, time.perf_counter() + wait
        if len(self._failures) > _MOST_REMEMBERED:
            self._failures.popitem(last=False)
