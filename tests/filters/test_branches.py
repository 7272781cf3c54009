"""Chains with branches, further inputs, other sizes and stages that are off, on any devices."""

import functools
from dataclasses import replace

import numpy as np
import pytest

import filter_cases
from filter_cases import pick, random_stage, stage_with
from filter_checks import assert_same_bytes, device_named, in_one_layout, with_results
from gpu_under_test import GPU
from library_binding import FILTERS, Chain, Context, Failure, Units, frame_of, is_opaque

TWO_INPUTS = [name for name, each in FILTERS.items() if each.has_two_inputs]
MOVERS = [name for name, each in FILTERS.items() if each.moves_pixels]
BANDED = [name for name in FILTERS if Chain(name).halo(0) >= 0]


def random_image(size, random):
    image = pick(filter_cases.CONTENTS, random)(*size, random)
    image = image[..., 1].copy() if random.random() < 0.25 else image
    return pick([image, image, image * np.uint16(257), image / np.float32(255)], random)


def branching_case(random):
    """Half have only filters that several devices can share in bands."""
    size = random.integers(1, [150, 90])
    inputs = {"same": (random_image(size, random), Units()),
              "other": (random_image(random.integers(1, 60, 2), random), Units())}
    case = filter_cases.Case([], random_image(size, random), "random content", inputs=inputs)
    groups = pick([[BANDED, TWO_INPUTS], [list(FILTERS), TWO_INPUTS, MOVERS]], random)
    samples = {"source": case.image.dtype, **{name: inputs[name][0].dtype for name in inputs}}
    latest, length = "source", random.integers(2, 11)
    while len(case.stages) < length:
        name = pick(pick(groups, random), random)
        stage = random_stage(name, random) if random.random() < 0.6 else stage_with(name)
        stage.keys = {"as": f"s{len(case.stages)}", "enabled": bool(random.random() < 0.85)}
        if random.random() < 0.25:
            stage.keys["from"] = pick(list(samples), random)
        if name in TWO_INPUTS:
            stage.keys["with"] = pick(list(samples), random)
        sample = samples[stage.keys.get("from", latest)]
        longer = replace(case, stages=[*case.stages, filter_cases.affordable(stage, sample)])
        if filter_cases.is_exact(stage, sample) and longer.is_usable():
            case, latest = longer, stage.keys["as"]
            samples[latest] = case.describe().sample
    return case


@functools.lru_cache(maxsize=None)
def results():
    random = filter_cases.generator("branches")
    return with_results(branching_case(random) for _ in range(150))


@pytest.mark.parametrize("unfused", [False, True], ids=["fused", "unfused"])
@pytest.mark.parametrize("device", ["cpu", "cpu,cpu,cpu", GPU, f"{GPU},cpu,{GPU}"])
def test_every_way_gives_the_same_bytes(device, unfused):
    context = device_named(device)
    for case, result in results():
        assert_same_bytes(case.run_on(context, unfused=unfused), result, f"{device}: {case}")


@pytest.mark.parametrize("device", ["cpu", "cpu,cpu", GPU])
def test_a_stage_at_a_time_finds_earlier_outputs_among_the_inputs(device):
    context = device_named(device)
    for case, result in results()[:60]:
        named = {"source": (case.image, case.units), **case.inputs}
        latest = named["source"]
        for index, stage in enumerate(case.stages):
            inputs = {stage.keys[key]: named[stage.keys[key]] for key in ("from", "with")
                      if key in stage.keys and (index, stage.keys[key]) != (0, "source")}
            options = dict(first_stage=index, stage_count=1, units=latest[1], inputs=inputs)
            units = Chain(case.spec).describe(frame_of(latest[0], False), **options).units
            latest = named[stage.keys["as"]] = context.run(case.spec, latest[0], **options), units
        assert_same_bytes(*in_one_layout(latest[0], result), f"{device}: {case}")


@pytest.mark.parametrize("device", ["cpu", "cpu,cpu", GPU, f"{GPU},cpu"])
@pytest.mark.parametrize("spec", ["blend:with=flat", "box=3:from=flat,combine=difference",
                                  "flip:as=a,median:from=flat,combine=max:with=a"])
