"""fsc_find_objects against SciPy and OpenCV on each device, and the filters that share its
labelling on masks that are hard to label.
`-k cuda` or `-k opencl` runs the GPU's part alone."""

import ctypes
import functools

import cv2
import numpy as np
import pytest
from scipy import ndimage

from filter_checks import DEFINITION, DEVICES, device_named
from gpu_under_test import GPU
from guarded_frames import PLACEMENTS, GuardedFrame
from library_binding import CANCELLED, ERROR_CANCELLED, LAYOUTS, SAMPLES, Context, Failure, Units
from library_binding import call, frame_of, full_scale, library
from objects_binding import OBJECT, CObjectOptions, Objects

EIGHT_NEIGHBOURS = np.ones((3, 3))
# Several of a GPU's tiles each way, and several of the CPU's bands.
SHAPE = (251, 533)


def random(shape, seed=1):
    return np.random.default_rng(seed).random(shape)


def spiral(shape):
    """One line, a pixel wide, from the top left to the middle."""
    y, x = np.indices(shape)
    ring = np.minimum.reduce([y, x, shape[0] - 1 - y, shape[1] - 1 - x])
    return (ring % 2 == 0) ^ ((y == x + 1) & (x == ring))


PATTERNS = {
    "noise": lambda shape: random(shape) < 0.5,
    "sparse-noise": lambda shape: random(shape) < 0.38,  # where objects are of every size
    "blobs": lambda shape: ndimage.gaussian_filter(random(shape), 3) > 0.5,
    "chequerboard": lambda shape: np.indices(shape).sum(axis=0) % 2 == 0,
    "spiral": spiral,
    "comb": lambda shape: (np.indices(shape)[1] % 2 == 1) | (np.indices(shape)[0] == shape[0] - 1),
    "empty": lambda shape: np.zeros(shape, bool),
    "full": lambda shape: np.ones(shape, bool),
}


def mask_of(pattern, shape=SHAPE):
    return PATTERNS[pattern](shape) * np.uint8(255)


def values_of(sample, shape):
    return (random(shape, 2) * full_scale(sample)).astype(sample)


def luma_of(image):
    return DEFINITION.run("grayscale", image)[..., 0] if image.ndim == 3 else image


def scipy_objects(mask, values, no_data=np.nan):
    labels, count = ndimage.label(mask, EIGHT_NEIGHBOURS)
    table, numbers = np.zeros(count, OBJECT), np.arange(1, count + 1)
    if count == 0:
        return table
    boxes = ndimage.find_objects(labels)
    for axis, start, side in [(0, "y", "height"), (1, "x", "width")]:
        table[start] = [box[axis].start for box in boxes]
        table[side] = [box[axis].stop - box[axis].start for box in boxes]
    table["area"] = ndimage.sum(labels > 0, labels, numbers)
    table["first_x"] = np.unique(labels, return_index=True)[1][-count:] % labels.shape[1]
    table["centroid_y"], table["centroid_x"] = np.transpose(
        ndimage.center_of_mass(labels > 0, labels, numbers))
    labels[~np.isfinite(values) | (values == no_data)] = 0
    counted = np.isin(numbers, labels)
    for name, statistic in [("mean", ndimage.mean), ("min", ndimage.minimum),
                            ("max", ndimage.maximum)]:
        table[name] = np.nan
        table[name][counted] = statistic(np.where(labels, values, 0.0), labels, numbers[counted])
    return table


def assert_same_objects(found, expected, floats=False):
    """Only the mean of floats is rounded, by a share of the object's largest value."""
    assert len(found) == len(expected)
    for name in OBJECT.names:
        if name == "mean" and floats:
            largest = np.fmax(np.fmax(abs(expected["min"]), abs(expected["max"])), 1e-45)
            np.testing.assert_allclose(found[name] / largest, expected[name] / largest, 0, 1e-12)
        else:
            np.testing.assert_array_equal(found[name], expected[name], name)


def find_with_values(device, mask, values, **options):
    return Objects().find(device, mask, values="v", inputs={"v": values}, **options)


@pytest.fixture(params=[*DEVICES, "cpu-portable", f"{GPU}-portable"])
def device(request):
    return device_named(request.param)


@pytest.fixture(params=["cpu", GPU])
def tuned(request):
    return device_named(request.param)


@functools.lru_cache(maxsize=None)
def pattern_case(pattern, shape):
    mask, values = mask_of(pattern, shape), values_of(np.uint8, shape)
    return mask, values, scipy_objects(mask, values)


