import cv2
import numpy as np

from opencv_script import Image, border_type, full_scale, premultiplied, unpremultiplied


def gaussian(rgba: Image, sigma: float, border: str) -> Image:
    whole = rgba.dtype != np.float32
    if whole and cv2.getGaussianKernel(3, sigma)[0, 0] * (full_scale(rgba.dtype) + 1) < 0.5:
        return rgba  # the outer taps round to nothing
    source = premultiplied(rgba) if whole else premultiplied(rgba).astype(float)  # so 1 stays 1
    blurred = cv2.GaussianBlur(source, (0, 0), sigma, borderType=border_type(border))
    return unpremultiplied(blurred.astype(rgba.dtype, copy=False))
