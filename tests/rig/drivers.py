"""Mesa's drivers for real cards, from the folder that scripts/test-drivers unpacks. The shims execute nothing."""

import os

from tests.rig.program import ROOT

UNPACKED = ROOT / ".drivers" / "usr"


def _mesa(cache, **variables):
    (libraries,) = (UNPACKED / "lib").glob("*-linux-gnu")
    paths = {
        "LD_LIBRARY_PATH": libraries,
        "LIBGL_DRIVERS_PATH": libraries / "dri",
        "GBM_BACKENDS_PATH": libraries / "gbm",
        "MESA_SHADER_CACHE_DIR": ROOT / ".shader_cache" / cache,
    }
    inherited = {name: value for name, value in os.environ.items() if name != "LIBGL_ALWAYS_SOFTWARE"}
    return inherited | {name: str(path) for name, path in paths.items()} | variables


def _shim(name, **variables):
    environment = _mesa("shims", **variables)
    return environment | {"LD_PRELOAD": f"{environment['LD_LIBRARY_PATH']}/lib{name}_noop_drm_shim.so"}


def radeonsi(chip="renoir"):
    return _shim("amdgpu", AMDGPU_GPU_ID=chip)


def nouveau(chip="164"):
    return _shim("nouveau", NOUVEAU_CHIPSET=chip)


def raspberry_pi():
    return _shim("v3d")


def zink(inlining=False):
    """On lavapipe, which executes. A shader cached with uniform inlining on crashes it with that off."""
    (icd,) = (UNPACKED / "share" / "vulkan" / "icd.d").glob("lvp_icd*.json")
    return _mesa(
        f"zink-{inlining}",
        MESA_LOADER_DRIVER_OVERRIDE="zink",
        GALLIUM_DRIVER="zink",
        LIBGL_ALWAYS_SOFTWARE="1",
        ZINK_INLINE_UNIFORMS=str(inlining).lower(),
        VK_ICD_FILENAMES=str(icd),
    )
