#!/usr/bin/env python3
"""Times the CPU device beside OpenCV, on opaque RGBA frames and the same number of threads.

Both write into frames that already exist, and take turns through 500 MB of them. Where OpenCV has
several ways to a result, the fastest counts. Exits 1 if a result differs, if the geometric mean is
under 1.5 times OpenCV's speed, or if a row is under 0.8. FILTERSCOPE_BUILD names the build folder.
"""

import argparse
import importlib
import itertools
import statistics
import sys
import time
from pathlib import Path
from typing import Any, Callable, Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests" / "filters"))
binding: Any = importlib.import_module("library_binding")

Image = NDArray[np.uint8]
Way = Callable[[Image, Image], object]
Pairs = Iterator[tuple[Image, Image]]

ROTATION_BYTES = 500_000_000
LEAST_MEAN, LEAST_ROW = 1.5, 0.8
PER_PIXEL_RUN = "levels=1.4:10:240,invert,levels=0.8"


class OpenCV:
    """Each row's ways, with their intermediate images allocated once."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.grey, self.edges = (np.zeros(shape[:2], np.uint8) for _ in range(2))
        self.shorts = [np.zeros(shape[:2], np.int16) for _ in range(2)]
        self.floats = [np.zeros(shape[:2], np.float32) for _ in range(3)]
        self.rgb = [np.zeros((*shape[:2], 3), np.uint8) for _ in range(2)]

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

    def call(self, name: str, size: int) -> list[Way]:
        side = 2 * size + 1
        square = np.ones((side, side), np.uint8)
        ways: dict[str, Way] = {
            "box": lambda source, result: cv2.blur(source, (side, side), result),
            "gaussian": lambda source, result: cv2.GaussianBlur(source, (0, 0), size, result),
            "median": lambda source, result: cv2.medianBlur(source, side, result),
            "dilate": lambda source, result: cv2.dilate(source, square, result),
            "bilateral": lambda source, result: cv2.bilateralFilter(source, side, 30, 3, result),
        }
        return [self.on_rgb(ways[name])] + ([] if name == "bilateral" else [ways[name]])

    def rows(self, table: Image) -> Iterator[tuple[str, list[Way]]]:
        gradients = (self.gradient_by_floats, self.gradient_by_shorts)
        yield "sobel", [self.sobel(gradient) for gradient in gradients]
        for name, sizes in [("box", (1, 2, 8, 32, 100)), ("gaussian", (1, 2, 8)),
                            ("median", (1, 2, 3, 7)), ("dilate", (1, 7)), ("bilateral", (2, 4))]:
            for size in sizes:
                yield f"{name}={size}", self.call(name, size)
        yield "canny", [self.canny]
        reds = table[..., 0].copy()
        yield PER_PIXEL_RUN, [lambda source, result: cv2.LUT(source, table, result),
                              self.on_rgb(lambda source, result: cv2.LUT(source, reds, result))]
        yield "gaussian=1,sobel,threshold", [self.sobel(gradient, True) for gradient in gradients]


def tiled_frame(path: str, width: int, height: int) -> Image:
    """Repeats the picture at its own scale, since enlarging it would smooth its detail away."""
    picture = cv2.imread(path)
    if picture is None:
        sys.exit(f"cannot read {path}")
    padded = cv2.copyMakeBorder(picture, 0, height, 0, width, cv2.BORDER_REFLECT)
    return np.asarray(cv2.cvtColor(padded[:height, :width], cv2.COLOR_BGR2RGBA))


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
    parser.add_argument("--seconds", type=float, default=1, help="to time each way for")
    parser.add_argument("--only", default="", help="the rows that contain this text")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    context = binding.Context("cpu", threads=arguments.threads)
    cv2.setNumThreads(int(context.name.split("(")[1].split()[0]))
    frame = tiled_frame(arguments.image, *arguments.size)
    count = max(2, -(-ROTATION_BYTES // (2 * frame.nbytes)))
    pairs = itertools.cycle([(frame.copy(), frame.copy()) for _ in range(count)])
    ramp = np.arange(256, dtype=np.uint8).repeat(4).reshape(1, 256, 4)
    table = context.run(PER_PIXEL_RUN, ramp)

    copy_ms, _ = median_ms(in_filterscope(context, "none"), pairs, arguments.seconds)
    print(f"{context.name} and OpenCV {cv2.__version__}, {frame.shape[1]}x{frame.shape[0]}; "
          f"a copy takes {copy_ms:.2f} ms\n")
    print("| Chain | filterscope, ms | OpenCV, ms | Times as fast |\n|---|---:|---:|---:|")
    ratios = []
    for spec, ways in OpenCV(frame.shape).rows(table):
        if arguments.only not in spec:
            continue
        ours, result = median_ms(in_filterscope(context, spec), pairs, arguments.seconds)
        theirs, expected = min((median_ms(way, pairs, arguments.seconds) for way in ways),
                               key=lambda timed: timed[0])
        tolerance = 1 if spec.startswith(("bilateral", "box=100")) else 0
        if cv2.norm(result, expected, cv2.NORM_INF) > tolerance:
            sys.exit(f"{spec}: the result differs from OpenCV's")
        ratios.append(theirs / ours)
        print(f"| `{spec}` | {ours:.2f} | {theirs:.2f} | {ratios[-1]:.2f} |", flush=True)
    if not ratios:
        sys.exit(f"no row contains {arguments.only}")
    mean = statistics.geometric_mean(ratios)
    print(f"\nGeometric mean {mean:.2f}, least {min(ratios):.2f}")
    return 0 if mean >= LEAST_MEAN and min(ratios) >= LEAST_ROW else 1


if __name__ == "__main__":
    sys.exit(main())
