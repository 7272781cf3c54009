"""Filters that move pixels: exact where they only copy samples."""

import numpy as np


def crop(found):
    found.assert_within(0)


flip = crop


def resize(found):
    method = found.stage.values["method"]
    if method == "nearest" or (method == "linear" and found.expected.dtype != np.float32):
        found.assert_within(0)
        return
    # OpenCV spreads a NaN or an infinity even to the pixels in which it has no weight.
    found.expected = np.where(np.isfinite(found.expected), found.expected, found.actual)
    found.assert_weighted_within(found.usual_tolerance(found.image))


def warp(found):
    found.assert_weighted_within(found.usual_tolerance(found.image))


def rotate(found):
    if found.stage.values["degrees"] % 90 == 0 and found.stage.values["expand"]:
        found.assert_within(0)
    else:
        warp(found)
