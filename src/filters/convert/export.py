import numpy as np

from opencv_script import Image


def convert(rgba: Image, to: str) -> Image:
    kind, white = {"8": (np.uint8, 255), "16": (np.uint16, 65535), "float": (np.float32, 1)}[to]
    scaled = rgba.astype(np.float64) * white / 255
    return np.asarray(scaled if to == "float" else np.rint(scaled), kind)
