"""libfilterscope's public API through ctypes, on NumPy arrays of height x width x RGBA."""

import ctypes
import os
from ctypes import POINTER, Structure, byref, c_bool, c_char_p, c_double, c_int, c_size_t, c_void_p
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("FILTERSCOPE_BUILD", ROOT / "build")).resolve()

INTEGER, REAL, BOOLEAN, CHOICE, MATRIX = range(5)
ERROR_CONFIG, ERROR_NO_DEVICE, ERROR_CANCELLED = 2, 5, 12
CANCELLED = ctypes.CFUNCTYPE(c_bool, c_void_p)


class CError(Structure):
    _fields_ = [("status", c_int), ("message", ctypes.c_char * 1020)]


class CParameter(Structure):
    _fields_ = [("name", c_char_p), ("help", c_char_p), ("type", c_int), ("initial", c_double),
                ("minimum", c_double), ("maximum", c_double), ("step", c_double),
                ("choices", POINTER(c_char_p))]


class CFilter(Structure):
    _fields_ = [("name", c_char_p), ("help", c_char_p), ("kind", c_int),
                ("parameter_count", c_int), ("opencv_tolerance", c_int)]


class CFrame(Structure):
    _fields_ = [("pixels", c_void_p), ("stride", c_size_t), ("width", c_int), ("height", c_int),
                ("format", c_int), ("memory", c_int), ("origin", c_int), ("opaque", c_bool)]


class CContextOptions(Structure):
    _fields_ = [("size", c_size_t), ("devices", c_char_p), ("threads", c_int)]


class CRunOptions(Structure):
    _fields_ = [("size", c_size_t), ("first_stage", c_int), ("stage_count", c_int),
                ("unfused", c_bool), ("asynchronous", c_bool), ("stream", c_void_p),
                ("cancelled", CANCELLED), ("cancel_data", c_void_p)]


library = ctypes.CDLL(str(min(BUILD.glob("libfilterscope.so*"))))
library.fsc_filter_at.restype = POINTER(CFilter)
library.fsc_filter_parameter.restype = POINTER(CParameter)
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

    def defaults(self):
        return {each.name: each.value(each.initial) for each in self.parameters}


def read_parameter(raw):
    count = int(raw.maximum) + 1 if raw.type == CHOICE else 0
    return Parameter(raw.name.decode(), raw.help.decode(), raw.type, raw.initial, raw.minimum,
                     raw.maximum, tuple(raw.choices[index].decode() for index in range(count)))


def read_filter(pointer):
    raw = pointer.contents
    parameters = tuple(read_parameter(library.fsc_filter_parameter(pointer, index).contents)
                       for index in range(raw.parameter_count))
    return Filter(raw.name.decode(), raw.help.decode(), raw.opencv_tolerance, parameters)


FILTERS = {each.name: each for each in
           map(read_filter, map(library.fsc_filter_at, range(library.fsc_filter_count())))}


class Chain:
    def __init__(self, spec):
        self.handle = c_void_p()
        call(library.fsc_chain_parse, spec.encode(), byref(self.handle))

    def halo(self, stage):
        return library.fsc_chain_halo(self.handle, stage)

    def __del__(self):
        library.fsc_chain_destroy(self.handle)


def frame_of(array, opaque):
    height, width, _ = array.shape
    stride = array.strides[0] if height > 1 else 4 * width
    return CFrame(array.ctypes.data, stride, width, height, opaque=opaque)


class Context:
    """`vectors` caps the CPU's level of vectors, and `portable` runs only the definitions."""

    def __init__(self, devices="cpu", threads=0, vectors=None, portable=False):
        self.handle = c_void_p()
        options = CContextOptions(ctypes.sizeof(CContextOptions), devices.encode(), threads)
        settings = {"FILTERSCOPE_VECTORS": vectors, "FILTERSCOPE_KERNELS": portable and "portable"}
        with mock.patch.dict(os.environ, {name: text for name, text in settings.items() if text}):
            call(library.fsc_context_create, byref(options), byref(self.handle))
        self.name = library.fsc_context_name(self.handle).decode()

    def run_into(self, chain, source, destination, opaque, **options):
        options = CRunOptions(ctypes.sizeof(CRunOptions), **options)
        call(library.fsc_run, self.handle, chain.handle, byref(frame_of(source, opaque)),
             byref(frame_of(destination, False)), byref(options))

    def run(self, spec, source, **options):
        source = np.ascontiguousarray(source)
        result = np.full_like(source, 0xA5)
        self.run_into(Chain(spec), source, result, bool(source[..., 3].min() == 255), **options)
        return result

    def histogram(self, source):
        """Rows of red, green, blue and luma counts, and the two counts of clipped pixels."""
        counts = np.empty(4 * 256 + 2, np.uint32)
        call(library.fsc_frame_histogram, self.handle, byref(frame_of(source, False)),
             c_void_p(counts.ctypes.data))
        return counts[:-2].reshape(4, 256), counts[-2:]

    def scratch_bytes(self):
        return library.fsc_context_scratch_bytes(self.handle)

    def __del__(self):
        library.fsc_context_destroy(self.handle)
