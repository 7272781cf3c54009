import cv2
import numpy as np

from opencv_script import Image, Units, as_mask, binned, is_counted, luma, own_level


def threshold(rgba: Image, level: float, otsu: bool, units: Units = Units()) -> Image:
    grey, level = luma(rgba), own_level(level, rgba, units)
    if not otsu:
        return as_mask(cv2.threshold(grey, level, 255, cv2.THRESH_BINARY)[1], rgba)
    counted = is_counted(grey, units)
    if grey.dtype == np.float32 and counted.any() and np.ptp(grey[counted]) == 0:
        return as_mask(grey > own_level(0, rgba, units), rgba)
    bins = binned(grey, counted)
    level = cv2.threshold(bins[counted], 0, 255, cv2.THRESH_OTSU)[0] if counted.any() else 0
    return as_mask(bins > level, rgba)
