"""The objects of a mask, as a table."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from filterscope import _native
from filterscope._contexts import Borrowed
from filterscope._images import Image
from filterscope._libraries import view_of

COLUMNS = {"object": np.int64, "area": np.int64, "x": np.int64, "y": np.int64, "width": np.int64,
           "height": np.int64, "centroid_x": np.float64, "centroid_y": np.float64,
           "mean": np.float64, "min": np.float32, "max": np.float32}


def as_one_frame(image: Image) -> Image:
    """Without a batch to say otherwise, a frame's planes follow each other."""
    if "N" in image.layout:
        raise ValueError(f"measure takes one image at a time, not {image.layout}")
    frames = image.placement.frames if image.placement else None
    if frames and frames.channel_stride in (0, abs(frames.row_stride) * frames.height):
        return image.usable()
    return image.interleaved_copy()


def measure(mask: Any, values: Any = None, *, layout: str | None = None, order: str = "rgb",
            device: str | None = None, threads: int = 0) -> dict[str, NDArray[Any]]:
    """Measures each 8-connected set of pixels whose luma in `mask` is not 0.

    The result has a NumPy array for each column of `filterscope measure`, from "object" on. "mean",
    "min" and "max" are of the luma of `values`, or else of the mask. A mask on a GPU is measured
    there, and the call waits for it. `layout` is that of whichever of the two has channels, and the
    other options are those of a Chain's call.
    """
    given = Image(mask, None if len(view_of(mask).shape) == 2 else layout, order)
    source = as_one_frame(given)
    held = [] if values is None else [as_one_frame(given.companion(values, "values", layout))]
    with Borrowed(source, device, threads) as context:
        table = _native.find_objects(context, source.operand(),
                                     tuple(("values", each.operand()) for each in held),
                                     source.stream())
    columns = np.frombuffer(table, np.float64).reshape(-1, len(COLUMNS)).T
    return {name: column.astype(dtype) for (name, dtype), column in zip(COLUMNS.items(), columns)}
