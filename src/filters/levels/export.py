import cv2
import numpy as np

from opencv_script import Image, colours, with_alpha


def levels(rgba: Image, gamma: float, black: int, white: int) -> Image:
    shares = [min(max((value - black) / (white - black), 0.0), 1.0) for value in range(256)]
    table = np.array([round(255 * share ** (1 / gamma)) for share in shares], np.uint8)
    return with_alpha(cv2.LUT(colours(rgba), table), rgba)
