"""What every filter's export.py shares. scripts/join-exports puts their functions into this file:
`export` prints from the whole, and the tests compare with it.

Blocks are two blank lines apart. The first is not printed; a function is printed if the chain or
a printed block calls it; `apply_chain` is written anew; every other block is printed as it is.
A filter's function has its name, with `_` after a name of Python's own, and its parameters.
"""


import os
import sys

import cv2
import numpy as np
from numpy.typing import NDArray

Image = NDArray[np.uint8]


def apply_chain(rgba: Image) -> Image:
    return rgba


def colours(rgba: Image) -> Image:
    return np.asarray(cv2.cvtColor(rgba, cv2.COLOR_RGBA2RGB))


def luma(rgba: Image) -> Image:
    return np.asarray(cv2.cvtColor(rgba, cv2.COLOR_RGBA2GRAY))


def with_alpha(result: Image, rgba: Image) -> Image:
    """A grey or RGB result, with the source's alpha."""
    code = cv2.COLOR_GRAY2RGBA if result.ndim == 2 else cv2.COLOR_RGB2RGBA
    merged: Image = cv2.cvtColor(result, code)
    merged[..., 3] = rgba[..., 3]
    return merged


def border_type(border: str) -> int:
    return int({"reflect": cv2.BORDER_REFLECT_101, "replicate": cv2.BORDER_REPLICATE}[border])


def premultiplied(rgba: Image) -> Image:
    """Weights colour by alpha, so that invisible pixels do not tint a blur."""
    if rgba[..., 3].min() == 255:
        return rgba
    weighted = (rgba[..., :3].astype(np.uint16) * rgba[..., 3:] + 127) // 255
    return with_alpha(weighted.astype(np.uint8), rgba)


def unpremultiplied(rgba: Image) -> Image:
    if rgba[..., 3].min() == 255:
        return rgba
    alpha = rgba[..., 3:].astype(np.uint16)
    colour = (rgba[..., :3].astype(np.uint16) * 255 + alpha // 2) // np.maximum(alpha, 1)
    return with_alpha(np.minimum(colour, 255).astype(np.uint8), rgba)


# The filters' functions go here.


def read_image(path: str) -> Image:
    stored = cv2.imread(path, cv2.IMREAD_UNCHANGED)
    if stored is None or stored.dtype not in (np.uint8, np.uint16):
        sys.exit(f"cannot read {path} as an 8-bit or 16-bit image")
    with open(path, "rb") as file:
        data = file.read()
    chunks, start = {}, 8  # of a PNG, each with its length, type and checksum
    while data.startswith(b"\x89PNG") and start < len(data):
        end = start + 12 + int.from_bytes(data[start:start + 4], "big")
        chunks[data[start + 4:start + 8]], start = data[start:end], end
    white = np.iinfo(stored.dtype).max
    turn = cv2.IMREAD_ANYDEPTH  # unlike IMREAD_UNCHANGED, this applies the EXIF orientation
    if stored.ndim == 2 or stored.shape[2] != 4:
        image = cv2.cvtColor(cv2.imread(path, turn | cv2.IMREAD_COLOR), cv2.COLOR_BGR2RGBA)
    else:
        image = cv2.cvtColor(stored, cv2.COLOR_BGRA2RGBA)
        if b"eXIf" in chunks:  # OpenCV turns no image with alpha, so it gets each channel alone
            planes = [cv2.imencode(".png", plane)[1].tobytes() for plane in cv2.split(image)]
            tagged = [png[:33] + chunks[b"eXIf"] + png[33:] for png in planes]  # after IHDR
            image = cv2.merge([cv2.imdecode(np.frombuffer(png, np.uint8), turn) for png in tagged])
    if stored.ndim == 2 and b"tRNS" in chunks:  # one grey is transparent, which OpenCV ignores
        step = white // (2 ** chunks[b"IHDR"][16] - 1)
        image[image[..., 0] == step * int.from_bytes(chunks[b"tRNS"][8:10], "big"), 3] = 0
    return np.asarray(image if white == 255 else np.rint(image / 257), np.uint8)


def write_image(path: str, rgba: Image) -> None:
    code = cv2.COLOR_RGBA2BGR if rgba[..., 3].min() == 255 else cv2.COLOR_RGBA2BGRA
    if not cv2.haveImageWriter(path) or not cv2.imwrite(path, cv2.cvtColor(rgba, code)):
        sys.exit(f"cannot write {path}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(f"usage: python {sys.argv[0]} IN OUT")
    picture = read_image(sys.argv[1])
    if os.path.exists(sys.argv[2]) and os.path.samefile(sys.argv[1], sys.argv[2]):
        sys.exit(f"{sys.argv[2]} is the input, which is never replaced")
    write_image(sys.argv[2], apply_chain(picture))
