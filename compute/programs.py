"""Compiled shaders: a `Kernel` computes, a `Pass` draws every pixel of a viewport, `SpriteProgram` blend quads."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

import moderngl
import numpy as np
from numpy.typing import NDArray

from compute.glsl import ShaderSource
from compute.llvmpipe_uniforms import GIVEN, hoisted_kernel, hoisted_stages, with_own_place

_WHOLE_VIEWPORT = """#version 430 core
uniform vec4 whole_viewport;
noperspective out vec2 place_in_target;

void main() {
    vec2 share = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    place_in_target = whole_viewport.xy + share * whole_viewport.zw;
    gl_Position = vec4(2.0 * share - 1.0, 0.0, 1.0);
}
"""
_GIVEN_CORNERS = """#version 430 core
uniform vec4 whole_viewport;
in vec2 given_corner;
noperspective out vec2 place_in_target;

void main() {
    place_in_target = given_corner;
    gl_Position = vec4(2.0 * (given_corner - whole_viewport.xy) / whole_viewport.zw - 1.0, 0.0, 1.0);
}
"""
_TWO_TRIANGLES = [0, 1, 2, 1, 0, 3, 0, 3, 2, 1, 2, 3]
"""Their corners, among a box's left, top, right and bottom."""
MOST_GROUPS = 65_535
"""Along each axis of a dispatch, on every OpenGL 4.3 driver."""
_PLAIN = (int, float, tuple)
"""Values that cannot change once they are given, and so need not be sent twice running."""


@contextmanager
def _naming_files(source: ShaderSource) -> Iterator[None]:
    try:
        yield
    except moderngl.Error as error:
        error.add_note(", ".join(f"{index} is {file.name}" for index, file in enumerate(source.files)))
        raise


class _Uniforms:
    """Sets uniforms by name. One that the compiler dropped is ignored; a misspelt one is an error."""

    def __init__(self, program: moderngl.Program | moderngl.ComputeShader, source: ShaderSource) -> None:
        self._source = source
        self._members: dict[str, list[moderngl.Uniform]] = {}
        """A hoisted uniform that the vertices use as well has two."""
        self._values: dict[str, object] = {}
        for name in program:
            member = program[name]
            if isinstance(member, moderngl.Uniform):
                self._members.setdefault(name.removeprefix(GIVEN), []).append(member)

    def set(self, values: Mapping[str, object]) -> None:
        for name, value in values.items():
            is_plain = isinstance(value, _PLAIN)
            if is_plain and self._values.get(name) == value:
                continue
            if name not in self._members:
                if not self._source.mentions(name):
                    raise KeyError(f"{self._source.files[0].name} has no uniform {name}")
                self._members[name] = []
            for member in self._members[name]:
                member.value = value
            self._values[name] = value if is_plain else None


def _linked(ctx: moderngl.Context, vertex: str, source: ShaderSource, hoisted: bool) -> moderngl.Program:
    stages = hoisted_stages(vertex, source.text) if hoisted else (vertex, source.text)
    with _naming_files(source):
        return ctx.program(*stages)


def _aim_at(target: moderngl.Framebuffer, viewport: tuple[int, int, int, int], blend: bool) -> None:
    """Set all the state that a draw depends on. Without the scissor, llvmpipe 22 spills past a window's viewport."""
    target.viewport = viewport
    target.scissor = viewport
    target.use()
    target.ctx.enable_only(moderngl.BLEND if blend else moderngl.NOTHING)


class Kernel:
    """A compute shader."""

    stage = "comp"

    def __init__(self, ctx: moderngl.Context, source: ShaderSource, hoisted: bool = False) -> None:
        self.source = source
        self._ctx = ctx
        with _naming_files(source):
            self._shader = ctx.compute_shader(hoisted_kernel(source.text) if hoisted else source.text)
        self._uniforms = _Uniforms(self._shader, source)

    def run(self, groups_x: int = 1, groups_y: int = 1, /, **uniforms: object) -> None:
        """Dispatch, after every earlier access and before every later one. Pass every uniform each time."""
        self._uniforms.set(uniforms)
        self._ctx.memory_barrier()
        self._shader.run(groups_x, groups_y)
        self._ctx.memory_barrier()


class Pass:
    """A fragment shader that draws every pixel of a viewport."""

    stage = "frag"
    vertex_shader = _WHOLE_VIEWPORT

    def __init__(self, ctx: moderngl.Context, source: ShaderSource, hoisted: bool = False) -> None:
        self.source = source
        placed = replace(source, text=with_own_place(source.text)) if hoisted else source
        program = _linked(ctx, self.vertex_shader, placed, hoisted)
        self._viewport = program.get("whole_viewport", None)
        self._triangles = self.vertex_array(ctx, program)
        self._uniforms = _Uniforms(program, source)

    def vertex_array(self, ctx: moderngl.Context, program: moderngl.Program) -> moderngl.VertexArray:
        triangle = ctx.vertex_array(program, [])
        triangle.vertices = 3
        return triangle

    def set(self, **uniforms: object) -> None:
        """For the draws that follow at once."""
        self._uniforms.set(uniforms)

    def draw(self, target: moderngl.Framebuffer, viewport: tuple[int, int, int, int], /, **uniforms: object) -> None:
        self._uniforms.set(uniforms)
        _aim_at(target, viewport, blend=False)
        if isinstance(self._viewport, moderngl.Uniform):
            self._viewport.value = viewport
        self._triangles.render(moderngl.TRIANGLES)


class PartialPass(Pass):
    """A `Pass` that draws only some boxes of its viewport, all in one call."""

    vertex_shader = _GIVEN_CORNERS

    def vertex_array(self, ctx: moderngl.Context, program: moderngl.Program) -> moderngl.VertexArray:
        self._corners = ctx.buffer(reserve=48, dynamic=True)
        return ctx.vertex_array(program, [(self._corners, "2f", "given_corner")])

    def cover(self, boxes: NDArray[np.float64]) -> None:
        """For the next draw. A row is a left, top, right and bottom, in whole pixels."""
        corners = boxes[:, _TWO_TRIANGLES].astype(np.float32).tobytes()
        self._corners.orphan(max(len(corners), self._corners.size))
        self._corners.write(corners)
        self._triangles.vertices = 6 * len(boxes)


class SpriteProgram:
    """A shader that draws instanced sprites.

    One file holds both stages, and `VERTEX` is defined for the first. Colours are premultiplied by their alpha.
    """

    stage = "frag"

    def __init__(self, ctx: moderngl.Context, source: ShaderSource, hoisted: bool = False) -> None:
        self.source = source
        self._ctx = ctx
        vertex = source.text.replace("\n", "\n#define VERTEX\n", 1)
        program = _linked(ctx, vertex, source, hoisted)
        self._quad = ctx.vertex_array(program, [])
        self._uniforms = _Uniforms(program, source)

    def draw(self, target: moderngl.Framebuffer, count: int, /, **uniforms: object) -> None:
        """Each instance is a strip of four vertices, and lies over the ones before."""
        self._uniforms.set(uniforms)
        _aim_at(target, (0, 0, *target.size), blend=True)
        self._ctx.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
        self._quad.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=count)
