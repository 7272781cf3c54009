from typing import Any

import cv2
import numpy as np

from opencv_script import Image, Units, as_rgba, check_sizes, colours, nominal_range, rounded
from opencv_script import with_alpha, with_black


def common_units(rgba: Image, with_: "tuple[Image, Units]", units: Units) -> Units:
    """Two images meet in the range of the deeper one, or else of the first."""
    deeper = with_ if with_[0].itemsize > rgba.itemsize else (rgba, units)
    return Units(*nominal_range(*deeper), linear=units.linear or with_[1].linear)


def in_common(rgba: Image, with_: "tuple[Image, Units]", units: Units) -> "list[Image]":
    """Both images with one type and range, and in colour if either is."""
    check_sizes(rgba, with_[0])
    dtype = max(rgba.dtype, with_[0].dtype, key=lambda each: each.itemsize)
    black, white = common_units(rgba, with_, units)[:2]
    images = []
    for image, own in [(rgba, units), with_]:
        low, high = nominal_range(image, own)
        if (image.dtype, low, high) != (dtype, black, white):
            scaled = black + (colours(image).astype(float) - low) * (white - black) / (high - low)
            image = with_alpha(rounded(scaled, dtype), image)
        images.append(image if rgba.ndim == with_[0].ndim else as_rgba(image))
    return images


def is_plain_sum(rgba: Image, mode: str, with_: "tuple[Image, Units]", units: Units) -> bool:
    """Floats whose ranges are equally wide are added or subtracted as they are."""
    (black, white), (low, high) = nominal_range(rgba, units), nominal_range(*with_)
    floats = rgba.dtype == with_[0].dtype == np.float32
    return mode in ("add", "subtract") and floats and white - black == high - low


def product(first: Image, second: Image, mode: str, black: float, white: float) -> Image:
    """cv2.multiply and cv2.divide from any black, and with no overflow on 16 bits."""
    left, right = (each.astype(np.float32) - np.float32(black) for each in (first, second))
    if mode == "multiply":
        values = np.float32(1 / (white - black)) * left * right
    else:
        values = np.where(right == 0, np.float32(0), np.float32(white - black) * left / right)
    return rounded(values + np.float32(black), first.dtype)


def combine(rgba: Image, mode: str, with_: "tuple[Image, Units]", units: Units = Units()) -> Image:
    if is_plain_sum(rgba, mode, with_, units):
        with_ = with_[0], units
    source, other = in_common(rgba, with_, units)
    first, second = colours(source), colours(other)
    if mode in ("multiply", "divide"):
        result = product(first, second, mode, *common_units(rgba, with_, units)[:2])
    elif mode in ("and", "or", "xor") and first.dtype == np.float32:
        raise ValueError(f"combine's mode {mode} needs whole numbers, and an input has floats")
    else:
        calls: "dict[str, Any]" = {
            "add": cv2.add, "subtract": cv2.subtract, "difference": cv2.absdiff,
            "min": np.minimum, "max": np.maximum,  # unlike OpenCV's, these always pass NaN on
            "and": cv2.bitwise_and, "or": cv2.bitwise_or, "xor": cv2.bitwise_xor}
        result = calls[mode](first, second)
    return with_alpha(result, source)


def combine_units(rgba: Image, mode: str, with_: "tuple[Image, Units]", units: Units) -> Units:
    common = common_units(rgba, with_, units)
    other = nominal_range(*with_)[0] if is_plain_sum(rgba, mode, with_, units) else common.black
    black = {"add": common.black + other, "subtract": common.black - other,
             "difference": 0}.get(mode)
    return common if black is None else with_black(black, rgba, common)


def blend(rgba: Image, amount: float, with_: "tuple[Image, Units]",
          units: Units = Units()) -> Image:
    source, other = in_common(rgba, with_, units)
    mixed = cv2.addWeighted(colours(source), 1 - amount, colours(other), amount, 0)
    return with_alpha(mixed, source)


def blend_units(rgba: Image, with_: "tuple[Image, Units]", units: Units) -> Units:
    return common_units(rgba, with_, units)
