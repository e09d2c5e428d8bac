"""Follows OpenGL calls, and finds faults that llvmpipe forgives and a graphics card does not."""

import re
from contextlib import ExitStack, contextmanager
from ctypes import c_int, c_uint, c_void_p
from unittest.mock import patch

import moderngl

from app.drawing.geometry import intersection
from compute.driver import Driver
from compute.programs import Kernel, Pass, SpriteProgram

# The least that OpenGL 4.3 allows a driver.
MOST_GROUPS, MOST_THREADS, MOST_SIDE, MOST_BINDINGS, MOST_BLOCK_BYTES, MOST_COMPONENTS = (
    65_535, 1024, 16_384, 8, 1 << 24, 512,
)  # fmt: skip
_SCISSOR_TEST, _SCISSOR_BOX, _VIEWPORT, _WORK_GROUP_SIZE = 0x0C11, 0x0C10, 0x0BA2, 0x8267
_DECLARATION = re.compile(
    r"layout\(.*binding = (?P<binding>\d+)\) (?P<words>[\w ]*?)(?P<kind>image2D|sampler2D|buffer) (?P<name>\w+)"
)


class GlChecker(ExitStack):
    """Within it, `faults` gathers a line for each. Only what is made within it is judged as never written."""

    def __init__(self, gpu, junk=0):
        """New memory is filled with the byte `junk`, so a picture that depends on it has read what nothing wrote."""
        super().__init__()
        self.faults = []
        self._gpu = gpu
        self._junk = junk
        self._bound = {}
        self._unwritten = set()
        self._stored = {}
        self._accessed = {}
        """Since the last barrier: what shaders have stored to, and what anything has touched. Each says by whom."""
        self._in_frame = False
        self._last_work = None
        """What was last queued, unless it has been waited for."""
        self._fences = {}
        self._written_after = {}
        """For each fence, and for each piece of memory, the work that must end before it is ready."""
        self._elsewhere = gpu.ctx.simple_framebuffer((3, 3))
        self._get = gpu.driver.function("glGetIntegerv", c_uint, c_void_p)
        self._get_of_program = gpu.driver.function("glGetProgramiv", c_uint, c_uint, c_void_p)

    @contextmanager
    def frame(self):
        """It starts with no binding and with hostile state, and ends by waiting for the GPU as a window's does."""
        self._gpu.finish()
        self._bound = {}
        self._elsewhere.scissor = (0, 0, 1, 1)
        self._elsewhere.use()
        self._gpu.ctx.enable(moderngl.BLEND | moderngl.CULL_FACE)
        self._in_frame = True
        yield
        self._in_frame = False
        self._gpu.finish()

    def __enter__(self):
        ctx, texture, buffer, frame = moderngl.Context, moderngl.Texture, moderngl.Buffer, moderngl.Framebuffer
        for owner, name, before in (
            (texture, "bind_to_image", lambda image, unit, *_, **__: self._bind("image2D", unit, image)),
            (texture, "use", lambda image, location=0: self._bind("sampler2D", location, image)),
            (buffer, "bind_to_storage_buffer", lambda block, binding: self._bind("buffer", binding, block)),
            (texture, "write", lambda image, data, *_, **__: self._transfer("an upload", [data], [image])),
            (buffer, "write", lambda block, *_, **__: self._transfer("an upload", [], [block])),
            (texture, "read_into", lambda image, block: self._transfer("a copy", [image], [block])),
            (frame, "read_into", lambda fb, block, *_, **__: self._transfer("a copy", fb.color_attachments, [block])),
            (ctx, "copy_buffer", lambda _, target, source: self._transfer("a copy", [source], [target])),
            (ctx, "copy_framebuffer", self._blit),
            (ctx, "memory_barrier", lambda _: (self._stored.clear(), self._accessed.clear())),
            (Driver, "clear", lambda _, fb, *__, **___: self._transfer("a clear", [], fb.color_attachments)),
            (texture, "read", self._read_now),
            (frame, "read", lambda fb, *_, **__: self._read_now(fb.color_attachments[0])),
            (buffer, "read", self._map),
            (ctx, "finish", lambda _: self._wait(self._last_work)),
            (Driver, "finish", self._finish),
            (Driver, "wait", lambda _, fence: self._wait(self._fences.pop(fence, None))),
            (moderngl.ComputeShader, "run", self._dispatch),
            (moderngl.VertexArray, "render", self._draw),
        ):
            self._wrap(owner, name, before=before)
        for kind, name in ((Kernel, "run"), (Pass, "draw"), (SpriteProgram, "draw")):
            self._wrap(kind, name, before=lambda program, *_, **__: setattr(self, "_source", program.source))
        self._wrap(ctx, "texture", after=self._made_texture)
        self._wrap(ctx, "buffer", after=self._made_buffer)
        self._wrap(Driver, "fence", after=lambda fence, _: self._fences.update({fence: self._last_work}))
        return super().__enter__()

    def _wrap(self, owner, name, before=None, after=None):
        real = getattr(owner, name)

        def wrapped(*args, **named):
            if before:
                before(*args, **named)
            result = real(*args, **named)
            if after:
                after(result, *args, **named)
            return result

        self.enter_context(patch.object(owner, name, wrapped))

    def _fault(self, text):
        if text not in self.faults:
            self.faults.append(text)

    def _limit(self, what, value, most):
        if value > most:
            self._fault(f"limit: {what} is {value}, and only {most} is sure")

    def _made_texture(self, image, _, size, components, data=None, **how):
        self._limit("an image's side", max(size), MOST_SIDE)
        if data is None:
            image.write(bytes([self._junk]) * (size[0] * size[1] * components * int(image.dtype[-1])))
            self._unwritten.add(image)

    def _made_buffer(self, block, _, data=None, **how):
        if data is None:
            block.write(bytes([self._junk]) * block.size)
            self._unwritten.add(block)

    def _bind(self, kind, binding, memory):
        self._bound[kind, binding] = memory

    def _access(self, who, reads=(), writes=(), stores=()):
        """A `store` is a shader's, which OpenGL orders with other accesses only across a barrier."""
        for memory in {*reads, *writes, *stores}:
            earlier = self._stored.get(memory) or (memory in stores and self._accessed.get(memory))
            if earlier:
                self._fault(f"unordered: {who} follows {earlier} with no barrier")
            if memory in reads and memory in writes:
                self._fault(f"unordered: {who} reads its own target")
            if memory in reads and memory in self._unwritten:
                self._fault(f"unwritten: {who} reads memory that nothing has written")
            self._accessed[memory] = who
        self._stored |= dict.fromkeys(stores, who)
        self._unwritten -= {*writes, *stores}
        self._written_after |= dict.fromkeys([*writes, *stores], self._last_work)

    def _transfer(self, who, reads, writes):
        self._access(who, [each for each in reads if isinstance(each, moderngl.Texture | moderngl.Buffer)], writes)

    def _integers(self, name):
        answer = (c_int * 4)()
        self._get(name, answer)
        return tuple(answer)

    def _check_scissor(self, who, rect):
        if self._integers(_SCISSOR_TEST)[0] and intersection(self._integers(_SCISSOR_BOX), rect) != rect:
            self._fault(f"clipped: {who} is cut by a scissor")

    def _blit(self, _, target, source):
        self._check_scissor("a blit", (0, 0, *target.size))
        self._access("a blit", source.color_attachments, target.color_attachments)
        self._last_work = "a blit"

    def _dispatch(self, shader, *groups):
        threads = (c_int * 3)()
        self._get_of_program(shader.glo, _WORK_GROUP_SIZE, threads)
        self._limit("a count of groups", max(groups), MOST_GROUPS)
        self._limit("a group's size", threads[0] * threads[1] * threads[2], MOST_THREADS)
        self._shade(shader, ())

    def _draw(self, array, *_, **__):
        self._check_scissor(self._source.files[0].name, self._integers(_VIEWPORT))
        self._shade(array.program, self._gpu.ctx.fbo.color_attachments)

    def _shade(self, program, targets):
        """What the compiler has kept of the source's declarations is accessed as their qualifiers say."""
        who = self._source.files[0].name
        members = {name: program[name] for name in program}
        uniforms = [member for member in members.values() if isinstance(member, moderngl.Uniform)]
        self._limit(f"{who}'s uniforms", sum(each.dimension * each.array_length for each in uniforms), MOST_COMPONENTS)
        reads, stores = [], []
        for found in _DECLARATION.finditer(self._source.text):
            kind, binding = found["kind"], int(found["binding"])
            if found["name"] not in members:
                continue
            self._limit(f"{who}'s binding", binding + 1, MOST_BINDINGS)
            memory = self._bound.get((kind, binding))
            if not memory:
                if self._in_frame:
                    self._fault(f"unbound: {who} uses {found['name']}, which this frame has not bound")
                continue
            if kind == "buffer":
                self._limit("a storage block's size", memory.size, MOST_BLOCK_BYTES)
            (reads if kind == "sampler2D" or "readonly" in found["words"] else stores).append(memory)
        self._last_work = who
        self._access(who, reads, targets, stores)

    def _read_now(self, image):
        self._wait(self._last_work)
        self._access("a read", [image])

    def _map(self, block, *_, **__):
        self._wait(self._written_after.get(block))
        self._access("a read", [block])

    def _finish(self, _):
        self._wait(self._last_work)
        self._last_work = None
        self._fences = {}
        self._written_after = {}

    def _wait(self, work):
        if work and self._in_frame:
            self._fault(f"stall: the frame waits for {work}")
