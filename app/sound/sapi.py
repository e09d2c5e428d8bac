"""Windows's own voices, through its Speech API."""

import locale
from contextlib import suppress
from typing import Any

import comtypes
import numpy as np
from comtypes.client import CreateObject

from app.errors import UserError
from app.sound.mixer import Samples

_44_KHZ_16_BIT_MONO = 34
_NOT_XML = 16


def _locale_of(token: Any) -> str:
    """Such as en_gb. A voice lists its languages by their numbers in hexadecimal, and its own comes first."""
    with suppress(comtypes.COMError, ValueError):
        return locale.windows_locale.get(int(token.GetAttribute("Language").split(";")[0], 16), "").lower()
    return ""


def _choose(tokens: Any, language: str) -> Any:
    """That of the very region, or else any that has the language."""
    wanted = language.lower().replace("-", "_").partition("@")[0]
    voices = {_locale_of(token): token for token in map(tokens.Item, reversed(range(tokens.Count)))}
    if fitting := [name for name in voices if name.partition("_")[0] == wanted.partition("_")[0]]:
        return voices[wanted if wanted in fitting else fitting[0]]
    raise UserError(
        f"Windows has no voice to read the language {language} aloud. "
        "Add one in its Settings, under Time & language, Speech, or give the show recordings."
    )


def spoken(text: str, language: str) -> Samples:
    """On any thread. None of the text is taken for markup."""
    try:
        comtypes.CoInitialize()
        voice = CreateObject("SAPI.SpVoice")
        voice.Voice = _choose(voice.GetVoices(), language)
        stream, form = CreateObject("SAPI.SpMemoryStream"), CreateObject("SAPI.SpAudioFormat")
        form.Type = _44_KHZ_16_BIT_MONO
        stream.Format = form
        voice.AudioOutputStream = stream
        voice.Speak(text, _NOT_XML)
        data = bytes(stream.GetData() or b"")
    except UserError:
        raise
    except Exception as error:  # comtypes raises many kinds, as it reads the voice's interfaces
        raise UserError(f"Windows's voice failed to read the language {language} aloud: {error}") from None
    return np.asarray(np.frombuffer(data, "<i2") / 32768, np.float32)
