"""Filters with two inputs, where the table does not reach: inputs that are unlike each other, runs
in place, and how stages fuse."""

import ctypes
import functools
import itertools

import cv2
import numpy as np
import pytest

from filter_cases import Case, generator, pick, stage_with
from filter_checks import DEFINITION, DEVICES, assert_close, assert_same_bytes
from filter_checks import check_against_opencv, device_named
from guarded_frames import PLACEMENTS, GuardedFrame
from library_binding import SAMPLES, Chain, Context, Failure, Units, call, frame_of, full_scale
from library_binding import is_opaque, library

STAGES = [
    *(stage_with("combine", mode=mode) for mode in
      "add subtract difference multiply divide min max and or xor".split()),
    stage_with("blend", amount=0.3),
    *(stage_with("mask", outside=outside) for outside in ("black", "white", "transparent")),
    stage_with("overlay", colour="cyan"),
    stage_with("overlay", colour="white", opacity=0.4),
    stage_with("overlay", colour="black", outline=True),
    stage_with("overlay", colour="magenta", opacity=0.7, outline=True),
]
KINDS = list(itertools.product(SAMPLES, ["grey", "colour", "transparent"]))
RANGES = {np.uint8: [Units(), Units(), Units(0, 200), Units(16, 235)],
          np.uint16: [Units(), Units(0, 4095)],
          np.float32: [Units(), Units(-32768, 32767), Units(0, 65535),
                       Units(0, 2, linear=True)]}
SIZES = [(1, 1), (37, 5), (136, 7), (530, 3)]


def picture(sample, kind, size, random, units=Units()):
    """Noise with areas of black and of white, and in floats every kind of value."""
    black, white = units[:2] if units.white else (0, full_scale(sample))
    shares = random.random((size[1], size[0], 4))
    shares[random.random(shares.shape[:2]) < 0.2, :3] = 0
    shares[random.random(shares.shape) < 0.05] = 1
    image = (black + shares * (white - black)).astype(sample)
    if sample == np.float32:
        odd = random.random(image.shape) < 0.03
        image[odd] = random.choice([np.nan, -np.nan, np.inf, -np.inf, -0.0, -3], odd.sum())
    image[..., 3] = full_scale(sample) * (shares[..., 3] if kind == "transparent" else 1)
    return image[..., 0].copy() if kind == "grey" else image


def pairing(stage, kinds, size, random):
    units = [pick(RANGES[sample], random) for sample, _ in kinds]
    first, second = (picture(*kind, size, random, own) for kind, own in zip(kinds, units))
    return Case([stage.with_keys({"with": "other"})], first, "noise", units[0],
                {"other": (second, units[1])})


@functools.cache
def pairings():
    """Every kind of image with every other, and every stage on each kind, with the results."""
    random = generator("pairings")
    chosen = [(pick(group, random), kinds) for kinds in itertools.product(KINDS, KINDS)
              for group in (STAGES[:11], STAGES[11:])]
    chosen += [(stage, (kind, kind)) for stage in STAGES for kind in KINDS]
    chosen += [(stage, (KINDS[0], kind)) for stage in STAGES[11:] for kind in KINDS[1:]]
    cases = [pairing(stage, kinds, pick(SIZES, random), random) for stage, kinds in chosen]
    cases += [pairing(stage, (kind, kind), (4200, 3), random)  # a row of several pieces
              for stage in (STAGES[4], STAGES[-1]) for kind in KINDS[:2]]
    return [(case, case.run_on(DEFINITION)) for case in cases if case.is_usable()]


def test_unlike_inputs_equal_the_export():
    for case, result in pairings():
        check_against_opencv(case, result)


def any_layout(image, random):
    """Mostly None, for the layouts that tuned code likes best."""
    others = ["bgra", "planar-rgba"] + ["rgb", "bgr", "planar-rgb"] * is_opaque(image)
    return pick(others, random) if image.ndim == 3 and random.random() < 0.3 else None


@pytest.mark.parametrize("name", DEVICES)
def test_unlike_inputs_in_any_layout_equal_the_definition(name):
    device, random = device_named(name), generator("layouts", name)
    for case, expected in pairings():
        other, units = case.inputs["other"]
        source, second = (GuardedFrame(each, pick(PLACEMENTS, random), any_layout(each, random),
                                       device, is_opaque(each)) for each in (case.image, other))
        result = GuardedFrame(np.full_like(expected, 77), pick(PLACEMENTS, random),
                              any_layout(expected, random), device)
        device.run_frames(Chain(case.spec), source.frame, result.frame, units=case.units,
                          inputs={"other": (second.frame, units)})
        assert_same_bytes(result.read(case), expected, f"{case}, to {result.layout}")


def in_opencv(mode, first, second):
    white = full_scale(first.dtype)
    if mode == "multiply":
        return cv2.multiply(first, second, scale=1 / white)
    if mode == "divide":
        return np.where(second == 0, 0, cv2.divide(first, second, scale=white)).astype(first.dtype)
    return {"add": cv2.add, "subtract": cv2.subtract, "difference": cv2.absdiff, "min": cv2.min,
            "max": cv2.max, "and": cv2.bitwise_and, "or": cv2.bitwise_or,
            "xor": cv2.bitwise_xor}[mode](first, second)


