import numpy as np

from opencv_script import Image, Units, colours, full_scale, has_usual_range, nominal_range
from opencv_script import rounded, with_alpha


def convert(rgba: Image, to: str, units: Units = Units()) -> Image:
    dtype = np.dtype({"8": "uint8", "16": "uint16", "float": "float32"}[to])
    if rgba.dtype == dtype and has_usual_range(rgba, units):
        return rgba
    black, white = nominal_range(rgba, units)
    values: Image = (colours(rgba).astype(float) - black) * full_scale(dtype) / (white - black)
    if units.linear and rgba.dtype == np.float32 and to != "float":
        light = np.clip(values / full_scale(dtype), 0, 1)
        encoded = np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)
        values = encoded * full_scale(dtype)
    return with_alpha(rounded(values, dtype), rgba)


def convert_units(rgba: Image, to: str, units: Units) -> Units:
    black, white = nominal_range(rgba, units)
    if to == "float":
        return Units(0, 1, (units.no_data - black) / (white - black), units.linear)
    return units if rgba.dtype == f"uint{to}" and has_usual_range(rgba, units) else Units()
