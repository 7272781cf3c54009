#!/usr/bin/env python3
"""Times the released rows with `filterscope bench`, on an OpenCL device and on the CPU.

Exits 1 if a target is missed. FILTERSCOPE_BUILD names the build folder.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any

PROGRAM = Path(os.environ.get("FILTERSCOPE_BUILD", "build"), "filterscope").resolve()
RELEASED = """sobel box=1 box=2 box=8 box=32 box=100 gaussian=1 gaussian=2 gaussian=8 median=1
    median=2 median=3 median=7 dilate=1 dilate=7 bilateral=2 bilateral=4 canny levels=2.2,invert
    grayscale,levels=2.2,threshold gaussian=1,sobel,threshold""".split()
LEAST_MEAN_LEAD, MOST_COPIES_FOR_SOBEL = 10, 2


def bench(options: argparse.Namespace, device: str, spec: str) -> Any:
    """The chain's row, whose result `bench` has checked against the CPU's."""
    command = [PROGRAM, "bench", options.photo, "--size", "3840x2160", "--format", options.format,
               "--runs", "40", "--device", device, "-f", spec, "--json"]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)["chain"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photo")
    parser.add_argument("chains", nargs="*", default=RELEASED)
    parser.add_argument("--device", default="opencl")
    parser.add_argument("--format", default="rgba8")
    options = parser.parse_args()
    print("| Chain | OpenCL, µs | × copy | CPU, µs | Times as fast |\n|---|---:|---:|---:|---:|")
    leads, missed = [], []
    for spec in options.chains:
        gpu, cpu = (bench(options, device, spec) for device in (options.device, "cpu"))
        leads.append(cpu["median_ms"] / gpu["median_ms"])
        print(f"| `{spec}` | {1e3 * gpu['median_ms']:,.0f} | {gpu['times_copy']:.2f} "
              f"| {1e3 * cpu['median_ms']:,.0f} | {leads[-1]:.1f} |", flush=True)
        if leads[-1] < 1:
            missed.append(f"{spec} is slower than on the CPU")
        if spec == "sobel" and gpu["times_copy"] > MOST_COPIES_FOR_SOBEL:
            missed.append(f"sobel takes over {MOST_COPIES_FOR_SOBEL} times the copy")
    mean = statistics.geometric_mean(leads)
    print(f"\nThe geometric mean is {mean:.1f} times as fast")
    if mean < LEAST_MEAN_LEAD:
        missed.append(f"the mean is under {LEAST_MEAN_LEAD}")
    print(*missed, sep="\n", file=sys.stderr)
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
