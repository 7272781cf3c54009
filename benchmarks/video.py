#!/usr/bin/env python3
"""Times `filterscope apply` on H.264 against ffmpeg's own transcode with the same encoder settings,
and compares its peak memory at ten times the length. Exits with 1 if either misses its target.

A filter changes what the encoder has to do, so ffmpeg is also timed with a blur of its own.

Times are from start to exit. On a busy machine only the processor's time means anything.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

SAMPLE = Path(__file__).resolve().parent.parent / "assets" / "sample.jpg"
FFMPEG = ["ffmpeg", "-v", "error", "-nostdin", "-y"]
ENCODER = ["-c:v", "libx264", "-preset", "medium", "-crf", "18"]  # apply's at its default quality
RATE = 30
LEAST_SHARE = 0.85
MOST_GROWTH = 1.1


@dataclass
class Cost:
    seconds: float
    processor_seconds: float
    megabytes: float


def run(command: list[str], work: Path) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=work)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        sys.exit(f"{command[0]} failed")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime,
                usage.ru_maxrss / 1000)


def best(command: list[str], rounds: int, work: Path) -> Cost:
    costs = [run(command, work) for _ in range(rounds)]
    return Cost(min(cost.seconds for cost in costs), min(cost.processor_seconds for cost in costs),
                min(cost.megabytes for cost in costs))


def make_clip(size: str, frames: int, work: Path) -> None:
    """A pan over the sample photograph, with a camera's noise and a tone."""
    width, height = map(int, size.split("x"))
    pan = (f"scale={width * 5 // 4}:{height * 5 // 4},format=yuv420p,loop=-1:1,"
           f"crop={width}:{height}:(iw-ow)*n/{frames}:(ih-oh)*n/{frames},noise=alls=3:allf=t")
    run([*FFMPEG, "-framerate", str(RATE), "-i", str(SAMPLE), "-f", "lavfi", "-i", "sine", "-vf",
         pan, "-t", str(frames / RATE), "-preset", "veryfast", "-crf", "20", "in.mp4"], work)


def count_frames(name: str, work: Path) -> int:
    return int(subprocess.check_output(
        ["ffprobe", "-v", "error", "-select_streams", "v", "-count_packets", "-show_entries",
         "stream=nb_read_packets", "-of", "default=nw=1:nk=1", name], cwd=work))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", default="1920x1080")
    parser.add_argument("--frames", type=int, default=150, help="over 60, to fill the encoder")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--device", default="auto")
    parser.add_argument("--filter", nargs="+", default=["invert", "gaussian=1,invert"],
                        help="chains")
    options = parser.parse_args()
    program = Path(os.environ.get("FILTERSCOPE_BUILD", "build"), "filterscope").resolve()
    apply = [str(program), "apply", "--device", options.device, "-o", "out.mp4", "-f"]
    print(f"{options.frames} frames of {options.size} H.264, on {options.device}")
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        make_clip(options.size, options.frames, work)
        transcode = [*FFMPEG, "-i", "in.mp4", *ENCODER, "-c:a", "copy"]
        theirs = best([*transcode, "out.mp4"], options.rounds, work)
        print(f"{'':20} frames/s  of ffmpeg's  by processor time  peak MB")
        costs = {"ffmpeg": theirs, "ffmpeg, blurring": best(
            [*transcode, "-vf", "gblur=sigma=1,negate", "out.mp4"], options.rounds, work)}
        for chain in options.filter:
            costs[chain] = best([*apply, chain, "in.mp4"], options.rounds, work)
            assert count_frames("out.mp4", work) == options.frames
        for label, cost in costs.items():
            print(f"{label:20} {options.frames / cost.seconds:8.1f}  "
                  f"{theirs.seconds / cost.seconds:11.0%}  "
                  f"{theirs.processor_seconds / cost.processor_seconds:17.0%}  "
                  f"{cost.megabytes:7.0f}", flush=True)
        run([*FFMPEG, "-stream_loop", "9", "-i", "in.mp4", "-c", "copy", "long.mp4"], work)
        longer = run([*apply, options.filter[0], "long.mp4"], work)
        assert count_frames("out.mp4", work) == 10 * options.frames
    growth = longer.megabytes / costs[options.filter[0]].megabytes
    print(f"ten times as long: {longer.megabytes:.0f} MB, {growth:.2f} times as much")
    slowest = max(costs[chain].seconds for chain in options.filter)
    sys.exit(theirs.seconds / slowest < LEAST_SHARE or growth > MOST_GROWTH)


if __name__ == "__main__":
    main()
