import cv2
import numpy as np

from opencv_script import Image, Units, as_mask, is_counted, luma, own_level, rounded, with_alpha


def level_from_histogram(data: Image, method: int, black: float) -> float:
    """OpenCV's own choice on whole numbers, or the top of the bin that it chooses."""
    whole = data.dtype != np.float32
    if data.size == 0:
        return 0 if whole else np.inf
    if data.dtype == np.uint8 or (whole and method == cv2.THRESH_OTSU):
        return float(cv2.threshold(data, 0, 255, method)[0])
    least, span = float(data.min()), float(data.max()) - float(data.min())
    if span == 0:
        return black
    count, dtype = (65536, np.uint16) if method == cv2.THRESH_OTSU else (256, np.uint8)
    bins = rounded(np.floor((data.astype(float) - least) / span * count), dtype)
    below = cv2.threshold(bins, 0, 255, method)[0] + 1
    if below >= count:
        return least + span
    edge = least + below * span / count
    if whole:
        return float(np.ceil(edge) - 1)
    least_above = data[bins >= below].min()
    return float(min(np.float32(edge), np.nextafter(least_above, np.float32(-np.inf))))


def threshold(rgba: Image, level: float, otsu: bool, mode: str, triangle: bool,
              units: Units = Units()) -> Image:
    grey, level, black = luma(rgba), own_level(level, rgba, units), own_level(0, rgba, units)
    if otsu or triangle:
        method = cv2.THRESH_OTSU if otsu else cv2.THRESH_TRIANGLE
        level = level_from_histogram(grey[is_counted(grey, units)], method, black)
    above = cv2.threshold(grey, level, 255, cv2.THRESH_BINARY)[1] != 0
    if mode in ("binary", "inverse"):
        return as_mask(above if mode == "binary" else ~above & ~np.isnan(grey), rgba)
    top = level if grey.dtype == np.float32 else np.floor(level)
    cut = np.where(above, grey, black) if mode == "to_zero" else np.where(above, top, grey)
    return with_alpha(rounded(cut, rgba.dtype), rgba)
