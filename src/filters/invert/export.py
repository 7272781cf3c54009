import cv2
import numpy as np

from opencv_script import Image, Units, colours, has_usual_range, nominal_range, rounded, with_alpha


def invert(rgba: Image, units: Units = Units()) -> Image:
    if rgba.dtype != np.float32 and has_usual_range(rgba, units):
        return with_alpha(cv2.bitwise_not(colours(rgba)), rgba)
    ends = sum(nominal_range(rgba, units))
    return with_alpha(rounded(ends - colours(rgba).astype(float), rgba.dtype), rgba)


def invert_units(rgba: Image, units: Units) -> Units:
    return units._replace(no_data=sum(nominal_range(rgba, units)) - units.no_data)