def test_the_destination_may_be_either_input(device, spec):
    random = filter_cases.generator("overlap")
    images = [filter_cases.scene(90, 70, random) for _ in range(2)]
    expected = device_named("cpu").run(spec, images[0], inputs={"flat": images[1]})
    for index in range(2):
        source, flat = copies = [image.copy() for image in images]
        device_named(device).run_into(Chain(spec), source, copies[index], True,
                                      inputs={"flat": flat})
        assert_same_bytes(copies[index], expected, f"{spec} over image {index}")


def test_a_pixel_is_followed_through_every_move_on_its_path():
    y, x = np.mgrid[:80, :120]
    image = np.dstack([x, y, x, np.full_like(x, 255)]).astype(np.uint8)
    spec = ("crop=7:3:as=cut,resize=scale=0.3,rotate=90:from=cut,flip=enabled=false,"
            "flip=vertical,crop=10:20:30:40,grayscale:enabled=false")
    result = device_named("cpu").run(spec, image)
    described = Chain(spec).describe(frame_of(image, True))
    y, x = np.mgrid[:40, :30]
    matrix = np.reshape(described.to_source, (3, 3))
    across, down, weight = np.tensordot(matrix, [x, y, np.ones_like(x)], 1)
    assert np.allclose([across / weight, down / weight], [result[..., 0], result[..., 1]])
    assert described.moved_by == 5
    assert Chain("crop=5,box:from=source").describe(frame_of(image, True)).moved_by == -1


@pytest.mark.parametrize("device", ["cpu", "cpu,cpu", GPU])
@pytest.mark.parametrize("spec, inputs, words", [
    ("box,resize=30000:30000,resize=40:30", {}, r"stage 2 \(resize\): .*30000x30000"),
    ("box,resize=width=60000,resize=40:30", {}, r"stage 2 \(resize\): .*60000x45000"),
    ("box,crop=3,blend,resize=40:30", {}, r"stage 3 \(blend\): its inputs are 37x30 and 40x30"),
    ("box,blend:with=flat", {"flat": (9, 9)}, r"stage 2 \(blend\): its inputs are 40x30 and 9x9"),
    ("box:as=soft,mask:with=sotf", {}, r'stage 2 \(mask\): unknown input "sotf"; did you mean'),
    ("box:as=flat", {"flat": (30, 40)}, r"stage 1 \(box\): as=flat repeats the name of an input"),
    ("box", {"Source": (30, 40)}, "two images have the name Source"),
    ("box", {"a b": (30, 40)}, 'an input needs a name of .*, not "a b"'),
    ("box", {name: (1, 1) for name in "abcdefghi"}, "a run takes 0 to 8 further inputs, not 9"),
    ("box,crop=1", {}, "the result is 39x30 but the destination 40x30"),
])
def test_a_refusal_comes_before_anything_is_allocated(device, spec, inputs, words):
    device_named(device)
    context = Context(device)
    held = context.scratch_bytes()
    source, result = np.zeros((2, 30, 40, 4), np.uint8)
    with pytest.raises(Failure, match=words):
        context.run_into(Chain(spec), source, result, is_opaque(source),
                         inputs={name: np.zeros(shape, np.uint8) for name, shape in inputs.items()})
    assert context.scratch_bytes() == held


def ladder(reach):
    """64 stages, each of which reads the one before it and the one `reach` before that."""
    return ",".join(f"blend=0.3:as=s{index}:with={f's{index - 1 - reach}' if index > reach else ''}"
                    for index in range(64))


@pytest.mark.parametrize("device", ["cpu", GPU])
@pytest.mark.parametrize("reach", [0, 1, 5])
def test_memory_follows_the_values_alive_at_once(device, reach):
    device_named(device)
    context = Context(device, threads=1)
    image = filter_cases.shared_image(filter_cases.scene, (1024, 512))
    context.run(ladder(reach), image)
    alive = reach + 2
    # The CPU keeps one value in the destination. A GPU also holds the source, which is on the host.
    assert alive - 1 <= context.scratch_bytes() / image.nbytes < alive + 0.5


def test_small_values_with_long_lives_leave_the_large_buffers_to_large_ones():
    kept = [f"box:as=s{index}" for index in range(12)]
    rounds = [f"resize=512,tophat,resize=8,blend:with=s{index}" for index in range(12)]
    context = Context(threads=1)
    context.run(",".join(kept + rounds), np.zeros((8, 8), np.uint8))
    assert 3 <= context.scratch_bytes() / 512**2 < 4  # tophat has three alive at once
