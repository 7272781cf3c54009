"""The devices under test, and how results are compared."""

import functools

import numpy as np
import pytest

from library_binding import ERROR_NO_DEVICE, Context, Failure

LEVELS = {"baseline": "CPU", "avx2": "AVX2", "avx512": "AVX-512"}
DEVICES = [*LEVELS, "cuda"]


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


def assert_close(actual, expected, tolerance, what):
    if np.array_equal(actual, expected):
        return
    difference = np.abs(actual.astype(np.int16) - expected)
    wrong = np.argwhere((difference > [tolerance, tolerance, tolerance, 0]).any(axis=2))
    if len(wrong):
        y, x = wrong[0]
        pytest.fail(f"{what}: {len(wrong)} pixels differ, by up to {difference.max()}; the first "
                    f"is {actual[y, x]} at x={x}, y={y}, for {expected[y, x]}", pytrace=False)
