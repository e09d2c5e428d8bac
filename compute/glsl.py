"""GLSL source with nested includes, checked defines and true line numbers."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

LIBRARY = Path(__file__).parent
_INCLUDE = re.compile(r'#include\s+(?:"(?P<file>.+)"|(?P<slot>\w+))')

Define = int | Path
"""A number becomes a `#define`. A path is the file that `#include NAME` stands for."""


@dataclass(frozen=True)
class ShaderSource:
    """The text of a shader, after its includes."""

    text: str
    files: tuple[Path, ...]
    """A compiler's message names a file by its index here."""

    def mentions(self, name: str) -> bool:
        return re.search(rf"\b{name}\b", self.text) is not None


def load(path: Path, defines: Mapping[str, Define]) -> ShaderSource:
    """Expand `path`. `#include "name"` looks beside the including file, then in `compute/`, and includes once."""
    files: list[Path] = []

    def expand(file: Path) -> str:
        file = file.resolve()  # or through a link or a mapped drive one file would have two names
        if file in files:
            return ""
        files.append(file)
        index = len(files) - 1
        lines = [f"#line 1 {index}"]
        for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
            found = _INCLUDE.match(line)
            if not found:
                lines.append(line)
                continue
            if found["slot"]:
                included = Path(str(defines[found["slot"]]))
            else:
                beside = file.parent / found["file"]
                included = beside if beside.exists() else LIBRARY / found["file"]
            lines += [f"// {found['slot'] or found['file']}", expand(included), f"#line {number + 1} {index}"]
        return "\n".join(lines)

    body = ShaderSource(expand(path), tuple(files))
    unused = [name for name in defines if not body.mentions(name)]
    if unused:
        raise KeyError(f"{path.name} does not use {', '.join(unused)}")
    head = "".join(f"#define {name} {int(value)}\n" for name, value in defines.items() if not isinstance(value, Path))
    return ShaderSource(f"#version 430 core\n{head}{body.text}\n", body.files)
