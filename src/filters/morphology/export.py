import cv2

from opencv_script import Image, colours, with_alpha


def morphology(rgba: Image, operation: int, radius: int, shape: str) -> Image:
    shapes = {"rect": cv2.MORPH_RECT, "ellipse": cv2.MORPH_ELLIPSE, "cross": cv2.MORPH_CROSS}
    element = cv2.getStructuringElement(shapes[shape], (2 * radius + 1, 2 * radius + 1))
    return with_alpha(cv2.morphologyEx(colours(rgba), operation, element), rgba)


def erode(rgba: Image, radius: int, shape: str) -> Image:
    return morphology(rgba, cv2.MORPH_ERODE, radius, shape)


def dilate(rgba: Image, radius: int, shape: str) -> Image:
    return morphology(rgba, cv2.MORPH_DILATE, radius, shape)


def open_(rgba: Image, radius: int, shape: str) -> Image:
    return morphology(rgba, cv2.MORPH_OPEN, radius, shape)


def close(rgba: Image, radius: int, shape: str) -> Image:
    return morphology(rgba, cv2.MORPH_CLOSE, radius, shape)
