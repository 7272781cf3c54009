import cv2

from opencv_script import Image, luma, with_alpha


def adaptive_threshold(rgba: Image, radius: int, offset: int) -> Image:
    binary = cv2.adaptiveThreshold(luma(rgba), 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY,
                                   2 * radius + 1, offset)
    return with_alpha(binary, rgba)
