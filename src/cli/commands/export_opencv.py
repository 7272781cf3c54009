"""Each filter as OpenCV computes it. `export` prints from here, and the tests compare with it.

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


def morphology(rgba: Image, operation: int, radius: int, shape: str) -> Image:
    shapes = {"rect": cv2.MORPH_RECT, "ellipse": cv2.MORPH_ELLIPSE, "cross": cv2.MORPH_CROSS}
    element = cv2.getStructuringElement(shapes[shape], (2 * radius + 1, 2 * radius + 1))
    return with_alpha(cv2.morphologyEx(colours(rgba), operation, element), rgba)


def sobel(rgba: Image, mode: str, axis: str, border: str) -> Image:
    source = luma(rgba) if mode == "luma" else colours(rgba)
    x = cv2.Sobel(source, cv2.CV_32F, 1, 0, borderType=border_type(border))
    y = cv2.Sobel(source, cv2.CV_32F, 0, 1, borderType=border_type(border))
    size = np.sqrt(x * x + y * y) if axis == "both" else np.abs(x if axis == "x" else y)
    return with_alpha(np.minimum(np.rint(size), 255).astype(np.uint8), rgba)


def box(rgba: Image, radius: int, iterations: int, border: str) -> Image:
    if radius == 0:
        return rgba
    side = 2 * radius + 1
    result = premultiplied(rgba)
    for _ in range(iterations):
        if radius <= 81:
            result = cv2.blur(result, (side, side), borderType=border_type(border))
        else:  # where cv2.blur's own rounding is sometimes 1 off
            sums = cv2.boxFilter(result, cv2.CV_32S, (side, side), normalize=False,
                                 borderType=border_type(border))
            result = ((sums + side * side // 2) // (side * side)).astype(np.uint8)
    return unpremultiplied(result)


def gaussian(rgba: Image, sigma: float, border: str) -> Image:
    if cv2.getGaussianKernel(3, sigma)[0, 0] * 256 < 0.5:  # the outer taps round to nothing
        return rgba
    blurred = cv2.GaussianBlur(premultiplied(rgba), (0, 0), sigma, borderType=border_type(border))
    return unpremultiplied(blurred)


def unsharp(rgba: Image, amount: float, sigma: float, border: str) -> Image:
    source = colours(rgba)
    blurred = cv2.GaussianBlur(source, (0, 0), sigma, borderType=border_type(border))
    return with_alpha(cv2.addWeighted(source, 1 + amount, blurred, -amount, 0), rgba)


def median(rgba: Image, radius: int) -> Image:
    return with_alpha(cv2.medianBlur(colours(rgba), 2 * radius + 1), rgba)


def bilateral(rgba: Image, radius: int, sigma_color: float, sigma_space: float,
              border: str) -> Image:
    smoothed = cv2.bilateralFilter(colours(rgba), 2 * radius + 1, sigma_color, sigma_space,
                                   borderType=border_type(border))
    return with_alpha(smoothed, rgba)


def erode(rgba: Image, radius: int, shape: str) -> Image:
    return morphology(rgba, cv2.MORPH_ERODE, radius, shape)


def dilate(rgba: Image, radius: int, shape: str) -> Image:
    return morphology(rgba, cv2.MORPH_DILATE, radius, shape)


def open_(rgba: Image, radius: int, shape: str) -> Image:
    return morphology(rgba, cv2.MORPH_OPEN, radius, shape)


def close(rgba: Image, radius: int, shape: str) -> Image:
    return morphology(rgba, cv2.MORPH_CLOSE, radius, shape)


def canny(rgba: Image, low: int, high: int, norm: str) -> Image:
    return with_alpha(cv2.Canny(luma(rgba), low, high, L2gradient=norm == "l2"), rgba)


def convolve(rgba: Image, kernel: "list[list[float]]", divisor: float, bias: float,
             border: str) -> Image:
    weights = np.array(kernel, np.float64) / divisor
    summed = cv2.filter2D(colours(rgba), -1, weights, delta=bias, borderType=border_type(border))
    return with_alpha(summed, rgba)


def grayscale(rgba: Image) -> Image:
    return with_alpha(luma(rgba), rgba)


def invert(rgba: Image) -> Image:
    return with_alpha(cv2.bitwise_not(colours(rgba)), rgba)


def levels(rgba: Image, gamma: float, black: int, white: int) -> Image:
    shares = [min(max((value - black) / (white - black), 0.0), 1.0) for value in range(256)]
    table = np.array([round(255 * share ** (1 / gamma)) for share in shares], np.uint8)
    return with_alpha(cv2.LUT(colours(rgba), table), rgba)


def threshold(rgba: Image, level: int, otsu: bool) -> Image:
    kind = cv2.THRESH_BINARY | (cv2.THRESH_OTSU if otsu else 0)
    return with_alpha(cv2.threshold(luma(rgba), level, 255, kind)[1], rgba)


def adaptive_threshold(rgba: Image, radius: int, offset: int) -> Image:
    binary = cv2.adaptiveThreshold(luma(rgba), 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY,
                                   2 * radius + 1, offset)
    return with_alpha(binary, rgba)


def equalize(rgba: Image) -> Image:
    return with_alpha(cv2.equalizeHist(luma(rgba)), rgba)


def clahe(rgba: Image, clip: float, tiles: int) -> Image:
    return with_alpha(cv2.createCLAHE(clip, (tiles, tiles)).apply(luma(rgba)), rgba)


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
