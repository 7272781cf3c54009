"""Stages and images to try in each format: grey and RGBA, of 8 bits, 16 bits and floats."""

import functools

import numpy as np

from filter_cases import Case, affordable, black_and_white, extreme_stages, generator, noise
from filter_cases import pick, scene, stage_with, suitable_stage, transparent, with_random_chain
from filter_cases import with_second_inputs
from library_binding import FILTERS, SCALE_OWN_UNITS, Units, full_scale

FORMATS = {
    "grey8": (np.uint8, True), "rgba8": (np.uint8, False),
    "grey16": (np.uint16, True), "rgba16": (np.uint16, False),
    "grey32f": (np.float32, True), "rgba32f": (np.float32, False),
}
UNITS = {
    np.uint8: [Units(0, 100), Units(16, 235), Units(no_data=0)],
    np.uint16: [Units(0, 4095), Units(1000, 50000), Units(no_data=65535)],
    np.float32: [Units(-32768, 32767), Units(0, 4095, no_data=-9999), Units(linear=True)],
}
TINY_SIZES = [(1, 1), (1, 9), (11, 1), (2, 2), (3, 5)]
SMALL_SIZES = [(17, 16), (31, 7), (33, 19), (64, 9), (67, 13)]
# Wider or taller than the tiles, strips and bands of all tuned code.
LONG_SIZES = [(8211, 5), (7, 2101), (531, 191)]

# The filters with tuned code for one deep channel, and the values of their first parameter to try.
RADII = [*range(1, 18), 24, 31, 32, 33, 48, 63, 64, 65, 97, 126, 127]
TUNED = {
    "sobel": ["luma"],
    "box": RADII,
    "gaussian": [radius / 4 for radius in [*RADII, 128, 160]],
    "median": range(1, 16),
    "erode": RADII,
    "dilate": RADII,
}

# Quiet, negative and signalling NaNs, infinities, zeros, and denormals.
SPECIALS = np.array([0x7FC00000, 0xFFC00001, 0x7F800001, 0x7F800000, 0xFF800000, 0x80000000, 0,
                     0x00000001, 0x80000400], np.uint32).view(np.float32)


def nominal_range(sample, units):
    return (units.black, units.white) if units.white > units.black else (0, full_scale(sample))


def stored(values, sample):
    whole = sample != np.float32
    return (np.clip(np.rint(values), 0, full_scale(sample)) if whole else values).astype(sample)


def colours_of(image):
    """A view, with a last axis even if the image is grey."""
    return np.atleast_3d(image)[..., :3]


def at_depth(image, format_name, units, random):
    """Spreads 8-bit RGBA a little past both ends of the nominal range, and fills the low bits."""
    sample, grey = FORMATS[format_name]
    black, white = nominal_range(sample, units)
    levels = image[..., :3] * 1.1 - 12
    if len(np.unique(image[:4, :32, :3])) > 2:
        levels += random.random(levels.shape)
    colours = stored(black + levels * (white - black) / 255, sample)
    if units.no_data is not None:
        colours[random.random(colours.shape[:2]) < 0.2] = units.no_data
    alpha = stored(image[..., 3] / 255 * full_scale(sample), sample)
    return colours[..., 0].copy() if grey else np.dstack([colours, alpha])


def a_few_specials(image, random):
    """Few enough that most pixels are beyond their reach."""
    colours = colours_of(image)
    for special in random.choice(SPECIALS[:6], 3, replace=False):
        colours[tuple(random.integers(colours.shape))] = special


def many_specials(image, random):
    """Alone and in patches, so that some windows hold nothing else."""
    colours = colours_of(image)
    height, width, _ = colours.shape
    chosen = random.random(colours.shape) < 0.15
    colours[chosen] = random.choice(SPECIALS, chosen.sum())
    for kinds in (SPECIALS[:3], SPECIALS[3:4], SPECIALS[4:5], SPECIALS[5:7], SPECIALS[5:]):
        y, x = random.integers((height, width))
        patch = colours[y:y + 7, x:x + 9]
        patch[:] = random.choice(kinds, patch.shape)


def signed_zeros(image, random):
    colours = colours_of(image)
    colours[:] = random.choice(np.float32([0.0, -0.0]), colours.shape)


