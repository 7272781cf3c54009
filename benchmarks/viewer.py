#!/usr/bin/env python3
"""Measures the real window, driven by xdotool on the current display, or on an Xvfb with none.

idle     the share of a core, and the work done, while nothing happens
browse   host and device memory through 500 images of five sizes (let nothing else use the GPU)
changes  how long the last of 200 quick radius changes on a 4K image takes to show
video    frames a second for raw video from a file, whose last frame is checked against `apply`
saving   from saving a filter's file, with a text that is new each time, to its 4K result on screen
"""

import argparse
import contextlib
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, Iterator

import numpy as np

import raw_video

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests" / "viewer"))
import driver  # noqa: E402
import x_server  # noqa: E402

PROGRAM = Path(os.environ.get("FILTERSCOPE_BUILD", "build"), "filterscope").resolve()

# Edges in green, with a red that says which text is on show.
FILTERS = {"portable": """// reach: 1
pixel filter(image source, int x, int y)
{
    pixel here = at(source, x, y);
    float across = luma(at(source, x + 1, y)) - luma(at(source, x - 1, y));
    float down = luma(at(source, x, y + 1)) - luma(at(source, x, y - 1));
    here.r = %d;
    here.g = sqrtf(across * across + down * down);
    return here;
}
""", "raw": """
__global__ void mine(int width, int height, const uchar4 *source, uchar4 *destination)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height) {
        uchar4 here = source[y * width + x], next = source[y * width + min(x + 1, width - 1)];
        destination[y * width + x] = make_uchar4(%d, abs(next.y - here.y), here.z, 255);
    }
}
"""}


def pair(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split("x")))


@contextlib.contextmanager
def viewer(options: argparse.Namespace, *arguments: str) -> Iterator[Any]:
    environment = {**os.environ, "XDG_CONFIG_HOME": str(options.work),
                   "XDG_CACHE_HOME": str(options.work)}
    window = driver.Window(options.server, [PROGRAM, "--device", options.device, *arguments],
                           pair(options.window), options.work, environment)
    try:
        yield window.find()
    finally:
        assert window.stop() == 0, window.log()


def device_of(window: Any) -> str:
    return str(window.title().split(" — ")[2])


