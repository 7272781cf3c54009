import cv2
import numpy as np

from opencv_script import Image, border_type, colours, with_alpha


def convolve(rgba: Image, kernel: "list[list[float]]", divisor: float, bias: float,
             border: str) -> Image:
    weights = np.array(kernel, np.float64) / divisor
    summed = cv2.filter2D(colours(rgba), -1, weights, delta=bias, borderType=border_type(border))
    return with_alpha(summed, rgba)
