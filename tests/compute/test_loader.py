import moderngl
import pytest

from compute.gpu import Gpu, GpuError
from compute.loader import load
from compute.programs import Kernel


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
