"""Each frame of a batch gets the result that it has alone, however the batch lies in memory."""

import numpy as np
import pytest

from batch_binding import ARRANGEMENTS, Arrangement, CStrides, Tensor, run_batch
from depth_cases import FORMATS, at_depth, in_own_units
from filter_cases import Case, affordable, black_and_white, generator, noise, pick, scene
from filter_cases import suitable_stage, transparent, usual_stage
from filter_checks import assert_same_bytes, device_named
from filter_set_binding import FilterSet
from gpu_under_test import GPU
from guarded_frames import CHANNELS
from library_binding import CANCELLED, ERROR_CANCELLED, FILTERS, LAYOUTS, Chain, Context, Failure
from library_binding import Units, frame_of, is_opaque

ALONE = Context("cpu", threads=1)
DEVICES = ["baseline", GPU]
# Chains that reach the ways through tuned code which a filter's usual settings do not.
OTHER_WAYS = [
    "box=2", "box=9", "box=40", "gaussian=9", "gaussian=30", "median=3", "median=5", "median=12",
    "dilate=2", "erode=7:ellipse", "dilate=20", "close=40", "threshold,open=3", "sobel=rgb",
    "threshold=otsu=true,dilate=5:ellipse", "threshold=triangle=true", "box=1,sobel", "rotate=90",
    "gaussian=1,sobel,threshold", "canny=5:400", "flip", "threshold,objects=20,distance",
]


def frames_in(format_name, size, random, with_alpha=False):
    """Three whose histograms differ, and of which at most the last has transparency."""
    contents = [scene, black_and_white, transparent if with_alpha else noise]
    images = [content(*size, random) for content in contents]
    images[0][..., :3] //= 2
    return np.stack([at_depth(image, format_name, Units(), random) for image in images])


def check_batch(device, spec, images, random, inputs=None, layouts=(None, None), frames=3):
    """A source or input that is a stack of one image serves every frame."""
    chain, inputs = Chain(spec), inputs or {}
    opaque = {name: all(map(is_opaque, stack)) for name, stack in [*inputs.items(), ("", images)]}
    expected = []
    for index in range(frames):
        source = frame_of(images[index % len(images)], opaque[""])
        own = {name: frame_of(stack[index % len(stack)], opaque[name])
               for name, stack in inputs.items()}
        described = chain.describe(source, inputs=own)
        shape = described.shape_from(images[0])[:2 if layouts[1] == "grey" else 3]
        expected.append(np.empty(shape, described.sample))
        ALONE.run_frames(chain, source, frame_of(expected[-1], False), inputs=own)

    def tensor(stack, layout=None, promise=False):
        return Tensor(stack, pick(ARRANGEMENTS, random), layout,
                      device if random.random() < 0.8 else None, promise)

    source = tensor(images, layouts[0], opaque[""])
    destination = tensor(np.zeros_like(expected), layouts[1])
    run_batch(device, chain, source, destination,
              {name: tensor(stack, None, opaque[name]) for name, stack in inputs.items()})
    assert source.read().tobytes() == images.tobytes()
    for index, (found, wanted) in enumerate(zip(destination.read(), expected)):
        if found.ndim == 3 and 3 not in CHANNELS[destination.layout]:
            found[..., 3] = wanted[..., 3]
        assert_same_bytes(found, wanted, f"frame {index} of {spec}, {images.dtype}, "
                                         f"{images.shape}, {layouts}")


@pytest.fixture(params=DEVICES)
def device(request):
    return device_named(request.param)


@pytest.mark.parametrize("name", FILTERS)
@pytest.mark.parametrize("device", [*DEVICES, f"{GPU}-portable"], indirect=True)
def test_every_filter(name, device):
    random = generator("batches", name)
    deep = pick(["grey16", "grey32f"], random), pick(["rgba16", "rgba32f"], random)
    for format_name, with_alpha, choose in [
            ("rgba8", False, usual_stage), ("rgba8", True, suitable_stage),
            ("grey8", False, suitable_stage), (deep[0], False, usual_stage),
            (deep[1], True, usual_stage)]:
        size = pick([(40, 21), (37, 18)], random)
        images = frames_in(format_name, size, random, with_alpha)
        sample = FORMATS[format_name][0]
        stage = choose(Case([], images[-1], "a frame"), name, random)
        stage = in_own_units(affordable(stage, sample), sample, Units())
        if name == "clahe":  # a tile's cost follows its levels, however small it is
            stage.values["tiles"] = 3 if sample == np.uint8 else 1
        inputs = {}
        if FILTERS[name].has_two_inputs:
            stage = stage.with_keys({"with": "other"})
            inputs["other"] = frames_in(format_name, size, random)[::-1][:pick([1, 3], random)]
        check_batch(device, stage.spec, images, random, inputs)


@pytest.mark.parametrize("spec", OTHER_WAYS)
def test_the_other_ways_through_tuned_code(spec):
    random = generator("batch ways", spec)
    for format_name, with_alpha in [("rgba8", False), ("rgba8", True), ("grey8", False),
                                    ("grey16", False)]:
        images = frames_in(format_name, (72, 35), random, with_alpha)
        check_batch(device_named(GPU), spec, images, random)


