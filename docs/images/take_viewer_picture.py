#!/usr/bin/env python3
"""usage: take_viewer_picture.py OUTPUT.png

Takes the README's picture of the real window, on the current display, or on an Xvfb with none.
"""

import os
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tests" / "viewer"))
import driver  # noqa: E402
import x_server  # noqa: E402

SIZE = (1920, 1008)
CONFIG = """{
  "window": {"scale": 1.5},
  "chains": {"outlines": [
    {"filter": "median", "radius": 2},
    {"filter": "sobel", "mode": "rgb"},
    {"filter": "levels", "gamma": 1.3, "black": 6, "white": 170}
  ]}
}"""


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    program = Path(os.environ.get("FILTERSCOPE_BUILD", "build"), "filterscope").resolve()
    with x_server.connect(os.environ.get("DISPLAY"), "%dx%d" % SIZE) as server, \
            tempfile.TemporaryDirectory() as work:
        Path(work, "chains.json").write_text(CONFIG)
        window = driver.Window(server, [program, "-c", "chains.json"], SIZE, work,
                               {**os.environ, "XDG_CONFIG_HOME": work})
        try:
            window.find().wait_until_idle()
            window.point(700, 530)
            window.keys("w", "Down")
            window.xdotool("click", 4)
            window.point(1062, 300)
            window.wait_until_idle()
            Path(sys.argv[1]).write_bytes(window.save("shift+s").read_bytes())
        finally:
            window.stop()


if __name__ == "__main__":
    main()
