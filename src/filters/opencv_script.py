"""What every filter's export.py shares. scripts/join-exports puts their functions into this file:
`export` prints from the whole, and the tests compare with it.

Blocks are two blank lines apart. The first is not printed; a function is printed if the chain or
a printed block calls it; every other block is printed as it is. A filter's function has its name,
with `_` after a name of Python's own, then its parameters, `with_` if it has a second input, and
last `units` if it needs them. If it has two inputs, or changes the units in a way of its own,
NAME_units gives the new ones from its inputs. No function changes an array that it is given.
"""


import argparse
import os
import sys
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import DTypeLike, NDArray

Image = NDArray[Any]
SAMPLES = (np.uint8, np.uint16, np.float32)


class Units(NamedTuple):
    """What an image's values mean."""
    black: float = 0
    white: float = 0  # 0 for the type's own: 255, 65535, or 1 for floats
    no_data: float = np.nan  # a value that statistics leave out
    linear: bool = False  # floats of linear light, which become integers as sRGB


@np.errstate(all="ignore")  # NaN and infinity are ordinary values
def apply_chain(rgba: Image, units: Units = Units(), depth: str = "same",
                inputs: "dict[str, Image | tuple[Image, Units]] | None" = None) -> Image:
    """Takes and returns height x width x 4 in RGBA order, or height x width of grey."""
    rgba, units = checked(rgba, units)
    # The stages go here.
    return rgba if depth == "same" else convert(rgba, depth, units)


def checked(rgba: Image, units: Units) -> "tuple[Image, Units]":
    if rgba.dtype not in SAMPLES:
        raise TypeError(f"apply_chain takes uint8, uint16 or float32, not {rgba.dtype}")
    if rgba.ndim != 2 and rgba.shape[2:] != (4,):
        raise ValueError(f"apply_chain takes height x width x 4, or grey, not {rgba.shape}")
    return rgba, Units(*nominal_range(rgba, units), units.no_data, units.linear)


def further_input(inputs: "dict[str, Any] | None", name: str) -> "tuple[Image, Units]":
    """`inputs` gives each name an image, or an image and its units. Case does not matter."""
    given = {key.lower(): value for key, value in (inputs or {}).items()}.get(name.lower())
    if given is None:
        raise ValueError(f"the chain reads an image named {name}: give it in inputs, or with "
                         f"--with {name}=FILE")
    return checked(*given) if isinstance(given, tuple) else checked(given, Units())


def check_sizes(first: Image, second: Image) -> None:
    if first.shape[:2] != second.shape[:2]:
        raise ValueError(f"a stage's inputs are {first.shape[1]}x{first.shape[0]} and "
                         f"{second.shape[1]}x{second.shape[0]}")


def full_scale(dtype: DTypeLike) -> int:
    return 1 if dtype == np.float32 else (1 << 8 * np.dtype(dtype).itemsize) - 1


def nominal_range(image: Image, units: Units) -> "tuple[float, float]":
    return (units.black, units.white) if units.black < units.white else (0, full_scale(image.dtype))


def has_usual_range(image: Image, units: Units) -> bool:
    return nominal_range(image, units) == (0, full_scale(image.dtype))


def own_difference(levels: float, image: Image, units: Units) -> float:
    """From the scale of 0 to 255, on which parameters are given, to the image's own."""
    black, white = nominal_range(image, units)
    return levels * (white - black) / 255


def own_level(level: float, image: Image, units: Units) -> float:
    return nominal_range(image, units)[0] + own_difference(level, image, units)


def with_black(black: float, image: Image, units: Units) -> Units:
    """Moves the range, after a filter that turns a black area into another value."""
    return Units(black, black + own_difference(255, image, units), linear=units.linear)


def rounded(values: Image, dtype: DTypeLike) -> Image:
    if values.dtype.kind == "f" and dtype != np.float32:
        values = np.fmin(np.fmax(np.rint(values), 0), full_scale(dtype))  # NaN becomes 0
    return values.astype(dtype, copy=False)


def from_shares(shares: Image, image: Image, units: Units) -> Image:
    """Makes 0 black and 1 white, in the image's type."""
    black, white = nominal_range(image, units)
    return rounded(black + shares * (white - black), image.dtype)


def is_counted(image: Image, units: Units) -> Image:
    """Which samples belong in statistics."""
    return np.asarray(np.isfinite(image) & (image != np.float32(units.no_data)))


