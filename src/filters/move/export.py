import cv2
import numpy as np

from opencv_script import Image


def crop(rgba: Image, x: int, y: int, width: int, height: int) -> Image:
    kept = rgba[y:y + height if height else None, x:x + width if width else None]
    if kept.size == 0:
        raise ValueError(f"the crop is empty, since it starts at {x},{y}, outside the image")
    return kept.copy()


def flip(rgba: Image, axis: str) -> Image:
    return np.asarray(cv2.flip(rgba, {"horizontal": 1, "vertical": 0, "both": -1}[axis]))
