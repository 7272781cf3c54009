"""libfilterscope's public API through ctypes, on NumPy arrays of uint8, uint16 or float32.

An array is height x width if it is grey, and height x width x 4 for RGBA.
"""

import ctypes
import os
from ctypes import POINTER, Structure, byref, c_bool, c_char_p, c_double, c_float, c_int, c_size_t
from ctypes import c_void_p
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("FILTERSCOPE_BUILD", ROOT / "build")).resolve()

INTEGER, REAL, BOOLEAN, CHOICE, MATRIX = range(5)
SCALE_NONE, SCALE_LEVEL, SCALE_DIFFERENCE, SCALE_OWN_UNITS = range(4)
USE_GIVEN, USE_IGNORED, USE_CHOSEN = range(3)
SAMPLES = [np.uint8, np.uint16, np.float32]
LAYOUTS = ["rgba", "grey", "rgb", "bgr", "bgra", "planar-rgb", "planar-rgba"]
MEMORY_HOST = 0
ERROR_CONFIG, ERROR_LIMIT, ERROR_NO_DEVICE, ERROR_CANCELLED = 2, 3, 5, 12
CANCELLED = ctypes.CFUNCTYPE(c_bool, c_void_p)


class CError(Structure):
    _fields_ = [("status", c_int), ("message", ctypes.c_char * 1020)]


class CParameter(Structure):
    _fields_ = [("name", c_char_p), ("help", c_char_p), ("type", c_int), ("initial", c_double),
                ("minimum", c_double), ("maximum", c_double), ("step", c_double),
                ("choices", POINTER(c_char_p)), ("scale", c_int)]


class CFilter(Structure):
    _fields_ = [("name", c_char_p), ("help", c_char_p), ("kind", c_int),
                ("parameter_count", c_int), ("opencv_tolerance", c_int)]


class CFrame(Structure):
    _fields_ = [("pixels", c_void_p), ("stride", c_size_t), ("width", c_int), ("height", c_int),
                ("format", c_int), ("memory", c_int), ("origin", c_int), ("opaque", c_bool)]


class CContextOptions(Structure):
    _fields_ = [("size", c_size_t), ("devices", c_char_p), ("threads", c_int)]


class CRange(Structure):
    _fields_ = [("black", c_float), ("white", c_float)]


class CUnits(Structure):
    _fields_ = [("range", CRange), ("no_data", c_float), ("has_no_data", c_bool),
                ("linear", c_bool)]


class CResult(Structure):
    _fields_ = [("size", c_size_t), ("width", c_int), ("height", c_int), ("format", c_int),
                ("units", CUnits), ("opaque", c_bool), ("to_source", c_double * 9),
                ("moved_by", c_int)]


class CInput(Structure):
    _fields_ = [("name", c_char_p), ("frame", CFrame), ("units", CUnits)]


class CRunOptions(Structure):
    _fields_ = [("size", c_size_t), ("first_stage", c_int), ("stage_count", c_int),
                ("unfused", c_bool), ("asynchronous", c_bool), ("stream", c_void_p),
                ("cancelled", CANCELLED), ("cancel_data", c_void_p), ("source_units", CUnits),
                ("destination_range", CRange), ("inputs", POINTER(CInput)), ("input_count", c_int)]


library = ctypes.CDLL(str(min(BUILD.glob("libfilterscope.so*"))))
library.fsc_filter_at.restype = POINTER(CFilter)
library.fsc_filter_parameter.restype = POINTER(CParameter)
library.fsc_filter_has_two_inputs.restype = c_bool
library.fsc_filter_moves_pixels.restype = c_bool
library.fsc_filter_group_name.restype = c_char_p
library.fsc_filter_keywords.restype = c_char_p
library.fsc_context_name.restype = c_char_p
library.fsc_context_scratch_bytes.restype = c_size_t


class Failure(Exception):
    def __init__(self, error):
        super().__init__(error.message.decode())
        self.status = error.status


def call(function, *arguments):
    error = CError()
    if function(*arguments, byref(error)) != 0:
        raise Failure(error)


@dataclass(frozen=True)
class Parameter:
    name: str
    help: str
    type: int
    initial: float
    minimum: float
    maximum: float
    choices: tuple
    scale: int

    def value(self, number):
        """The Python value for one of the library's numbers."""
        if self.type == CHOICE:
            return self.choices[int(number)]
        if self.type == MATRIX:
            return [[number]]
        return {INTEGER: int, REAL: float, BOOLEAN: bool}[self.type](number)


@dataclass(frozen=True)
class Filter:
    name: str
    help: str
    tolerance: int
    parameters: tuple
    has_two_inputs: bool
    moves_pixels: bool

    def defaults(self):
        return {each.name: each.value(each.initial) for each in self.parameters}


def read_parameter(raw):
    count = int(raw.maximum) + 1 if raw.type == CHOICE else 0
    return Parameter(raw.name.decode(), raw.help.decode(), raw.type, raw.initial, raw.minimum,
                     raw.maximum, tuple(raw.choices[index].decode() for index in range(count)),
                     raw.scale)


def read_filter(pointer):
    raw = pointer.contents
    parameters = tuple(read_parameter(library.fsc_filter_parameter(pointer, index).contents)
                       for index in range(raw.parameter_count))
    return Filter(raw.name.decode(), raw.help.decode(), raw.opencv_tolerance, parameters,
                  library.fsc_filter_has_two_inputs(pointer),
                  library.fsc_filter_moves_pixels(pointer))


FILTERS = {each.name: each for each in
           map(read_filter, map(library.fsc_filter_at, range(library.fsc_filter_count())))}


