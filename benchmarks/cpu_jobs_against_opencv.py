#!/usr/bin/env python3
"""Times colour masks, two inputs, geometry and objects on the CPU beside OpenCV.

The method is cpu_against_opencv.py's. Exits 1 if a result differs, or if any row is slower than
OpenCV's. FILTERSCOPE_BUILD names the build folder.
"""

import argparse
import importlib
import itertools
import sys
from typing import Any, Iterator, NamedTuple

import cv2
import numpy as np

from cpu_against_opencv import ROOT, ROTATION_BYTES, Image, Way, binding, median_ms, tiled_frame

objects_binding: Any = importlib.import_module("objects_binding")


class Row(NamedTuple):
    spec: str
    way: Way
    mean_difference: float = 0  # the most that is allowed, in levels


def described(spec: str, frame: Image) -> Any:
    return binding.Chain(spec).describe(binding.frame_of(frame, True))


def resize_row(spec: str, frame: Image, method: int) -> Row:
    size = described(spec, frame).width, described(spec, frame).height
    return Row(spec, lambda source, result: cv2.resize(source, size, result, interpolation=method),
               0 if method in (cv2.INTER_LINEAR, cv2.INTER_NEAREST) else 0.5)


def warp_row(spec: str, frame: Image) -> Row:
    matrix = np.reshape(described(spec, frame).to_source, (3, 3))
    affine = not matrix[2, :2].any()
    call = cv2.warpAffine if affine else cv2.warpPerspective
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return Row(spec, lambda source, result: call(
        source, matrix[:3 - affine], result.shape[1::-1], result, flags), 0.5)


def colour_rows(frame: Image) -> Iterator[Row]:
    height, width = frame.shape[:2]
    hsv, middle = np.ones((height, width, 3), np.uint8), frame.copy()
    square = np.ones((15, 15), np.uint8)
    yield Row("hsv_range=90:130:40", lambda source, result: cv2.inRange(
        cv2.cvtColor(source, cv2.COLOR_RGB2HSV, hsv), (90, 40, 0), (130, 255, 255), result))
    yield Row("invert,combine=difference", lambda source, result: cv2.absdiff(
        cv2.bitwise_not(source, middle), source, result))
    yield Row("invert,blend=0.3", lambda source, result: cv2.addWeighted(
        cv2.bitwise_not(source, middle), 0.7, source, 0.3, 0, result), 0.5)
    yield Row("tophat=7", lambda source, result: cv2.morphologyEx(
        source, cv2.MORPH_TOPHAT, square, result))
    yield resize_row("resize=1280:720", frame, cv2.INTER_LINEAR)
    yield resize_row("resize=1280:720:method=area", frame, cv2.INTER_AREA)
    for name in ("nearest", "linear", "area", "cubic"):
        yield resize_row(f"resize=scale=0.7:method={name}", frame,
                         getattr(cv2, f"INTER_{name.upper()}"))
    yield Row("flip", lambda source, result: cv2.flip(source, 1, result))
    yield Row("rotate=90", lambda source, result: cv2.rotate(
        source, cv2.ROTATE_90_CLOCKWISE, result))
    yield warp_row("rotate=10:expand=false", frame)
    yield warp_row(f"warp={width // 9}:50:{width - 300}:0:{width}:{height}:0:{height - 99}", frame)


def mask_rows() -> Iterator[Row]:
    yield Row("distance", lambda source, result: cv2.distanceTransform(
        source, cv2.DIST_L2, cv2.DIST_MASK_PRECISE, result), 1e-3)


def rotation(frame: Image, result: Image) -> Iterator[tuple[Image, Image]]:
    count = max(2, -(-ROTATION_BYTES // (frame.nbytes + result.nbytes)))
    return itertools.cycle([(frame.copy(), result.copy()) for _ in range(count)])


def report(name: str, ours: float, theirs: float) -> float:
    print(f"| `{name}` | {ours:.2f} | {theirs:.2f} | {theirs / ours:.2f} |", flush=True)
    return theirs / ours


def compare(context: Any, frame: Image, row: Row, seconds: float) -> float:
    """OpenCV does its arithmetic on alpha too, so only colours are compared."""
    chain, shape = binding.Chain(row.spec), described(row.spec, frame)
    channels = () if shape.layout == "grey" else (4,)
    pairs = rotation(frame, np.ones((shape.height, shape.width, *channels), shape.sample))
    ours, result = median_ms(lambda source, result: context.run_into(chain, source, result, True),
                             pairs, seconds)
    theirs, expected = median_ms(row.way, pairs, seconds)
    differences = np.atleast_3d(cv2.absdiff(result, expected))[..., :3]
    if not differences.mean() <= row.mean_difference:
        sys.exit(f"{row.spec}: the result differs from OpenCV's")
    return report(row.spec, ours, theirs)


def compare_objects(context: Any, mask: Image, seconds: float) -> float:
    """OpenCV gives no statistics of the values under an object, and so does a little less."""
    objects, found = objects_binding.Objects(), {}
    pairs = rotation(mask, np.ones(mask.shape, np.int32))

    def in_filterscope(source: Image, _: Image) -> None:
        found["ours"] = objects.find(context, source)["area"]

    def in_opencv(source: Image, labels: Image) -> None:
        found["theirs"] = cv2.connectedComponentsWithStats(source, labels)[2][1:, cv2.CC_STAT_AREA]

    times = [median_ms(way, pairs, seconds)[0] for way in (in_filterscope, in_opencv)]
    if not np.array_equal(np.sort(found["ours"]), np.sort(found["theirs"])):
        sys.exit("measure: the areas differ from OpenCV's")
    return report("measure", *times)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("image", nargs="?", default=str(ROOT / "assets" / "sample.jpg"))
    parser.add_argument("--threads", type=int, default=0, help="default: every core")
    parser.add_argument("--seconds", type=float, default=0.5, help="to time each side for")
    arguments = parser.parse_args()
    context = binding.Context("cpu", threads=arguments.threads)
    cv2.setNumThreads(int(context.name.split("(")[1].split()[0]))
    frame = tiled_frame(arguments.image, 3840, 2160)
    mask = context.run("threshold=otsu=true", frame)[..., 0].copy()
    print(f"{context.name} and OpenCV {cv2.__version__}\n")
    print("| Chain | filterscope, ms | OpenCV, ms | Times as fast |\n|---|---:|---:|---:|")
    ratios = [compare(context, frame, row, arguments.seconds) for row in colour_rows(frame)]
    ratios += [compare(context, mask, row, arguments.seconds) for row in mask_rows()]
    ratios.append(compare_objects(context, mask, arguments.seconds))
    return 0 if min(ratios) >= 1 else 1


if __name__ == "__main__":
    sys.exit(main())
