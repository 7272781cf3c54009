"""Every layout as a source and a destination, what a run says that it gives, and statistics."""

import itertools

import numpy as np
import pytest

from depth_cases import FORMATS, UNITS, case_in, changes_for, colours_of, nominal_range
from filter_cases import generator, noise, opencv, pick, scene, stage_with, transparent
from filter_checks import DEFINITION, as_rgba, assert_close, assert_same_bytes, device_named
from filter_checks import run_guarded
from gpu_under_test import GPU
from guarded_frames import CHANNELS, PLACEMENTS, GuardedFrame
from library_binding import LAYOUTS, SAMPLES, Chain, CRange, Result, Units
from library_binding import frame_of, full_scale

COLOUR_LAYOUTS = [layout for layout in LAYOUTS if layout != "grey"]
COLOUR_FORMATS = ["rgba8", "rgba16", "rgba32f"]
DEPTHS = dict(zip(SAMPLES, ["8", "16", "float"]))


@pytest.fixture(params=["cpu", "cpu-portable", GPU])
def device(request):
    return device_named(request.param)


def as_held_by(layout, spec, rgba, sample, units=Units()):
    """The chain's result from RGBA to RGBA, less what the layout has no place for."""
    stages = [spec, "grayscale"] if layout == "grey" else [spec]
    stages += [f"convert={DEPTHS[sample]}"] * (sample != rgba.dtype)
    held = DEFINITION.run(",".join(stages), rgba, sample, units=units)
    if 3 not in CHANNELS[layout]:
        held[..., 3] = full_scale(sample)
    return held[..., 0] if layout == "grey" else held


@pytest.mark.parametrize("format_name", COLOUR_FORMATS)
@pytest.mark.parametrize("device", ["cpu", "cpu-portable", "cpu,cpu", GPU])
def test_every_layout_gives_the_rgba_result(device, format_name):
    random = generator("layouts", format_name)
    chains = [["convolve"], ["gaussian", "invert"], ["median"], ["sobel", "threshold"],
              ["equalize"]]
    for layouts in itertools.product(COLOUR_LAYOUTS, LAYOUTS):
        for sample in SAMPLES:
            content = transparent if 3 in CHANNELS[layouts[0]] and random.random() < 0.5 else noise
            case = case_in(format_name, [stage_with(name) for name in pick(chains, random)],
                           content, pick([(1, 1), (7, 5), (35, 9)], random))
            places = [pick(PLACEMENTS, random) for _ in range(2)]
            actual = run_guarded(device_named(device), case, sample, *places, layouts=layouts)
            expected = as_held_by(layouts[1], case.spec, case.image, sample)
            assert_same_bytes(actual, expected, f"{case}, {layouts} in {places}")


@pytest.mark.parametrize("format_name", FORMATS)
@pytest.mark.parametrize("sample", SAMPLES)
def test_a_copy_converts_to_any_format(device, format_name, sample):
    random = generator("copies", format_name)
    own, grey = FORMATS[format_name]
    for layout, units in itertools.product(LAYOUTS, [Units(), *UNITS[own]]):
        image = case_in(format_name, [], noise if grey else transparent, (37, 5), units).image
        source = GuardedFrame(image, pick(PLACEMENTS, random), device=device)
        blank = np.zeros((5, 37, 4), sample)
        destination = GuardedFrame(blank, pick(PLACEMENTS, random), layout, device)
        device.run_frames(None, source.frame, destination.frame, units=units)
        expected = as_held_by(layout, "box=0", as_rgba(image), sample, units)
        assert_same_bytes(destination.read(), expected, f"{layout} in {units}")


def test_a_destinations_range_scales_the_result(device):
    image = np.array([[0, 51, 255]], np.uint8)
    for sample, ends, expected in [(np.uint16, (0, 4095), [0, 819, 4095]),
                                   (np.uint8, (10, 110), [10, 30, 110]),
                                   (np.float32, (-5, 5), [-5, -3, 5])]:
        result = device.run("none", image, sample, destination_range=CRange(*ends))
        assert result[0].tolist() == pytest.approx(expected, rel=1e-6)


TWELVE_BITS, BYTES = Units(0, 4095), Units(0, 255)


