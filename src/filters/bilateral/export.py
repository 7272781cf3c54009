import cv2

from opencv_script import Image, border_type, colours, with_alpha


def bilateral(rgba: Image, radius: int, sigma_color: float, sigma_space: float,
              border: str) -> Image:
    smoothed = cv2.bilateralFilter(colours(rgba), 2 * radius + 1, sigma_color, sigma_space,
                                   borderType=border_type(border))
    return with_alpha(smoothed, rgba)
