#!/usr/bin/env python3
"""Times the Python package beside torchvision and CuPy's ndimage on a GPU, and OpenCV on the CPU.

Times are by the host's clock, from Python, over sources in a rotation of 500 MB. Each peer is given
the array that filterscope is, and its result must be near ours. Exits 1 if any peer is ahead of
the GPU, or if a target is missed. It also names the rows where OpenCV is ahead of our CPU.
"""

import argparse
import math
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Callable, NamedTuple

import cupy
import cv2
import numpy as np
import torch
from cupyx.scipy import ndimage
from torchvision.transforms.v2 import functional as vision

import filterscope as fs

Filter = Callable[[Any], Any]
ROTATED_BYTES = 500e6
BATCH = "1024×3×256×256"
MOST_FOR_BATCH_US, MOST_HOST_US = 450, 30
MARGIN = 16  # peers' borders differ from ours


class Row(NamedTuple):
    """The first two peers take NCHW, and OpenCV one image and a place for its result."""

    spec: str
    torchvision: Filter | None
    cupy: Filter
    opencv: Callable[[Any, Any], Any]


def square(side: int) -> tuple[int, ...]:
    return 1, 1, side, side


def halved(images: Any) -> list[int]:
    return [length // 2 for length in images.shape[2:]]


ROWS = [
    Row("gaussian=2", lambda images: vision.gaussian_blur(images, 13, 2.0),
        lambda images: ndimage.gaussian_filter(images, (0, 0, 2, 2), truncate=3),
        lambda image, out: cv2.GaussianBlur(image, (0, 0), 2, out)),
    Row("box=8", None, lambda images: ndimage.uniform_filter(images, square(17)),
        lambda image, out: cv2.blur(image, (17, 17), out)),
    Row("median=1", None, lambda images: ndimage.median_filter(images, square(3)),
        lambda image, out: cv2.medianBlur(image, 3, out)),
    Row("dilate=7", None, lambda images: ndimage.maximum_filter(images, square(15)),
        lambda image, out: cv2.dilate(image, np.ones((15, 15), np.uint8), out)),
    Row("resize=scale=0.5", lambda images: vision.resize(images, halved(images), antialias=False),
        lambda images: ndimage.zoom(images, (1, 1, 0.5, 0.5), order=1, grid_mode=True,
                                    mode="nearest"),
        lambda image, out: cv2.resize(image, out.shape[1::-1], out)),
]


def make_batches(photo: str) -> dict[str, Any]:
    """Each is NHWC."""
    frame = cv2.resize(cv2.imread(photo), (3840, 2160))
    corners = np.random.default_rng(0).integers(0, (2160 - 256, 3840 - 256), (1024, 2))
    return {"4K RGB": frame[None],
            "4K grey float": (frame[None, ..., 1:2] / 255).astype(np.float32),
            BATCH: np.stack([frame[y:y + 256, x:x + 256] for y, x in corners])}


def microseconds(run: Filter, sources: list[Any], wait: Callable[[], None]) -> float:
    """The median of three rounds of calls that are queued back to back, after one to warm up."""
    rounds = []
    for _ in range(4):
        wait()
        start = time.perf_counter()
        for source in sources:
            run(source)
        wait()
        rounds.append((time.perf_counter() - start) / len(sources) * 1e6)
    return statistics.median(rounds[1:])


def check(name: str, theirs: Any, ours: Any) -> None:
    """Both are NCHW."""
    inner = [torch.as_tensor(each)[:16, :, MARGIN:-MARGIN, MARGIN:-MARGIN].cuda().float()
             for each in (theirs, ours)]
    error = float((inner[0] - inner[1]).abs().mean() / inner[1].max() * 255)
    assert error < 2, f"{name} is {error:.1f} levels from ours"  # CuPy truncates after each pass


def on_gpu(row: Row, copies: list[Any]) -> list[float]:
    chain, wait = fs.Chain(row.spec), torch.cuda.synchronize
    tensors = [torch.from_numpy(each).cuda().permute(0, 3, 1, 2).contiguous() for each in copies]
    ours = chain(tensors[0], layout="NCHW")
    assert np.allclose(ours.cpu(), chain(tensors[0].cpu(), layout="NCHW"), rtol=2e-6, atol=0)
    times = [microseconds(lambda images: chain(images, layout="NCHW"), tensors, wait)]
    for name, peer, sources in [("torchvision", row.torchvision, tensors),
                                ("CuPy", row.cupy, list(map(cupy.from_dlpack, tensors)))]:
        if peer:
            check(name, peer(sources[0]), ours)
        times.append(microseconds(peer, sources, wait) if peer else math.nan)
    return times


def on_cpu(row: Row, copies: list[Any], pool: ThreadPoolExecutor) -> list[float]:
    """Both sides fill an array that exists. OpenCV gets a thread for each part of a batch."""
    chain = fs.Chain(row.spec)
    ours = chain(copies[0])
    theirs = np.empty_like(ours)
    parts = [part for part in np.array_split(range(len(ours)), cv2.getNumberOfCPUs()) if len(part)]
    cv2.setNumThreads(-1 if len(parts) == 1 else 1)

    def opencv(images: Any) -> None:
        list(pool.map(lambda part: [row.opencv(images[at], theirs[at]) for at in part], parts))

    times = [microseconds(run, copies, lambda: None)
             for run in (lambda images: chain(images, out=ours), opencv)]
    check("OpenCV", *(np.moveaxis(each.reshape(*each.shape[:3], -1), 3, 1)
                      for each in (theirs, ours)))
    return times


def host_time(array: Any, layout: str) -> float:
    """Few enough calls at a time that CUDA's queue never fills."""
    chain, rounds = fs.Chain("gaussian=2"), []
    for _ in range(30):
        torch.cuda.synchronize()
        start = time.perf_counter()
        for _ in range(100):
            chain(array, layout=layout)
        rounds.append((time.perf_counter() - start) * 1e4)
    return statistics.median(rounds)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photo")
    batches = make_batches(parser.parse_args().photo)
    pool = ThreadPoolExecutor(cv2.getNumberOfCPUs())
    missed = []
    print("| Array | Chain | GPU, µs | torchvision | CuPy | CPU, µs | OpenCV |")
    print("|---|---|---:|---:|---:|---:|---:|")
    for name, batch in batches.items():
        copies = [batch.copy() for _ in range(int(ROTATED_BYTES // batch.nbytes) + 1)]
        for row in ROWS:
            times = [*on_gpu(row, copies), *on_cpu(row, copies, pool)]
            print(f"| {name} | `{row.spec}` | " + " | ".join(
                "" if math.isnan(each) else f"{each:,.0f}" for each in times) + " |", flush=True)
            gpu, torchvision, cupy_time, cpu, opencv = times
            if any(peer <= gpu for peer in (torchvision, cupy_time, opencv)):
                missed.append(f"{row.spec} on {name} is behind a peer")
            if (name, row) == (BATCH, ROWS[0]) and gpu > MOST_FOR_BATCH_US:
                missed.append(f"the batch takes over {MOST_FOR_BATCH_US} µs")
            if opencv < cpu:
                print(f"on the CPU, {row.spec} on {name} is behind OpenCV", file=sys.stderr)
    small = torch.randint(0, 256, (3, 64, 64), dtype=torch.uint8, device="cuda")
    for name, array in ("PyTorch", small), ("CuPy", cupy.from_dlpack(small)):
        host = host_time(array, "CHW")
        print(f"\nA call on 3×64×64 of {name} takes the host {host:.1f} µs")
        missed += [f"a call takes over {MOST_HOST_US} µs"] * (host > MOST_HOST_US)
    print(*missed, sep="\n", file=sys.stderr)
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
