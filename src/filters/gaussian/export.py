import cv2

from opencv_script import Image, border_type, premultiplied, unpremultiplied


def gaussian(rgba: Image, sigma: float, border: str) -> Image:
    if cv2.getGaussianKernel(3, sigma)[0, 0] * 256 < 0.5:  # the outer taps round to nothing
        return rgba
    blurred = cv2.GaussianBlur(premultiplied(rgba), (0, 0), sigma, borderType=border_type(border))
    return unpremultiplied(blurred)
