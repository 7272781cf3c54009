from opencv_script import Image, luma, with_alpha


def grayscale(rgba: Image) -> Image:
    return with_alpha(luma(rgba), rgba)
