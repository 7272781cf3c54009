import cv2
import numpy as np

from opencv_script import Image, border_type, premultiplied, unpremultiplied


def box(rgba: Image, radius: int, iterations: int, border: str) -> Image:
    if radius == 0:
        return rgba
    side = 2 * radius + 1
    result = premultiplied(rgba)
    for _ in range(iterations):
        if radius <= 81:
            result = cv2.blur(result, (side, side), borderType=border_type(border))
        else:  # where cv2.blur's own rounding is sometimes 1 off
            sums = cv2.boxFilter(result, cv2.CV_32S, (side, side), normalize=False,
                                 borderType=border_type(border))
            result = ((sums + side * side // 2) // (side * side)).astype(np.uint8)
    return unpremultiplied(result)
