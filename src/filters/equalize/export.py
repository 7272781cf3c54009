import cv2

from opencv_script import Image, luma, with_alpha


def equalize(rgba: Image) -> Image:
    return with_alpha(cv2.equalizeHist(luma(rgba)), rgba)