def check_filters(device, mask):
    labels = ndimage.label(mask, EIGHT_NEIGHBOURS)[0]
    areas = np.bincount(labels.ravel())[labels] * (mask > 0)
    at_edge = np.isin(labels, np.concatenate([labels[[0, -1]], labels.T[[0, -1]]], axis=None))
    largest = max(areas.max(), 1)
    background = ndimage.label(np.pad(mask == 0, 1, constant_values=True))[0]
    for spec, expected in [(f"objects={largest}:{largest}", areas == largest),
                           ("objects=2:300:drop", (areas >= 2) & (areas <= 300) & ~at_edge),
                           ("fill_holes", background[1:-1, 1:-1] != 1)]:
        assert np.array_equal(device.run(spec, mask), expected * np.uint8(255)), spec


@pytest.mark.parametrize("pattern", PATTERNS)
def test_patterns_equal_scipy(device, pattern):
    mask, values, expected = pattern_case(pattern, SHAPE)
    assert_same_objects(find_with_values(device, mask, values), expected)


@pytest.mark.parametrize("pattern", PATTERNS)
def test_the_filters_equal_scipy_on_patterns(tuned, pattern):
    check_filters(tuned, mask_of(pattern))


def test_the_spiral_is_one_object():
    assert len(pattern_case("spiral", SHAPE)[2]) == 1


@pytest.mark.parametrize("shape", [(1, 1), (1, 65535), (1100, 1), (2, 63), (33, 64), (32, 257)])
@pytest.mark.parametrize("pattern", ["noise", "full"])
def test_awkward_sizes_equal_scipy(device, pattern, shape):
    mask, values, expected = pattern_case(pattern, shape)
    assert_same_objects(find_with_values(device, mask, values), expected)


def test_a_million_objects_and_then_few(tuned):
    """The table must grow, and the same list then serves a smaller search."""
    image, objects = np.zeros((2001, 2003), np.uint8), Objects()
    image[::2, ::2] = values_of(np.uint8, (1001, 1002)) | 1
    y, x = np.nonzero(image)
    assert ndimage.label(image, EIGHT_NEIGHBOURS)[1] == len(x) > 1_000_000
    found = objects.find(tuned, image)
    for names, expected in [("area width height", 1), ("x first_x centroid_x", x),
                            ("y centroid_y", y), ("mean min max", image[y, x])]:
        for name in names.split():
            assert np.array_equal(found[name], np.broadcast_to(expected, len(x))), name
    mask = mask_of("blobs")
    assert_same_objects(objects.find(tuned, mask), scipy_objects(mask, mask))


def test_sums_past_32_bits(tuned):
    image = np.full((8, 65535), 65535, np.uint16)
    assert Objects().find(tuned, image).tolist() == [
        (image.size, 0, 0, 65535, 8, 0, 32767, 3.5, 65535, 65535, 65535)]


@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_mask_and_values_in_any_format_and_place(tuned, layout, sample):
    shape = (37, 271)
    image = values_of(sample, shape if layout == "grey" else (*shape, 4))
    image[mask_of("sparse-noise", shape) == 0] = 0
    luma = luma_of(image)
    placement = PLACEMENTS[(LAYOUTS.index(layout) + SAMPLES.index(sample)) % len(PLACEMENTS)]
    source = GuardedFrame(image, placement, layout, tuned)
    assert_same_objects(Objects().find(tuned, source.frame), scipy_objects(luma, luma),
                        sample == np.float32)
    source.read()


@functools.lru_cache(maxsize=None)
def awkward_floats():
    values = (random(SHAPE, 3) - 0.5) * 10 ** np.linspace(-44, 38.5, SHAPE[1])
    special = random(SHAPE, 4) < 0.2
    values[special] = np.resize([np.nan, np.inf, -np.inf, -0.0, 0.0, 7], special.sum())
    mask, values = mask_of("sparse-noise"), (values.astype(np.float32), Units(no_data=7))
    return mask, values, find_with_values(DEFINITION, mask, values)


def test_floats_of_every_size_equal_scipy():
    mask, (values, units), found = awkward_floats()
    assert np.isnan(found["mean"]).any()
    assert_same_objects(found, scipy_objects(mask, values, units.no_data), floats=True)


def test_floats_give_the_same_bits_on_every_device(device):
    mask, values, expected = awkward_floats()
    assert find_with_values(device, mask, values).tobytes() == expected.tobytes()


@pytest.mark.parametrize("sample", SAMPLES)
def test_black_and_nan_are_background_and_no_data_is_left_out(device, sample):
    image = (random((40, 70)) ** 4 * 6 + 10).astype(int).astype(sample)
    if sample == np.float32:
        image[image == 12] = np.nan
    found = Objects().find(device, image, units=Units(10, 20, no_data=11))
    assert_same_objects(found, scipy_objects(image > 10, image, no_data=11), sample == np.float32)


@pytest.mark.parametrize("pattern, shape", [*((name, (45, 67)) for name in PATTERNS),
                                            ("noise", (1, 64)), ("noise", (64, 1))])
