import cv2

from opencv_script import Image, luma, with_alpha


def canny(rgba: Image, low: int, high: int, norm: str) -> Image:
    return with_alpha(cv2.Canny(luma(rgba), low, high, L2gradient=norm == "l2"), rgba)
