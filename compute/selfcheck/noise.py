"""What the self-check's cases are made from."""

import numpy as np
from numpy.typing import NDArray


def pattern(size: tuple[int, int], salt: int) -> NDArray[np.int64]:
    """31 bits of noise for each `[y, x]`. NumPy does not promise that its generators stay the same."""
    place = np.arange(size[0] * size[1], dtype=np.int64).reshape(size[::-1]) + salt
    return np.asarray((place * place * 1_103_515 + place * 2_654_435_761) >> 3 & (1 << 31) - 1)
