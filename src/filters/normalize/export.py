import numpy as np

from opencv_script import Image, colours, with_alpha


def normalize(rgba: Image, low: float, high: float, by: str) -> Image:
    rgb = colours(rgba).astype(np.float64)
    if by == "percentile":
        low, high = np.percentile(rgb, [low, high], method="lower")
    share = np.clip((rgb - low) / (high - low), 0, 1) if high > low else rgb > low
    return with_alpha(np.rint(255.0 * share).astype(np.uint8), rgba)
