"""What the table's pictures do not reach: hard masks for distance, every kind of colour for
hsv_range, and skewed histograms and bar codes for the thresholds."""

import functools

import cv2
import numpy as np
import pytest
from scipy import ndimage

from filter_cases import generator, opaque
from filter_checks import DEFINITION, DEVICES, assert_same_bytes, device_named
from gpu_under_test import GPU
from library_binding import Chain, Failure, Units


@pytest.fixture(params=[*DEVICES, "cpu-portable"])
def device(request):
    return device_named(request.param)


def spiral(width, height):
    y, x = np.mgrid[:height, :width] - np.array([height, width])[:, None, None] / 2
    return (np.hypot(x, y) - 8 * np.arctan2(y, x)) % (16 * np.pi) > 1.5


def disc(width, height):
    """From its centre, every point of the rim is nearly the nearest."""
    y, x = np.ogrid[:height, :width]
    return np.hypot(x - width // 2, y - height // 2) < min(width, height) // 2 - 1


def zeros_at(width, height, *places):
    inside = np.ones((height, width), bool)
    for x, y in places:
        inside[y, x] = False
    return inside


def specks(width, height, share):
    return generator("specks", width, height).random((height, width)) >= share


MASKS = {
    "spiral": lambda: spiral(331, 197),
    "disc": lambda: disc(300, 259),
    "chequerboard": lambda: np.indices((67, 130)).sum(0) % 2 == 0,
    "diagonal": lambda: ~np.eye(140, 301, 80, bool),
    "specks near the search's reach": lambda: specks(700, 90, 0.002),
    "one zero past column 4096": lambda: zeros_at(4500, 5, (4400, 1)),
    "wide specks": lambda: specks(12001, 3, 0.001),
    "the widest": lambda: zeros_at(65535, 2, (0, 0)),
    "the tallest": lambda: zeros_at(2, 65535, (1, 65534)),
    "a tall one with empty columns": lambda: zeros_at(35, 4500, (0, 0), (34, 30), (20, 4499)),
}


@functools.lru_cache(maxsize=None)
def mask_and_distances(name):
    inside = MASKS[name]()
    return inside * np.uint8(255), ndimage.distance_transform_edt(inside).astype(np.float32)


@pytest.mark.parametrize("name", MASKS)
def test_distance_equals_scipy(device, name):
    mask, expected = mask_and_distances(name)
    assert_same_bytes(device.run("distance", mask), expected, name)


@pytest.mark.parametrize("device", [GPU], indirect=True)
def test_distance_where_both_sides_are_too_long_for_shared_memory(device):
    """SciPy would take minutes, so the CPU's code, which the test above holds to it, stands in."""
    mask = np.full((11811, 11803), 255, np.uint8)
    mask[tuple(generator("large").integers(0, 11803, (2, 300)))] = 0
    assert_same_bytes(device.run("distance", mask), device_named("cpu").run("distance", mask), "")


def test_distance_is_from_the_bottom_of_the_range_or_nan(device):
    image = np.float32([[-5, 0, -9, np.inf, 1, np.nan, 3]])
    assert device.run("distance", image, units=Units(-5, 5)).tolist() == [[0, 1, 2, 2, 1, 0, 1]]
    assert np.isposinf(device.run("distance", np.ones((40, 70), np.uint8))).all()


def test_a_level_after_distance_is_in_pixels(device):
    mask = zeros_at(9, 1, (0, 0)) * np.uint16(65535)
    assert device.run("distance,threshold=5", mask).tolist() == [[0] * 6 + [255] * 3]


@functools.lru_cache(maxsize=None)
def colours_and_hsv():
    """Each pair of a least and a greatest channel, since OpenCV's rounding follows from those."""
    least, greatest = np.tile(np.triu_indices(256), 3)
    random = generator("colours")
    colours = random.permuted(np.c_[least, random.integers(least, greatest + 1), greatest], axis=1)
    image = opaque(colours.reshape(257, -1, 3))
    return image, cv2.cvtColor(image[..., :3], cv2.COLOR_RGB2HSV)


def test_hsv_equals_opencv(device):
    image, hsv = colours_and_hsv()
    for index, which in enumerate(["hue", "saturation", "value"]):
        assert_same_bytes(device.run(f"channel={which}", image)[..., 0], hsv[..., index], which)


@pytest.mark.parametrize("low, high", [(170, 10), (179, 0), (31, 30), (150, 150)])
def test_hue_wraps(device, low, high):
    image, hsv = colours_and_hsv()
    wanted = np.isin(hsv[..., 0], (low + np.arange((high - low) % 180 + 1)) % 180)
    wanted &= (hsv[..., 1] >= 40) & (hsv[..., 2] <= 250)
    result = device.run(f"hsv_range={low}:{high}:saturation_low=40:value_high=250", image)
    assert_same_bytes(result[..., 0], wanted * np.uint8(255), f"hues {low} to {high}")


def test_deep_colours_choose_as_their_bytes_do(device):
    image, spec = colours_and_hsv()[0][::16], "hsv_range=170:10:100:200"
    for deep in (image * np.uint16(257), image / np.float32(255)):
        assert_same_bytes(device.run(spec, deep), device.run(spec, image), str(deep.dtype))


@pytest.mark.parametrize("spec", ["hsv_range", "threshold=mode=inverse"])
def test_nan_is_0_even_in_a_mask_that_takes_black(device, spec):
    assert device.run(spec, np.float32([[0, np.nan, 0.25]])).tolist() == [[255, 0, 255]]


def skewed_images():
    """Tails on either side, which reach the ends or not; flat images; and a histogram that bulges
    over the line, where OpenCV's level is -1 or 256."""
    random = generator("skewed")
    for peak, scale in [(0, 9), (20, 30), (90, 4), (130, 60)]:
        tail = np.minimum(peak + random.exponential(scale, (30, 70)), 255).astype(np.uint8)
        yield from (tail, 255 - tail)
    bulge = np.uint8([[*range(256)] * 250 + [200]])
    yield from (bulge, 255 - bulge)
    yield from (np.full((3, 5), level, np.uint8) for level in (0, 1, 77, 255))


@pytest.mark.parametrize("mode, flag", [
    ("binary", cv2.THRESH_BINARY), ("inverse", cv2.THRESH_BINARY_INV),
    ("to_zero", cv2.THRESH_TOZERO), ("truncate", cv2.THRESH_TRUNC)])
def test_modes_and_chosen_levels_equal_opencv(device, mode, flag):
    ways = {"60.5": 0, "otsu=true": cv2.THRESH_OTSU, "triangle=true": cv2.THRESH_TRIANGLE}
    levels = set()
    for image in skewed_images():
        for way, method in ways.items():
            level, expected = cv2.threshold(image, 60.5, 255, flag | method)
            spec = f"threshold={way}:mode={mode}"
            assert_same_bytes(device.run(spec, image), expected, f"{spec}, at {level}")
            levels.add(level)
    assert {-1, 256} <= levels


def tied_images():
    """Histograms that mirror themselves, with gaps, so that rounding chooses Otsu's level."""
    random = generator("ties")
    for sample in [np.uint8] * 12 + [np.uint16] * 2:
        top = np.iinfo(sample).max
        levels = random.integers(0, top // 2, random.integers(1, 4))
        half = np.repeat([*levels, top // 2 - 1], random.integers(1, 30, len(levels) + 1))
        yield np.r_[half, 2 * (top // 2) - half][None].astype(sample)


@pytest.mark.parametrize("mode", ["binary", "truncate"])
def test_rounding_settles_otsus_ties_alike_on_every_device(device, mode):
    spec = f"threshold=otsu=true:mode={mode}"
    for image in tied_images():
        assert_same_bytes(device.run(spec, image), DEFINITION.run(spec, image), str(image))


@pytest.mark.parametrize("device", [GPU], indirect=True)
@pytest.mark.parametrize("rows, rare", [(2050, 1), (4096, 2), (6144, 3)])
def test_otsu_passes_over_the_rarest_dark_levels_as_opencv_does(device, rows, rare):
    """A level with under one pixel in 2^23 is left out of the lower mean, which settles a tie."""
    third = rows * 4096 // 3 // 2 * 2
    counts = [rare, third, rows * 4096 - 2 * third - 2 * rare, third, rare]
    image = np.repeat(np.uint8([10, 60, 128, 196, 246]), counts).reshape(rows, 4096)
    with_ipp = cv2.ipp.useIPP()
    cv2.ipp.setUseIPP(False)  # Intel's code, which PyPI's builds have, settles it otherwise
    _, expected = cv2.threshold(image, 0, 255, cv2.THRESH_OTSU)
    cv2.ipp.setUseIPP(with_ipp)
    assert_same_bytes(device.run("threshold=otsu=true", image), expected, f"{rows} rows")


@pytest.mark.parametrize("radius", [4, 12, 81])
def test_a_gaussian_mean_of_a_bar_code_is_within_1_of_opencvs(device, radius):
    """Coarse taps go furthest wrong where every row is the same. Grey bars probe the mean."""
    bars = generator("bars").choice(np.uint8([0, 0, 255, 255, 120, 124, 128, 132, 136]), 900)
    image = np.tile(bars, (2, 1))
    surely, perhaps = (cv2.adaptiveThreshold(image, 255, cv2.ADAPTIVE_THRESH_GAUSSIAN_C,
                                             cv2.THRESH_BINARY, 2 * radius + 1, offset)
                       for offset in (-1, 1))
    result = device.run(f"adaptive_threshold={radius}:0:gaussian", image)
    assert (surely <= result).all() and (result <= perhaps).all()


@pytest.mark.parametrize("spec, cause", [
    ("threshold=otsu=true:triangle=true", "only one may be true"),
    ("hsv_range=saturation_low=9:saturation_high=8", r"saturation_low \(9\) must not be above"),
    ("hsv_range=value_low=9:value_high=8", r"value_low \(9\) must not be above value_high")])
def test_parameters_that_contradict_are_refused(spec, cause):
    with pytest.raises(Failure, match=cause):
        Chain(spec)
