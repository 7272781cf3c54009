"""Every filter on 8-bit RGBA: its definition against OpenCV, and all other code against that.

The definition runs on the CPU, a stage at a time. The other code is the tuned CPU code at each
level of vectors and on one thread, the tuned CUDA code, and the definition on CUDA.
`-k cuda` or `-k opencl` runs the GPU's part alone.
"""

from dataclasses import replace

import numpy as np
import pytest

import filter_cases
from filter_checks import DEVICES, assert_close, assert_same_bytes, check_against_opencv
from filter_checks import device_named, usable, with_results
from gpu_under_test import GPU
from library_binding import FILTERS, Chain, Context

GROUPS = {
    "parameters": filter_cases.filter_cases,
    "folded": filter_cases.folded_cases,
}
CPU = Context("cpu", threads=1)


def is_slow_to_define(case):
    side = 2 * max(Chain(case.spec).halo(0), 1) + 1
    return len(case.stages) == 1 and np.prod(case.size) * side * side > 1_000_000


def with_quick_results(cases):
    """Where the definition is slow, the tuned code's result serves instead if it is OpenCV's to the
    byte. Smaller frames hold the definition to that."""
    results = []
    for case in usable(cases):
        if is_slow_to_define(case) and not case.stages[0].tolerance and not case.inputs:
            tuned = case.run_on(CPU)
            if np.array_equal(tuned, case.stages[0].in_opencv(case.image)):
                results.append((replace(case, equals_opencv=True), tuned))
                continue
        results += with_results([case])
    return results


def check(peer, results):
    assert results
    for case, result in results:
        if peer != "opencv":
            device = CPU if peer == "one-thread" else device_named(peer)
            assert_same_bytes(case.run_on(device), result, f"{device.name}: {case}")
        elif not case.equals_opencv:
            check_against_opencv(case, result)


@pytest.fixture(params=["opencv", "one-thread", *DEVICES, f"{GPU}-portable"])
def peer(request):
    if request.param not in ("opencv", "one-thread"):
        device_named(request.param)
    return request.param


@pytest.fixture(scope="module", params=FILTERS)
def name(request):
    return request.param


@pytest.fixture(scope="module", params=GROUPS)
def results(request, name):
    return with_quick_results(GROUPS[request.param](name))


@pytest.fixture(scope="module")
def chain_results():
    return with_results(filter_cases.chain_cases(300))


def test_filter(results, peer):
    check(peer, results)


@pytest.fixture(scope="module")
def large_results(name):
    return with_quick_results(filter_cases.large_cases(name))


@pytest.mark.parametrize("peer", ["opencv", "avx2", "avx512", GPU, f"{GPU}-portable"],
                         indirect=True)
def test_large_frames(peer, large_results):
    """They are written past the cache, which the baseline's code does not do."""
    check(peer, large_results)


def test_photographs(name, peer, corpus):
    check(peer, with_quick_results(filter_cases.photograph_cases(name, corpus)))


def test_random_chains(chain_results, peer):
    check(peer, chain_results)


def test_joined_passes(peer):
    check(peer, with_results(filter_cases.joined_cases()))


@pytest.mark.parametrize("device", DEVICES)
def test_passes_that_could_join_are_right_in_place(device):
    frame = filter_cases.scene(217, 90, filter_cases.generator("joined"))
    expected = CPU.run("box,sobel", frame, np.uint8)
    device_named(device).run_into(Chain("box,sobel"), frame, frame, opaque=True)
    assert_close(frame, expected, 0, "box,sobel in place")


def test_definitions_between_grey_planes(chain_results):
    check("cpu-portable", chain_results)


@pytest.mark.parametrize("device", DEVICES)
def test_unfused_chains(chain_results, device):
    for case, result in chain_results:
        unfused = case.run_on(device_named(device), unfused=True)
        assert_same_bytes(unfused, result, f"unfused: {case}")


@pytest.mark.parametrize("device", [*DEVICES, "cpu-portable", f"{GPU}-portable"])
def test_in_place_in_a_crop_with_no_promise_of_opacity(name, device):
    """A result of another size starts at the same pixel."""
    for content in (filter_cases.scene, filter_cases.transparent):
        whole = content(217, 90, filter_cases.generator("crop"))
        source = whole[2:-3, 1:80 if FILTERS[name].moves_pixels else -5]
        expected = whole.copy()
        result = CPU.run(name, source, np.uint8)
        height, width = result.shape[:2]
        place = np.s_[2:2 + height, 1:1 + width]
        expected[place] = result
        device_named(device).run_into(Chain(name), source, whole[place], opaque=False)
        assert_close(whole, expected, 0, f"{name} in place on {content.__name__}")


@pytest.mark.parametrize("name", [each for each in FILTERS if Chain(each).halo(0) >= 0])
def test_nothing_beyond_the_halo_matters(name):
    random = filter_cases.generator("halo", name)
    stages = [filter_cases.random_stage(name, random) for _ in range(8)]
    for stage in [filter_cases.stage_with(name), *stages]:
        halo = Chain(stage.spec).halo(0)
        if 0 <= halo <= 100:
            image = filter_cases.transparent_noise(2 * halo + 60, 2 * halo + 50, random)
            whole = CPU.run(stage.spec, image)[20:-20, 20:-20]
            part = CPU.run(stage.spec, image[20:-20, 20:-20])
            inner = np.s_[halo:halo + 10, halo:halo + 20]
            assert_close(part[inner], whole[inner], 0, stage.spec)