def test_outlines_equal_opencv(device, pattern, shape):
    mask, objects = mask_of(pattern, shape), Objects()
    found = objects.find(device, mask, outlines=True)
    contours, hierarchy = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    outer = [contour[:, 0].tolist() for index, contour in enumerate(contours)
             if hierarchy[0, index, 3] < 0]
    outer.sort(key=lambda contour: contour[0][::-1])
    assert [objects.outline(index).tolist() for index in range(len(found))] == outer


PICTURE = np.dstack([(ndimage.gaussian_filter(random((60, 90), seed), 2) * 2000 - 872)
                     .clip(0, 255).astype(np.uint8) for seed in range(4)])


@pytest.mark.parametrize("spec, name, values_spec", [
    ("box,threshold", None, "none"),
    ("box=as=soft,threshold", "source", "none"),
    ("box=as=soft,threshold", "SOFT", "box"),
    ("invert=as=other,threshold=from=source", "other", "invert"),
    ("threshold=as=last", "last", "threshold"),
    ("invert,resize=70:50,box,threshold", None, "invert,resize=70:50"),
    ("flip,crop=3:4:from=source,threshold", None, "crop=3:4"),
    ("crop=3:4,threshold=from=source", None, "none"),
    (",".join(["invert"] * 63 + ["threshold"]), None, "none"),
], ids=lambda text: str(text)[:40])
@pytest.mark.parametrize("unfused", [False, True])
@pytest.mark.parametrize("opaque", [False, True])
def test_the_values_come_from_the_stage_that_is_named(tuned, spec, name, values_spec, unfused,
                                                      opaque):
    picture = PICTURE | np.uint8([0, 0, 0, 255 * opaque])
    expected = scipy_objects(*(luma_of(DEFINITION.run(each, picture))
                               for each in (spec, values_spec)))
    assert len(expected) > 3
    assert_same_objects(Objects().find(tuned, picture, spec, name, unfused=unfused), expected)


@pytest.mark.parametrize("devices", ["cpu,cpu", f"{GPU},cpu"])
def test_a_context_of_several_devices(devices):
    found = Objects().find(device_named(devices), PICTURE, "box,threshold")
    assert found.tobytes() == Objects().find(DEFINITION, PICTURE, "box,threshold").tobytes()


def test_memory_follows_the_number_of_objects():
    context, mask = Context(threads=1), np.zeros((2000, 2000), np.uint8)
    mask[::100, ::100] = 1
    assert len(Objects().find(context, mask)) == 400
    assert context.scratch_bytes() < mask.size / 4


@pytest.mark.parametrize("options, message", [
    ({"values": "v", "inputs": {"v": np.zeros((9, 8), np.uint8)}},
     "the values to measure: v is 8x9, but the result is 90x60"),
    ({"spec": "crop=10", "values": "source"}, "source is 90x60, but the result is 80x60"),
    ({"spec": "box=as=soft", "values": "sofa"}, 'unknown input "sofa"; did you mean "soft"'),
    ({"values": "a b"}, 'the values need a name .* not "a b"'),
    ({"spec": "box", "first_stage": 2}, "a chain of 1 stages has no"),
    ({"inputs": {"source": PICTURE}}, "two images have the name source"),
    ({"cancelled": CANCELLED(lambda data: True)}, "cancelled"),
])
def test_a_failure_says_why_and_empties_the_list(tuned, options, message):
    objects = Objects()
    assert len(objects.find(tuned, PICTURE, outlines=True)) > 0
    with pytest.raises(Failure, match=message) as failure:
        objects.find(tuned, PICTURE, **options)
    assert (failure.value.status == ERROR_CANCELLED) == ("cancelled" in options)
    assert (objects.count(), objects.address(0), objects.outline(0)) == (0, None, None)
    assert len(objects.find(tuned, PICTURE)) > 0


def test_missing_arguments():
    objects, frame = Objects(), ctypes.byref(frame_of(PICTURE, False))
    context, unsized = DEFINITION.handle, ctypes.byref(CObjectOptions())
    for arguments, message in [((None, None, frame, None, None, objects.handle), "a context"),
                               ((context, None, frame, None, None, None), "a list"),
                               ((context, None, None, None, None, objects.handle), "source"),
                               ((context, None, frame, None, unsized, objects.handle), "size")]:
        with pytest.raises(Failure, match=message):
            call(library.fsc_find_objects, *arguments)
    with pytest.raises(Failure, match="nowhere"):
        call(library.fsc_objects_create, None)
    call(library.fsc_find_objects, context, None, frame, None, None, objects.handle)
    assert objects.address(objects.count() - 1) and objects.outline(0) is None
    assert objects.address(-1) is objects.address(objects.count()) is None
    assert library.fsc_objects_count(None) == 0 and library.fsc_objects_at(None, 0) is None
    library.fsc_objects_destroy(None)