@pytest.mark.parametrize("device", [*DEVICES, "cpu,cpu", f"{GPU},cpu"], indirect=True)
def test_every_layout(device):
    random = generator("batch layouts")
    for layout in LAYOUTS:
        for other in [layout, pick(LAYOUTS, random), pick(LAYOUTS, random)]:
            for spec in ["none", pick(["gaussian", "median,dilate", "box,equalize"], random)]:
                grey = layout == "grey"
                depth = pick(["8", "8", "16"], random)
                images = frames_in(("grey" if grey else "rgba") + depth,
                                   pick([(16, 5), (13, 5)], random), random, 3 in CHANNELS[layout])
                check_batch(device, spec, images, random,
                            layouts=(layout, layout if grey else other))


@pytest.mark.parametrize("device", [*DEVICES, "cpu,cpu"], indirect=True)
@pytest.mark.parametrize("spec, source_frames, other_frames", [
    ("combine=subtract:with=other", 1, 3),
    ("gaussian=from=other,combine=subtract:with=source", 3, 1),
    ("gaussian=from=other,invert", 3, 1),
    ("none", 1, 1),
])
def test_one_frame_serves_them_all(device, spec, source_frames, other_frames):
    random = generator("one frame", spec)
    for format_name in ["rgba8", "grey16"]:
        images = frames_in(format_name, (20, 9), random)
        check_batch(device, spec, images[:source_frames], random,
                    {"other": images[::-1][:other_frames]})


@pytest.mark.parametrize("device", [*DEVICES, "cpu,cpu"], indirect=True)
@pytest.mark.parametrize("spec", ["none", "invert", "box=2", "median,equalize,dilate"])
def test_in_place_and_onto_other_frames_of_the_source(device, spec):
    images = frames_in("rgba8", (20, 9), generator("in place"))
    expected = np.stack([ALONE.run(spec, image) for image in images])
    for arrangement in ARRANGEMENTS:
        for layout in ["rgba", "planar-rgb"]:
            held = Tensor(images, arrangement, layout, device)
            run_batch(device, Chain(spec), held, held)
            assert np.array_equal(held.read(), expected), (arrangement, layout)
    held = Tensor(images, device=device)
    from_the_end = Tensor(images)
    from_the_end.frame.pixels = held.frame.pixels + 2 * held.strides.frame
    from_the_end.frame.memory, from_the_end.strides.frame = held.frame.memory, -held.strides.frame
    run_batch(device, Chain(spec), held, from_the_end)
    assert np.array_equal(held.read(), expected[::-1])


def test_a_users_filter(device):
    filters = FilterSet()
    filters.load("shift.cu", "// reach: 1\npixel filter(image source, int x, int y)\n"
                             "{ return at(source, x + 1, y - 1); }\n")
    images = frames_in("rgba8", (40, 21), generator("own"))
    destination = Tensor(np.zeros_like(images), Arrangement(gap=1, backwards=True), device=device)
    run_batch(device, filters.chain("shift"), Tensor(images, device=device), destination)
    padded = np.pad(images, [(0, 0), (1, 1), (1, 1), (0, 0)], "reflect")
    assert np.array_equal(destination.read(), padded[:, :-2, 2:])


def test_more_frames_than_a_grid_has_layers(device):
    images = generator("many").integers(0, 65536, (65540, 1, 1), np.uint16)
    destination = Tensor(np.zeros_like(images), device=device)
    run_batch(device, Chain("invert"), Tensor(images, device=device), destination)
    assert np.array_equal(destination.read(), ~images)


def test_a_batch_can_be_cancelled_between_frames():
    images = np.ones((64, 4, 4), np.uint16)
    destination, questions = Tensor(np.zeros_like(images)), iter(range(10_000))
    with pytest.raises(Failure) as failure:
        run_batch(device_named("baseline"), Chain("box"), Tensor(images), destination,
                  cancelled=CANCELLED(lambda _: next(questions) > 20))
    assert failure.value.status == ERROR_CANCELLED
    assert not destination.read().all()
    run_batch(device_named("baseline"), Chain("box"), Tensor(images), destination)
    assert destination.read().all()


@pytest.mark.parametrize("end, strides, frames, words", [
    ("source", (96, 32), 0, "1 to 16,777,216 frames, not 0"),
    ("source", (96, 32), 2**24 + 1, "1 to 16,777,216 frames"),
    ("source", (97, 32), 3, "source's frame and channel strides must be multiples of 2"),
    ("other", (96, 33), 3, "input other's frame and channel strides"),
    ("source", (-2**63, 32), 3, "no memory could hold"),
    ("source", (96, 2**63), 3, "no memory could hold"),
    ("destination", (0, 32), 3, "run into each other"),
    ("destination", (94, 32), 3, "run into each other"),
    ("destination", (96, 30), 3, "run into each other"),
    ("destination", (32, 32), 3, "run into each other"),
])
def test_a_batch_that_cannot_be_is_refused(end, strides, frames, words):
    held = {name: Tensor(np.full((3, 4, 4, 4), 7, np.uint16), layout="planar-rgb")
            for name in ["source", "other", "destination"]}
    held[end].strides = CStrides(*strides)
    with pytest.raises(Failure, match=words):
        run_batch(ALONE, Chain("invert"), held["source"], held["destination"],
                  {"other": held["other"]}, frames)
    assert (held["destination"].read()[..., :3] == 7).all()
