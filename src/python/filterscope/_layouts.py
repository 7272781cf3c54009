"""What an array's axes mean, and how its strides become the library's frames."""

import functools
from typing import NamedTuple

from filterscope import _native

LAYOUTS = ("HW", "HWC", "CHW", "NHW", "NHWC", "NCHW")
USUAL_LAYOUTS = {2: "HW", 3: "HWC", 4: "NHWC"}
# The bytes of a sample, and how the names of its formats end.
SAMPLES = {"uint8": (1, "8"), "uint16": (2, "16"), "float32": (4, "32f"), "bool": (1, "8")}


class Frames(NamedTuple):
    """As _native takes them."""

    format: str
    number: int
    width: int
    height: int
    row_stride: int
    frame_stride: int
    channel_stride: int  # 0 unless the format is planar


class Placement(NamedTuple):
    frames: Frames
    offset: int  # from the array's first sample to its first frame's lowest address
    alignment: int  # of that address


def choose_layout(shape: tuple[int, ...], layout: str | None) -> str:
    if layout is None:
        if len(shape) not in USUAL_LAYOUTS:
            raise ValueError(f"an array of shape {shape} is no image; it needs the axes HW, HWC "
                             "or NHWC")
        layout = USUAL_LAYOUTS[len(shape)]
    elif layout not in LAYOUTS:
        raise ValueError(f"layout must be one of {', '.join(LAYOUTS)}, not {layout!r}")
    elif len(layout) != len(shape):
        raise ValueError(f"layout {layout} needs {len(layout)} axes, but the shape is {shape}")
    channels = dict(zip(layout, shape)).get("C", 1)
    if channels not in (1, 3, 4):
        others = " or ".join(f'layout="{other}"' for other in LAYOUTS
                             if len(other) == len(layout) and other != layout)
        raise ValueError(f"as {layout}, the shape {shape} has {channels} channels, and an image "
                         f"has 1, 3 or 4; if its axes are in another order, give {others}")
    return layout


def input_layout(shape: tuple[int, ...], source: str) -> str | None:
    """A further input has the source's layout, or that of one image for the whole batch."""
    if len(shape) == len(source):
        return source
    layout = {2: "HW", 3: "CHW" if "CH" in source else "HWC"}.get(len(shape))
    if layout and dict(zip(layout, shape)).get("C", 1) not in (1, 3, 4):
        raise ValueError(f"the shape {shape} is neither {source} nor one image of {layout}")
    return layout


def interleaved_layout(layout: str) -> str:
    return layout.replace("CHW", "HWC")


def result_layout(source: str, channels: int) -> str:
    """A grey result has no channel axis, unless that comes first."""
    return source if "CH" in source else source.rstrip("C") + ("C" if channels > 1 else "")


def pixel_format(channels: int, step: int, size: int, bgr: bool) -> tuple[str, int] | None:
    """The start of the name of the format whose channels are `step` bytes apart, and its offset."""
    if channels == 1:
        return "grey", 0
    if step == size:
        return ("bgr" if bgr else "rgb") + "a" * (channels - 3), 0
    if step == -size and channels == 3:  # as array[..., ::-1] leaves them
        return "rgb" if bgr else "bgr", 2 * step
    if step > size and not bgr:
        return "planar-rgb" + "a" * (channels - 3), 0
    return None


@functools.lru_cache(1024)
def place(shape: tuple[int, ...], strides: tuple[int, ...], dtype: str, layout: str | None,
          order: str) -> tuple[str, Placement | None]:
    """An array's layout, and the frames that its samples are as they lie, if there are any."""
    if dtype not in SAMPLES:
        raise TypeError(f"an array must be of uint8, uint16, float32 or bool, not {dtype}; convert "
                        "it first, minding that white is 255, 65535, or 1 for floats")
    if order not in ("rgb", "bgr"):
        raise ValueError(f'order must be "rgb" or "bgr", not {order!r}')
    layout = choose_layout(shape, layout)
    lengths = {"N": 1, "C": 1, **dict(zip(layout, shape))}
    _native.check_size(lengths["W"], lengths["H"])
    # The stride of an axis of one element means nothing, nor does any in an empty array.
    steps = {axis: step for axis, step in zip(layout, strides) if lengths[axis] > 1 and all(shape)}
    size, ending = SAMPLES[dtype]
    found = pixel_format(lengths["C"], steps.get("C", size), size, order == "bgr")
    if not found:
        return layout, None
    name, offset = found
    planar = name.startswith("planar")
    pixel = size if planar else size * lengths["C"]
    row = steps.get("H", pixel * lengths["W"])
    frames = Frames(name + ending, lengths["N"], lengths["W"], lengths["H"], row, steps.get("N", 0),
                    steps["C"] if planar else 0)
    alignment = 4 if frames.format == "rgba8" else size
    if (steps.get("W", pixel) != pixel or abs(row) < pixel * lengths["W"]
            or (row | frames.frame_stride | frames.channel_stride) % alignment):
        return layout, None
    return layout, Placement(frames, offset + min(row, 0) * (lengths["H"] - 1), alignment)
