"""Runs an example on the X display in DISPLAY, and looks at its window."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager

import numpy as np
import pytest
from PIL import ImageGrab

PATIENCE_SECONDS = 60


def xdotool(*arguments):
    return subprocess.run(["xdotool", *map(str, arguments)], capture_output=True,
                          text=True).stdout


def wait_for(what, look):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := look()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return found


class Window:
    def __init__(self, title):
        # xdotool's own search does not see the titles that Qt sets.
        def find():
            return [window for window in xdotool("search", "--onlyvisible", "--name", "").split()
                    if xdotool("getwindowname", window).startswith(title)]

        self.id = wait_for(f"the window {title}", find)[0]

    def press(self, *keys):
        xdotool("windowfocus", "--sync", self.id, "key", *keys)

    def pixels(self):
        place = dict(line.split("=") for line in
                     xdotool("getwindowgeometry", "--shell", self.id).split())
        x, y, width, height = (int(place[key]) for key in ("X", "Y", "WIDTH", "HEIGHT"))
        grabbed = ImageGrab.grab((x, y, x + width, y + height), xdisplay=os.environ["DISPLAY"])
        return np.asarray(grabbed.convert("RGB"))


@contextmanager
def running(*command, env=None):
    """Gives the process, with its two outputs as one, and ends it if the test does not."""
    if not os.environ.get("DISPLAY") or not shutil.which("xdotool"):
        pytest.skip("there is no display, or no xdotool")
    with subprocess.Popen(list(map(str, command)), env=env, text=True, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT) as process:
        try:
            yield process
        finally:
            process.kill()


def quit_and_list_routes(process, window):
    window.press("Escape")
    output, _ = process.communicate(timeout=PATIENCE_SECONDS)
    assert process.returncode == 0, output
    routes = [line.split()[1] for line in output.splitlines() if line.startswith("route: ")]
    assert set(routes) == {os.environ.get("FILTERSCOPE_EXPECT_ROUTE", routes[0])}, output
    return routes


def check_glfw_worker(program, env=None):
    """Whatever is on the screen must be one whole frame of the animation, blurred."""
    cv2 = pytest.importorskip("cv2")
    y, x = np.mgrid[0:360, 0:480]
    rings = ((x - 240) ** 2 + (y - 120) ** 2)[..., None] // 64 + np.array([0, 85, 170])
    frames = {cv2.blur(((rings - 8 * number) % 256).astype(np.uint8), (7, 7)).tobytes(): number
              for number in range(32)}
    with running(program, "box=3", env=env) as process:
        window = Window("glfw_worker")
        wait_for("the first frame", lambda: window.pixels().tobytes() in frames)
        seen = set()

        def look():
            shown = window.pixels().tobytes()
            assert shown in frames, "the window shows a torn or wrong frame"
            seen.add(frames[shown])
            return len(seen) >= 8

        wait_for("eight different frames", look)
        quit_and_list_routes(process, window)
