import cv2
import numpy as np

from opencv_script import Image, colours, with_alpha


def median(rgba: Image, radius: int) -> Image:
    source, side = colours(rgba), 2 * radius + 1
    if source.dtype == np.uint8 or (radius <= 2 and not np.isnan(source).any()):
        return with_alpha(cv2.medianBlur(source, side), rgba)
    from scipy.ndimage import median_filter  # OpenCV has no larger median past 8 bits
    values, ranks = np.unique(source, return_inverse=True)  # which puts NaN above infinity
    window = (side, side, 1)[:source.ndim]
    ranks = median_filter(ranks.reshape(source.shape), window, mode="nearest")
    return with_alpha(values[ranks], rgba)
