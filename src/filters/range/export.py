import numpy as np

from opencv_script import Image, luma, with_alpha


def range_(rgba: Image, low: float, high: float) -> Image:
    level = luma(rgba).astype(np.float32)
    return with_alpha(255 * ((level >= low) & (level <= high)).astype(np.uint8), rgba)
