#!/usr/bin/env python3
"""Times the CPU device beside OpenCV, with the same number of threads on each side.

There are two tables: opaque 8-bit RGBA, and one channel of 16 bits or floats. Both sides write into
frames that already exist, and take turns through 500 MB of them. Where OpenCV has several ways to a
result, the fastest counts. Exits 1 if a result differs, or if a table misses its target: no row
slower than OpenCV, and a geometric mean of 1.5 times its speed for RGBA and of 2 for one channel.
FILTERSCOPE_BUILD names the build folder.
"""

import argparse
import importlib
import itertools
import statistics
import sys
import time
from pathlib import Path
from typing import Any, Callable, Iterator, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests" / "filters"))
binding: Any = importlib.import_module("library_binding")

Image = NDArray[Any]
Way = Callable[[Image, Image], object]
Pairs = Iterator[tuple[Image, Image]]

ROTATION_BYTES = 500_000_000
LEAST_RGBA_MEAN, LEAST_GREY_MEAN = 1.5, 2
PER_PIXEL_RUN = "levels=1.4:10:240,invert,levels=0.8"


class Row(NamedTuple):
    spec: str
    ways: list[Way]  # none if OpenCV cannot do it
    tolerance: float = 0


def one_call(name: str, size: int) -> Way:
    side = 2 * size + 1
    square = np.ones((side, side), np.uint8)
    ways: dict[str, Way] = {
        "box": lambda source, result: cv2.blur(source, (side, side), result),
        "gaussian": lambda source, result: cv2.GaussianBlur(source, (0, 0), size, result),
        "median": lambda source, result: cv2.medianBlur(source, side, result),
        "dilate": lambda source, result: cv2.dilate(source, square, result),
        "bilateral": lambda source, result: cv2.bilateralFilter(source, side, 30, 3, result),
    }
    return ways[name]


