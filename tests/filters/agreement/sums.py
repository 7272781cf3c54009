"""Filters that add up a neighbourhood. Their terms may cancel, so an error in floats is relative to
the input too."""

import numpy as np


def tolerance(found, on_16_bits):
    return on_16_bits if found.expected.dtype == np.uint16 else found.usual_tolerance(found.image)


def sobel(found):
    found.assert_within(tolerance(found, 1))


bilateral = convolve = sobel


def unsharp(found):
    found.assert_within(tolerance(found, 1 + found.stage.values["amount"]))


def blur(found, on_16_bits):
    if allowed := tolerance(found, on_16_bits):
        found.assert_weighted_within(allowed)
    else:
        found.assert_within(0)


def box(found):
    blur(found, 0)


def gaussian(found):
    blur(found, 1)
