#!/usr/bin/env python3
"""Measures the real window, driven by xdotool on the current display, or on an Xvfb with none.

idle     the share of a core, and the work done, while nothing happens
browse   host and device memory through 500 images of five sizes (let nothing else use the GPU)
changes  how long the last of 200 quick radius changes on a 4K image takes to show
video    frames a second for raw video from a file, whose last frame is checked against `apply`
"""

import argparse
import contextlib
import os
import shutil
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


def pair(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split("x")))


@contextlib.contextmanager
def viewer(options: argparse.Namespace, *arguments: str) -> Iterator[Any]:
    environment = {**os.environ, "XDG_CONFIG_HOME": str(options.work)}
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


def main() -> None:
    measures = {measure.__name__: measure for measure in (idle, browse, changes, video)}
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measures", nargs="+", choices=measures)
    parser.add_argument("--device", default="auto")
    parser.add_argument("--window", default="1280x720")
    parser.add_argument("--seconds", type=int, default=10, help="of idleness")
    parser.add_argument("--size", default="3840x2160", help="of the video")
    parser.add_argument("--frames", type=int, default=180, help="the file holds them all")
    options = parser.parse_args()
    with x_server.connect(os.environ.get("DISPLAY"), options.window) as options.server:
        for name in options.measures:
            with tempfile.TemporaryDirectory() as work:
                options.work = Path(work)
                measures[name](options)
            sys.stdout.flush()


if __name__ == "__main__":
    main()
