"""filterscope/objects.h through ctypes."""

import ctypes
from ctypes import Structure, byref, c_bool, c_char_p, c_int, c_size_t, c_void_p

import numpy as np

from library_binding import Chain, call, frame_of, is_opaque, library, run_options

OBJECT = np.dtype([*((name, "i4") for name in ("area", "x", "y", "width", "height", "first_x")),
                   *((name, "f8") for name in ("centroid_x", "centroid_y", "mean")),
                   ("min", "f4"), ("max", "f4")])

library.fsc_objects_at.restype = c_void_p
library.fsc_objects_outline.restype = c_void_p


class CObjectOptions(Structure):
    _fields_ = [("size", c_size_t), ("values", c_char_p), ("outlines", c_bool)]


def copy_of(address, count, dtype):
    size = count * np.dtype(dtype).itemsize
    return np.frombuffer(ctypes.string_at(address, size) if count else b"", dtype)


class Objects:
    def __init__(self):
        self.handle = c_void_p()
        call(library.fsc_objects_create, byref(self.handle))

    def find(self, context, source, spec=None, values=None, outlines=False, **options):
        """`source` is an array or a CFrame. Returns an array of OBJECT."""
        chain = spec and Chain(spec)
        frame = frame_of(source, is_opaque(source)) if isinstance(source, np.ndarray) else source
        wanted = CObjectOptions(ctypes.sizeof(CObjectOptions), values and values.encode(), outlines)
        call(library.fsc_find_objects, context.handle, chain and chain.handle, byref(frame),
             byref(run_options(**options)), byref(wanted), self.handle)
        return copy_of(self.address(0), self.count(), OBJECT)

    def count(self):
        return library.fsc_objects_count(self.handle)

    def address(self, index):
        return library.fsc_objects_at(self.handle, index)

    def outline(self, index):
        """Rows of x and y, or None."""
        length = c_int(-1)
        address = library.fsc_objects_outline(self.handle, index, byref(length))
        assert (address is None) == (length.value == 0)
        return address and copy_of(address, 2 * length.value, np.int32).reshape(-1, 2)

    def __del__(self):
        library.fsc_objects_destroy(self.handle)
