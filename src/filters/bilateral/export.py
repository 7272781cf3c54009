import cv2
import numpy as np

from opencv_script import Image, Units, border_type, colours, own_difference, rounded, with_alpha


def bilateral(rgba: Image, radius: int, sigma_color: float, sigma_space: float, border: str,
              units: Units = Units()) -> Image:
    rgb = np.dstack([rgba] * 3) if rgba.ndim == 2 else colours(rgba)
    sigma_color, beyond = own_difference(sigma_color, rgba, units), border_type(border)
    if rgb.dtype == np.uint8:
        mean = cv2.bilateralFilter(rgb, 2 * radius + 1, sigma_color, sigma_space, borderType=beyond)
    else:  # OpenCV takes no 16 bits, and only approximates the weights of floats
        padded = cv2.copyMakeBorder(rgb.astype(np.float64), *[radius] * 4, beyond)
        sums, total = np.zeros(rgb.shape), np.zeros((*rgb.shape[:2], 1))
        for y, x in np.ndindex(2 * radius + 1, 2 * radius + 1):
            if (squared := (x - radius) ** 2 + (y - radius) ** 2) <= radius ** 2:
                there = padded[y:y + rgb.shape[0], x:x + rgb.shape[1]]
                unlike = np.abs(there - rgb).sum(2, keepdims=True) / sigma_color
                weight = np.nan_to_num(np.exp(-(squared / sigma_space ** 2 + unlike ** 2) / 2))
                sums, total = sums + np.where(weight, weight * there, 0), total + weight
        mean = rounded(np.where(total, sums / total, rgb), rgb.dtype)
    return with_alpha(mean[..., 0] if rgba.ndim == 2 else mean, rgba)
