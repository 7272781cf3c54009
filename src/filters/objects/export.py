import cv2
import numpy as np

from opencv_script import Image, Units, as_mask, luma, nominal_range


def foreground(rgba: Image, units: Units) -> Image:
    grey = luma(rgba)
    return np.asarray((grey != np.float32(nominal_range(rgba, units)[0])) & ~np.isnan(grey))


def fill_holes(rgba: Image, units: Units = Units()) -> Image:
    from scipy import ndimage
    return as_mask(ndimage.binary_fill_holes(foreground(rgba, units)), rgba)


def objects(rgba: Image, min_area: int, max_area: int, edge: str, units: Units = Units()) -> Image:
    labels = cv2.connectedComponents(foreground(rgba, units).astype(np.uint8), connectivity=8)[1]
    areas = np.bincount(labels.ravel())
    chosen = (areas >= min_area) & (areas <= (max_area or labels.size))
    chosen[0] = False  # the background
    if edge == "drop":
        chosen[labels[[0, -1]]] = chosen[labels[:, [0, -1]]] = False
    return as_mask(chosen[labels], rgba)
