import cv2
import numpy as np

from opencv_script import Image, as_mask, luma


def range_(rgba: Image, low: float, high: float) -> Image:
    low, high = -np.inf if low <= -3.4e38 else low, np.inf if high >= 3.4e38 else high  # no limit
    return as_mask(cv2.inRange(luma(rgba).astype(np.float32), low, high), rgba)
