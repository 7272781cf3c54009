"""What must hold on each device, stated without OpenCV, and the CPU device's own promises."""

import itertools
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import filter_cases
from filter_cases import flat, generator, opaque, opencv
from filter_checks import DEVICES, assert_close, device_named, open_device
from gpu_under_test import GPU
from library_binding import CANCELLED, ERROR_CANCELLED, ERROR_CONFIG, FILTERS
from library_binding import Chain, Context, Failure, frame_of


@pytest.fixture(params=[*DEVICES, "cpu-portable", f"{GPU}-portable"])
def device(request):
    return device_named(request.param)


def grey(levels):
    return opaque(np.dstack([levels] * 3))


def weak_spiral(width, height, pitch=24, thickness=8):
    """One band, 20 levels above its ground, that winds from the frame's rim to its middle."""
    levels = np.full((height, width), 100, np.uint8)
    left, top, right, bottom = pitch, pitch, width - pitch, height - pitch
    while bottom - top > 3 * pitch:
        levels[top:top + thickness, max(left - pitch, pitch):right] = 120
        levels[top:bottom, right - thickness:right] = 120
        levels[bottom - thickness:bottom, left:right] = 120
        levels[top + pitch:bottom, left:left + thickness] = 120
        left, top, right, bottom = left + pitch, top + pitch, right - pitch, bottom - pitch
    return levels


@pytest.fixture(scope="module")
def spiral():
    """Without and with one strong pixel, and OpenCV's edges of that."""
    levels = weak_spiral(3840, 2160)
    weak = grey(levels)
    levels[24:26, 40:42] = [[120, 150], [150, 120]]
    seeded = grey(levels)
    assert np.count_nonzero(opencv.canny(seeded, 150, 150, "l1")[..., 0]) == 1
    edges = opencv.canny(seeded, 50, 150, "l1")
    assert np.count_nonzero(edges[..., 0]) > 600_000
    assert edges[1040:1120, 1880:1960, 0].any()
    return weak, seeded, edges


def test_canny_follows_a_4k_spiral_from_one_strong_pixel(device, spiral):
    weak, seeded, edges = spiral
    assert not device.run("canny=50:150", weak)[..., 0].any()
    assert_close(device.run("canny=50:150", seeded), edges, 0, "the spiral")


