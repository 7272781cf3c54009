"""What NaN, infinity, no-data, nominal ranges and linear light do, stated without OpenCV."""

import numpy as np
import pytest

from depth_cases import FORMATS, case_in, colours_of
from filter_cases import generator, noise, scene
from filter_checks import as_rgba, assert_close, assert_same_bytes, device_named
from gpu_under_test import GPU
from library_binding import FILTERS, Chain, Units

NAN, INF = np.nan, np.inf
MASKS = ["threshold", "threshold=otsu=true", "adaptive_threshold", "canny", "range"]
LOCAL = [name for name in FILTERS if Chain(name).halo(0) >= 0]


@pytest.fixture(params=["cpu", "cpu-portable", GPU])
def device(request):
    return device_named(request.param)


def row(values, sample=np.float32):
    return np.array([values], sample)


def picture(format_name, content=scene, size=(61, 41)):
    return case_in(format_name, [], content, size).image.copy()


@pytest.mark.parametrize("format_name", ["grey32f", "rgba32f"])
@pytest.mark.parametrize("spec", [*LOCAL, "box=9", "box=2:3", "gaussian=3", "median=3", "erode=9",
                                  "convolve=" + "/".join([" ".join(["0.01"] * 11)] * 11)],
                         ids=lambda spec: spec[:20])
def test_a_wild_value_spoils_nothing_beyond_the_filters_reach(device, spec, format_name):
    clean = picture(format_name, size=(43, 37))
    expected = device.run(spec, clean)
    reach = Chain(spec).halo(0, np.float32)
    near = np.s_[max(9 - reach, 0):9 + reach + 1, max(11 - reach, 0):11 + reach + 1]
    for wild in (NAN, INF, -INF, 1e30):
        image = clean.copy()
        colours_of(image)[9, 11] = wild
        result = device.run(spec, image)
        result[near] = expected[near]
        assert_close(result, expected, 1e-6 * spec.startswith("box"), f"{spec} near {wild}")


@pytest.mark.parametrize("radius", [1, 2, 7, 33])
def test_a_box_of_the_largest_floats_does_not_overflow(device, radius):
    """The most negative float is a common no-data value."""
    image = np.ones((9, 150), np.float32)
    image[:, :75] = np.finfo(np.float32).min
    result = device.run(f"box={radius}", image)
    assert np.isfinite(result).all() and result[:, 75 + radius:] == pytest.approx(1, rel=1e-6)
    assert result[:, :75 - radius] == pytest.approx(image[0, 0], rel=1e-6)


@pytest.mark.parametrize("spec", MASKS)
def test_nan_is_0_in_a_mask(device, spec):
    image = picture("grey32f", noise)
    white = np.argwhere(device.run(spec, image))
    holes = tuple(generator("holes").choice(white, 5).T)
    image[holes] = NAN
    mask = device.run(spec, image)
    assert mask.dtype == np.uint8 and np.unique(mask).tolist() == [0, 255]
    assert not mask[holes].any()


@pytest.mark.parametrize("spec", ["threshold=otsu=true", "equalize", "normalize", "normalize=5:90"])
@pytest.mark.parametrize("format_name, units, values", [
    ("grey32f", Units(), [NAN, INF, -INF]), ("rgba32f", Units(no_data=-9999), [-9999, NAN]),
    ("grey16", Units(no_data=65535), [65535]), ("grey8", Units(no_data=255), [255])])
def test_statistics_leave_out_what_is_not_data(device, spec, format_name, units, values):
    image = picture(format_name)
    colours_of(image)[colours_of(image) == units.no_data] = 1
    added = image.copy()
    colours_of(added)[:] = np.resize(values, image.shape[1])[:, None]
    result = device.run(spec, np.vstack([image, added]), units=units)
    assert_same_bytes(result[:len(image)], device.run(spec, image), spec)


@pytest.mark.parametrize("spec", ["threshold=otsu=true", "equalize", "clahe=2:2", "normalize"])
@pytest.mark.parametrize("value", [NAN, INF, 0.25])
def test_a_flat_frame_of_floats_stays_flat(device, spec, value):
    assert len(np.unique(device.run(spec, np.full((8, 8), value, np.float32)))) == 1


def test_floats_are_ordered_with_both_zeros_and_nan(device):
    def middle(spec, values):
        return device.run(spec, row(values))[0, 1].tobytes()

    for spec, values, expected in [
            ("median", [-NAN, INF, 1], INF), ("median", [-NAN, 1, NAN], NAN),
            ("median", [-0.0, 1, 0.0], 0.0), ("median", [0.0, -1, -0.0], -0.0),
            ("erode", [0.0, 0.0, -0.0], -0.0), ("dilate", [0.0, -0.0, -0.0], 0.0),
            ("erode", [NAN, -NAN, INF], INF), ("dilate", [NAN, -2, NAN], -2),
            ("erode", [NAN, -NAN, NAN], NAN), ("dilate", [-1e-45, -1, -1], -1e-45)]:
        assert middle(spec, values) == np.float32(expected).tobytes(), (spec, values)


