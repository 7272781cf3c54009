"""A user's portable filter equals NumPy, on each device that there is."""

import functools

import numpy as np
import pytest

from filter_checks import assert_same_bytes, device_named
from filter_set_binding import FilterSet
from gpu_under_test import GPU
from guarded_frames import PLACEMENTS, GuardedFrame
from library_binding import SAMPLES, Context, Units, frame_of, full_scale

# One filter has it all, since each format of each filter costs a compile.
MIXED = """\
// parameter: int distance = 2, -2000000000 to 2000000000
// parameter: float gain = 1.5, 0 to 4
// parameter: bool beyond = false, Whether to read further than it says
// reach: distance
#include <math.h>

inline float length(float across, float down) { return sqrt(across * across + down * down); }

pixel filter(image source, int x, int y, int distance, float gain, bool beyond)
{
    pixel here = at(source, x, y), there = at(source, x - distance, y + distance + 999 * beyond);
    pixel made = {source.white / 2 + gain * (luma(here) - luma(there)),
                  length(here.g, abs(there.b - here.r)) * 0.7f + source.black,
                  max(at(source, x + 1, y).b, source.white * y / source.height) - x % source.width,
                  (here.a + there.r) / 2};
    return made;
}
"""
FILTERS = FilterSet()
FILTERS.load("mixed.cu", MIXED)
DEVICES = ["cpu", GPU]
FLOAT = np.float32


def luma(image, sample):
    weights = (9798, 19235, 3735)
    red, green, blue = np.moveaxis(image[..., :3], -1, 0)
    if sample != FLOAT:
        return ((image[..., :3].astype(np.int64) @ weights + 16384) >> 15).astype(FLOAT)
    shares = [FLOAT(weight / 32768) for weight in weights]
    return np.where((red == green) & (green == blue), red,
                    shares[0] * red + shares[1] * green + shares[2] * blue)


def shifted(image, across, down):
    """What NumPy's padding puts that far away. It repeats, so a little of it is enough."""
    for axis, distance in ((1, across), (0, down)):
        length = image.shape[axis]
        start = distance % max(2 * length - 2, 1)
        indexes = np.pad(np.arange(length), (0, start), "reflect")[start:]
        image = image.take(indexes, axis)
    return image


@np.errstate(all="ignore")
def mixed(source, distance=2, gain=1.5, units=None):
    sample, full = source.dtype, full_scale(source.dtype)
    black, white = map(FLOAT, units[:2] if units else (0, full))
    here = source if source.ndim == 3 else np.dstack([source] * 3 + [np.full_like(source, full)])
    here = here.astype(FLOAT)
    there = shifted(here, -distance, distance)
    y, x = np.indices(source.shape[:2], FLOAT)
    made = np.dstack([
        white / FLOAT(2) + FLOAT(gain) * (luma(here, sample) - luma(there, sample)),
        np.sqrt(here[..., 1] ** 2 + (there[..., 2] - here[..., 0]) ** 2) * FLOAT(0.7) + black,
        np.fmax(shifted(here, 1, 0)[..., 2], white * y / FLOAT(len(here))) - x,
        (here[..., 3] + there[..., 0]) / FLOAT(2)])
    assert made.dtype == FLOAT
    if sample == FLOAT:
        return np.where(np.isnan(made), FLOAT(np.nan), made)
    return np.rint(made.clip(0, full)).astype(sample)


@functools.lru_cache(maxsize=None)
def picture(sample, kind, size):
    random = np.random.default_rng(size)
    image = (random.random((size[1], size[0], 4)) * full_scale(sample)).astype(sample)
    if sample == FLOAT:
        odd = random.random(image.shape) < 0.02
        image[odd] = random.choice([np.nan, -np.nan, np.inf, -np.inf, -3], odd.sum())
    return image[..., 0].copy() if kind == "grey" else image


@pytest.mark.parametrize("kind", ["grey", "rgba"])
@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.parametrize("name", DEVICES)
def test_it_equals_numpy(name, sample, kind):
    device = device_named(name)
    cases = [((1, 1), 2), ((2, 7), 9), ((131, 53), 2), ((131, 53), -16), ((131, 53), 17),
             ((67, 40), -1999999999), ((300, 3), 0)]
    for (size, distance), placement in zip(cases, PLACEMENTS):
        source = picture(sample, kind, size)
        expected = mixed(source, distance, 0.5)
        given = GuardedFrame(source, placement, device=device)
        taken = GuardedFrame(np.zeros_like(expected), placement, device=device)
        device.run_frames(FILTERS.chain(f"mixed={distance}:0.5"), given.frame, taken.frame)
        assert_same_bytes(taken.read(), expected, f"{size}, {distance} away")


@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.parametrize("name", DEVICES)
def test_bands_see_the_whole_images_rows_and_height(name, sample):
    device_named(name)
    banded = Context("cpu,cpu,cpu" if name == "cpu" else f"{GPU}:0,cpu,{GPU}:0")
    source = picture(sample, "rgba", (70, 150))
    for distance in (0, 3, -20, 400):
        result = FILTERS.run(banded, f"mixed={distance}", source)
        assert_same_bytes(result, mixed(source, distance), f"{distance} away")
    assert_same_bytes(FILTERS.run(banded, "mixed=1,mixed=-4", source), mixed(mixed(source, 1), -4),
                      "twice")


def test_a_reach_that_is_too_small_reads_only_its_band():
    source = np.repeat(np.arange(90, dtype=np.uint8), 40 * 4).reshape(90, 40, 4)
    given = GuardedFrame(source)
    result = np.empty_like(source)
    Context("cpu,cpu,cpu").run_frames(FILTERS.chain("mixed=0:beyond=true"), given.frame,
                                      frame_of(result, False))
    assert (result[..., 3] // 30 == source[..., 3] // 30).all()
    assert (result[..., 3] != source[..., 3]).any()


def test_the_narrowest_vectors_give_the_same():
    source = picture(np.uint8, "rgba", (131, 53))
    assert_same_bytes(FILTERS.run(device_named("baseline"), "mixed", source), mixed(source), "")


@pytest.mark.parametrize("name", DEVICES)
def test_it_is_told_the_nominal_range(name):
    source, units = picture(np.uint16, "grey", (67, 40)) >> 4, Units(100, 4095)
    result = FILTERS.run(device_named(name), "mixed", source, units=units)
    assert_same_bytes(result, mixed(source, units=units), "")


@pytest.mark.parametrize("unfused", [False, True])
@pytest.mark.parametrize("name", DEVICES)
def test_it_works_among_other_stages_and_in_place(name, unfused):
    device = device_named(name)
    source = picture(np.uint8, "rgba", (67, 40)).copy()
    source[..., 3] = 255
    expected = device.run("invert", mixed(device.run("sobel,invert", source)))
    chain = FILTERS.chain("sobel,invert,mixed,invert")
    device.run_into(chain, source, source, True, unfused=unfused)
    assert_same_bytes(source, expected, "")


@pytest.mark.parametrize("name", [*DEVICES, "cpu-portable"])
def test_it_reads_and_writes_every_layout(name):
    device = device_named(name)
    source = picture(np.uint16, "rgba", (67, 40))
    for layout in ("bgra", "planar-rgba"):
        given = GuardedFrame(source, layout=layout)
        taken = GuardedFrame(np.zeros_like(source), layout=layout)
        device.run_frames(FILTERS.chain("mixed"), given.frame, taken.frame)
        assert_same_bytes(taken.read(), mixed(source), layout)
