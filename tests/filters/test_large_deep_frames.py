"""What the CPU does only for large frames: streaming past the cache, tables of all 16-bit levels,
and counters for each thread; and for huge values. The rest is held to the definitions elsewhere."""

import numpy as np
import pytest

from guarded_frames import GuardedFrame, Placement
from library_binding import Chain, Context, Units, frame_of, full_scale

DEEP = [np.uint16, np.float32]
# Rows that all start part of the way into a cache line, and rows that each start somewhere else.
PLACEMENTS = [Placement(margin=5, pitch=64), Placement(padding=2, at_end=True, bottom_up=True)]
PERIOD = 23


def noise(shape, sample):
    return (np.random.default_rng(1).random(shape) * full_scale(sample)).astype(sample)


@pytest.mark.parametrize("sample", DEEP)
@pytest.mark.parametrize("spec", ["sobel", "box=3", "gaussian=0.5", "median=1", "erode=2", "none"])
def test_a_large_frame_repeats_a_small_ones_result(spec, sample):
    """The frame is 16 MB of a few rows over and over."""
    context = Context(threads=3)
    rows = noise((PERIOD, 4099), sample)
    repeats = 16_000_000 // rows.nbytes + 1
    source = GuardedFrame(np.tile(rows, (repeats, 1)))
    small = Context(portable=True).run(spec, np.tile(rows, (3, 1)))
    expected = np.vstack([small[:PERIOD], *[small[PERIOD:-PERIOD]] * (repeats - 2),
                          small[-PERIOD:]])
    tolerance = 1e-6 if (spec, sample) == ("box=3", np.float32) else 0
    for placement in PLACEMENTS:
        result = GuardedFrame(np.zeros_like(expected), placement)
        context.run_frames(Chain(spec), source.frame, result.frame)
        assert np.abs(np.subtract(result.read(), expected, dtype=np.float32)).max() <= tolerance


@pytest.mark.parametrize("sample", DEEP)
@pytest.mark.parametrize("channels", [(), (4,)])
def test_tables_and_counters_equal_the_definitions(channels, sample):
    tuned, portable = Context(threads=3), Context(portable=True)
    image = noise((601, 883, *channels), sample)
    for spec in ["levels=1:10:200", "normalize=1:99", "threshold=otsu=true", "equalize"]:
        assert np.array_equal(tuned.run(spec, image), portable.run(spec, image)), spec
    counts = (context.histogram(frame_of(image, False), Units()) for context in (tuned, portable))
    for found, expected in zip(*counts):
        assert np.array_equal(found, expected)


@pytest.mark.parametrize("radius", [1, 8])
def test_a_box_of_the_largest_floats_does_not_overflow(radius):
    image = np.full((20, 70), np.finfo(np.float32).min)
    assert np.array_equal(Context().run(f"box={radius}", image), image)
