import cv2
import numpy as np

from box.export import mean_of_square
from opencv_script import Image, Units, as_mask, luma, own_difference


def adaptive_threshold(rgba: Image, radius: int, offset: float, units: Units = Units()) -> Image:
    grey, offset = luma(rgba), own_difference(offset, rgba, units)
    if grey.dtype == np.uint8:
        return as_mask(cv2.adaptiveThreshold(grey, 255, cv2.ADAPTIVE_THRESH_MEAN_C,
                                             cv2.THRESH_BINARY, 2 * radius + 1, offset), rgba)
    return as_mask(grey > mean_of_square(grey, radius, "replicate") - np.float32(offset), rgba)
