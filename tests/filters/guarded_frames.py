"""Frames in any layout and at any place in memory, with guards that show a stray read or write.

    | no access | margin | row, padding | row, padding | ... | row | margin | no access |

Margins and padding hold guard bytes. One of the margins may be empty, so that a step past that end
of a frame in host memory is a crash.
"""

import ctypes
import mmap
from ctypes import byref, c_size_t, c_void_p
from dataclasses import dataclass

import numpy as np

from library_binding import MEMORY_HOST, CFrame
from library_binding import call, format_of, frame_of, full_scale, library

CHANNELS = {"rgba": [0, 1, 2, 3], "rgb": [0, 1, 2], "bgr": [2, 1, 0], "bgra": [2, 1, 0, 3],
            "planar-rgb": [0, 1, 2], "planar-rgba": [0, 1, 2, 3], "grey": [0]}
PAGE = mmap.PAGESIZE
mprotect = ctypes.CDLL(None).mprotect


@dataclass(frozen=True)
class Placement:
    """Distances are in the least steps that the format allows."""
    margin: int = 0
    padding: int = 0
    pitch: int = 1  # rounds the stride up to a multiple of this many bytes
    at_end: bool = False  # the margin is measured back from the end of memory
    bottom_up: bool = False
    guard: int = 0xFF  # as floats, NaN


# Tuned code has one way for rows that start on a vector's boundary, and another for the rest.
PLACEMENTS = [
    Placement(),
    Placement(at_end=True, guard=0),
    Placement(margin=256, pitch=256),
    Placement(margin=256, pitch=16, bottom_up=True, guard=0),
    Placement(margin=65, padding=1, guard=0x7E),
    Placement(margin=3, padding=6, bottom_up=True),
    Placement(padding=3, at_end=True, bottom_up=True, guard=0xFE),
]


def fenced_bytes(size):
    """Whole pages, between two that cannot be touched."""
    whole = np.frombuffer(mmap.mmap(-1, size + 2 * PAGE), np.uint8)
    for fence in (whole[:PAGE], whole[-PAGE:]):
        assert mprotect(c_void_p(fence.ctypes.data), c_size_t(PAGE), 0) == 0
    return whole[PAGE:-PAGE]


class GuardedFrame:
    """Holds a grey or RGBA image in `layout`, in the memory of `device` if one is given."""

    def __init__(self, image, placement=Placement(), layout=None, device=None, opaque=False):
        self.on_device = CFrame()
        self.layout = layout or ("grey" if image.ndim == 2 else "rgba")
        height, width = image.shape[:2]
        sample, channels = image.itemsize, CHANNELS[self.layout]
        planar = self.layout.startswith("planar")
        step = 4 if (self.layout, sample) == ("rgba", 1) else sample
        pixel = sample if planar else sample * len(channels)
        stride = -(-(width * pixel + placement.padding * step) // placement.pitch) * placement.pitch
        span = (height * (len(channels) if planar else 1) - 1) * stride + width * pixel
        margin = placement.margin * step
        self.bytes = fenced_bytes(-(-(span + 2 * margin) // PAGE) * PAGE)
        start = len(self.bytes) - span - margin if placement.at_end else margin
        stored = np.ndarray((height, width, len(channels)), image.dtype, self.bytes, start,
                            (stride, pixel, height * stride if planar else sample))
        self.pixels = stored[::-1] if placement.bottom_up else stored
        self.guard = placement.guard
        self.bytes[:] = self.guard
        self.pixels[:] = np.atleast_3d(image)[..., channels]

        self.device = device if device and device.memory != MEMORY_HOST else None
        self.as_rows = frame_of(self.bytes.reshape(-1, PAGE), True)
        address = self.bytes.ctypes.data
        if self.device:
            call(library.fsc_frame_create_as, device.handle, PAGE, self.as_rows.height,
                 self.as_rows.format, self.device.memory, byref(self.on_device))
            device.run_frames(None, self.as_rows, self.on_device)
            address = self.on_device.pixels
        self.frame = CFrame(address + start, stride, width, height,
                            format_of(self.layout, image.dtype),
                            self.device.memory if self.device else MEMORY_HOST, placement.bottom_up,
                            opaque)

    def read(self, what=""):
        """The image, as grey or RGBA. Fails if any byte round it has changed."""
        if self.device:
            self.device.run_frames(None, self.on_device, self.as_rows)
        stored = self.pixels.copy()
        self.pixels[:] = np.full(stored.itemsize, self.guard, np.uint8).view(stored.dtype)
        strays = np.flatnonzero(self.bytes != self.guard)
        assert not len(strays), f"{len(strays)} bytes outside the frame were written: {what}"
        self.pixels[:] = stored
        if self.layout == "grey":
            return stored[..., 0]
        image = np.full((*stored.shape[:2], 4), full_scale(stored.dtype), stored.dtype)
        image[..., CHANNELS[self.layout]] = stored
        return image

    def __del__(self):
        library.fsc_frame_destroy(byref(self.on_device))
