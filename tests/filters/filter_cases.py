"""Stages and images to try, drawn from the descriptors alone, so a new filter is covered at once.

Everything follows from FILTERSCOPE_SEED (default 1), which a failure prints.
"""

import functools
import importlib.util
import inspect
import itertools
import os
import zlib
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from library_binding import BUILD, CHOICE, ERROR_CONFIG, FILTERS, INTEGER, MATRIX, REAL
from library_binding import SCALE_OWN_UNITS, Chain, Failure, Units, frame_of, is_opaque

SEED = int(os.environ.get("FILTERSCOPE_SEED", "1"))

# Around the widths of vectors; then one that is cut into columns and one into many bands.
SMALL_SIZES = [(1, 1), (1, 9), (11, 1), (2, 2), (3, 5), (16, 16), (31, 7), (64, 24), (65, 33)]
THIN_SIZES = [(8, 300), (300, 8)]  # the CPU has its own ways with these
MEDIUM_SIZES = [(127, 61), (200, 120), (2203, 19), (37, 701)]
LARGE_SIZE = (2309, 1823)
# A filter that moves pixels has its numbers drawn from this near, so that most suit an image.
NEAR = 100

_spec = importlib.util.spec_from_file_location("opencv", BUILD / "src/filters/opencv_script.py")
opencv = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(opencv)


def script_units(units):
    return opencv.Units(*units._replace(no_data=np.nan if units.no_data is None else units.no_data))


def generator(*names):
    return np.random.default_rng([SEED, zlib.crc32(repr(names).encode())])


def value_text(value):
    if isinstance(value, list):
        return "/".join(" ".join(map(str, row)) for row in value)
    return str(value).lower()


@dataclass
class Stage:
    name: str
    values: dict
    keys: dict = field(default_factory=dict)  # those of any stage: as, from, with and enabled

    @property
    def spec(self):
        text = ":".join(f"{key}={value_text(value)}"
                        for key, value in {**self.values, **self.keys}.items())
        return f"{self.name}={text}" if text else self.name

    def with_keys(self, keys):
        return replace(self, keys={**self.keys, **keys})

    @property
    def tolerance(self):
        return FILTERS[self.name].tolerance

    def is_valid(self):
        try:
            Chain(self.spec)
        except Failure as failure:
            assert failure.status == ERROR_CONFIG, failure
            return False
        return True

    def call(self, function, image, units, second=None):
        """With those of the parameters, the units and the second input that the function takes.

        `second` is an image with its units, and by default the first.
        """
        other, other_units = second or (image, units)
        offered = {**self.values, "units": script_units(units),
                   "with_": (other, script_units(other_units))}
        _, *taken = inspect.signature(function).parameters
        with np.errstate(all="ignore"):
            return function(image, **{name: offered[name] for name in taken})

    def in_opencv(self, image, units=Units(), second=None):
        function = getattr(opencv, self.name, None) or getattr(opencv, self.name + "_")
        return self.call(function, image, units, second)


def stage_with(name, **values):
    return Stage(name, {**FILTERS[name].defaults(), **values})


def random_matrix(random):
    """Its weights sum to about 1, so that results are not all black or white."""
    rows, columns = 2 * random.integers(0, 8, 2) + 1
    weights = random.normal(0, 1, (rows, columns)) * (random.random((rows, columns)) < 0.8)
    return np.round(weights / np.sqrt(weights.size) + 1 / weights.size, 4).tolist()


def random_value(parameter, random, reach):
    """Numbers are as likely to be near the default as far from it."""
    if parameter.type == MATRIX:
        return random_matrix(random)
    if parameter.type not in (INTEGER, REAL):
        return parameter.value(random.integers(0, parameter.maximum + 1))
    if parameter.scale == SCALE_OWN_UNITS:
        return round(random.uniform(0, random.choice([100, 255])), random.choice([0, 3]))
    limit = random.choice([parameter.minimum, parameter.maximum])
    room = np.clip(limit - parameter.initial, -reach, reach)
    number = parameter.initial + np.sign(room) * ((abs(room) + 1) ** random.random() - 1)
    return parameter.value(round(number, 0 if parameter.type == INTEGER else 3))


def random_stage(name, random):
    reach = NEAR if FILTERS[name].moves_pixels else np.inf
    while True:
        stage = Stage(name, {each.name: random_value(each, random, reach)
                             for each in FILTERS[name].parameters})
        if stage.is_valid():
            return stage


def extreme_values(parameter):
    """Each end and its neighbour, for where a rule between parameters forbids the end itself."""
    low, high = parameter.minimum, parameter.maximum
    if parameter.type == MATRIX:
        return [[[low]], [[high]], [[high, low, 1]], [[1 / 15]] * 15, [[1 / 225] * 15] * 15]
    if parameter.type == INTEGER:
        return [int(low), int(low) + 1, int(high) - 1, int(high)]
    numbers = range(len(parameter.choices)) if parameter.type == CHOICE else (low, high)
    return [parameter.value(number) for number in numbers]


