"""Every filter on 8-bit RGBA: its definition against OpenCV, and all other code against that.

The definition runs on the CPU, a stage at a time. The other code is the tuned CPU code at each
level of vectors and on one thread, the tuned CUDA code, and the definition on CUDA. `-k cuda` runs
the GPU's part alone.
"""

import numpy as np
import pytest

import filter_cases
from filter_checks import DEVICES, assert_close, assert_same_bytes, check_against_opencv
from filter_checks import device_named, with_results
from library_binding import FILTERS, Chain, Context

GROUPS = {
    "parameters": filter_cases.filter_cases,
    "folded": filter_cases.folded_cases,
    "large": filter_cases.large_cases,
}
CPU = Context("cpu", threads=1)


def check(peer, results):
    assert results
    for case, result in results:
        if peer == "opencv":
            check_against_opencv(case, result)
        else:
            device = CPU if peer == "one-thread" else device_named(peer)
            assert_same_bytes(case.run_on(device), result, f"{device.name}: {case}")


@pytest.fixture(params=["opencv", "one-thread", *DEVICES, "cuda-portable"])
def peer(request):
    if request.param not in ("opencv", "one-thread"):
        device_named(request.param)
    return request.param


@pytest.fixture(scope="module", params=FILTERS)
def name(request):
    return request.param


@pytest.fixture(scope="module", params=GROUPS)
def results(request, name):
    return with_results(GROUPS[request.param](name))


@pytest.fixture(scope="module")
def chain_results():
    return with_results(filter_cases.chain_cases(300))


def test_filter(results, peer):
    check(peer, results)


def test_photographs(name, peer, corpus):
    check(peer, with_results(filter_cases.photograph_cases(name, corpus)))


def test_random_chains(chain_results, peer):
    check(peer, chain_results)


def test_definitions_between_grey_planes(chain_results):
    check("cpu-portable", chain_results)


@pytest.mark.parametrize("device", DEVICES)
def test_unfused_chains(chain_results, device):
    for case, result in chain_results:
        unfused = case.run_on(device_named(device), unfused=True)
        assert_same_bytes(unfused, result, f"unfused: {case}")


@pytest.mark.parametrize("device", [*DEVICES, "cpu-portable", "cuda-portable"])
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
