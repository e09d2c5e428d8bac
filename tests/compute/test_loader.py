import moderngl
import pytest

from compute.driver import GpuError
from compute.glsl import load
from compute.gpu import Gpu
from compute.programs import Kernel, Pass
from compute.readback import read_image


@pytest.fixture
def files(tmp_path):
    (tmp_path / "inner.glsl").write_text('#include "hash.glsl"\nuint twice(uint v) { return hash(hash(v)); }\n')
    (tmp_path / "main.comp").write_text(
        'layout(local_size_x = SIZE) in;\n#include "hash.glsl"\n#include PART\nuniform int unused;\nvoid main() {}\n'
    )
    return tmp_path / "main.comp", {"SIZE": 4, "PART": tmp_path / "inner.glsl"}


def test_includes_nest_and_come_once(gpu, files):
    source = load(*files)
    assert source.text.count("uint hash(") == 1
    assert [file.name for file in source.files] == ["main.comp", "hash.glsl", "inner.glsl"]
    Kernel(gpu.ctx, source).run(unused=1)


def test_misspelt_defines_and_uniforms_are_errors(gpu, files):
    with pytest.raises(KeyError, match="SIZES"):
        load(files[0], files[1] | {"SIZES": 1})
    with pytest.raises(KeyError, match="unsued"):
        Kernel(gpu.ctx, load(*files)).run(unsued=1)


def test_a_compiler_error_has_its_true_line(gpu, files):
    files[1]["PART"].write_text('#include "fix15.glsl"\n\nint broken() { return missing; }\n')
    with pytest.raises(moderngl.Error, match=r":3\(") as caught:
        Kernel(gpu.ctx, load(*files))
    assert "2 is inner.glsl" in caught.value.__notes__[0]


def test_an_image_past_the_limit_names_it(gpu: Gpu):
    with pytest.raises(GpuError, match=str(gpu.max_side)):
        gpu.image((gpu.max_side + 1, 1), 1, "i4")


def test_hoisting_changes_nothing_that_a_pass_or_a_kernel_gives(gpu, tmp_path):
    uniforms = "uniform bool on;\nuniform int low, high;  // a comment\nuniform uint word;\nuniform vec2 shift;\n"
    uniforms += "uniform int table[2];\n"
    figures = "ivec4(place + shift, on ? low : high, int(word) ^ table[1])"
    (tmp_path / "a.frag").write_text(
        f"{uniforms}out ivec4 result;\nvoid main() {{ vec2 place = 2.0 * gl_FragCoord.xy; result = {figures}; }}"
    )
    (tmp_path / "a.comp").write_text(
        "layout(local_size_x = 1) in;\nlayout(rgba32i, binding = 0) uniform writeonly iimage2D result;\n"
        f"{uniforms}void main() {{ vec2 place = vec2(9, 3); imageStore(result, ivec2(4, 1), {figures}); }}"
    )
    for hoisted in (False, True):
        drawn, stored = (gpu.image((5000, 3), 4, "i4") for _ in range(2))
        stored.bind_to_image(0)
        draw = Pass(gpu.ctx, load(tmp_path / "a.frag", {}), hoisted)
        kernel = Kernel(gpu.ctx, load(tmp_path / "a.comp", {}), hoisted)
        for on in (True, False):
            values = {"on": on, "low": -1, "high": 0x7FC00001, "word": 0xFF800001, "shift": (1, 2), "table": [0, 1]}
            draw.draw(gpu.ctx.framebuffer(drawn), (3, 1, 4997, 2), **values)
            kernel.run(**values)
            rest = [-1 if on else 0x7FC00001, -0x800000]
            assert read_image(stored)[1, 4].tolist() == [10, 5, *rest]
            assert read_image(drawn)[1, 3:].tolist() == [[2 * x + 2, 5, *rest] for x in range(3, 5000)]