@pytest.mark.parametrize("name", DEVICES)
@pytest.mark.parametrize("sample", SAMPLES)
def test_combine_is_opencvs_own_call(name, sample):
    """On 8 bits, for every pair of values."""
    first, second = np.indices((256, 256), sample)
    if sample != np.uint8:
        shares = generator("combine").random((2, 64, 256))
        first, second = (shares * full_scale(sample)).astype(sample)
        second[second < 3] *= sample == np.float32  # OpenCV's quotient overflows for 1 and 2
    for stage in STAGES[:7 if sample == np.float32 else 10]:
        actual = device_named(name).run(stage.spec + ":with=other", first, inputs={"other": second})
        assert_same_bytes(actual, in_opencv(stage.values["mode"], first, second), stage.spec)


@pytest.mark.parametrize("sample", SAMPLES)
def test_the_others_are_opencvs_own_calls(sample):
    random = generator("calls")
    first, second = (random.random((2, 40, 50)) * full_scale(sample)).astype(sample)
    first[random.random(first.shape) < 0.3] = 0
    element = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7))
    for spec, expected in {
            "blend=0.3:other": cv2.addWeighted(first, 0.7, second, 0.3, 0),
            "mask=with=other": cv2.copyTo(second, np.uint8(first != 0)),
            "tophat=3:ellipse": cv2.morphologyEx(first, cv2.MORPH_TOPHAT, element),
            "blackhat=3:ellipse": cv2.morphologyEx(first, cv2.MORPH_BLACKHAT, element)}.items():
        tolerance = ("blend" in spec) * (1e-6 if sample == np.float32 else 1)
        actual = DEFINITION.run(spec, first, inputs={"other": second})
        assert_close(actual, expected, tolerance, spec)


SIGNED = Units(-100, 100)


@pytest.mark.parametrize("spec, first, second, values, units", [
    # The deeper type's range, whichever input has it.
    ("combine=add", (np.uint8([255, 51]), Units()), (np.uint16([5, 5]), Units(0, 4095)),
     np.uint16([4100, 824]), Units(0, 4095)),
    ("combine=max", (np.float32([0.1]), Units()), (np.uint8([51]), Units()),
     np.float32([0.2]), Units(0, 1)),
    # With one type, the first's.
    ("combine=min", (np.uint16([4000]), Units(0, 4095)), (np.uint16([13107]), Units()),
     np.uint16([819]), Units(0, 4095)),
    ("blend=0.5", (np.float32([1]), Units()), (np.float32([0]), Units(linear=True)),
     np.float32([0.5]), Units(0, 1, linear=True)),
    ("combine=subtract", (np.float32([-20]), SIGNED), (np.float32([-50]), SIGNED),
     np.float32([30]), Units(0, 200)),
    # Ranges of one width, as of signed samples and their tophat, need no scaling for a sum.
    ("combine=add", (np.float32([-20]), SIGNED), (np.float32([5]), Units(0, 200)),
     np.float32([-15]), SIGNED),
    ("combine=subtract", (np.float32([-20]), SIGNED), (np.float32([5]), Units(0, 200)),
     np.float32([-25]), SIGNED),
    ("combine=max", (np.float32([-20]), SIGNED), (np.float32([150]), Units(0, 200)),
     np.float32([50]), SIGNED),
    ("combine=divide", (np.float32([-50, 7]), SIGNED), (np.float32([0, -100]), SIGNED),
     np.float32([0, -100]), SIGNED),
    ("combine=divide", (np.uint16([65535, 9]), Units()), (np.uint16([1, 0]), Units()),
     np.uint16([65535, 0]), Units(0, 65535)),
    # A mask converts nothing, and its 0 is its own black.
    ("mask=white", (np.float32([-100, 0, np.nan, -101]), SIGNED),
     (np.uint8([1, 2, 3, 4]), Units(0, 200, 2)), np.uint8([200, 2, 200, 4]), Units(0, 200, 2)),
    ("overlay=black:outline=true", (np.uint8([9, 9, 9, 0, 9]), Units()),
     (np.float32([1, 2, np.nan, 4, 5]), SIGNED), np.float32([1, 2, -100, 4, -100]), SIGNED),
])
def test_values_and_units_worked_out_by_hand(spec, first, second, values, units):
    spec, image = spec + ":with=other", first[0][None]
    options = {"units": first[1], "inputs": {"other": (second[0][None], second[1])}}
    assert_same_bytes(DEFINITION.run(spec, image, **options), values[None], spec)
    assert Chain(spec).describe(frame_of(image, True), **options).units == units


