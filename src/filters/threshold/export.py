import cv2

from opencv_script import Image, luma, with_alpha


def threshold(rgba: Image, level: int, otsu: bool) -> Image:
    kind = cv2.THRESH_BINARY | (cv2.THRESH_OTSU if otsu else 0)
    return with_alpha(cv2.threshold(luma(rgba), level, 255, kind)[1], rgba)