class OpenCVOnRGBA:
    """Each row's ways, with their intermediate images allocated and touched once."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.grey, self.edges = (np.ones(shape[:2], np.uint8) for _ in range(2))
        self.shorts = [np.ones(shape[:2], np.int16) for _ in range(2)]
        self.floats = [np.ones(shape[:2], np.float32) for _ in range(3)]
        self.rgb = [np.ones((*shape[:2], 3), np.uint8) for _ in range(2)]

    def gradient_by_floats(self) -> None:
        cv2.Sobel(self.grey, cv2.CV_32F, 1, 0, self.floats[0])
        cv2.Sobel(self.grey, cv2.CV_32F, 0, 1, self.floats[1])

    def gradient_by_shorts(self) -> None:
        cv2.spatialGradient(self.grey, *self.shorts)
        for shorts, floats in zip(self.shorts, self.floats):
            np.copyto(floats, shorts)

    def sobel(self, gradient: Callable[[], None], in_chain: bool = False) -> Way:
        def run(source: Image, result: Image) -> None:
            if in_chain:
                source = cv2.GaussianBlur(source, (0, 0), 1, result)
            cv2.cvtColor(source, cv2.COLOR_RGBA2GRAY, self.grey)
            gradient()
            cv2.convertScaleAbs(cv2.magnitude(*self.floats), self.edges)
            if in_chain:
                cv2.threshold(self.edges, 127, 255, cv2.THRESH_BINARY, self.edges)
            cv2.cvtColor(self.edges, cv2.COLOR_GRAY2RGBA, result)
        return run

    def canny(self, source: Image, result: Image) -> None:
        cv2.Canny(cv2.cvtColor(source, cv2.COLOR_RGBA2GRAY, self.grey), 50, 150, self.edges)
        cv2.cvtColor(self.edges, cv2.COLOR_GRAY2RGBA, result)

    def on_rgb(self, way: Way) -> Way:
        def run(source: Image, result: Image) -> None:
            way(cv2.cvtColor(source, cv2.COLOR_RGBA2RGB, self.rgb[0]), self.rgb[1])
            cv2.cvtColor(self.rgb[1], cv2.COLOR_RGB2RGBA, result)
        return run

    def rows(self, table: Image) -> Iterator[Row]:
        gradients = (self.gradient_by_floats, self.gradient_by_shorts)
        yield Row("sobel", [self.sobel(gradient) for gradient in gradients])
        for name, sizes in [("box", (1, 2, 8, 32, 100)), ("gaussian", (1, 2, 8)),
                            ("median", (1, 2, 3, 7)), ("dilate", (1, 7)), ("bilateral", (2, 4))]:
            for size in sizes:
                way = one_call(name, size)
                yield Row(f"{name}={size}",
                          [self.on_rgb(way)] + ([] if name == "bilateral" else [way]),
                          int(name == "bilateral" or size == 100))
        yield Row("canny", [self.canny])
        reds = table[..., 0].copy()
        yield Row(PER_PIXEL_RUN, [
            lambda source, result: cv2.LUT(source, table, result),
            self.on_rgb(lambda source, result: cv2.LUT(source, reds, result))])
        yield Row("gaussian=1,sobel,threshold",
                  [self.sobel(gradient, True) for gradient in gradients])


def one_channel_rows(frame: Image) -> Iterator[Row]:
    widened, filtered, across, down = (np.ones(frame.shape, np.float32) for _ in range(4))
    whole = frame.dtype == np.uint16

    def by_floats(way: Way) -> Way:
        """OpenCV is slow on 16 bits. addWeighted is the fastest of Python's ways to convertTo."""
        def run(source: Image, result: Image) -> None:
            np.copyto(widened, source)
            way(widened, filtered)
            cv2.addWeighted(filtered, 1, filtered, 0, 0, result, cv2.CV_16U)
        return run

    def sobel(source: Image, result: Image) -> None:
        cv2.Sobel(source, cv2.CV_32F, 1, 0, across)
        cv2.Sobel(source, cv2.CV_32F, 0, 1, down)
        cv2.magnitude(across, down, result)

    def gaussians(sigma: int) -> list[Way]:
        taps = cv2.getGaussianKernel(8 * sigma + 1, sigma, cv2.CV_32F)
        ways: list[Way] = [one_call("gaussian", sigma),
                           lambda source, result: cv2.sepFilter2D(source, -1, taps, taps, result)]
        return [*ways, by_floats(ways[0])] if whole else ways

    rounding = 1 if whole else 1e-5
    yield Row("sobel", [by_floats(sobel) if whole else sobel], rounding)
    for radius in (1, 8, 32):
        yield Row(f"box={radius}", [one_call("box", radius)], rounding)
    for sigma in (2, 8):
        yield Row(f"gaussian={sigma}", gaussians(sigma), 2 * rounding)
    for radius in (1, 2, 3):
        yield Row(f"median={radius}", [one_call("median", radius)] if radius <= 2 else [])
    yield Row("dilate=7", [one_call("dilate", 7)])


def tiled_frame(path: str, width: int, height: int) -> Image:
    """Repeats the picture at its own scale, since enlarging it would smooth its detail away."""
    picture = cv2.imread(path)
    if picture is None:
        sys.exit(f"cannot read {path}")
    padded = cv2.copyMakeBorder(picture, 0, height, 0, width, cv2.BORDER_REFLECT)
    return np.asarray(cv2.cvtColor(padded[:height, :width], cv2.COLOR_BGR2RGBA))


def deep_frames(rgba: Image) -> tuple[Image, Image]:
    """The luma in 16 bits, with noise in the bits that the picture lacks, and as floats."""
    noise = np.random.default_rng(1).integers(0, 256, rgba.shape[:2], np.uint16)
    whole = cv2.cvtColor(rgba, cv2.COLOR_RGBA2GRAY).astype(np.uint16) * 256 + noise
    return whole, (whole / 65535).astype(np.float32)


def median_ms(way: Way, pairs: Pairs, seconds: float) -> tuple[float, Image]:
    """Also gives the last result. The first run only warms up, unless it alone takes that long."""
    times: list[float] = []
    while not times or sum(times) < seconds:
        source, result = next(pairs)
        start = time.perf_counter()
        way(source, result)
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times[1:] or times), result.copy()


