#!/usr/bin/env python3
"""Times whole runs of the program, with `auto` beside `--device cpu`, and prints a Markdown table.

It needs a GPU, and for the viewer's row a display. It exits with 1 if a target is missed.
Results go to a temporary folder, which must hold 25 GB; TMPDIR says where.
"""

import argparse
import functools
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, Callable, NamedTuple

import cv2

PROGRAM = Path(os.environ.get("FILTERSCOPE_BUILD", "build"), "filterscope").resolve()
CHAIN = ["-f", "box=1,sobel"]
CPU = ["--device", "cpu"]
FAST_RATE = 600
# With small files `auto` is the CPU, so the two differ only as one run does from the next.
NOISE = 0.03


class Row(NamedTuple):
    job: str
    cpu: str
    auto: str
    target: str
    met: bool


def make_jpeg(options: argparse.Namespace, width: int, height: int) -> Path:
    path: Path = options.work / f"{width}.jpg"
    picture = cv2.resize(cv2.imread(str(options.photo)), (width, height),
                         interpolation=cv2.INTER_AREA)
    cv2.imwrite(str(path), picture, [cv2.IMWRITE_JPEG_QUALITY, 90])
    return path


def make_folder(source: Path, count: int) -> Path:
    folder = source.with_name(f"{source.stem}-{count}")
    folder.mkdir(exist_ok=True)
    for number in range(len(os.listdir(folder)), count):
        os.link(source, folder / f"{number}.jpg")
    return folder


def time_apply(source: Path, flags: list[str]) -> float:
    """A note would mean that some work did not go the way that is being timed."""
    output = source.with_name("out")
    start = time.perf_counter()
    said = subprocess.run([PROGRAM, "apply", source, "-o", f"{output}/", *CHAIN, *flags],
                          check=True, capture_output=True, text=True).stderr
    seconds = time.perf_counter() - start
    assert not said, said
    assert len(os.listdir(output)) == (len(os.listdir(source)) if source.is_dir() else 1)
    shutil.copy(next(output.iterdir()), source.with_name("last.jpg"))
    shutil.rmtree(output)
    return seconds


def time_first_frame(source: Path, flags: list[str]) -> float:
    command: list[Any] = [PROGRAM, source, "--window", "1280x720", *CHAIN, *flags]
    start = time.perf_counter()
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True,
                          env={**os.environ, "FILTERSCOPE_TRACE": "1"}) as viewer:
        shown = any("first frame" in line for line in viewer.stderr or [])
        seconds = time.perf_counter() - start
        viewer.terminate()
        viewer.communicate()
    assert shown, "the viewer did not start"
    return seconds


def in_turns(timer: Callable[[list[str]], float], rounds: int) -> tuple[float, float]:
    """The median times of the CPU and of `auto`."""
    cpu, auto = zip(*((timer(CPU), timer([])) for _ in range(rounds)))
    return statistics.median(cpu), statistics.median(auto)


def within_a_tenth(job: str, timer: Callable[[list[str]], float], rounds: int) -> Row:
    cpu, auto = in_turns(timer, rounds)
    return Row(job, f"{cpu:.3f} s", f"{auto:.3f} s", "within 10% of the CPU", auto <= 1.1 * cpu)


def one_image(options: argparse.Namespace) -> Row:
    timer = functools.partial(time_apply, make_jpeg(options, 6000, 4000))
    return within_a_tenth("`apply`, one 24 MP JPEG", timer, options.rounds)


def first_frame(options: argparse.Namespace) -> Row:
    timer = functools.partial(time_first_frame, make_jpeg(options, 1920, 1080))
    return within_a_tenth("The viewer's first frame", timer, options.rounds)


def large_files(options: argparse.Namespace) -> Row:
    """The CPU has nothing to start, so a twentieth of the files give its rate."""
    source, count = make_jpeg(options, 3840, 2160), options.large
    cpu = count // 20 / time_apply(make_folder(source, count // 20), CPU)
    wanted = cv2.imread(str(source.with_name("last.jpg")))
    fast = count / time_apply(make_folder(source, count), ["--fast-jpeg"])
    error = cv2.absdiff(cv2.imread(str(source.with_name("last.jpg"))), wanted).mean()
    assert error < 2, f"--fast-jpeg differs by {error} levels on average"
    return Row(f"{count:,} 4K JPEGs to JPEG", f"{cpu:,.0f} a second",
               f"{fast:,.0f} with `--fast-jpeg`", str(FAST_RATE), fast >= FAST_RATE)


def small_files(options: argparse.Namespace) -> Row:
    count = options.small
    folder = make_folder(make_jpeg(options, 500, 375), count)
    cpu, auto = in_turns(functools.partial(time_apply, folder), options.rounds)
    return Row(f"{count:,} JPEGs of 500×375", f"{count / cpu:,.0f} a second",
               f"{count / auto:,.0f}", f"no fewer than the CPU, to {NOISE:.0%}",
               auto <= (1 + NOISE) * cpu)


ROWS = {"one": one_image, "viewer": first_frame, "large": large_files, "small": small_files}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photo", type=Path, help="a photograph, of 4K or more")
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS))
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--large", type=int, default=5000, help="how many 4K files")
    parser.add_argument("--small", type=int, default=5000, help="how many small files")
    options = parser.parse_args()
    print("| Job | `--device cpu` | `auto` | Target |\n|---|---|---|---|")
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        options.work = Path(folder)
        for name in options.rows:
            row = ROWS[name](options)
            missed |= not row.met
            print(f"| {row.job} | {row.cpu} | {row.auto} | {row.target}"
                  f"{'' if row.met else ': **missed**'} |", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
