"""Counts the objects that a drawing process really holds in its OpenGL driver, when SIGUSR2 asks. For the soak."""

import json
import signal
from ctypes import CFUNCTYPE, byref, c_int, c_ubyte, c_uint, c_void_p
from pathlib import Path
from typing import Any

import glfw

_KINDS = ("Texture", "Buffer", "Framebuffer", "VertexArray")
_MARGIN = 2048


def _gl(name: str, result: Any, *arguments: Any) -> Any:
    prototype: Any = CFUNCTYPE(result, *arguments)
    return prototype(glfw.get_proc_address(name))


def _count(kind: str) -> int:
    """A driver gives out names in order, or else the lowest that is free. Either way none is far above a new one."""
    newest = c_uint()
    _gl(f"glGen{kind}s", None, c_int, c_void_p)(1, byref(newest))
    _gl(f"glDelete{kind}s", None, c_int, c_void_p)(1, byref(newest))
    return sum(map(_gl(f"glIs{kind}", c_ubyte, c_uint), range(1, newest.value + _MARGIN)))


def install(answer: str) -> None:
    swap, asked = glfw.swap_buffers, list[int]()
    signal.signal(signal.SIGUSR2, lambda number, _: asked.append(number))

    def swap_buffers(window: Any) -> None:
        swap(window)
        if asked:
            asked.clear()
            draft = Path(f"{answer}.draft")
            draft.write_text(json.dumps(list(map(_count, _KINDS))))
            draft.replace(answer)

    glfw.swap_buffers = swap_buffers