def binned(grey: Image, counted: Image) -> Image:
    """Whole numbers as they are, and floats in 65,536 bins from the least to the greatest."""
    if grey.dtype != np.float32:
        return grey
    data = grey[counted].astype(float)
    least, greatest = (data.min(), data.max()) if data.size else (np.nan, np.nan)
    return rounded(np.floor((grey.astype(float) - least) / (greatest - least) * 65536), np.uint16)


def is_opaque(rgba: Image) -> bool:
    return rgba.ndim == 2 or bool((rgba[..., 3] == full_scale(rgba.dtype)).all())


def is_grey(rgba: Image) -> bool:
    return all(np.array_equal(rgba[..., 0], rgba[..., other], equal_nan=True) for other in (1, 2))


def colours(rgba: Image) -> Image:
    return rgba if rgba.ndim == 2 else np.asarray(cv2.cvtColor(rgba, cv2.COLOR_RGBA2RGB))


def as_rgba(image: Image) -> Image:
    return image if image.ndim == 3 else np.asarray(cv2.cvtColor(image, cv2.COLOR_GRAY2RGBA))


def luma(rgba: Image) -> Image:
    if rgba.ndim == 2 or rgba.dtype != np.float32:
        return rgba if rgba.ndim == 2 else np.asarray(cv2.cvtColor(rgba, cv2.COLOR_RGBA2GRAY))
    red, green, blue, _ = np.moveaxis(rgba, 2, 0)  # OpenCV has slightly other weights for floats
    weighted = 9798 / 32768 * red + 19235 / 32768 * green + 3735 / 32768 * blue
    return np.where((red == green) & (green == blue), red, weighted)


def with_alpha(result: Image, rgba: Image) -> Image:
    """A grey or RGB result, with the source's alpha if it has any."""
    if rgba.ndim == 2:
        return result
    code = cv2.COLOR_GRAY2RGBA if result.ndim == 2 else cv2.COLOR_RGB2RGBA
    merged: Image = cv2.cvtColor(result, code)
    alpha = rgba[..., 3]
    if result.dtype != rgba.dtype:
        alpha = alpha.astype(np.float32) * full_scale(result.dtype) / full_scale(rgba.dtype)
    merged[..., 3] = rounded(alpha, result.dtype)
    return merged


def as_mask(chosen: Image, rgba: Image) -> Image:
    return with_alpha((chosen != 0) * np.uint8(255), rgba)


def border_type(border: str) -> int:
    return int({"reflect": cv2.BORDER_REFLECT_101, "replicate": cv2.BORDER_REPLICATE}[border])


def premultiplied(rgba: Image) -> Image:
    """Weights colour by alpha, so that invisible pixels do not tint a blur."""
    if is_opaque(rgba):
        return rgba
    weighted = rgba[..., :3].astype(float) * rgba[..., 3:] / full_scale(rgba.dtype)
    return with_alpha(rounded(np.where(rgba[..., 3:] == 0, 0, weighted), rgba.dtype), rgba)


def unpremultiplied(rgba: Image) -> Image:
    if is_opaque(rgba):
        return rgba
    alpha = rgba[..., 3:]
    colour = np.divide(rgba[..., :3].astype(float) * full_scale(rgba.dtype), alpha,
                       np.zeros((*alpha.shape[:2], 3)), where=alpha != 0)
    halves_up = colour if rgba.dtype == np.float32 else np.floor(colour + 0.5)
    return with_alpha(rounded(halves_up, rgba.dtype), rgba)


# The filters' functions go here, in place of this block. It declares the one that is called above.
def convert(rgba: Image, to: str, units: Units) -> Image:
    raise NotImplementedError


def read_stored(path: str) -> Image:
    """Grey, BGR or BGRA, in the file's own type."""
    if path.lower().endswith(".npy") and os.path.isfile(path):
        stored = np.load(path)
        if stored.shape[2:] in ((3,), (4,)):
            stored = stored[..., [2, 1, 0, 3][:stored.shape[2]]]
    else:
        stored = cv2.imread(path, cv2.IMREAD_UNCHANGED)
    if stored is None or stored.ndim < 2 or stored.shape[2:] not in ((), (3,), (4,)):
        sys.exit(f"cannot read {path} as one grey or colour image")
    return np.asarray(stored, stored.dtype.newbyteorder("="))


