"""The devices under test, and how results are compared."""

import functools
import runpy
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

from filter_cases import Case, Stage, is_exact, opencv, script_units
from gpu_under_test import GPU
from guarded_frames import GuardedFrame, Placement
from library_binding import ERROR_NO_DEVICE, FILTERS, Chain, Context, Failure, Units
from library_binding import full_scale, is_opaque

LEVELS = {"baseline": "CPU", "avx2": "AVX2", "avx512": "AVX-512"}
DEVICES = [*LEVELS, GPU]
DEFINITION = Context("cpu", portable=True)
# How far a filter may be from OpenCV, where its family says so: see agreement/README.md.
RULES = {name: rule for path in sorted(Path(__file__).with_name("agreement").glob("*.py"))
         for name, rule in runpy.run_path(str(path)).items() if name in FILTERS}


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


def usable(cases):
    """Leaves out those that are refused or far too large, which must not be nearly all."""
    cases = list(cases)
    kept = [case for case in cases if case.is_usable()]
    assert 3 * len(kept) >= len(cases) > 0
    return kept


def with_results(cases, definition=DEFINITION):
    return [(case, case.run_on(definition, unfused=True)) for case in usable(cases)]


def run_guarded(device, case, sample, source=Placement(), destination=Placement(), on_device=True,
                layouts=(None, None), promise=True, **options):
    """Fails if the run changes an input, or any byte round any frame."""
    holder = device if on_device else None

    def guarded(image, layout=None):
        return GuardedFrame(image, source, layout, holder, promise and is_opaque(image))

    given = guarded(case.image, layouts[0])
    further = {name: guarded(image) for name, (image, _) in case.inputs.items()}
    shape = case.describe().shape_from(case.image)[:2 if layouts[1] == "grey" else 3]
    taken = GuardedFrame(np.full(shape, 0xA5, sample), destination, layouts[1], holder)
    inputs = {name: (further[name].frame, units) for name, (_, units) in case.inputs.items()}
    device.run_frames(Chain(case.spec), given.frame, taken.frame, units=case.units, inputs=inputs,
                      **options)
    where = f"{device.name}: {case}, from {source} to {destination}"
    assert given.read(where).tobytes() == case.image.tobytes(), where
    for name, (image, _) in case.inputs.items():
        assert further[name].read(where).tobytes() == image.tobytes(), where
    return taken.read(where)


def as_rgba(image):
    if image.ndim == 3:
        return image
    return np.dstack([image, image, image, np.full_like(image, full_scale(image.dtype))])


def in_one_layout(first, second):
    """Where only one is a grey array, both as RGBA."""
    return (first, second) if first.ndim == second.ndim else (as_rgba(first), as_rgba(second))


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
    """The same bytes, but for a box of floats, which may differ by one part in a million, and for a
    plain copy, which may keep a NaN's own bits."""
    if expected.dtype == np.float32 and expected.tobytes() == case.image.tobytes():
        actual = np.where(np.isnan(actual) & np.isnan(expected), expected, actual)
    if len(case.stages) > 1 or is_exact(case.stages[0], case.image.dtype):
        assert_same_bytes(actual, expected, what)
    else:
        magnitudes = np.nan_to_num(case.stages[0].in_opencv(np.abs(case.image)), posinf=0)
        assert_close(actual, expected, 1e-6 * np.maximum(magnitudes, 1e-33), what)


def largest_colour(*images):
    colours = [np.atleast_3d(image)[..., :3] for image in images]
    return max(float(np.abs(each).max(where=np.isfinite(each), initial=1e-33)) for each in colours)


@dataclass
class Comparison:
    """One stage's result from the library, and from its export."""
    stage: Stage
    image: np.ndarray
    units: Units
    second: tuple  # the second input and its units
    actual: np.ndarray
    expected: np.ndarray
    what: str

    def usual_tolerance(self, *inputs):
        """The descriptor's, or for floats 1e-5 of the largest value in the result and `inputs`."""
        if self.expected.dtype == np.float32:
            return 1e-5 * largest_colour(self.expected, *inputs)
        return self.stage.tolerance

    def assert_within(self, tolerance):
        """One number, which is not for alpha, or an array that broadcasts to the result."""
        assert_close(self.actual, self.expected, tolerance, self.what)

    def assert_weighted_within(self, tolerance):
        """For a filter that weights colour by alpha. Dividing by a small alpha magnifies a
        difference, so colours are weighted by it again."""
        if is_opaque(self.image):
            self.assert_within(tolerance)
            return
        of_alpha = 1e-5 if self.actual.dtype == np.float32 else tolerance
        with np.errstate(invalid="ignore"):
            assert_close(opencv.premultiplied(self.actual), opencv.premultiplied(self.expected),
                         [tolerance, tolerance, tolerance, of_alpha], self.what)


def usual_rule(found):
    found.assert_within(found.usual_tolerance())


def check_stage(stage, first, second, case, known_result):
    """Returns the stage's result and units: the library's own, if OpenCV's may differ from it."""
    image, units = first
    alone = Case([Stage(stage.name, stage.values)], image, case.content, units)
    if FILTERS[stage.name].has_two_inputs:
        alone.stages[0].keys, alone.inputs = {"with": "other"}, {"other": second}
    expected = stage.in_opencv(image, units, second)
    described = alone.describe()
    if function := getattr(opencv, stage.name + "_units", None):
        found = stage.call(function, image, units, second)
        black, white = opencv.nominal_range(expected, found)
        assert np.allclose(found._replace(black=black, white=white),
                           script_units(described.units), equal_nan=True), f"units: {case}"
    if stage.name not in RULES and not stage.tolerance and expected.dtype != np.float32:
        return expected, described.units
    own = alone.run_on(DEFINITION) if known_result is None else known_result
    RULES.get(stage.name, usual_rule)(
        Comparison(stage, image, units, second, *in_one_layout(own, expected),
                   f"{stage.name} against OpenCV in {case}"))
    return own, described.units


def check_against_opencv(case, result):
    latest = (case.image, case.units)
    named = {"source": latest, **case.inputs}
    for stage in case.stages:
        latest = named[stage.keys["from"]] if "from" in stage.keys else latest
        if stage.keys.get("enabled", True):
            latest = check_stage(stage, latest, named[stage.keys.get("with", "source")], case,
                                 result if len(case.stages) == 1 else None)
        named[stage.keys.get("as")] = latest
    assert_close(*in_one_layout(result, latest[0]), 0, f"the definition against OpenCV: {case}")
