import cv2
import numpy as np

from opencv_script import Image, border_type, premultiplied, rounded, unpremultiplied


def mean_of_square(image: Image, radius: int, border: str) -> Image:
    side, beyond = 2 * radius + 1, border_type(border)
    if image.dtype == np.float32:  # cv2.blur's running sums would carry a NaN along the row
        taps = np.full(side, 1 / side)
        mean = cv2.sepFilter2D(image.astype(np.float64), -1, taps, taps, borderType=beyond)
    elif image.dtype == np.uint8 and radius <= 81:
        mean = cv2.blur(image, (side, side), borderType=beyond)
    else:  # where cv2.blur's own rounding is sometimes 1 off
        mean = cv2.blur(image.astype(np.float64), (side, side), borderType=beyond)
    return rounded(mean, image.dtype)


def box(rgba: Image, radius: int, iterations: int, border: str) -> Image:
    if radius == 0:
        return rgba
    result = premultiplied(rgba)
    for _ in range(iterations):
        result = mean_of_square(result, radius, border)
    return unpremultiplied(result)