def cpu_seconds(window: Any) -> float:
    fields = Path(f"/proc/{window.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def idle(options: argparse.Namespace) -> None:
    driver.write(options.work / "idle.png", driver.pattern(1920, 1080))
    with viewer(options, "idle.png") as window:
        window.wait_until_idle()
        used, log = cpu_seconds(window), window.log()
        time.sleep(options.seconds)
        share = (cpu_seconds(window) - used) / options.seconds
        work = window.log().count("\n") - log.count("\n")
        print(f"idle on {device_of(window)}: {share:.2%} of a core over {options.seconds} s, "
              f"{work} runs or draws")


def memory(window: Any) -> str:
    pages = int(Path(f"/proc/{window.process.pid}/statm").read_text().split()[1])
    text = f"host {pages * os.sysconf('SC_PAGE_SIZE') / 2**20:.1f} MiB"
    if shutil.which("nvidia-smi"):
        query = ["nvidia-smi", "--query-gpu=memory.used", "--format=csv,noheader"]
        text += ", device " + " ".join(subprocess.check_output(query, text=True).split())
    return text


def browse(options: argparse.Namespace) -> None:
    folder = options.work / "images"
    folder.mkdir()
    for number in range(1, 501):
        if number <= 5:
            driver.write(folder / f"{number}.png", driver.pattern(500 + 40 * number, 400, number))
        else:
            os.link(folder / f"{(number - 1) % 5 + 1}.png", folder / f"{number}.png")
    with viewer(options, "images") as window:
        for number in range(2, 501):
            inspections = window.count("inspect")
            window.keys("Right")
            window.wait(lambda: window.count("inspect") > inspections, "the next image")
            if number in (50, 100, 300, 500):
                window.wait_title(f"[{number}/500]")
                print(f"browse on {device_of(window)}: image {number}, {memory(window)}")


def changes(options: argparse.Namespace) -> None:
    driver.write(options.work / "4k.png", np.tile(driver.pattern(480, 270), (8, 8, 1)))
    with viewer(options, "4k.png", "-f", "box=1,sobel") as window:
        window.wait_until_idle()
        runs, draws, start = window.count("run"), window.count("draw"), time.monotonic()
        window.keys(*["bracketright"] * 120, *["bracketleft"] * 80)
        typed = time.monotonic()
        draws = window.count("draw") - draws
        window.wait(lambda: "radius=41," in (title := window.title()) and " ms" in title, "41")
        print(f"changes on {device_of(window)}: 200 in {typed - start:.1f} s, with {draws} draws "
              f"and {window.count('run') - runs} runs; the title settled "
              f"{time.monotonic() - typed:.2f} s after the last")


def video(options: argparse.Namespace) -> None:
    raw_video.make_video(options.work, options.size, options.frames)
    chain = ["-f", "box=1,sobel"]
    with viewer(options, "--raw", options.size, "video.rgba", *chain) as window:
        window.wait_title(", ended")
        device, last = device_of(window), driver.read(window.save())
    subprocess.run([str(PROGRAM), "apply", "last.png", *chain, "--device", "cpu", "-o", "a.png"],
                   cwd=options.work, check=True)
    assert np.array_equal(last, driver.read(options.work / "a.png"))
    summary = window.log().rpartition("filterscope: ")[2].strip()
    print(f"video on {device}: {options.size} in a window of {options.window}, {summary}")


def time_one_save(window: Any, path: Path, text: str, red: int) -> list[float]:
    """The seconds until the file is read, until its trial is over, and until it is on screen."""
    left, top = window.origin()
    marks = [(step, window.count(step)) for step in ("read", "tried")]
    start, times = time.monotonic(), list[float]()
    path.write_text(text % red)
    while len(times) <= len(marks):
        if len(times) < len(marks):
            step, before = marks[len(times)]
            reached = window.count(step) > before
        else:
            middle = window.server.grab(left + window.size[0] // 3, top + window.size[1] // 2, 1, 1)
            reached = abs(int(middle[0, 0, 0]) - red) <= 1
        if reached:
            times.append(time.monotonic() - start)
        else:
            assert time.monotonic() < start + driver.PATIENCE, window.log()
            time.sleep(0.002)
    return times


def saving(options: argparse.Namespace) -> None:
    driver.write(options.work / "4k.png", np.tile(driver.pattern(480, 270), (8, 8, 1)))
    for form, text in FILTERS.items():
        path = options.work / f"{form}.cu"
        path.write_text(text % 0)
        with viewer(options, path.name, "4k.png") as window:
            if form == "raw" and device_of(window).startswith("CPU"):
                continue
            saves = []
            for number in range(1, options.saves + 1):
                window.wait_title("check passed")
                saves.append(time_one_save(window, path, text, 5 * number))
            read, tried, shown = map(statistics.median, zip(*saves))
            print(f"saving on {device_of(window)}: the {form} form shows in {shown:.3f} s, and at "
                  f"worst {max(times[-1] for times in saves):.3f} s of {len(saves)}; it is read "
                  f"by {read:.3f} s, and compiled and tried by {tried:.3f} s")


def main() -> None:
    measures = {measure.__name__: measure for measure in (idle, browse, changes, video, saving)}
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measures", nargs="+", choices=measures)
    parser.add_argument("--device", default="auto")
    parser.add_argument("--window", default="1280x720")
    parser.add_argument("--seconds", type=int, default=10, help="of idleness")
    parser.add_argument("--size", default="3840x2160", help="of the video")
    parser.add_argument("--frames", type=int, default=180, help="the file holds them all")
    parser.add_argument("--saves", type=int, default=10, choices=range(1, 51), metavar="1..50")
    options = parser.parse_args()
    with x_server.connect(os.environ.get("DISPLAY"), options.window) as options.server:
        for name in options.measures:
            with tempfile.TemporaryDirectory() as work:
                options.work = Path(work)
                measures[name](options)
            sys.stdout.flush()


if __name__ == "__main__":
    main()
