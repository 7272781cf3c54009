import cv2
import numpy as np

from box.export import mean_of_square
from opencv_script import Image, Units, as_mask, luma, own_difference, rounded


def local_mean(grey: Image, radius: int, method: str) -> Image:
    if method == "mean":
        return mean_of_square(grey, radius, "replicate")
    taps = cv2.getGaussianKernel(2 * radius + 1, 0)
    mean = cv2.sepFilter2D(grey.astype(float), -1, taps, taps, borderType=cv2.BORDER_REPLICATE)
    return rounded(mean, grey.dtype)


def adaptive_threshold(rgba: Image, radius: int, offset: float, method: str,
                       units: Units = Units()) -> Image:
    """By the Gaussian, a pixel within 1 of its limit may fall the other way in filterscope."""
    grey, offset = luma(rgba), own_difference(offset, rgba, units)
    if grey.dtype == np.uint8:
        weights = cv2.ADAPTIVE_THRESH_MEAN_C if method == "mean" else cv2.ADAPTIVE_THRESH_GAUSSIAN_C
        mask = cv2.adaptiveThreshold(grey, 255, weights, cv2.THRESH_BINARY, 2 * radius + 1, offset)
        return as_mask(mask, rgba)
    return as_mask(grey > local_mean(grey, radius, method) - np.float32(offset), rgba)
