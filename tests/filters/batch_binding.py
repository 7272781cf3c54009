"""filterscope/batch.h through ctypes, on batches that lie in memory in many ways."""

import ctypes
from ctypes import POINTER, Structure, byref, c_int, c_size_t, c_ssize_t
from dataclasses import dataclass

import numpy as np

from guarded_frames import CHANNELS, PAGE
from library_binding import MEMORY_HOST, CFrame
from library_binding import call, format_of, frame_of, full_scale, library, run_options

GUARD = 0xA5


class CStrides(Structure):
    _fields_ = [("frame", c_ssize_t), ("channel", c_size_t)]


class CBatch(Structure):
    _fields_ = [("size", c_size_t), ("frames", c_int), ("source", CStrides),
                ("destination", CStrides), ("inputs", POINTER(CStrides))]


@dataclass(frozen=True)
class Arrangement:
    """`order` nests frames (n), planar channels (c) and rows (h), the outermost first. A `gap`
    follows each frame, in the least steps that the format allows."""
    order: str = "nch"
    gap: int = 0
    backwards: bool = False
    bottom_up: bool = False


ARRANGEMENTS = [
    Arrangement(),
    Arrangement(gap=1),
    Arrangement(gap=64, backwards=True),
    Arrangement("chn"),
    Arrangement("cnh", bottom_up=True),
    Arrangement("nhc", gap=3, backwards=True, bottom_up=True),
]


class Tensor:
    """Holds grey or RGBA images in `layout` among guard bytes, on `device` if one is given."""

    def __init__(self, images, arrangement=Arrangement(), layout=None, device=None, opaque=False):
        self.on_device = CFrame()
        images = np.asarray(images)
        self.layout = layout or ("grey" if images.ndim == 3 else "rgba")
        count, height, width = images.shape[:3]
        sample, channels = images.itemsize, CHANNELS[self.layout]
        planar = self.layout.startswith("planar")
        pixel = sample if planar else sample * len(channels)
        gap = arrangement.gap * (4 if (self.layout, sample) == ("rgba", 1) else sample)
        lengths = {"n": count, "c": len(channels) if planar else 1, "h": height}
        strides, size = {}, width * pixel
        for axis in reversed(arrangement.order):
            strides[axis] = size + gap * (axis == "n")
            size = strides[axis] * lengths[axis]
        self.bytes = np.full((size // PAGE + 3, PAGE), GUARD, np.uint8)
        stored = np.ndarray((count, height, width, len(channels)), images.dtype, self.bytes, PAGE,
                            (strides["n"], strides["h"], pixel, strides["c"] if planar else sample))
        stored = stored[::-1] if arrangement.backwards else stored
        self.pixels = stored[:, ::-1] if arrangement.bottom_up else stored
        self.pixels[:] = images.reshape(count, height, width, -1)[..., channels]

        self.device = device if device and device.memory != MEMORY_HOST else None
        self.as_rows = frame_of(self.bytes, True)
        address = stored.ctypes.data
        if self.device:
            call(library.fsc_frame_create_as, device.handle, PAGE, len(self.bytes),
                 self.as_rows.format, self.device.memory, byref(self.on_device))
            device.run_frames(None, self.as_rows, self.on_device)
            address += self.on_device.pixels - self.bytes.ctypes.data
        self.frame = CFrame(address, strides["h"], width, height,
                            format_of(self.layout, images.dtype),
                            self.device.memory if self.device else MEMORY_HOST,
                            arrangement.bottom_up,
                            opaque)
        self.strides = CStrides(stored.strides[0] * (count > 1), strides["c"])

    def read(self):
        """The images, as grey or RGBA. Fails if any byte between them has changed."""
        if self.device:
            self.device.run_frames(None, self.on_device, self.as_rows)
        stored = self.pixels.copy()
        self.pixels[:] = np.full(stored.itemsize, GUARD, np.uint8).view(stored.dtype)
        assert (self.bytes == GUARD).all(), "bytes outside the frames were written"
        self.pixels[:] = stored
        if self.layout == "grey":
            return stored[..., 0]
        images = np.full((*stored.shape[:3], 4), full_scale(stored.dtype), stored.dtype)
        images[..., CHANNELS[self.layout]] = stored
        return images

    def __del__(self):
        library.fsc_frame_destroy(byref(self.on_device))


def run_batch(context, chain, source, destination, inputs=None, frames=None, **options):
    """`inputs` maps names to tensors. A tensor of one frame serves the whole batch."""
    inputs = inputs or {}
    strides = (CStrides * len(inputs))(*(each.strides for each in inputs.values()))
    batch = CBatch(ctypes.sizeof(CBatch), len(destination.pixels) if frames is None else frames,
                   source.strides, destination.strides, strides)
    call(library.fsc_run_batch, context.handle, chain and chain.handle, byref(source.frame),
         byref(destination.frame), byref(batch),
         byref(run_options(inputs={name: each.frame for name, each in inputs.items()}, **options)))
