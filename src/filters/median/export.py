import cv2

from opencv_script import Image, colours, with_alpha


def median(rgba: Image, radius: int) -> Image:
    return with_alpha(cv2.medianBlur(colours(rgba), 2 * radius + 1), rgba)
