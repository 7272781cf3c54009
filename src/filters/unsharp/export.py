import cv2

from opencv_script import Image, border_type, colours, with_alpha


def unsharp(rgba: Image, amount: float, sigma: float, border: str) -> Image:
    source = colours(rgba)
    blurred = cv2.GaussianBlur(source, (0, 0), sigma, borderType=border_type(border))
    return with_alpha(cv2.addWeighted(source, 1 + amount, blurred, -amount, 0), rgba)