def test_alpha_is_the_inputs_or_for_a_mask_the_second_images():
    first, second = np.uint8([[[10, 20, 30, 40], [0, 0, 0, 50]]]), np.uint16([[[1, 2, 3, 4]] * 2])
    for spec, expected in {
            "combine=max": [[2570, 5140, 7710, 10280], [1, 2, 3, 12850]],
            "mask=transparent": [[1, 2, 3, 4], [0, 0, 0, 0]],
            "overlay=yellow": [[65535, 65535, 0, 4], [1, 2, 3, 4]]}.items():
        result = DEFINITION.run(spec + ":with=other", first, inputs={"other": second})
        assert result.tolist() == [expected], spec


@pytest.mark.parametrize("spec, other, message", [
    ("combine=xor", np.ones((2, 3), np.float32), r"stage 1 \(combine\): mode xor needs whole"),
    ("combine=xor", np.ones((3, 2), np.float32), "its inputs are 3x2 and 2x3"),
    ("invert,mask=black", np.ones((3, 2), np.uint16), r"stage 2 \(mask\): its inputs are 3x2 and"),
])
def test_a_refusal_names_the_stage_and_the_cause(spec, other, message):
    with pytest.raises(Failure, match=message):
        DEFINITION.run(spec + ":with=other", np.ones((2, 3), np.uint8), inputs={"other": other})


# Each chain's passes, as the numbers of their stages, with g for one that writes one channel.
FUSED = {
    "invert,combine=difference": "12",
    "invert=as=a,levels=2:from=source,combine=subtract:a,threshold": "1234",
    "threshold=as=a,combine=add:a": "12",
    "grayscale=as=a,invert=from=source,blend=0.25:a,levels=2,box": "1234 5",
    "threshold,mask=transparent,invert": "123",
    "threshold,overlay=green:0.5:true": "12",
    "box,mask": "1g 2",
    "blend,sobel": "1g 2",
    "box=as=a,invert,combine=multiply:a": "1 23",
    "box=as=a,overlay=with=a": "1 2",
    "invert=as=a,median,combine=min:a": "1 2 3",
    "grayscale,tophat,invert": "1g 2g 2g 23",
}


class CPassSummary(ctypes.Structure):
    _fields_ = [("stages", ctypes.c_uint64), ("reads_grey", ctypes.c_bool),
                ("writes_grey", ctypes.c_bool)]


@pytest.mark.parametrize("spec", FUSED)
def test_per_pixel_stages_join_either_load_and_the_store(spec):
    passes, count, chain = (CPassSummary * 9)(), ctypes.c_int(), Chain(spec)
    call(library.fsc_explain, device_named("baseline").handle, chain.handle, True, passes,
         len(passes), ctypes.byref(count))
    assert FUSED[spec] == " ".join(
        "".join(str(stage + 1) for stage in range(9) if each.stages >> stage & 1) +
        "g" * each.writes_grey for each in passes[:count.value])


def test_a_mask_is_not_converted_to_a_deep_images_type():
    context, image = Context("cpu", threads=1), np.ones((1000, 1024), np.float32)
    context.run("threshold,mask", image)
    assert 1 <= context.scratch_bytes() / image.size < 2


@pytest.mark.parametrize("name", DEVICES)
def test_fused_and_in_place_runs_equal_the_definition(name):
    device, random = device_named(name), generator("fused", name)
    for spec, kind in itertools.product(FUSED, [*KINDS[:3], KINDS[4], KINDS[8]]):
        image = picture(*kind, (150, 9), random)
        expected = DEFINITION.run(spec, image, unfused=True)
        assert_same_bytes(device.run(spec, image), expected, f"{spec} on {kind}")
        if (expected.shape, expected.dtype) == (image.shape, image.dtype):
            both = GuardedFrame(image, pick(PLACEMENTS, random), None, device, is_opaque(image))
            device.run_frames(Chain(spec), both.frame, both.frame)
            assert_same_bytes(both.read(), expected, f"{spec} in place on {kind}")


@pytest.mark.parametrize("name", DEVICES)
def test_the_result_may_replace_the_second_input(name):
    device, random = device_named(name), generator("second", name)
    for stage, kind in itertools.product([STAGES[1], STAGES[12], STAGES[16]], KINDS[::2]):
        case = pairing(stage, (kind, kind), (150, 9), random)
        other, units = case.inputs["other"]
        source, both = (GuardedFrame(each, device=device) for each in (case.image, other))
        device.run_frames(Chain(case.spec), source.frame, both.frame, units=case.units,
                          inputs={"other": (both.frame, units)})
        assert_same_bytes(both.read(), case.run_on(DEFINITION), str(case))


def test_a_frame_large_enough_to_be_streamed():
    """Its rows start at every place in a cache line, and in a pixel's samples."""
    values = np.arange(2 * 4 * 2001 * 1000, dtype=np.uint16).reshape(2, 1000, 2001, 4)
    first, second = values[0], values[1, ::-1].copy()
    expected = cv2.absdiff(first, second)
    expected[..., 3] = first[..., 3]
    result = np.empty(expected.size + 1, np.uint16)[1:].reshape(expected.shape)
    device_named("baseline").run_frames(Chain("combine=difference:other"), frame_of(first, False),
                                        frame_of(result, False), inputs={"other": second})
    assert np.array_equal(result, expected)
