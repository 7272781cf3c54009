"""filterscope/filter_set.h through ctypes."""

import ctypes
from ctypes import POINTER, Structure, byref, c_bool, c_char_p, c_size_t, c_void_p

import numpy as np

from library_binding import SAMPLES, CFilter, Chain, call, frame_of, is_opaque, library

ERROR_UNSUPPORTED, ERROR_UNKNOWN_FILTER, ERROR_COMPILE = 11, 13, 14


class CSetOptions(Structure):
    _fields_ = [("size", c_size_t), ("cache_folder", c_char_p)]


class CText(Structure):
    _fields_ = [("bytes", c_char_p), ("size", c_size_t)]


class FilterSet:
    def __init__(self, cache=None):
        self.handle = c_void_p()
        self.messages = ""
        options = CSetOptions(ctypes.sizeof(CSetOptions), cache and bytes(cache))
        call(library.fsc_filter_set_create, byref(options), byref(self.handle))

    def load(self, file, text):
        data, loaded = text.encode(), POINTER(CFilter)()
        call(library.fsc_filter_set_load, self.handle, file.encode(), data, c_size_t(len(data)),
             byref(loaded))
        return loaded

    def compile(self, context, loaded, sample=np.uint8, grey=False):
        """Leaves what the compiler said in `messages`, even if it fails."""
        text = CText()
        try:
            call(library.fsc_filter_compile, context.handle, loaded, SAMPLES.index(sample),
                 c_bool(grey), byref(text))
        finally:
            self.messages = (text.bytes or b"").decode()
            library.fsc_text_destroy(byref(text))

    def chain(self, spec):
        chain = Chain("none")
        call(library.fsc_chain_append_with, self.handle, chain.handle, spec.encode())
        return chain

    def run(self, context, spec, source, **options):
        """The result is RGBA, with the source's type of sample."""
        result = np.full((*source.shape[:2], 4), 0xA5, source.dtype)
        context.run_frames(self.chain(spec), frame_of(source, is_opaque(source)),
                           frame_of(result, False), **options)
        return result

    def __del__(self):
        library.fsc_filter_set_destroy(self.handle)
