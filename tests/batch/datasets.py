"""Small folders of pictures, and ways to compare what is made of them."""

import time

import numpy as np
from PIL import Image

CHAIN = "box=1,sobel"


def is_emulated(program):
    return (program.path.parent / "tests/emulator/libemulator.a").exists()


def make_pictures(folder, names, side=24):
    """Each has its own size and pixels, so that no mix-up goes unseen."""
    for number, name in enumerate(names):
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        shape = (side + number % 7, side + number % 11, 3)
        Image.fromarray(np.random.default_rng(number).integers(0, 256, shape, np.uint8)).save(path)


def numbered(count):
    return [f"set {number % 3}/{number}.jpg" for number in range(count)]


def contents(folder):
    """Hidden files too."""
    return {str(path.relative_to(folder)): path.read_bytes()
            for path in folder.rglob("*") if path.is_file()}


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


def make_video(count, width, height):
    """Every other frame is opaque."""
    frames = np.random.default_rng(8).integers(0, 256, (count, height, width, 4), np.uint8)
    frames[::2, ..., 3] = 255
    return frames
