import cv2
import numpy as np

from opencv_script import Image, Units, colours, from_shares, own_level, with_alpha


def levels(rgba: Image, gamma: float, black: float, white: float, units: Units = Units()) -> Image:
    black, white = own_level(black, rgba, units), own_level(white, rgba, units)
    by_table = rgba.dtype == np.uint8
    values = np.arange(256) if by_table else colours(rgba).astype(float)
    shares = np.clip((values - black) / (white - black), 0, 1)
    mapped = from_shares(shares ** (1 / gamma), rgba, units)
    return with_alpha(cv2.LUT(colours(rgba), mapped) if by_table else mapped, rgba)
