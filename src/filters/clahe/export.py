import cv2

from opencv_script import Image, luma, with_alpha


def clahe(rgba: Image, clip: float, tiles: int) -> Image:
    return with_alpha(cv2.createCLAHE(clip, (tiles, tiles)).apply(luma(rgba)), rgba)