@pytest.mark.parametrize("spec, sample, units, values, expected", [
    ("invert", np.uint16, Units(0, 4095), [0, 95, 4095, 5000], [4095, 4000, 0, 0]),
    ("invert", np.uint8, Units(0, 100), [0, 30, 101], [100, 70, 0]),
    ("invert", np.float32, Units(-32768, 32767), [-32768, 0, 40000], [32767, -1, -40001]),
    ("threshold=127.5", np.uint16, Units(0, 4095), [2047, 2048], [0, 255]),
    ("threshold=127", np.uint16, Units(), [32639, 32640], [0, 255]),
    ("threshold=127.5", np.float32, Units(-100, 100), [0, 1e-30, INF, -INF], [0, 255, 255, 0]),
    ("threshold=51", np.uint8, Units(0, 100), [20, 21], [0, 255]),
    ("levels=1:51:102", np.uint16, Units(0, 1000), [199, 250, 401], [0, 250, 1000]),
    ("convolve=2:1:51", np.float32, Units(-5, 5), [-8, 7], [-14, 16]),
    ("convolve=2:1:1", np.uint16, Units(), [3, 40000], [263, 65535]),
    ("sobel=axis=x", np.float32, Units(), [0, 5, -5, 9], [0, 20, 16, 0]),
    ("sobel=axis=x", np.uint16, Units(0, 4095), [0, 0, 4095, 40000], [0, 16380, 65535, 0]),
    ("equalize", np.uint16, Units(0, 4095), [7, 8, 9, 10], [0, 1365, 2730, 4095]),
    ("range=-2:3", np.float32, Units(), [-2.5, -2, 3, 3.5, NAN], [0, 255, 255, 0, 0]),
    ("range=low=0", np.float32, Units(), [-INF, INF, NAN], [0, 255, 0]),
    ("range=high=0", np.float32, Units(), [-INF, INF, NAN], [255, 0, 0]),
    ("convolve=1 0 1", np.float32, Units(), [1, INF, 2], [INF, 3, INF]),
    ("bilateral", np.float32, Units(), [0, INF, 0], [0, INF, 0]),
    ("range=low=1000", np.uint16, Units(0, 4095), [999, 1000, 65535], [0, 255, 255]),
    ("normalize", np.uint16, Units(), [100, 101, 103], [0, 21845, 65535]),
    ("normalize", np.uint16, Units(), [9, 9], [0, 0]),
    ("normalize=-1:3:value", np.float32, Units(), [-2, 0, 9], [0, 0.25, 1]),
    ("convert=8", np.uint16, Units(), [128, 129, 65535], [0, 1, 255]),
    ("convert=8", np.uint16, Units(0, 510), [1, 3, 5, 600], [0, 2, 2, 255]),
    ("convert=8", np.float32, Units(), [NAN, -INF, -1, 0.5, 2, INF], [0, 0, 0, 128, 255, 255]),
    ("convert=8", np.uint8, Units(0, 100), [0, 20, 200], [0, 51, 255]),
    ("convert=16", np.uint8, Units(), [0, 1, 255], [0, 257, 65535]),
    ("convert=16", np.uint16, Units(0, 4095), [0, 819, 4095], [0, 13107, 65535]),
    ("convert=float", np.float32, Units(-2, 2), [-4, 0, 6], [-0.5, 0.5, 2]),
    ("convert=8", np.float32, Units(linear=True), [0, 0.001, 0.18, 0.5, 4], [0, 3, 118, 188, 255]),
    ("convert=float", np.float32, Units(linear=True), [0.18, 4], [np.float32(0.18), 4]),
    ("invert,convert=8", np.float32, Units(linear=True), [0.5], [188]),
])
def test_known_values(device, spec, sample, units, values, expected):
    assert device.run(spec, row(values, sample), units=units)[0].tolist() == expected


@pytest.mark.parametrize("format_name", ["grey8", "grey16", "grey32f"])
def test_a_grey_frame_gives_what_rgba_of_that_grey_does(device, format_name):
    grey = picture(format_name, size=(33, 19))
    rgba = picture(format_name.replace("grey", "rgba"), size=(33, 19))
    rgba[..., :3] = grey[..., None]
    for name in FILTERS:
        assert_close(as_rgba(device.run(name, grey)), device.run(name, rgba), 1e-6, name)


@pytest.mark.parametrize("name", [name for name in LOCAL if name != "convert"])
def test_one_chain_suits_any_depth(name):
    """Parameters are on the same scale, so only rounding parts the results."""
    image, context = picture("rgba8"), device_named("cpu")
    stage = {"levels": "levels=1:30.5:200", "convolve": "convolve=1 -1 1:1:20"}.get(name, name)
    expected = context.run(stage, image).astype(int)
    for depth in ("16", "float"):
        result = context.run(f"convert={depth},{stage},convert=8", image)
        assert np.mean(np.abs(result - expected) > 3) < 0.04, depth


@pytest.mark.parametrize("spec", [*MASKS, *(name for name in FILTERS if name not in MASKS)])
def test_a_mask_is_8_bits_and_any_other_stage_keeps_the_type_or_has_its_own(spec):
    images = [picture(format_name, size=(9, 7)) for format_name in FORMATS]
    written = [device_named("cpu").run(spec, image).dtype for image in images]
    if spec in MASKS:
        assert written == [np.uint8] * len(images)
    else:
        assert written == [image.dtype for image in images] or len(set(written)) == 1
