import cv2

from opencv_script import Image, colours, with_alpha


def invert(rgba: Image) -> Image:
    return with_alpha(cv2.bitwise_not(colours(rgba)), rgba)
