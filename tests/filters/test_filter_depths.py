"""Every filter in every format: its definition against OpenCV, and all other code against that.

The other code runs between guarded frames, at odd addresses and strides and either way up. On a GPU
most of those are in its own memory. `-k cuda` or `-k opencl` runs the GPU's part alone.
"""

import dataclasses
import itertools

import numpy as np
import pytest

import depth_cases
from depth_cases import FORMATS, LONG_SIZES, SMALL_SIZES, TINY_SIZES, TUNED, case_in
from filter_cases import generator, pick, scene, stage_with
from filter_checks import DEFINITION, DEVICES, assert_as_defined, assert_same_bytes
from filter_checks import check_against_opencv, device_named, run_guarded, with_results
from gpu_under_test import GPU
from guarded_frames import PLACEMENTS, GuardedFrame
from library_binding import FILTERS, Chain, is_opaque

DEEP_GREYS = ["grey16", "grey32f"]


def check(peer, results):
    assert results
    random = generator("placements", peer, str(results[0][0]))
    for case, result in results:
        if peer == "opencv":
            check_against_opencv(case, result)
            continue
        places = [pick(PLACEMENTS, random) for _ in range(2)]
        if random.random() < 0.4:  # or else both frames would seldom be aligned
            places[1] = places[0]
        options = {"on_device": random.random() < 0.85, "promise": random.random() < 0.75}
        actual = run_guarded(device_named(peer), case, result.dtype, *places, **options)
        assert_as_defined(actual, result, case, f"{peer}: {case}, in {places} with {options}")


@pytest.fixture(params=["opencv", *DEVICES, f"{GPU}-portable"])
def peer(request):
    if request.param != "opencv":
        device_named(request.param)
    return request.param


@pytest.fixture(scope="module", params=[(name, each) for name in FILTERS for each in FORMATS],
                ids="-".join)
def results(request):
    return with_results(depth_cases.format_cases(*request.param))


def test_filter(results, peer):
    check(peer, results)


def small_sizes(stage, random):
    """The definition's time grows with the window, and the median's by far the most."""
    if stage.name == "median" and stage.values["radius"] > 3:
        return [pick([(1, 9), (3, 5), (35, 2), (9, 7)], random)]
    return [pick(TINY_SIZES, random), pick(SMALL_SIZES, random)]


def long_sizes(stage, random):
    """SciPy's median is slow, and so is the Gaussian where the processor fuses no products."""
    costly = Chain(stage.spec).halo(0) > {"median": 2, "gaussian": 4}.get(stage.name, np.inf)
    if stage.name != "sobel" and random.random() > (0.7 if stage.name == "median" else 0.25):
        return []
    return [pick([(531, 2), (3, 401), (53, 23)] if costly else LONG_SIZES, random)]


@pytest.fixture(scope="module", ids="-".join,
                params=list(itertools.product(TUNED, DEEP_GREYS, ["small", "long"])))
def tuned_results(request):
    """On long frames the definition is too slow, so there the code on the CPU stands in for it."""
    name, format_name, sizes = request.param
    if sizes == "small":
        return with_results(depth_cases.tuned_cases(name, format_name, small_sizes))
    return with_results(depth_cases.tuned_cases(name, format_name, long_sizes), device_named("cpu"))


def test_each_radius_of_tuned_code(tuned_results, peer):
    check(peer, tuned_results)


@pytest.mark.parametrize("format_name", DEEP_GREYS)
@pytest.mark.parametrize("name", TUNED)
def test_many_tiles_on_a_gpu(name, format_name):
    """Only a GPU runs the definitions on such frames in good time. The tests above hold it to the
    CPU's."""
    def sizes(stage, random):
        whole = Chain(stage.spec).halo(0) <= 1 or random.random() < 0.05
        large = [(3840, 2160), (3841, 2161)] if whole else [(1031, 517), (1024, 700)]
        return [pick(LONG_SIZES, random), pick(large, random)]

    definition = device_named(f"{GPU}-portable")
    for case in depth_cases.tuned_cases(name, format_name, sizes):
        check(GPU, with_results([case], definition))


