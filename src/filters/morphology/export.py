import cv2
import numpy as np

from opencv_script import Image, Units, colours, with_alpha, with_black


def morphology(rgba: Image, operation: int, radius: int, shape: str) -> Image:
    shapes = {"rect": cv2.MORPH_RECT, "ellipse": cv2.MORPH_ELLIPSE, "cross": cv2.MORPH_CROSS}
    element = cv2.getStructuringElement(shapes[shape], (2 * radius + 1, 2 * radius + 1))
    source = colours(rgba)
    if np.isfinite(source).all():
        return with_alpha(cv2.morphologyEx(source, operation, element), rgba)
    for erodes in {cv2.MORPH_ERODE: [True], cv2.MORPH_DILATE: [False],
                   cv2.MORPH_OPEN: [True, False], cv2.MORPH_CLOSE: [False, True]}[operation]:
        known = ~np.isnan(source)  # NaN is ignored, unless the shape holds nothing else
        filled = np.where(known, source, np.float32(np.inf if erodes else -np.inf))
        source = (cv2.erode if erodes else cv2.dilate)(filled, element,
                                                       borderType=cv2.BORDER_REPLICATE)
        source[cv2.dilate(known.astype(np.uint8), element) == 0] = np.nan
    return with_alpha(source, rgba)


def erode(rgba: Image, radius: int, shape: str) -> Image:
    return morphology(rgba, cv2.MORPH_ERODE, radius, shape)


def dilate(rgba: Image, radius: int, shape: str) -> Image:
    return morphology(rgba, cv2.MORPH_DILATE, radius, shape)


def open_(rgba: Image, radius: int, shape: str) -> Image:
    return morphology(rgba, cv2.MORPH_OPEN, radius, shape)


def close(rgba: Image, radius: int, shape: str) -> Image:
    return morphology(rgba, cv2.MORPH_CLOSE, radius, shape)


def tophat(rgba: Image, radius: int, shape: str) -> Image:
    return with_alpha(cv2.subtract(colours(rgba), colours(open_(rgba, radius, shape))), rgba)


def tophat_units(rgba: Image, units: Units) -> Units:
    return with_black(0, rgba, units)


def blackhat(rgba: Image, radius: int, shape: str) -> Image:
    return with_alpha(cv2.subtract(colours(close(rgba, radius, shape)), colours(rgba)), rgba)


def blackhat_units(rgba: Image, units: Units) -> Units:
    return with_black(0, rgba, units)
