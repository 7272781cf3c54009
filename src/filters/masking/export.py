import cv2
import numpy as np

from opencv_script import Image, Units, as_rgba, check_sizes, colours, luma, nominal_range, rounded
from opencv_script import with_alpha


def set_pixels(rgba: Image, units: Units) -> Image:
    """Where the luma is neither black nor NaN."""
    levels, black = luma(rgba), np.float32(nominal_range(rgba, units)[0])
    return np.asarray((levels < black) | (levels > black))


def painted(image: Image, units: Units, where: Image, colour: str, opacity: float) -> Image:
    whites = {"red": "r", "green": "g", "blue": "b", "yellow": "rg", "cyan": "gb", "magenta": "rb",
              "white": "rgb", "black": ""}[colour]
    image = image if colour in ("white", "black") else as_rgba(image)
    result = np.atleast_3d(colours(image)).copy()
    levels = [nominal_range(image, units)[each in whites] for each in "rgb"[:result.shape[2]]]
    paint = np.array(levels, np.float32) * np.float32(opacity)
    if opacity < 1:  # as cv2.addWeighted, on a processor that fuses a multiply and an add
        paint = result[where].astype(float) * np.float32(1 - opacity) + paint
    result[where] = rounded(paint.astype(np.float32), image.dtype)
    return with_alpha(result if image.ndim == 3 else result[..., 0], image)


def mask(rgba: Image, outside: str, with_: "tuple[Image, Units]", units: Units = Units()) -> Image:
    check_sizes(rgba, with_[0])
    hidden = ~set_pixels(rgba, units)
    result = painted(*with_, hidden, "white" if outside == "white" else "black", 1)
    if outside == "transparent":
        result = as_rgba(result)
        result[hidden, 3] = 0
    return result


def mask_units(rgba: Image, with_: "tuple[Image, Units]") -> Units:
    return with_[1]


def overlay(rgba: Image, colour: str, opacity: float, outline: bool, with_: "tuple[Image, Units]",
            units: Units = Units()) -> Image:
    check_sizes(rgba, with_[0])
    where = set_pixels(rgba, units)
    if outline:
        cross = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
        where &= cv2.erode(where.astype(np.uint8), cross) == 0
    return painted(*with_, where, colour, opacity)


def overlay_units(rgba: Image, with_: "tuple[Image, Units]") -> Units:
    return with_[1]
