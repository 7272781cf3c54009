#!/usr/bin/env python3
"""Times `filterscope apply --raw` from a file, and between two pipes against `cat` in its place.

Times are from start to exit, so they include starting CUDA. Then the last frames go through again,
and the very last is compared with `apply` on that frame alone.
"""

import argparse
import os
import shlex
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image

SAMPLE = Path(__file__).resolve().parent.parent / "assets" / "sample.jpg"


def make_video(work: Path, size: str, frames: int) -> None:
    width, height = map(int, size.split("x"))
    picture = np.asarray(Image.open(SAMPLE).resize((width, height)).convert("RGBA"))
    with open(work / "video.rgba", "wb") as file:
        for number in range(frames):
            frame = np.roll(picture, number, axis=0)
            file.write(frame.data)
    Image.fromarray(frame).save(work / "last.png", compress_level=0)


def shell(command: str, work: Path) -> bytes:
    return subprocess.check_output(["bash", "-o", "pipefail", "-c", command], cwd=work)


def frame_rate(options: argparse.Namespace, command: str, work: Path) -> float:
    times = []
    for _ in range(options.rounds):
        start = time.perf_counter()
        shell(command, work)
        times.append(time.perf_counter() - start)
    return float(options.frames / min(times))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", default="3840x2160")
    parser.add_argument("--frames", type=int, default=240, help="the file holds them all")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--device", default="auto")
    parser.add_argument("--filter", default="box=1,sobel")
    options = parser.parse_args()
    program = Path(os.environ.get("FILTERSCOPE_BUILD", "build"), "filterscope").resolve()
    apply = shlex.join([str(program), "apply", "-f", options.filter, "--device", options.device])
    raw = f"{apply} --raw {shlex.quote(options.size)}"
    print(f"{options.frames} frames of {options.size}, {options.filter}, on {options.device}")
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        make_video(work, options.size, options.frames)
        rate = frame_rate(options, f"{raw} video.rgba -o /dev/null", work)
        print(f"from a file        {rate:6.1f} frames/s", flush=True)
        cat = frame_rate(options, "cat video.rgba | cat | cat >/dev/null", work)
        print(f"cat between pipes  {cat:6.1f} frames/s", flush=True)
        rate = frame_rate(options, f"cat video.rgba | {raw} - -o - | cat >/dev/null", work)
        print(f"between pipes      {rate:6.1f} frames/s, {rate / cat:.0%} of cat's", flush=True)
        shell(f"{apply} last.png -o alone.png", work)
        alone = Image.open(work / "alone.png").convert("RGBA").tobytes()
        ending = f"tail -c {min(options.frames, 8) * len(alone)} video.rgba"
        assert shell(f"{ending} | {raw} - -o - | tail -c {len(alone)}", work) == alone


if __name__ == "__main__":
    main()