class Units(NamedTuple):
    black: float = 0
    white: float = 0
    no_data: "float | None" = None
    linear: bool = False

    def for_c(self):
        return CUnits(CRange(self.black, self.white), self.no_data or 0, self.no_data is not None,
                      self.linear)


class Result(NamedTuple):
    width: int
    height: int
    layout: str
    sample: type
    units: Units
    opaque: bool
    to_source: tuple  # nine numbers, row by row
    moved_by: int

    def shape_from(self, source):
        """Of the array that holds it: grey only if the source is too."""
        grey = source.ndim == 2 and self.layout == "grey"
        return (self.height, self.width) if grey else (self.height, self.width, 4)


def full_scale(sample):
    return 1 if sample == np.float32 else np.iinfo(sample).max


def is_opaque(array):
    return array.ndim == 2 or bool((array[..., 3] == full_scale(array.dtype)).all())


def format_of(layout, sample):
    return library.fsc_format_of(LAYOUTS.index(layout), SAMPLES.index(sample))


def frame_of(array, opaque):
    height, width = array.shape[:2]
    stride = array.strides[0] if height > 1 else array[0].nbytes
    return CFrame(array.ctypes.data, stride, width, height,
                  format_of("grey" if array.ndim == 2 else "rgba", array.dtype), opaque=opaque)


def input_for_c(name, given):
    image, units = given if isinstance(given, tuple) else (given, Units())
    frame = image if isinstance(image, CFrame) else frame_of(image, is_opaque(image))
    return CInput(name.encode(), frame, units.for_c())


def run_options(units=Units(), inputs=None, **options):
    """`inputs` maps names to images, each an array or a CFrame, alone or paired with its units."""
    if inputs:
        options["inputs"] = (CInput * len(inputs))(*map(input_for_c, inputs, inputs.values()))
        options["input_count"] = len(inputs)
    return CRunOptions(ctypes.sizeof(CRunOptions), source_units=units.for_c(), **options)


class Chain:
    def __init__(self, spec):
        self.handle = c_void_p()
        call(library.fsc_chain_parse, spec.encode(), byref(self.handle))

    def halo(self, stage, sample=np.uint8):
        return library.fsc_chain_halo_on(self.handle, stage, SAMPLES.index(sample))

    def use(self, stage, index):
        return library.fsc_chain_parameter_use(self.handle, stage, index)

    def describe(self, frame, **options):
        raw = CResult(ctypes.sizeof(CResult))
        call(library.fsc_describe_result, self.handle, byref(frame), byref(run_options(**options)),
             byref(raw))
        units = Units(raw.units.range.black, raw.units.range.white,
                      raw.units.no_data if raw.units.has_no_data else None, raw.units.linear)
        return Result(raw.width, raw.height, LAYOUTS[library.fsc_format_layout(raw.format)],
                      SAMPLES[library.fsc_format_sample(raw.format)], units, raw.opaque,
                      tuple(raw.to_source), raw.moved_by)

    def __del__(self):
        library.fsc_chain_destroy(self.handle)


class Context:
    """`vectors` caps the CPU's level of vectors, and `portable` runs only the definitions."""

    def __init__(self, devices="cpu", threads=0, vectors=None, portable=False):
        self.handle = c_void_p()
        options = CContextOptions(ctypes.sizeof(CContextOptions), devices.encode(), threads)
        settings = {"FILTERSCOPE_VECTORS": vectors, "FILTERSCOPE_KERNELS": portable and "portable"}
        with mock.patch.dict(os.environ, {name: text for name, text in settings.items() if text}):
            call(library.fsc_context_create, byref(options), byref(self.handle))
        self.name = library.fsc_context_name(self.handle).decode()
        self.memory = library.fsc_context_memory(self.handle)

    def run_frames(self, chain, source, destination, **options):
        """With no chain, it copies."""
        call(library.fsc_run, self.handle, chain and chain.handle, byref(source),
             byref(destination), byref(run_options(**options)))

    def run_into(self, chain, source, destination, opaque, **options):
        self.run_frames(chain, frame_of(source, opaque), frame_of(destination, False), **options)

    def run(self, spec, source, sample=None, **options):
        """The result has the chain's type of sample, unless one is given."""
        chain, source = Chain(spec), np.ascontiguousarray(source)
        frame = frame_of(source, is_opaque(source))
        described = chain.describe(frame, **options)
        result = np.full(described.shape_from(source), 0xA5, sample or described.sample)
        self.run_frames(chain, frame, frame_of(result, False), **options)
        return result

    def histogram(self, frame, units=None):
        """Rows of red, green, blue and luma counts, and the two counts of clipped pixels."""
        counts = np.empty(4 * 256 + 2, np.uint32)
        place = c_void_p(counts.ctypes.data)
        if units is None:
            call(library.fsc_frame_histogram, self.handle, byref(frame), place)
        else:
            call(library.fsc_frame_histogram_in, self.handle, byref(frame), byref(units.for_c()),
                 place)
        return counts[:-2].reshape(4, 256), counts[-2:]

    def percentiles(self, frame, low, high, units=Units()):
        found = CRange()
        call(library.fsc_frame_percentiles, self.handle, byref(frame), byref(units.for_c()),
             c_double(low), c_double(high), byref(found))
        return found.black, found.white

    def chosen_value(self, image, chain, stage, index):
        value = c_double()
        call(library.fsc_frame_chosen_value, self.handle, byref(frame_of(image, is_opaque(image))),
             None, chain.handle, stage, index, byref(value))
        return value.value

    def scratch_bytes(self):
        return library.fsc_context_scratch_bytes(self.handle)

    def __del__(self):
        library.fsc_context_destroy(self.handle)