@pytest.fixture(scope="module", params=FORMATS)
def chain_results(request):
    return with_results(depth_cases.chain_cases(request.param, 25))


def test_chains_that_change_type(chain_results, peer):
    assert any(case.image.dtype != result.dtype for case, result in chain_results)
    check(peer, chain_results)


@pytest.mark.parametrize("device", ["cpu", "cpu-portable", "cpu,cpu", GPU, f"{GPU},cpu"])
@pytest.mark.parametrize("unfused", [False, True])
def test_chains_fused_unfused_and_split(chain_results, device, unfused):
    random = generator("split")
    for case, result in chain_results:
        places = [pick(PLACEMENTS, random) for _ in range(2)]
        actual = run_guarded(device_named(device), case, result.dtype, *places, unfused=unfused)
        assert_same_bytes(actual, result, f"{case}, in {places}")


@pytest.mark.parametrize("device", ["cpu", "cpu,cpu", GPU])
def test_chains_in_place(chain_results, device):
    """The result is converted back to the frame's own type."""
    context, random = device_named(device), generator("in place")
    for case, result in chain_results:
        if result.shape != case.image.shape:
            continue
        place = pick(PLACEMENTS, random)
        both = GuardedFrame(case.image, place, device=context, opaque=is_opaque(case.image))
        context.run_frames(Chain(case.spec), both.frame, both.frame, units=case.units)
        expected = case.run_on(DEFINITION, case.image.dtype)
        assert_same_bytes(both.read(case), expected, f"{case}, in {place}")


@pytest.mark.parametrize("format_name", ["rgba8", "rgba16", "rgba32f"])
@pytest.mark.parametrize("device", ["cpu", GPU])
def test_a_promise_of_opacity_changes_no_byte(device, format_name):
    change = (depth_cases.changes_for(format_name) or [None])[0]
    for name in FILTERS:
        case = case_in(format_name, [stage_with(name)], scene, (33, 19), change=change)
        sample = case.describe().sample
        promised, plain = (run_guarded(device_named(device), case, sample, promise=promise)
                           for promise in (True, False))
        assert_as_defined(promised, plain, case, case)


@pytest.mark.parametrize("peer", ["opencv", "baseline"])
@pytest.mark.parametrize("name, format_name, wrong", [
    ("median", "grey8", lambda value: value ^ 1),
    ("erode", "rgba16", lambda value: value ^ 1),
    ("gaussian", "grey16", lambda value: value + 5),
    ("gaussian", "rgba32f", lambda value: value + 3e-5),
    ("box", "grey32f", lambda value: value + 3e-5),
    ("box", "grey32f", lambda value: np.nan),
    ("sobel", "grey32f", lambda value: np.inf),
    ("threshold", "grey32f", lambda value: 255 - value),
])
def test_one_wrong_sample_fails_the_comparison(peer, name, format_name, wrong):
    [(case, result)] = with_results([case_in(format_name, [stage_with(name)], scene, (33, 19))])
    check(peer, [(case, result)])
    sample = np.atleast_3d(result)[18, 32, :1]
    sample[:] = wrong(sample)
    with pytest.raises(pytest.fail.Exception, match="1 pixels differ.*x=32, y=18"):
        check(peer, [(case, result)])


@pytest.mark.parametrize("device", ["cpu", GPU])
def test_a_write_past_a_row_of_grey16_fails_the_comparison(device):
    context, image = device_named(device), np.ones((3, 5), np.uint16)
    padded = dataclasses.replace(PLACEMENTS[0], padding=1)
    source, destination = (GuardedFrame(image, padded, device=context) for _ in range(2))
    source.frame.width = destination.frame.width = 6
    context.run_frames(Chain("invert"), source.frame, destination.frame)
    with pytest.raises(AssertionError, match="6 bytes outside the frame"):
        destination.read()
