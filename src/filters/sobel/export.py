import cv2
import numpy as np

from opencv_script import Image, border_type, colours, luma, rounded, with_alpha


def sobel(rgba: Image, mode: str, axis: str, border: str) -> Image:
    source = luma(rgba) if mode == "luma" else colours(rgba)
    x = cv2.Sobel(source, cv2.CV_32F, 1, 0, borderType=border_type(border))
    y = cv2.Sobel(source, cv2.CV_32F, 0, 1, borderType=border_type(border))
    size = np.sqrt(x * x + y * y) if axis == "both" else np.abs(x if axis == "x" else y)
    return with_alpha(rounded(size, rgba.dtype), rgba)
