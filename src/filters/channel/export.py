import cv2

from opencv_script import Image, colours, with_alpha


def channel(rgba: Image, which: str) -> Image:
    index = ["red", "green", "blue", "alpha", "hue", "saturation", "value"].index(which)
    planes = rgba if index < 4 else cv2.cvtColor(colours(rgba), cv2.COLOR_RGB2HSV)
    return with_alpha(cv2.extractChannel(planes, index % 4), rgba)
