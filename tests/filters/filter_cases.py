"""Stages and images to try, drawn from the descriptors alone, so a new filter is covered at once.

Everything follows from FILTERSCOPE_SEED (default 1), which a failure prints.
"""

import functools
import importlib.util
import inspect
import os
import zlib
from dataclasses import dataclass

import cv2
import numpy as np

from library_binding import BUILD, CHOICE, ERROR_CONFIG, FILTERS, INTEGER, MATRIX, REAL
from library_binding import SCALE_OWN_UNITS, Chain, Failure, Units, frame_of

SEED = int(os.environ.get("FILTERSCOPE_SEED", "1"))

# Around the widths of vectors; then one that is cut into columns and one into many bands.
SMALL_SIZES = [(1, 1), (1, 9), (11, 1), (2, 2), (3, 5), (16, 16), (31, 7), (64, 24), (65, 33)]
MEDIUM_SIZES = [(127, 61), (200, 120), (2203, 19), (37, 701)]
LARGE_SIZE = (2309, 1823)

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

    @property
    def spec(self):
        text = ":".join(f"{key}={value_text(value)}" for key, value in self.values.items())
        return f"{self.name}={text}" if text else self.name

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

    def call(self, function, image, units):
        """With those of the parameters and the units that the function takes."""
        offered = {**self.values, "units": script_units(units)}
        _, *taken = inspect.signature(function).parameters
        with np.errstate(all="ignore"):
            return function(image, **{name: offered[name] for name in taken})

    def in_opencv(self, image, units=Units()):
        function = getattr(opencv, self.name, None) or getattr(opencv, self.name + "_")
        return self.call(function, image, units)


def stage_with(name, **values):
    return Stage(name, {**FILTERS[name].defaults(), **values})


def random_matrix(random):
    """Its weights sum to about 1, so that results are not all black or white."""
    rows, columns = 2 * random.integers(0, 8, 2) + 1
    weights = random.normal(0, 1, (rows, columns)) * (random.random((rows, columns)) < 0.8)
    return np.round(weights / np.sqrt(weights.size) + 1 / weights.size, 4).tolist()


def random_value(parameter, random):
    """Numbers are as likely to be near the default as far from it."""
    if parameter.type == MATRIX:
        return random_matrix(random)
    if parameter.type not in (INTEGER, REAL):
        return parameter.value(random.integers(0, parameter.maximum + 1))
    if parameter.scale == SCALE_OWN_UNITS:
        return round(random.uniform(0, random.choice([100, 255])), random.choice([0, 3]))
    limit = random.choice([parameter.minimum, parameter.maximum])
    room = limit - parameter.initial
    number = parameter.initial + np.sign(room) * ((abs(room) + 1) ** random.random() - 1)
    return parameter.value(round(number, 0 if parameter.type == INTEGER else 3))


def random_stage(name, random):
    while True:
        stage = Stage(name, {each.name: random_value(each, random)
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

    @property
    def spec(self):
        return ",".join(stage.spec for stage in self.stages)

    def __str__(self):
        height, width = self.image.shape[:2]
        kind = f"{'grey' if self.image.ndim == 2 else 'RGBA'} {self.image.dtype}"
        units = "" if self.units == Units() else f" in {self.units}"
        return (f"-f '{self.spec}' on {self.content}, {width}x{height} {kind}{units}, "
                f"FILTERSCOPE_SEED={SEED}")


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


def filter_cases(name):
    """In order: black follows white, to show up what a run leaves behind in scratch memory."""
    random = generator(name)
    for stage in extreme_stages(name):
        for size in [(1, 1), pick(SMALL_SIZES, random), pick(MEDIUM_SIZES, random)]:
            yield case_on([stage], pick(CONTENTS, random), size)
        yield Case([stage], flat(255, 70, 40), "white")
        yield Case([stage], flat(0, 70, 40), "black")
    for size in SMALL_SIZES + MEDIUM_SIZES:
        for content in CONTENTS:
            yield case_on([stage_with(name)], content, size)
    for stage in swept_stages(name):
        yield case_on([stage], pick(CONTENTS, random), (301, 75))
    for _ in range(40):
        yield random_case([random_stage(name, random)], random)


def large_cases(name):
    yield case_on([stage_with(name)], scene, LARGE_SIZE)
    yield case_on([random_stage(name, generator("large", name))], transparent, (1031, 517))


def photograph_cases(name, corpus):
    random = generator("photograph", name)
    paths = sorted((corpus / "photos").iterdir())
    for stage in (stage_with(name), random_stage(name, random)):
        path = pick(paths, random)
        yield Case([stage], opencv.read_image(str(path))[:700, :900].copy(), path.name)


def is_exact(stage, sample):
    """Whether every device must give the same bytes."""
    return (stage.name, sample) != ("box", np.float32)


def affordable(stage, sample):
    """Past 8 bits, each of clahe's tiles has 65,536 bins."""
    if "tiles" in stage.values and sample != np.uint8:
        stage.values["tiles"] = stage.values["tiles"] % 3 + 1
    return stage


def random_chain(length, image, random, names=tuple(FILTERS)):
    """Half of the stages keep their defaults, since random ones soon leave a flat frame."""
    stages, sample = [], image.dtype
    while len(stages) < length:
        name = pick(names, random)
        stage = random_stage(name, random) if random.random() < 0.5 else stage_with(name)
        if is_exact(stage, sample):
            stages.append(affordable(stage, sample))
            sample = Chain(stage.spec).describe(frame_of(np.empty((1, 1), sample), True)).sample
    return stages


def chain_cases(count):
    random = generator("chains")
    for _ in range(count):
        case = random_case([], random)
        case.stages = random_chain(random.integers(2, 9), case.image, random)
        yield case


def folded_cases(name):
    """The filter between each form of per-pixel work that its pass may take on."""
    tone = stage_with("levels", gamma=1.7, black=9)
    grey = stage_with("grayscale")
    forms = [[], [tone], [grey], [tone, grey, stage_with("invert")], [stage_with("sobel")]]
    for before in forms:
        for after in forms:
            for content in (scene, transparent):
                yield case_on([*before, stage_with(name), *after], content, (131, 23))