@pytest.mark.parametrize("spec, format_name, opaque, units, layout, sample, result_units", [
    ("none", "grey16", False, Units(), "grey", np.uint16, Units(0, 65535)),
    ("none", "rgba32f", True, Units(linear=True), "rgba", np.float32, Units(0, 1, linear=True)),
    ("median", "grey32f", False, Units(-5, 5, -99), "grey", np.float32, Units(-5, 5, -99)),
    ("gaussian", "rgba16", True, TWELVE_BITS, "rgba", np.uint16, TWELVE_BITS),
    ("sobel", "rgba16", True, TWELVE_BITS, "grey", np.uint16, TWELVE_BITS),
    ("sobel", "rgba16", False, TWELVE_BITS, "rgba", np.uint16, TWELVE_BITS),
    ("sobel=rgb", "rgba8", True, Units(), "rgba", np.uint8, BYTES),
    ("grayscale,box,invert", "rgba8", True, Units(), "grey", np.uint8, BYTES),
    ("threshold", "rgba32f", True, Units(-5, 5, 0, True), "grey", np.uint8, BYTES),
    ("canny,dilate", "rgba16", False, TWELVE_BITS, "rgba", np.uint8, BYTES),
    ("range,convert=float", "grey16", True, TWELVE_BITS, "grey", np.float32, Units(0, 1)),
    ("convert=16", "grey16", True, TWELVE_BITS, "grey", np.uint16, Units(0, 65535)),
    ("convert=8", "rgba32f", True, Units(linear=True), "rgba", np.uint8, BYTES),
    ("convert=enabled=false", "grey16", True, TWELVE_BITS, "grey", np.uint16, TWELVE_BITS),
])
def test_a_result_is_described(spec, format_name, opaque, units, layout, sample, result_units):
    frame = frame_of(case_in(format_name, [], scene, (7, 5)).image, opaque)
    frame.pixels = None
    assert Chain(spec).describe(frame, units=units) == Result(
        7, 5, layout, sample, result_units, opaque or layout == "grey",
        to_source=(1, 0, 0, 0, 1, 0, 0, 0, 1), moved_by=-1)


def is_data(samples, units):
    with np.errstate(invalid="ignore"):
        return np.isfinite(samples) & (samples != np.float32(units.no_data))


def measured_frames(device, format_name):
    """Each with its image, and the units that it is in."""
    random = generator("statistics", format_name)
    sample, grey = FORMATS[format_name]
    for units, change in itertools.product([Units(), *UNITS[sample]],
                                           [None, *changes_for(format_name)[:2]]):
        size = pick([(1, 1), (9, 3), (131, 67), (131, 67)], random)
        image = case_in(format_name, [], pick([noise, scene], random), size, units, change).image
        layout = "grey" if grey else pick(COLOUR_LAYOUTS, random)
        yield GuardedFrame(image, pick(PLACEMENTS, random), layout, device), image, units


@pytest.mark.parametrize("format_name", FORMATS)
def test_percentiles_are_numpys_lower_ones(device, format_name):
    for held, image, units in measured_frames(device, format_name):
        samples = colours_of(image)[is_data(colours_of(image), units)]
        for ends in [(0, 100), (0.35, 99.65), (50, 50), (29, 58)]:
            expected = np.percentile(samples, ends, method="lower") if len(samples) else (0, 0)
            assert device.percentiles(held.frame, *ends, units) == tuple(expected), (ends, units)


@pytest.mark.parametrize("sample", SAMPLES)
def test_percentiles_count_one_sample_a_pixel_until_there_is_colour(device, sample):
    image = np.arange(10, dtype=sample).repeat(4).reshape(2, 5, 4)
    assert device.percentiles(frame_of(image, False), 11, 100) == (0, 9)
    image[1, 4, 2] = 10
    assert device.percentiles(frame_of(image, False), 11, 100) == (1, 10)


@pytest.mark.parametrize("format_name", FORMATS)
def test_a_histogram_has_256_bins_over_the_nominal_range(device, format_name):
    for held, image, units in measured_frames(device, format_name):
        black, white = nominal_range(image.dtype, units)
        counts, _ = device.histogram(held.frame, units)
        with np.errstate(invalid="ignore"):
            planes = [*np.moveaxis(colours_of(image), 2, 0)] * 3
            planes = [*planes[:3], opencv.luma(image)]
        for found, plane in zip(counts, planes):
            levels = (plane[is_data(plane, units)].astype(float) - black) * 255
            bins = np.clip(np.rint(np.float32(levels / (white - black))), 0, 255).astype(int)
            assert_close(found[None].astype(int), np.bincount(bins, minlength=256)[None], 0, units)
