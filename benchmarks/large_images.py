#!/usr/bin/env python3
"""Shows how the time and peak memory of `filterscope apply` grow from 24 to 240 megapixels.

Usage: benchmarks/large_images.py PHOTO    (which is tiled to each size; needs GNU time)
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import cv2
import numpy as np

SIZES = [(6000, 4000), (12000, 8000), (20000, 12000)]


def measure(source: Path, target: Path) -> tuple[float, float, float]:
    """Gives the wall time, the processor time and the peak in megabytes."""
    program = Path(os.environ.get("FILTERSCOPE_BUILD", "build"), "filterscope")
    result = subprocess.run(["time", "-f", "%e %U %S %M", program, "apply", source, "-o", target,
                             "-f", "box=1,sobel", "--device", "cpu"],
                            check=True, stderr=subprocess.PIPE)
    wall, user, system, peak = map(float, result.stderr.split()[-4:])
    target.unlink()
    return wall, user + system, peak * 1024 / 1e6


def main() -> None:
    photo = cv2.imread(sys.argv[1])
    with tempfile.TemporaryDirectory() as name:
        for kind in ("jpg", "png"):
            source = Path(name, f"in.{kind}")
            for width, height in SIZES:
                tiles = (height // photo.shape[0] + 1, width // photo.shape[1] + 1, 1)
                cv2.imwrite(str(source), np.tile(photo, tiles)[:height, :width])
                wall, processor, peak = min(measure(source, Path(name, "out.png")) for _ in "12")
                megapixels = width * height / 1e6
                print(f"{kind} to png, {megapixels:3.0f} MP: {wall:5.2f} s, "
                      f"{1000 * processor / megapixels:4.1f} processor ms/MP, "
                      f"peak {peak:4.0f} MB, {peak / megapixels:4.1f} bytes/pixel", flush=True)


if __name__ == "__main__":
    main()
