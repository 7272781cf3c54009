#!/usr/bin/env python3
"""Takes the README's pictures of the real window, on the current display, or on an Xvfb with none.

viewer       a chain of built-in filters, and its benchmark
own-filter   examples/filters/emboss.cu
"""

import argparse
import contextlib
import os
import sys
import tempfile
from pathlib import Path
from typing import Any, Iterator

from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests" / "viewer"))
import driver  # noqa: E402
import x_server  # noqa: E402

PROGRAM = Path(os.environ.get("FILTERSCOPE_BUILD", "build"), "filterscope").resolve()
CONFIG = """{
  "window": {"scale": 1.5},
  "chains": {"outlines": [
    {"filter": "median", "radius": 2},
    {"filter": "sobel", "mode": "rgb"},
    {"filter": "levels", "gamma": 1.3, "black": 6, "white": 170}
  ]}
}"""


@contextlib.contextmanager
def open_window(work: Path, size: tuple[int, int], *arguments: str | Path) -> Iterator[Any]:
    with x_server.connect(os.environ.get("DISPLAY"), "%dx%d" % size) as server:
        window = driver.Window(server, [PROGRAM, *arguments], size, work,
                               {**os.environ, "XDG_CONFIG_HOME": str(work)})
        try:
            window.find().wait_until_idle()
            yield window
        finally:
            window.stop()


def take_viewer(work: Path, output: Path) -> None:
    (work / "chains.json").write_text(CONFIG)
    with open_window(work, (1920, 1080), "-c", "chains.json") as window:
        window.keys("ctrl+b")
        window.control("Again")
        window.point(700, 450)
        window.keys("w", "Down")
        window.xdotool("click", 4)
        window.point(1062, 300)
        window.wait_until_idle()
        output.write_bytes(window.save("shift+s").read_bytes())


def take_own_filter(work: Path, output: Path) -> None:
    with open_window(work, (1120, 560), ROOT / "examples" / "filters" / "emboss.cu") as window:
        window.wait_title("check passed")
        window.point(390, 270)
        window.keys("w")
        window.xdotool("click", 4)
        window.point(520, 200)
        window.wait_until_idle()
        Image.open(window.save("shift+s")).convert("RGB").save(output, optimize=True)


def main() -> None:
    pictures = {"viewer": take_viewer, "own-filter": take_own_filter}
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("output", type=Path, help="a PNG file")
    parser.add_argument("--picture", choices=pictures, default="viewer")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        pictures[options.picture](Path(work), options.output)


if __name__ == "__main__":
    main()