def extreme_stages(name):
    stages = [stage_with(name, **{each.name: value})
              for each in FILTERS[name].parameters for value in extreme_values(each)]
    return [stage_with(name)] + [stage for stage in stages if stage.is_valid()]


def swept_stages(name):
    """Small values of the first number, where code changes its method, with each choice."""
    parameters = FILTERS[name].parameters
    if not parameters or parameters[0].type not in (INTEGER, REAL):
        return []
    first = parameters[0]
    choices = [{each.name: choice} for each in parameters for choice in each.choices[1:]]
    stages = [stage_with(name, **{first.name: first.value(number)}, **choice)
              for number in [*range(1, 18), 32, 33, 97, 98] for choice in [{}, *choices]]
    return [stage for stage in stages if stage.is_valid()]


def opaque(colours):
    return np.dstack([colours, np.full(colours.shape[:2], 255)]).astype(np.uint8)


def noise(width, height, random):
    return opaque(random.integers(0, 256, (height, width, 3), np.uint8))


def scene(width, height, random):
    """Like a photograph: smooth shading, hard edges and a little grain."""
    def blobs(size):
        coarse = random.random((height // size + 2, width // size + 2, 3), np.float32)
        return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)
    grain = random.integers(-4, 5, (height, width, 3), np.int8)
    return opaque(np.clip(170 * blobs(40) + np.float32(70) * (blobs(13) > 0.6) + grain, 0, 255))


def black_and_white(width, height, random):
    """The largest sums and gradients, and many ties."""
    cells = random.integers(0, 2, (height // 3 + 1, width // 3 + 1, 1), np.uint8) * np.uint8(255)
    return opaque(cells.repeat(3, 0).repeat(3, 1).repeat(3, 2)[:height, :width])


def transparent(width, height, random):
    image = scene(width, height, random)
    image[..., 3] = np.clip(2 * scene(width, height, random)[..., 0].astype(int) - 100, 0, 255)
    return image


def transparent_noise(width, height, random):
    return random.integers(0, 256, (height, width, 4), np.uint8)


def flat(level, width, height):
    return opaque(np.full((height, width, 3), level))


CONTENTS = [noise, scene, black_and_white, transparent, transparent_noise]


@dataclass
class Case:
    stages: list
    image: np.ndarray
    content: str
    units: Units = Units()
    inputs: dict = field(default_factory=dict)  # further images by name, each with its units
    equals_opencv: bool = False  # its result has been found to, already

    @property
    def spec(self):
        return ",".join(stage.spec for stage in self.stages)

    @property
    def size(self):
        return self.image.shape[1::-1]

    def describe(self):
        return Chain(self.spec).describe(frame_of(self.image, is_opaque(self.image)),
                                         units=self.units, inputs=self.inputs)

    def is_usable(self):
        """Not if a stage refuses its input, or the result is far larger than the image."""
        try:
            result = self.describe()
        except Failure as failure:
            assert str(failure).startswith("stage "), f"{failure}: {self}"
            return False
        return result.width * result.height <= max(2.5 * np.prod(self.size), 20_000)

    def run_on(self, context, sample=None, **options):
        return context.run(self.spec, self.image, sample, units=self.units, inputs=self.inputs,
                           **options)

    def __str__(self):
        further = "".join(f", {name} is {image_text(*each)}" for name, each in self.inputs.items())
        return (f"-f '{self.spec}' on {self.content}, {image_text(self.image, self.units)}"
                f"{further}, FILTERSCOPE_SEED={SEED}")


def image_text(image, units):
    height, width = image.shape[:2]
    kind = f"{'grey' if image.ndim == 2 else 'RGBA'} {image.dtype}"
    return f"{width}x{height} {kind}" + ("" if units == Units() else f" in {units}")


@functools.lru_cache(maxsize=None)
def shared_image(content, size):
    return content(*size, generator(content.__name__, size))


def case_on(stages, content, size):
    return Case(stages, shared_image(content, size), content.__name__)


def pick(options, random):
    return options[random.integers(len(options))]


def random_case(stages, random):
    size = tuple(int(side) for side in np.rint(np.array([300, 120]) ** random.random(2)))
    content = pick(CONTENTS, random)
    return Case(stages, content(*size, random), content.__name__)


def suitable_stage(case, name, random):
    """Drawn again and again, until it suits the case's image."""
    drawn = (random_stage(name, random) for _ in range(1000))
    return next(stage for stage in drawn if replace(case, stages=[stage]).is_usable())


def usual_stage(case, name, random):
    """With its defaults, unless it moves pixels: most of those defaults change nothing."""
    return suitable_stage(case, name, random) if FILTERS[name].moves_pixels else stage_with(name)


def with_random_stage(case, name, random):
    return replace(case, stages=[suitable_stage(case, name, random)])


def with_second_inputs(cases, random, second_for):
    """Gives most lone stages that take two inputs another image than the source for the second."""
    for case in cases:
        [stage] = case.stages
        if FILTERS[stage.name].has_two_inputs and random.random() < 0.85:
            case = replace(case, stages=[stage.with_keys({"with": "other"})],
                           inputs={"other": second_for(case)})
        yield case


def filter_cases(name):
    random = generator(name)
    return with_second_inputs(
        parameter_cases(name, random), random,
        lambda case: (pick(CONTENTS, random)(*case.size, random), Units()))


def parameter_cases(name, random):
    """In order: black follows white, to show up what a run leaves behind in scratch memory."""
    for stage in extreme_stages(name):
        for size in [(1, 1), pick(SMALL_SIZES, random), pick(MEDIUM_SIZES, random)]:
            yield case_on([stage], pick(CONTENTS, random), size)
        yield case_on([stage], pick(CONTENTS, random), pick(THIN_SIZES, random))
        yield Case([stage], flat(255, 70, 40), "white")
        yield Case([stage], flat(0, 70, 40), "black")
    for size in SMALL_SIZES + MEDIUM_SIZES:
        for content in CONTENTS:
            yield case_on([stage_with(name)], content, size)
    for stage in swept_stages(name):
        yield case_on([stage], pick(CONTENTS, random), (301, 75))
    for _ in range(40):
        yield with_random_stage(random_case([], random), name, random)


def large_cases(name):
    yield case_on([stage_with(name)], scene, LARGE_SIZE)
    yield with_random_stage(case_on([], transparent, (1031, 517)), name, generator("large", name))


def photograph_cases(name, corpus):
    random = generator("photograph", name)
    paths = sorted((corpus / "photos").iterdir())
    usual, drawn = (Case([stage_with(name)], opencv.read_image(str(path))[:700, :900].copy(),
                         path.name) for path in (pick(paths, random), pick(paths, random)))
    return [usual, with_random_stage(drawn, name, random)]


def is_exact(stage, sample):
    """Whether every device must give the same bytes."""
    return (stage.name, sample) != ("box", np.float32)


def affordable(stage, sample):
    """Past 8 bits, each of clahe's tiles has 65,536 bins."""
    if "tiles" in stage.values and sample != np.uint8:
        stage.values["tiles"] = stage.values["tiles"] % 3 + 1
    return stage


def name_of(feeder):
    """Stages count from 1, and 0 is the source."""
    return f"s{feeder}" if feeder else "source"


def random_keys(name, number, random):
    """Now and then a stage is off, or branches from an earlier one. Also returns which feeds it."""
    keys, feeder = {"as": name_of(number)}, number - 1
    if random.random() < 0.15:
        feeder = random.integers(number)
        keys["from"] = name_of(feeder)
    if FILTERS[name].has_two_inputs:
        keys["with"] = name_of(random.integers(number))
    if random.random() < 0.1:
        keys["enabled"] = False
    return keys, feeder


def with_random_chain(case, length, random, names=tuple(FILTERS)):
    """Half of the stages keep their defaults, since random ones soon leave a flat frame."""
    samples = [case.image.dtype]
    while len(case.stages) < length:
        name = pick(names, random)
        stage = random_stage(name, random) if random.random() < 0.5 else stage_with(name)
        stage.keys, feeder = random_keys(name, len(samples), random)
        longer = replace(case, stages=[*case.stages, affordable(stage, samples[feeder])])
        if is_exact(stage, samples[feeder]) and longer.is_usable():
            case = longer
            samples.append(case.describe().sample)
    return case


def chain_cases(count):
    random = generator("chains")
    for _ in range(count):
        yield with_random_chain(random_case([], random), random.integers(2, 9), random)


def folded_cases(name):
    """The filter between each form of per-pixel work that its pass may take on."""
    random = generator("folded", name)
    tone = stage_with("levels", gamma=1.7, black=9)
    grey = stage_with("grayscale")
    forms = [[], [tone], [grey], [tone, grey, stage_with("invert")], [stage_with("sobel")]]
    for before, after, content in itertools.product(forms, forms, (scene, transparent)):
        case = case_on([], content, (131, 23))
        stages = [*before, usual_stage(case, name, random), *after]
        if FILTERS[name].has_two_inputs:  # and a branch of such work gives the second input
            *branch, last = pick(forms[1:], random)
            stages[len(before)].keys["with"] = "other"
            stages[0] = stages[0].with_keys({"from": "source"})
            stages = [*branch, last.with_keys({"as": "other"}), *stages]
        yield replace(case, stages=stages)


def joined_cases():
    """A box and then Sobel, which CUDA does in one launch, and the forms for which it must not."""
    random = generator("joined")
    tone = [stage_with("levels", gamma=1.7)]
    for size, radius in itertools.product([*SMALL_SIZES, (261, 37)], (1, 2)):
        sobel = stage_with("sobel", axis=pick(["both", "x", "y"], random))
        stages = [*pick([[], tone], random), stage_with("box", radius=radius), sobel]
        yield case_on([*stages, *pick([[], tone], random)], scene, size)
    box, sobel = stage_with("box"), stage_with("sobel")
    for stages in ([stage_with("box", border="replicate"), sobel],
                   [box, stage_with("sobel", border="replicate")],
                   [box, stage_with("sobel", mode="rgb")], [box, *tone, sobel],
                   [stage_with("box", iterations=2), sobel], [box, sobel, box, sobel]):
        yield case_on(stages, scene, (131, 23))