@pytest.mark.parametrize("size", [(120, 62), (121, 63), (241, 94)])
def test_canny_follows_a_line_that_winds_across_the_frame(device, size):
    """It crosses the sides of the tiles that tuned code floods apart, and runs along them."""
    width, height = size
    for shift in range(0, 12, 5):
        levels = np.full((height, width), 100, np.uint8)
        for number, left in enumerate(range(shift, width, 7)):
            levels[2:-2, left:left + 3] = 120
            levels[np.s_[2:5] if number % 2 else np.s_[-5:-2], left:left + 10] = 120
        assert not opencv.canny(grey(levels), 50, 150, "l1")[..., 0].any()
        levels[height // 2:height // 2 + 2, shift + 7:shift + 10] = 170
        edges = opencv.canny(grey(levels), 50, 150, "l1")
        assert edges[:, -7:, 0].any()
        assert_close(device.run("canny=50:150", grey(levels)), edges, 0, f"shifted by {shift}")


@pytest.mark.parametrize("spec", ["box=3", "box=9:3", "gaussian=1", "gaussian=6"])
def test_a_white_square_on_invisible_red_blurs_to_no_pink(device, spec):
    image = np.zeros((96, 96, 4), np.uint8)
    image[..., 0] = 255
    image[32:64, 32:64] = 255
    result = device.run(spec, image)
    visible = result[result[..., 3] > 0]
    assert len(visible) > 32 * 32
    assert (visible[:, :3] == 255).all()


@pytest.mark.parametrize("spec", ["box=0", "gaussian=0.1", "gaussian=0.28", "unsharp=0"])
def test_a_blur_that_is_the_identity_keeps_invisible_colour(device, spec):
    image = filter_cases.transparent_noise(40, 30, generator("identity"))
    assert_close(device.run(spec, image), image, 0, spec)


def test_every_colour_and_alpha_is_weighted_exactly(device):
    colour, alpha = np.mgrid[:256, :256].repeat(3, 1).repeat(3, 2)
    image = np.dstack([colour, 255 - colour, colour, alpha]).astype(np.uint8)
    assert_close(device.run("box", image), opencv.box(image, 1, 1, "reflect"), 0, "box")


@pytest.mark.parametrize("radius", [*range(1, 10), 81, 82, 127])
def test_box_rounds_both_sides_of_every_half(device, radius):
    """Each square holds one level, but for just under or just over half at the next."""
    side = 2 * radius + 1
    levels = np.arange(255) if radius < 10 else np.array([0, 127, 253, 254])
    order = np.arange(side * side).reshape(side, side)
    image = np.block([[level + (order < side * side // 2 + extra) for level in levels]
                      for extra in (0, 1)])
    centres = device.run(f"box={radius}", grey(image))[radius::side, radius::side, 0]
    assert centres.tolist() == [levels.tolist(), (levels + 1).tolist()]


@pytest.mark.parametrize("spec", ["box=8", "box=9", "box=32", "gaussian=15", "gaussian=40",
                                  "unsharp=2:4", "adaptive_threshold=20:0:gaussian"])
def test_bands_of_a_blur_meet_without_a_seam(spec):
    """CUDA cuts a tall frame into bands, and walks every other one upwards."""
    image = filter_cases.transparent_noise(19, 150, generator("bands"))
    image[40:90] //= 4
    for form in image, opaque(image[..., :3]), image[..., 0].copy():
        assert_close(device_named(GPU).run(spec, form), device_named("baseline").run(spec, form),
                     0, spec)


def test_otsu_takes_the_first_of_tied_levels(device):
    result = device.run("threshold=otsu=true", grey(np.array([[61, 105, 105, 105, 149]])))
    assert result[0, :, 0].tolist() == [0, 0, 0, 0, 255]


@pytest.mark.parametrize("level", [0, 1, 200])
def test_a_flat_frame_has_an_otsu_level_of_0_and_stays_equal(device, level):
    image = flat(level, 33, 9)
    assert (device.run("threshold=otsu=true", image)[..., :3] == (255 if level else 0)).all()
    assert_close(device.run("equalize", image), image, 0, "equalize")


def test_a_tiny_divisor_saturates(device):
    image = grey(np.array([[0, 1, 255]]))
    assert device.run("convolve=1000:1e-300", image)[0, :, 0].tolist() == [0, 255, 255]
    assert device.run("convolve=1000:-1e-300:7", image)[0, :, 0].tolist() == [7, 0, 0]


@pytest.mark.parametrize("name", DEVICES)
def test_two_contexts_at_once_each_equal_their_solo_result(name):
    image = filter_cases.scene(401, 203, generator("two"))
    contexts = {"gaussian=1.2": open_device(name), "gaussian=5": open_device(name)}
    solo = {spec: context.run(spec, image) for spec, context in contexts.items()}
    assert not np.array_equal(*solo.values())
    together = threading.Barrier(2, timeout=120)

    def count_equal(spec):
        equal = 0
        for _ in range(20):
            together.wait()
            equal += np.array_equal(contexts[spec].run(spec, image), solo[spec])
        return equal

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(count_equal, contexts)) == [20, 20]


def test_the_histogram_counts_every_pixel(device):
    image = filter_cases.transparent_noise(613, 411, generator("histogram"))
    counts, clipped = device.histogram(frame_of(image, False))
    planes = [image[..., 0], image[..., 1], image[..., 2], opencv.luma(image)]
    assert counts.tolist() == [np.bincount(each.ravel(), minlength=256).tolist() for each in planes]
    assert clipped.tolist() == [(image[..., :3] == level).any(2).sum() for level in (0, 255)]


@pytest.mark.parametrize("name", FILTERS)
def test_a_cancelled_run_stops_and_leaves_the_context_usable(name):
    image = filter_cases.shared_image(filter_cases.scene, (640, 480))
    context = Context("cpu", threads=3)
    expected = context.run(name, image)
    asked = itertools.count()
    with pytest.raises(Failure) as failure:
        context.run(name, image, cancelled=CANCELLED(lambda _: next(asked) == 4))
    assert failure.value.status == ERROR_CANCELLED
    assert_close(context.run(name, image), expected, 0, name)


def test_scratch_memory_stops_growing_after_one_frame():
    """Filters that move pixels come last, so that those with two inputs can read the source."""
    image = filter_cases.shared_image(filter_cases.scene, (640, 480))
    context = Context("cpu", threads=3)
    sizes = []
    for _ in range(3):
        context.run(",".join(sorted(FILTERS, key=lambda name: FILTERS[name].moves_pixels)), image)
        sizes.append(context.scratch_bytes())
    assert sizes[0] > 0 and sizes == [sizes[0]] * 3


def test_the_cap_on_vectors_is_obeyed_or_refused():
    assert "AVX" not in Context("cpu", vectors="baseline").name
    assert "AVX-512" not in Context("cpu", vectors="AVX2").name
    with pytest.raises(Failure, match="FILTERSCOPE_VECTORS.*sse9.*avx2") as failure:
        Context("cpu", vectors="sse9")
    assert failure.value.status == ERROR_CONFIG


def test_the_choice_of_kernels_is_obeyed_or_refused(monkeypatch):
    """The definition of box keeps four sums for each pixel, and the tuned code only a few rows."""
    image = flat(9, 400, 300)
    for choice, keeps_sums in [("tuned", False), ("", False), ("Portable", True)]:
        monkeypatch.setenv("FILTERSCOPE_KERNELS", choice)
        context = Context("cpu", threads=1)
        context.run("box", image)
        assert (context.scratch_bytes() >= 16 * 400 * 300) == keeps_sums
    monkeypatch.setenv("FILTERSCOPE_KERNELS", "fast")
    with pytest.raises(Failure, match="FILTERSCOPE_KERNELS.*fast.*tuned or portable"):
        Context("cpu")


@pytest.mark.parametrize("spec, cause", [
    ("erode=16:ellipse", "only to 15"), ("close=127:cross", "only to 15"),
    ("levels=black=200:white=200", "below white"), ("convolve=divisor=0", "not be 0")])
def test_rules_between_parameters_name_the_cause(spec, cause):
    with pytest.raises(Failure, match=cause):
        Chain(spec)