def a_few_giants(image, random):
    colours = colours_of(image)
    for giant in (1e30, -1e25):
        colours[tuple(random.integers(colours.shape))] = giant


@functools.lru_cache(maxsize=None)
def shared_image(content, size, format_name, units, change):
    random = generator(content.__name__, size, format_name)
    image = at_depth(content(*size, random), format_name, units, random)
    if change:
        change(image, random)
    return image


def case_in(format_name, stages, content, size, units=Units(), change=None):
    words = content.__name__ + (f" with {change.__name__}" if change else "")
    return Case(stages, shared_image(content, size, format_name, units, change), words, units)


def contents_for(format_name):
    return [noise, scene, black_and_white] + ([] if FORMATS[format_name][1] else [transparent])


def changes_for(format_name):
    floats = FORMATS[format_name][0] == np.float32
    return [a_few_specials, many_specials, signed_zeros] if floats else []


def in_own_units(stage, sample, units):
    """A stage as drawn has values for 8 bits."""
    black, white = nominal_range(sample, units)
    for each in FILTERS[stage.name].parameters:
        value = stage.values[each.name]
        if each.scale == SCALE_OWN_UNITS and stage.values.get("by") != "percentile":
            if abs(value) <= 255:
                stage.values[each.name] = black + value * (white - black) / 255
    return stage


def format_cases(name, format_name):
    """A second input has the first's format and units half of the time."""
    random = generator(name, format_name)

    def second_for(case):
        other, units = format_name, case.units
        if random.random() < 0.5:
            other = pick(list(FORMATS), random)
            units = pick([Units(), Units(), *UNITS[FORMATS[other][0]]], random)
        change = pick([None, None, *changes_for(other)], random)
        content = pick(contents_for(other), random)
        return shared_image(content, case.size, other, units, change)[::-1].copy(), units

    return with_second_inputs(parameter_cases(name, format_name, random), random, second_for)


def parameter_cases(name, format_name, random):
    sample = FORMATS[format_name][0]
    contents = contents_for(format_name)

    def case(stage, size, units=Units(), change=None, content=None):
        """With no stage, a random one."""
        made = case_in(format_name, [], content or pick(contents, random), size, units, change)
        stage = stage or suitable_stage(made, name, random)
        made.stages.append(in_own_units(affordable(stage, sample), sample, units))
        return made

    for stage in extreme_stages(name):
        yield case(stage, pick(SMALL_SIZES[:2], random))
    for size in TINY_SIZES:
        yield case(stage_with(name), size)
    for content in contents:
        yield case(None, pick(SMALL_SIZES, random), content=content)
    for units in UNITS[sample]:
        for stage in (stage_with(name), None):
            yield case(stage, pick(SMALL_SIZES, random), units)
    for change in changes_for(format_name):
        for stage in (stage_with(name), None):
            yield case(stage, pick(SMALL_SIZES, random), change=change)


def tuned_stages(name):
    """Each value of the first parameter, with each choice of the others."""
    first, *others = FILTERS[name].parameters
    choices = [{each.name: choice} for each in others for choice in each.choices[1:]]
    stages = [stage_with(name, **{first.name: value}, **choice)
              for value in TUNED[name] for choice in [{}, *choices]]
    return [stage for stage in stages if stage.is_valid()]


def tuned_cases(name, format_name, sizes_for):
    random = generator("tuned", name, format_name)
    floats = changes_for(format_name)
    changes = [None, None, *floats, a_few_giants] if floats else [None]
    for stage in tuned_stages(name):
        for size in sizes_for(stage, random):
            yield case_in(format_name, [stage], pick(contents_for(format_name), random), size,
                          change=pick(changes, random))


def chain_cases(format_name, count):
    """One stage in four changes the type of sample, besides those that make masks."""
    random = generator("chains", format_name)
    sample = FORMATS[format_name][0]
    names = [*FILTERS, *["convert"] * (len(FILTERS) // 3)]
    for _ in range(count):
        case = case_in(format_name, [], pick(contents_for(format_name), random),
                       pick(SMALL_SIZES, random), pick([Units(), *UNITS[sample]], random),
                       pick([None, *changes_for(format_name)[:1]], random))
        yield with_random_chain(case, random.integers(2, 6), random, names)