def in_filterscope(context: Any, spec: str) -> Way:
    chain = binding.Chain(spec)
    return lambda source, result: context.run_into(chain, source, result, True)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("image", nargs="?", default=str(ROOT / "assets" / "sample.jpg"))
    parser.add_argument("--size", type=int, nargs=2, default=(3840, 2160), metavar=("W", "H"))
    parser.add_argument("--threads", type=int, default=0, help="default: every core")
    parser.add_argument("--seconds", type=float, default=0.5, help="to time each way for")
    parser.add_argument("--only", default="", help="the rows that contain this text")
    parser.add_argument("--table", choices=("rgba", "one-channel"), help="default: both")
    return parser.parse_args()


def is_median_of_7x7(result: Image, frame: Image) -> bool:
    """Checks a corner, since NumPy would take minutes over the frame."""
    padded = np.pad(frame, 3, "edge")[:200, :200]
    expected = np.median(np.lib.stride_tricks.sliding_window_view(padded, (7, 7)), (2, 3))
    return np.array_equal(result[:expected.shape[0], :expected.shape[1]], expected)


def compare(context: Any, frame: Image, rows: Iterator[Row],
            arguments: argparse.Namespace) -> list[float]:
    """Prints a table, and returns how many times as fast each row is."""
    count = max(2, -(-ROTATION_BYTES // (2 * frame.nbytes)))
    pairs = itertools.cycle([(frame.copy(), frame.copy()) for _ in range(count)])
    copy_ms, _ = median_ms(in_filterscope(context, "none"), pairs, arguments.seconds)
    print(f"\n{'RGBA' if frame.ndim == 3 else 'One channel'} of {frame.dtype}; "
          f"a copy takes {copy_ms:.2f} ms\n")
    print("| Chain | filterscope, ms | OpenCV, ms | Times as fast |\n|---|---:|---:|---:|")
    ratios = []
    for spec, ways, tolerance in rows:
        if arguments.only not in spec:
            continue
        ours, result = median_ms(in_filterscope(context, spec), pairs, arguments.seconds)
        if not ways:
            if not is_median_of_7x7(result, frame):
                sys.exit(f"{spec}: the result differs from NumPy's")
            print(f"| `{spec}` | {ours:.2f} | has none | not in the mean |", flush=True)
            continue
        theirs, expected = min((median_ms(way, pairs, arguments.seconds) for way in ways),
                               key=lambda timed: timed[0])
        if not np.abs(result.astype(np.float32) - expected).max() <= tolerance:
            sys.exit(f"{spec}: the result differs from OpenCV's")
        ratios.append(theirs / ours)
        print(f"| `{spec}` | {ours:.2f} | {theirs:.2f} | {ratios[-1]:.2f} |", flush=True)
    return ratios


def meets(name: str, ratios: list[float], least_mean: float) -> bool:
    mean = statistics.geometric_mean(ratios)
    print(f"\n{name}: geometric mean {mean:.2f}, least {min(ratios):.2f}")
    return mean >= least_mean and min(ratios) >= 1


def main() -> int:
    arguments = parse_arguments()
    context = binding.Context("cpu", threads=arguments.threads)
    cv2.setNumThreads(int(context.name.split("(")[1].split()[0]))
    frame = tiled_frame(arguments.image, *arguments.size)
    print(f"{context.name} and OpenCV {cv2.__version__}, {frame.shape[1]}x{frame.shape[0]}")
    verdicts = []
    if arguments.table != "one-channel":
        ramp = np.arange(256, dtype=np.uint8).repeat(4).reshape(1, 256, 4)
        rows = OpenCVOnRGBA(frame.shape).rows(context.run(PER_PIXEL_RUN, ramp))
        if ratios := compare(context, frame, rows, arguments):
            verdicts.append(meets("RGBA", ratios, LEAST_RGBA_MEAN))
    if arguments.table != "rgba":
        if ratios := [ratio for deep in deep_frames(frame)
                      for ratio in compare(context, deep, one_channel_rows(deep), arguments)]:
            verdicts.append(meets("One channel", ratios, LEAST_GREY_MEAN))
    if not verdicts:
        sys.exit(f"no row that OpenCV can do contains {arguments.only}")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
