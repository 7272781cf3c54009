import cv2
import numpy as np

from opencv_script import Image, Units, border_type, colours, own_difference, rounded, with_alpha
from opencv_script import with_black


def convolve(rgba: Image, kernel: "list[list[float]]", divisor: float, bias: float, border: str,
             units: Units = Units()) -> Image:
    weights, beyond = np.array(kernel, np.float64) / divisor, border_type(border)
    source, bias = colours(rgba), own_difference(bias, rgba, units)
    if np.isfinite(source).all():
        return with_alpha(cv2.filter2D(source, -1, weights, delta=bias, borderType=beyond), rgba)
    # For a large kernel filter2D takes a Fourier transform, which would spread a NaN everywhere.
    (down, across), (height, width) = np.array(weights.shape) // 2, source.shape[:2]
    padded = cv2.copyMakeBorder(source.astype(np.float64), down, down, across, across, beyond)
    summed = np.full(source.shape, bias)
    for y, x in np.argwhere(weights):
        summed += weights[y, x] * padded[y:y + height, x:x + width]
    return with_alpha(rounded(summed, rgba.dtype), rgba)


def convolve_units(rgba: Image, kernel: "list[list[float]]", divisor: float, units: Units) -> Units:
    return with_black(float(np.sum(kernel)) / divisor * units.black, rgba, units)
