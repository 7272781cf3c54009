#!/usr/bin/env python3
"""Times `filterscope apply` on a folder against an OpenCV script with a process for each core.

The photographs are crops of those in PHOTOS, saved as JPEG. Times are from start to exit, the best
of --rounds, and the two sides' results are compared. --memory measures peak memory instead.
"""

import argparse
import multiprocessing
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, Callable

import cv2
import numpy as np

CORES = len(os.sched_getaffinity(0))


def edges(picture: Any) -> Any:
    grey = cv2.cvtColor(cv2.blur(picture, (3, 3)), cv2.COLOR_BGR2GRAY)
    across, down = cv2.Sobel(grey, cv2.CV_32F, 1, 0), cv2.Sobel(grey, cv2.CV_32F, 0, 1)
    return cv2.cvtColor(cv2.convertScaleAbs(cv2.magnitude(across, down)), cv2.COLOR_GRAY2BGR)


CHAINS: dict[str, tuple[str, Callable[[Any], Any]]] = {
    "edges": ("box=1,sobel", edges),
    "blur": ("gaussian=2", lambda picture: cv2.GaussianBlur(picture, (0, 0), 2)),
    "denoise": ("median=1,bilateral=radius=4:sigma_color=30:sigma_space=3",
                lambda picture: cv2.bilateralFilter(cv2.medianBlur(picture, 3), 9, 30, 3)),
}


def convert(chain: str, source: Path, target: Path) -> None:
    cv2.imwrite(str(target), CHAINS[chain][1](cv2.imread(str(source))))


def run_opencv(chain: str, source: str, target: str, extension: str) -> None:
    cv2.setNumThreads(0)
    os.makedirs(target)
    jobs = [(chain, path, Path(target, f"{path.stem}.{extension}"))
            for path in Path(source).iterdir()]
    with multiprocessing.get_context("fork").Pool(CORES) as pool:
        pool.starmap(convert, jobs, chunksize=1)


def make_photograph(source: Path, target: Path, width: int, height: int) -> None:
    picture = cv2.imread(str(source))
    random = np.random.default_rng(int(target.stem))
    scale = min(picture.shape[1] / width, picture.shape[0] / height) * random.uniform(0.7, 1)
    across, down = int(width * scale), int(height * scale)
    left = random.integers(picture.shape[1] - across + 1)
    top = random.integers(picture.shape[0] - down + 1)
    cv2.imwrite(str(target), cv2.resize(picture[top:top + down, left:left + across],
                                        (width, height), interpolation=cv2.INTER_CUBIC),
                [cv2.IMWRITE_JPEG_QUALITY, 92])


def make_photographs(options: argparse.Namespace, folder: Path) -> None:
    """Uses the larger files, since small pictures enlarged are too smooth to be fair."""
    width, height = map(int, options.size.split("x"))
    found = sorted(options.photos.glob("*.jp*g"))
    largest = max(path.stat().st_size for path in found)
    sources = [path for path in found if path.stat().st_size * 2 > largest]
    folder.mkdir()
    cv2.setNumThreads(0)
    with multiprocessing.get_context("fork").Pool(CORES) as pool:
        pool.starmap(make_photograph, [(sources[number % len(sources)], folder / f"{number}.jpg",
                                        width, height) for number in range(options.count)])


def time_command(command: list[Any], output: Path) -> float:
    shutil.rmtree(output, ignore_errors=True)
    start = time.perf_counter()
    subprocess.run(command, check=True)
    return time.perf_counter() - start


def megabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.iterdir()) / 1e6


def check_alike(ours: Path, theirs: Path) -> None:
    names = sorted(os.listdir(theirs))
    assert sorted(os.listdir(ours)) == names
    for name in (names[0], names[-1]):
        error = cv2.absdiff(cv2.imread(str(ours / name)), cv2.imread(str(theirs / name))).mean()
        assert error < 0.1, f"{name} differs by {error} levels on average"


def compare(options: argparse.Namespace, work: Path, chain: str, extension: str) -> None:
    commands = {"opencv": [sys.executable, __file__, "--as-opencv", chain, work / "in",
                           work / "opencv", extension]}
    for device in options.devices:
        commands[device] = [options.program, "apply", work / "in", "-o", work / device, "-f",
                            CHAINS[chain][0], "--format", extension, "--device", device]
    best = dict.fromkeys(commands, float("inf"))
    for _ in range(options.rounds):
        for name, command in commands.items():
            best[name] = min(best[name], time_command(command, work / name))
    for name, seconds in best.items():
        check_alike(work / name, work / "opencv")
        print(f"{chain:8} JPEG to {extension:4} {name:7} {seconds:7.2f} s "
              f"{best['opencv'] / seconds:5.2f}x OpenCV {megabytes(work / name):7.0f} MB",
              flush=True)


def measure_memory(options: argparse.Namespace, work: Path) -> None:
    (work / "more").mkdir()
    for number in range(10 * options.count):
        os.link(work / "in" / f"{number % options.count}.jpg", work / "more" / f"{number}.jpg")
    for device in options.devices:
        for folder, count in (("in", options.count), ("more", 10 * options.count)):
            shutil.rmtree(work / "out", ignore_errors=True)
            # A child's peak starts from its parent's, so the parent must be a small one.
            waiter = ("import os, sys; _, status, used = os.wait4(os.spawnv(os.P_NOWAIT, "
                      "sys.argv[1], sys.argv[1:]), 0); print(used.ru_maxrss); sys.exit(status > 0)")
            peak = subprocess.check_output([sys.executable, "-c", waiter, options.program, "apply",
                                            work / folder, "-o", work / "out", "-f",
                                            CHAINS["edges"][0], "--device", device])
            print(f"{device:7} {count:5} images: peak {int(peak) * 1024 / 1e6:.0f} MB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, metavar="PHOTOS", help="a folder of JPEG photographs")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--size", default="3840x2160")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--devices", nargs="+", default=["cpu"])
    parser.add_argument("--chains", nargs="+", choices=CHAINS, default=list(CHAINS))
    parser.add_argument("--formats", nargs="+", choices=["jpg", "png"], default=["jpg", "png"])
    parser.add_argument("--memory", action="store_true")
    options = parser.parse_args()
    options.program = Path(os.environ.get("FILTERSCOPE_BUILD", "build"), "filterscope")
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        make_photographs(options, work / "in")
        print(f"{options.count} photographs of {options.size}, {megabytes(work / 'in'):.0f} MB; "
              f"{CORES} cores; OpenCV {cv2.__version__}", flush=True)
        if options.memory:
            measure_memory(options, work)
            return
        start_up = time_command([sys.executable, "-c", "import cv2"], work / "opencv")
        print(f"OpenCV's times include {start_up:.2f} s of starting Python", flush=True)
        for chain in options.chains:
            for extension in options.formats:
                compare(options, work, chain, extension)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--as-opencv"]:
        run_opencv(*sys.argv[2:])
    else:
        main()
