import cv2
import numpy as np

from opencv_script import Image, Units, border_type, colours, luma, rounded, with_alpha, with_black


def derivatives(image: Image, border: str) -> "tuple[Image, Image]":
    """cv2.Sobel's, in one order of sums and with no weight for the middle, even if it is NaN."""
    padded = cv2.copyMakeBorder(image.astype(np.float32), 1, 1, 1, 1, border_type(border))
    left, middle, right = padded[:, :-2], padded[:, 1:-1], padded[:, 2:]
    change, total = right - left, left + right + 2 * middle
    return change[:-2] + change[2:] + 2 * change[1:-1], total[2:] - total[:-2]


def sobel(rgba: Image, mode: str, axis: str, border: str) -> Image:
    source = luma(rgba) if mode == "luma" else colours(rgba)
    if np.isfinite(source).all():
        x = cv2.Sobel(source, cv2.CV_32F, 1, 0, borderType=border_type(border))
        y = cv2.Sobel(source, cv2.CV_32F, 0, 1, borderType=border_type(border))
    else:
        x, y = derivatives(source, border)
    if axis != "both":
        size = np.abs(x if axis == "x" else y)
    elif rgba.dtype == np.float32:  # whose squares may not fit in one
        size = np.sqrt(x.astype(float) ** 2 + y.astype(float) ** 2)
    else:
        size = np.sqrt(x * x + y * y)
    return with_alpha(rounded(size, rgba.dtype), rgba)


def sobel_units(rgba: Image, units: Units) -> Units:
    return with_black(0, rgba, units)
