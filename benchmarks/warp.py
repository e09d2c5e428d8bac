"""What the output transform costs with no graphics card: processor time, summed over every thread.

python -m benchmarks.warp
"""

import time
from dataclasses import replace
from statistics import median

from app.config.projector_settings import ProjectorSettings
from app.drawing.gpu_image import GpuImage
from app.drawing.output import OutputTransform, Projector
from app.drawing.output_pass import OutputPass
from app.drawing.scaler import Scaler
from app.gpu_setup.selection import SelectedGpu
from compute.gpu import Gpu

_KEYSTONE = ((0.05, 0.02), (0.97, 0.06), (0.93, 0.95), (0.01, 0.99))
_FRAMES = 30


def _milliseconds(gpu: Gpu, transforms: list[OutputTransform]) -> float:
    size = transforms[0].upright
    picture = Scaler(gpu).draw(GpuImage(gpu.image(size, 1, "u4"), size), size, (0, 0, *size))
    output, times = OutputPass(gpu), []
    for frame in range(_FRAMES):
        start = time.process_time()
        output.to_image(picture, transforms[frame % len(transforms)])
        gpu.finish()
        times.append(time.process_time() - start)
    return 1e3 * median(times)


def main() -> None:
    gpu = SelectedGpu(wanted="software").gpu
    for width, height in ((1280, 720), (1920, 1080)):
        plain = OutputTransform((width, height))
        keystone = replace(plain, corners=_KEYSTONE)
        two = tuple(
            Projector(
                ProjectorSettings(monitor=str(place), part=(0.45 * place, 0, 0.55, 1), corners=_KEYSTONE),
                (place * width, 0, width, height),
            )
            for place in range(2)
        )
        cases = {
            "nothing to transform": [plain],
            "corners": [keystone],
            "corners and a mask": [replace(keystone, mask="round")],
            "two blended projectors": [OutputTransform((2 * width, height), projectors=two)],
            "corners that move in every frame": [keystone, replace(plain, corners=_KEYSTONE[::-1])],
        }
        for name, transforms in cases.items():
            print(f"{width}x{height}, {name}: {_milliseconds(gpu, transforms):.2f} ms a frame", flush=True)


if __name__ == "__main__":
    main()
