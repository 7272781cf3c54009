import cv2
import numpy as np

from opencv_script import Image, full_scale, premultiplied, unpremultiplied


def resize(rgba: Image, width: int, height: int, scale: float, method: str) -> Image:
    rows, columns = rgba.shape[:2]
    size = (width or max(round(columns * height / rows if height else columns * scale), 1),
            height or max(round(rows * width / columns if width else rows * scale), 1))
    if method == "nearest" or size == (columns, rows):
        return np.asarray(cv2.resize(rgba, size, interpolation=cv2.INTER_NEAREST))
    code = {"linear": cv2.INTER_LINEAR, "area": cv2.INTER_AREA, "cubic": cv2.INTER_CUBIC}[method]
    result: Image = cv2.resize(premultiplied(rgba), size, interpolation=code)
    if rgba.ndim == 3:  # OpenCV's weights sum only nearly to 1, and a cubic overshoots
        full = full_scale(rgba.dtype)
        clear = cv2.resize((rgba[..., 3] != full).astype(np.float32), size, interpolation=code)
        result[..., 3] = np.where(clear == 0, full, np.maximum(result[..., 3], 0))
        result = unpremultiplied(result)
        result[..., 3] = np.minimum(result[..., 3], full)
    return result
