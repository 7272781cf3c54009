#!/usr/bin/env python3
"""Times chains on one CPU thread, on a very tall and a very wide frame, and a square of that area.

Exits 1 if a thin frame takes over 16 times as long. FILTERSCOPE_BUILD names the build folder.
"""

import sys
import time

import numpy as np

from cpu_against_opencv import binding, in_filterscope

CHAINS = ["box=127:16", "box=1", "gaussian=40", "dilate=127", "median=2"]
SIZES = [(724, 724), (8, 65535), (65535, 8)]
MOST = 16


def least_ms(spec: str, width: int, height: int) -> float:
    source = np.random.default_rng(1).integers(0, 256, (height, width, 4), np.uint8)
    source[..., 3] = 255
    result = source.copy()
    run = in_filterscope(binding.Context("cpu", threads=1), spec)
    times = []
    for _ in range(4):
        start = time.process_time()
        run(source, result)
        times.append(time.process_time() - start)
    return 1000 * min(times)


def main() -> int:
    print("| Chain, ms | " + " | ".join(f"{width}×{height}" for width, height in SIZES) + " |")
    print("|---|" + "---:|" * len(SIZES))
    worst = 0.0
    for spec in CHAINS:
        square, *thin = (least_ms(spec, *size) for size in SIZES)
        print(f"| `{spec}` | {square:.2f} | "
              + " | ".join(f"{ms:.2f} ({ms / square:.1f}×)" for ms in thin) + " |", flush=True)
        worst = max(worst, max(thin) / square)
    return int(worst > MOST)


if __name__ == "__main__":
    sys.exit(main())
