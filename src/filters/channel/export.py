import cv2
import numpy as np

from opencv_script import Image, Units, colours, from_shares, full_scale, has_usual_range
from opencv_script import nominal_range, with_alpha


def deep_hsv(rgb: Image, which: str, black: float) -> Image:
    """Hue or saturation as a share of the nominal range, without cv2.cvtColor's rounding."""
    red, green, blue = np.moveaxis(rgb.astype(float), 2, 0)
    value = rgb.max(2).astype(float)
    spread = value - rgb.min(2)
    if which == "saturation":
        return np.where((spread == 0) | (value <= black), 0, spread / (value - black))
    place = np.select([value == red, value == green], [green - blue, 2 * spread + blue - red],
                      4 * spread + red - green)
    hue = np.where(place < 0, place + 6 * spread, place) * 30 / spread
    return np.where(spread == 0, 0, hue / 255)


def channel(rgba: Image, which: str, units: Units = Units()) -> Image:
    planes = cv2.cvtColor(rgba, cv2.COLOR_GRAY2RGBA) if rgba.ndim == 2 else rgba
    index = ["red", "green", "blue", "alpha", "hue", "saturation", "value"].index(which)
    if index < 3:
        plane = cv2.extractChannel(planes, index)
    elif which == "alpha":
        plane = from_shares(planes[..., 3].astype(float) / full_scale(rgba.dtype), rgba, units)
    elif rgba.dtype == np.uint8 and has_usual_range(rgba, units):
        plane = cv2.extractChannel(cv2.cvtColor(colours(planes), cv2.COLOR_RGB2HSV), index - 4)
    elif which == "value":
        plane = colours(planes).max(2)
    else:
        shares = deep_hsv(colours(planes), which, nominal_range(rgba, units)[0])
        plane = from_shares(shares, rgba, units)
    return with_alpha(plane, rgba)
