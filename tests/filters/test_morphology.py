"""What the table's single stages do not reach: morphology of a mask, which runs on bits and takes
in the stages that follow, and of a grey frame, which a GPU folds in four."""

import functools

import cv2
import numpy as np
import pytest

from filter_cases import generator
from filter_checks import DEVICES, assert_same_bytes, device_named
from gpu_under_test import GPU

SHAPES = {"rect": cv2.MORPH_RECT, "ellipse": cv2.MORPH_ELLIPSE, "cross": cv2.MORPH_CROSS}
OPERATIONS = {"erode": cv2.MORPH_ERODE, "dilate": cv2.MORPH_DILATE, "open": cv2.MORPH_OPEN,
              "close": cv2.MORPH_CLOSE, "tophat": cv2.MORPH_TOPHAT}


@pytest.fixture(params=[*DEVICES, "cpu-portable"])
def device(request):
    return device_named(request.param)


def in_opencv(spec, image):
    for stage in spec.split(","):
        if stage == "invert":
            image = ~image
            continue
        name, radius, shape = stage.replace("=", ":").split(":")
        element = cv2.getStructuringElement(SHAPES[shape], (2 * int(radius) + 1,) * 2)
        image = cv2.morphologyEx(image, OPERATIONS[name], element)
    return image


@functools.lru_cache(maxsize=None)
def patches(width, height, size):
    """Light and dark areas about `size` across, with a few specks, so that shapes leave some."""
    random = generator("patches", width, height, size)
    coarse = random.integers(0, 256, (height // size + 2, width // size + 2), np.uint8)
    image = cv2.resize(coarse, (width, height))
    return np.where(random.random(image.shape) < 0.2 / size ** 2, ~image, image)


# Widths end within a word of bits and on one, and pass a GPU's tile of 896 or 960 pixels.
@pytest.mark.parametrize("spec, width, height, size", [
    ("open=2:ellipse,close=2:ellipse", 1001, 37, 9),
    ("dilate=1:cross,erode=1:rect,invert,close=4:rect", 64, 70, 20),
    ("erode=15:ellipse", 256, 33, 90),
    ("close=5:rect,open=5:rect,dilate=7:cross", 95, 300, 40),
    ("open=1:rect,close=1:cross,open=3:ellipse,close=2:rect", 31, 65, 12),
    ("close=32:rect,erode=3:cross", 930, 70, 150),
    ("dilate=33:rect,erode=2:ellipse,tophat=6:ellipse", 200, 90, 80),
    ("close=9:ellipse", 1, 150, 12),
    ("open=3:rect", 130, 1, 6)])
def test_morphology_of_a_mask_equals_opencv(device, spec, width, height, size):
    image = patches(width, height, size)
    level = int(np.percentile(image, 25 if spec.startswith(("erode", "open")) else 75))
    expected = in_opencv(spec, (image > level) * np.uint8(255))
    assert expected.min() < expected.max()
    assert_same_bytes(device.run(f"threshold={level},{spec}", image), expected, spec)
    translucent = np.dstack([image, image, image, image[::-1]])
    assert_same_bytes(device.run(f"threshold={level},{spec}", translucent),
                      np.dstack([expected, expected, expected, image[::-1]]), spec)


def test_a_mask_that_two_stages_read_is_still_made(device):
    image = patches(90, 40, 9)
    opened = in_opencv("open=1:rect", (image > 127) * np.uint8(255))
    result = device.run("threshold,open=1:as=opened,dilate=2,combine=xor:with=opened", image)
    assert_same_bytes(result, in_opencv("dilate=2:rect", opened) ^ opened, "its outline")


@pytest.mark.parametrize("device", [GPU], indirect=True)
@pytest.mark.parametrize("width, height", [(133, 171), (2, 3), (7, 1)])
def test_morphology_of_grey_equals_opencv(device, width, height):
    image = patches(width, height, 30)
    for spec in ["erode=1:rect", "open=2:rect,invert", "close=5:rect", "dilate=30:rect,invert",
                 "erode=80:rect", "open=6:ellipse", "dilate=15:cross,invert", "close=2:ellipse",
                 "erode=1:cross"]:
        assert_same_bytes(device.run(spec, image), in_opencv(spec, image), spec)
