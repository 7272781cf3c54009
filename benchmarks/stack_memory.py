#!/usr/bin/env python3
"""Shows that the peak memory of `apply` and `measure` does not grow with the pages or the files.

Usage: benchmarks/stack_memory.py    (needs GNU time, and 2 GB in the temporary folder)

It fails if 300 need a tenth more than 30. `measure` may also keep up to 16 MB of rows that come
early, as its workers happen to finish.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

SIDE = 1024
COUNTS = (30, 300)
EARLY_ROWS_MB = 17
# Each output is one file or, with a slash, a folder of PNGs. A table has 10,000 rows a page.
ROUTES = [("in.tif", "out.tif"), ("in.tif", "out.npy"), ("in.tif", "out/"), ("in.npy", "out.tif"),
          ("in.gif", "out.tif"), ("in.webp", "out.tif"), ("in.tif", "out.csv"),
          ("in.npy", "out.json"), ("files", "out.csv")]


def write_stacks(folder: Path, count: int) -> None:
    page = np.random.default_rng(1).integers(0, 4096, (SIDE, SIDE), np.uint16)
    np.save(folder / "in.npy", np.broadcast_to(page, (count, SIDE, SIDE)))
    first = Image.fromarray(page)
    first.save(folder / "in.tif", save_all=True, append_images=[first] * (count - 1))
    np.save(folder / "one.npy", page)
    (folder / "files").mkdir(exist_ok=True)
    for number in range(len(os.listdir(folder / "files")), count):
        (folder / "files" / f"{number}.npy").symlink_to("../one.npy")
    # Two frames in turn, since Pillow would merge equal ones.
    quarters = [Image.fromarray(part[:, :SIDE // 2].astype(np.uint8)) for part in np.split(page, 2)]
    for name in ("in.gif", "in.webp"):
        quarters[1].save(folder / name, save_all=True, lossless=True, quality=0, method=0,
                         append_images=[quarters[index % 2] for index in range(count - 1)])


def is_table(output: str) -> bool:
    return output.endswith((".csv", ".json"))


def peak_megabytes(folder: Path, source: str, output: str) -> float:
    program = Path(os.environ.get("FILTERSCOPE_BUILD", "build"), "filterscope").resolve()
    (folder / "results").mkdir()
    command = (["measure", "-f", "range=4056:4095"] if is_table(output)
               else ["apply", "-f", "box=1", "--depth", "same"])
    options = ["--pages", "all", "--device", "cpu", "--jobs", "2"]
    result = subprocess.run(["time", "-f", "%M", str(program), *command, source, "-o",
                             f"results/{output}", *options],
                            check=True, stderr=subprocess.PIPE, cwd=folder)
    shutil.rmtree(folder / "results")
    return int(result.stderr.split()[-1]) * 1024 / 1e6


def main() -> None:
    peaks: dict[tuple[str, str], list[float]] = {route: [] for route in ROUTES}
    with tempfile.TemporaryDirectory() as name:
        for count in COUNTS:
            write_stacks(Path(name), count)
            for route in ROUTES:
                peaks[route].append(peak_megabytes(Path(name), *route))
    for (source, output), (few, many) in peaks.items():
        print(f"{source:7} to {output:8} {COUNTS[0]} pages: {few:5.1f} MB, "
              f"{COUNTS[1]}: {many:5.1f} MB")
    if any(many > 1.1 * few + EARLY_ROWS_MB * is_table(output)
           for (_, output), (few, many) in peaks.items()):
        sys.exit("memory grows with the pages")


if __name__ == "__main__":
    main()
