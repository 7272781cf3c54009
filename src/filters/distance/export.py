import numpy as np

from opencv_script import Image, Units, luma, own_level, with_alpha


def distance(rgba: Image, units: Units = Units()) -> Image:
    from scipy import ndimage  # OpenCV's distanceTransform is not exact on wide images
    grey = luma(rgba)
    inside = (grey != np.float32(own_level(0, rgba, units))) & ~np.isnan(grey)
    found = np.full(grey.shape, np.inf) if inside.all() else ndimage.distance_transform_edt(inside)
    return with_alpha(found.astype(np.float32), rgba)


def distance_units(rgba: Image) -> Units:
    return Units(0, 255)
