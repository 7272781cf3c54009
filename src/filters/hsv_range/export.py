import cv2
import numpy as np

from convert.export import convert
from opencv_script import Image, Units, as_mask, colours


def hsv_range(rgba: Image, hue_low: int, hue_high: int, saturation_low: int, saturation_high: int,
              value_low: int, value_high: int, units: Units = Units()) -> Image:
    planes = cv2.cvtColor(rgba, cv2.COLOR_GRAY2RGBA) if rgba.ndim == 2 else rgba
    hsv = cv2.cvtColor(colours(convert(planes, "8", units)), cv2.COLOR_RGB2HSV)
    hues = [(hue_low, hue_high)] if hue_low <= hue_high else [(hue_low, 179), (0, hue_high)]
    chosen = np.any([cv2.inRange(hsv, (low, saturation_low, value_low),
                                 (high, saturation_high, value_high)) for low, high in hues], 0)
    return as_mask(chosen & ~np.isnan(colours(planes)).any(2), rgba)