def read_image(path: str) -> Image:
    """RGBA at the file's depth. Types other than uint8 and uint16 become float32, unscaled."""
    stored = read_stored(path)
    whole, transparent = stored.dtype in (np.uint8, np.uint16), stored.shape[2:] == (4,)
    with open(path, "rb") as file:
        data = file.read()
    chunks, start = {}, 8  # of a PNG, each with its length, type and checksum
    while data.startswith(b"\x89PNG") and start < len(data):
        end = start + 12 + int.from_bytes(data[start:start + 4], "big")
        chunks[data[start + 4:start + 8]], start = data[start:end], end
    turn = cv2.IMREAD_ANYDEPTH  # unlike IMREAD_UNCHANGED, this applies the EXIF orientation
    if whole and not transparent and cv2.haveImageReader(path):
        image = cv2.cvtColor(cv2.imread(path, turn | cv2.IMREAD_COLOR), cv2.COLOR_BGR2RGBA)
    else:
        code = (cv2.COLOR_BGRA2RGBA if transparent else
                cv2.COLOR_GRAY2RGBA if stored.ndim == 2 else cv2.COLOR_BGR2RGBA)
        image = cv2.cvtColor(stored if whole else stored.astype(np.float32), code)
    if transparent and b"eXIf" in chunks:  # OpenCV turns no image with alpha, so each channel alone
        planes = [cv2.imencode(".png", plane)[1].tobytes() for plane in cv2.split(image)]
        tagged = [png[:33] + chunks[b"eXIf"] + png[33:] for png in planes]  # after IHDR
        image = cv2.merge([cv2.imdecode(np.frombuffer(png, np.uint8), turn) for png in tagged])
    if stored.ndim == 2 and b"tRNS" in chunks:  # one grey is transparent, which OpenCV ignores
        step = full_scale(stored.dtype) // (2 ** chunks[b"IHDR"][16] - 1)
        image[image[..., 0] == step * int.from_bytes(chunks[b"tRNS"][8:10], "big"), 3] = 0
    return np.asarray(image)


def read_units(path: str, image: Image, white: float) -> Units:
    stored = read_stored(path).dtype if image.dtype == np.float32 else image.dtype
    ends = (np.iinfo(stored).min, np.iinfo(stored).max) if stored.kind in "iu" else (0, 1)
    return Units(ends[0], white or ends[1], linear=path.lower().endswith((".exr", ".hdr")))


def read_input(path: str, output: str, white: float) -> "tuple[Image, Units]":
    image = read_image(path)
    if os.path.exists(output) and os.path.samefile(path, output):
        sys.exit(f"{output} is the input, which is never replaced")
    return image, read_units(path, image, white)


def write_image(path: str, rgba: Image) -> None:
    """Refuses a depth that the format does not hold, which OpenCV would clip to 8 bits."""
    holds = {"uint16": (".png", ".tif", ".tiff", ".pgm", ".ppm", ".pnm", ".npy"),
             "float32": (".tif", ".tiff", ".exr", ".npy")}.get(rgba.dtype.name, "")
    if not path.lower().endswith(holds):
        sys.exit(f"cannot write {rgba.dtype} to {path}: use one of {', '.join(holds)}")
    order = [2, 1, 0] if is_opaque(rgba) else [2, 1, 0, 3]
    exact = [cv2.IMWRITE_TIFF_COMPRESSION, 1] if rgba.dtype == np.float32 else []
    if path.endswith(".npy"):
        np.save(path, rgba if rgba.ndim == 2 else rgba[..., :len(order)])
    elif not (cv2.haveImageWriter(path) and
              cv2.imwrite(path, rgba if rgba.ndim == 2 else rgba[..., order], exact)):
        sys.exit(f"cannot write {path}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="The options are those of filterscope apply.")
    parser.add_argument("source", metavar="IN")
    parser.add_argument("result", metavar="OUT")
    parser.add_argument("--depth", choices=["same", "8", "16", "float"])
    parser.add_argument("--white", type=float, default=0)
    parser.add_argument("--with", dest="inputs", metavar="NAME=FILE", action="append", default=[])
    given = parser.parse_args() if len(sys.argv) > 1 else sys.exit(parser.format_usage().strip())
    paths = dict(each.split("=", 1) for each in given.inputs if "=" in each)
    if len(paths) < len(given.inputs):
        sys.exit("--with takes NAME=FILE, once for each name")
    source = read_input(given.source, given.result, given.white)
    depth = given.depth or ("same" if given.result.lower().endswith((".npy", ".exr")) else "")
    try:
        picture = apply_chain(*source, depth or "8", {
            name: read_input(path, given.result, given.white) for name, path in paths.items()})
    except ValueError as refusal:
        sys.exit(str(refusal))
    one_channel = depth and is_opaque(picture) and is_grey(picture)
    write_image(given.result, picture[..., 0] if one_channel else picture)
