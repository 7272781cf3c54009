import cv2
import numpy as np

from opencv_script import Image, Units, as_mask, luma, own_difference
from sobel.export import derivatives


def deep_canny(grey: Image, low: float, high: float, norm: str) -> Image:
    """The steps of cv2.Canny, which takes only 8 bits."""
    x, y = (each.astype(float) for each in derivatives(grey, "replicate"))
    size = np.sqrt(x * x + y * y) if norm == "l2" else np.abs(x) + np.abs(y)
    near = np.lib.stride_tricks.sliding_window_view(np.pad(size, 1), size.shape)
    run, rise, tan_22 = np.abs(x), np.abs(y), 13573 / 32768
    ridge = np.select([rise < run * tan_22, rise > run * (tan_22 + 2), (x < 0) == (y < 0)],
                      [(size > near[1, 0]) & (size >= near[1, 2]),
                       (size > near[0, 1]) & (size >= near[2, 1]),
                       (size > near[0, 0]) & (size > near[2, 2])],
                      (size > near[0, 2]) & (size > near[2, 0]))
    ridge &= (size > low) & ~np.isnan(grey)
    labels = cv2.connectedComponents(ridge.astype(np.uint8), connectivity=8)[1]
    return np.isin(labels, labels[ridge & (size > high)])


def canny(rgba: Image, low: float, high: float, norm: str, units: Units = Units()) -> Image:
    low, high = sorted(own_difference(each, rgba, units) for each in (low, high))
    if rgba.dtype == np.uint8:
        return as_mask(cv2.Canny(luma(rgba), low, high, L2gradient=norm == "l2"), rgba)
    return as_mask(deep_canny(luma(rgba), low, high, norm), rgba)
