"""Has a shader read its uniforms once, for llvmpipe's sake.

Mesa 22's llvmpipe fetches a uniform lane by lane, which takes 14 instructions for each component, unless it is at the
very top of a compute shader. So a kernel copies its uniforms to variables as it starts, and a fragment shader is handed
them by its vertices. Shaders are written as usual, and a graphics card gets them as they are. Arrays are left alone.
"""

import re
from collections.abc import Callable

_DECLARATION = re.compile(r"^uniform (?P<type>bool|u?int|float|[iu]?vec[234]) (?P<names>\w+(?:, \w+)*);", re.MULTILINE)

GIVEN = "given_"
"""Begins the name of the uniform that stands in for one that is hoisted."""


def _redeclared(text: str, declaration: Callable[[str, str], str]) -> str:
    """Every line keeps its number."""
    return _DECLARATION.sub(
        lambda found: " ".join(declaration(found["type"], name) for name in found["names"].split(", ")), text
    )


def _carrier(kind: str) -> str:
    """A `bool` cannot pass between stages."""
    return "int" if kind == "bool" else kind


def hoisted_kernel(text: str) -> str:
    """The compiler would see through a plain copy, and undo it. No dispatch has a z, but it cannot know that."""

    def copied(kind: str, name: str) -> str:
        copy = f"{kind}({_carrier(kind)}({GIVEN}{name}) + {_carrier(kind)}(gl_WorkGroupID.z))"
        return f"uniform {kind} {GIVEN}{name}; {kind} {name} = {copy};"

    return _redeclared(text, copied)


def hoisted_stages(vertex: str, fragment: str) -> tuple[str, str]:
    kinds = {name: found["type"] for found in _DECLARATION.finditer(fragment) for name in found["names"].split(", ")}
    version, rest = vertex.split("\n", 1)
    lines = [version, "#define main own_main", rest, "#undef main"]
    for name, kind in kinds.items():
        lines.append(f"uniform {kind} {GIVEN}{name}; flat out {_carrier(kind)} passed_{name};")
    passing = " ".join(f"passed_{name} = {_carrier(kind)}({GIVEN}{name});" for name, kind in kinds.items())
    lines.append(f"void main() {{ own_main(); {passing} }}\n")
    receiving = _redeclared(
        fragment, lambda kind, name: f"flat in {_carrier(kind)} passed_{name}; {kind} {name} = {kind}(passed_{name});"
    )
    return "\n".join(lines), receiving


def with_own_place(fragment: str) -> str:
    """`gl_FragCoord` hides a uniform too. A pass's vertices give the same as `place_in_target`."""
    version, rest = fragment.split("\n", 1)
    place = "noperspective in vec2 place_in_target; vec2 own_place = floor(place_in_target) + 0.5;"
    return "\n".join([version, place, rest.replace("gl_FragCoord", "own_place")])
