import cv2
import numpy as np

from opencv_script import Image, Units, binned, has_usual_range, is_counted, luma, nominal_range
from opencv_script import rounded, with_alpha


def equalize(rgba: Image, units: Units = Units()) -> Image:
    grey = luma(rgba)
    if grey.dtype == np.uint8 and has_usual_range(grey, units) and np.isnan(units.no_data):
        return with_alpha(cv2.equalizeHist(grey), rgba)
    counted = is_counted(grey, units)
    bins = binned(grey, counted)
    up_to = np.cumsum(np.bincount(bins[counted], minlength=65536))
    past_first = np.maximum(up_to - up_to[np.argmax(up_to > 0)], 0).astype(np.float32)
    if past_first[-1] > 0:
        black, white = nominal_range(grey, units)
        table = black + past_first * (np.float32(white - black) / past_first[-1])
        grey = np.where(np.isnan(grey), grey, rounded(table, grey.dtype)[bins])
    return with_alpha(grey, rgba)
