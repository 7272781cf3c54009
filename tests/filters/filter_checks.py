"""The devices under test, and how results are compared."""

import functools

import numpy as np
import pytest

from filter_cases import is_exact, opencv, script_units
from guarded_frames import GuardedFrame, Placement
from library_binding import ERROR_NO_DEVICE, Chain, Context, Failure, Units, frame_of, is_opaque

LEVELS = {"baseline": "CPU", "avx2": "AVX2", "avx512": "AVX-512"}
DEVICES = [*LEVELS, "cuda"]
SUMS = ["sobel", "box", "gaussian", "unsharp", "bilateral", "convolve"]  # whose terms may cancel
DEFINITION = Context("cpu", portable=True)


def open_device(name):
    """Skips the test on a machine without it. Five threads cut frames unevenly.

    NAME-portable is that device running the definitions, with no tuned code.
    """
    if name in LEVELS:
        context = Context("cpu", threads=5, vectors=name)
        if LEVELS[name] not in context.name:
            pytest.skip(f"this processor has no {LEVELS[name]}")
        return context
    try:
        return Context(name.removesuffix("-portable"), portable=name.endswith("-portable"))
    except Failure as failure:
        if failure.status != ERROR_NO_DEVICE:
            raise
        pytest.skip(str(failure))


device_named = functools.lru_cache(maxsize=None)(open_device)


def with_results(cases, definition=DEFINITION):
    return [(case, definition.run(case.spec, case.image, units=case.units, unfused=True))
            for case in cases]


def run_guarded(device, case, sample, source=Placement(), destination=Placement(), on_device=True,
                layouts=(None, None), promise=True, **options):
    """Fails if the run changes the source, or any byte round either frame."""
    holder = device if on_device else None
    given = GuardedFrame(case.image, source, layouts[0], holder, promise and is_opaque(case.image))
    shape = case.image.shape[:2] if layouts[1] == "grey" else case.image.shape
    taken = GuardedFrame(np.full(shape, 0xA5, sample), destination, layouts[1], holder)
    device.run_frames(Chain(case.spec), given.frame, taken.frame, units=case.units, **options)
    where = f"{device.name}: {case}, from {source} to {destination}"
    assert given.read(where).tobytes() == case.image.tobytes(), where
    return taken.read(where)


def fail_where(wrong, actual, expected, what):
    places = np.argwhere(np.atleast_3d(wrong).any(axis=2))
    if len(places):
        y, x = places[0]
        pytest.fail(f"{what}: {len(places)} pixels differ; the first is {actual[y, x]!r} at x={x}, "
                    f"y={y}, for {expected[y, x]!r}", pytrace=False)


def assert_same_bytes(actual, expected, what):
    assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape), what
    bits = f"u{actual.itemsize}"
    if not np.array_equal(actual.view(bits), expected.view(bits)):
        fail_where(actual.view(bits) != expected.view(bits), actual, expected, what)


def assert_close(actual, expected, tolerance, what):
    """NaN and infinity must match. A tolerance that is one number is not for alpha."""
    assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape), what
    if np.array_equal(actual, expected):
        return
    if actual.ndim == 3 and np.ndim(tolerance) == 0:
        tolerance = [tolerance, tolerance, tolerance, 0]
    with np.errstate(invalid="ignore"):
        near = np.abs(actual.astype(float) - expected) <= tolerance
    fail_where(~(near | (actual == expected) | (np.isnan(actual) & np.isnan(expected))),
               actual, expected, what)


def assert_as_defined(actual, expected, case, what):
    """The same bytes, but for a box of floats, which may differ by one part in a million."""
    if len(case.stages) > 1 or is_exact(case.stages[0], case.image.dtype):
        assert_same_bytes(actual, expected, what)
    else:
        magnitudes = np.nan_to_num(case.stages[0].in_opencv(np.abs(case.image)), posinf=0)
        assert_close(actual, expected, 1e-6 * np.maximum(magnitudes, 1e-33), what)


def opencv_tolerance(stage, image, units, expected):
    """What docs/filters.md allows between a stage's result and its export's."""
    if expected.dtype == np.float32:
        read = [image] if image.dtype == np.float32 and stage.name in SUMS else []
        colours = np.atleast_3d(np.vstack([*read, expected]))[..., :3]
        return 1e-5 * float(np.abs(colours).max(where=np.isfinite(colours), initial=1e-33))
    if expected.dtype == np.uint16 and stage.name in [*SUMS, "clahe"]:
        return {"box": 0, "unsharp": 1 + stage.values.get("amount", 0)}.get(stage.name, 1)
    return stage.tolerance or (stage.name == "clahe" and units != Units())


def check_against_opencv(case, result):
    """A stage that may differ hands the library's own result to the next."""
    image, units = case.image, case.units
    for stage in case.stages:
        expected = stage.in_opencv(image, units)
        described = Chain(stage.spec).describe(frame_of(image, False), units=units)
        if function := getattr(opencv, stage.name + "_units", None):
            found = stage.call(function, image, units)
            black, white = opencv.nominal_range(expected, found)
            assert np.allclose(found._replace(black=black, white=white),
                               script_units(described.units), equal_nan=True), f"units: {case}"
        if tolerance := opencv_tolerance(stage, image, units, expected):
            alone = len(case.stages) == 1
            own = result if alone else DEFINITION.run(stage.spec, image, units=units)
            what = f"{stage.name} against OpenCV in {case}"
            if stage.name in ("box", "gaussian") and not is_opaque(image):
                assert_blurs_close(own, expected, tolerance, what)
            else:
                assert_close(own, expected, tolerance, what)
            expected = own
        image, units = expected, described.units
    assert_close(result, image, 0, f"the definition against OpenCV: {case}")


def assert_blurs_close(actual, expected, tolerance, what):
    """Dividing by a small alpha magnifies a difference, so colours are weighted by it again."""
    of_alpha = 1e-5 if actual.dtype == np.float32 else tolerance
    with np.errstate(invalid="ignore"):
        assert_close(opencv.premultiplied(actual), opencv.premultiplied(expected),
                     [tolerance, tolerance, tolerance, of_alpha], what)
