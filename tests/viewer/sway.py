"""A headless sway, and the viewer as a native Wayland client of it."""

import contextlib
import ctypes
import io
import json
import os
import re
import shutil
import struct
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

from driver import Window, read, wait_for
from wayland_input import Devices

NOBODY = 65534  # sway will not run as root
CONFIG = """
xwayland disable
swaybg_command -
output * mode %dx%d scale %d
for_window [title=".*"] floating enable, border none, move position 0 0
"""


def glfw_version(program):
    """Such as "3.4.0 Wayland X11 GLX EGL", from the library that the program loads."""
    libraries = subprocess.run(["ldd", program], capture_output=True, text=True).stdout
    describe = ctypes.CDLL(re.search(r"libglfw\S* => (\S+)", libraries)[1]).glfwGetVersionString
    describe.restype = ctypes.c_char_p
    return describe().decode()


def what_is_missing(program):
    missing = [tool for tool in ("sway", "swaymsg", "grim") if not shutil.which(tool)]
    return missing or ([] if "Wayland" in glfw_version(program) else ["a GLFW with Wayland"])


def write_invisible_cursors(folder):
    """With no GPU, sway draws the cursor into screenshots. Makes it one clear pixel, in Xcursor."""
    image, size = 0xFFFD0002, 24
    header, contents = (b"Xcur", 16, 0x10000, 1), (image, size, 28)
    picture = (36, image, size, 1, 1, 1, 0, 0, 0, 0)
    (folder / "default/cursors").mkdir(parents=True)
    for name in ("left_ptr", "default", "ew-resize", "sb_h_double_arrow"):
        (folder / "default/cursors" / name).write_bytes(
            struct.pack("<4s16I", *header, *contents, *picture))


class Compositor:
    def __init__(self, process, folder, size):
        self.process, self.size = process, size
        control = wait_for(lambda: next(folder.glob("sway-ipc*"), None),
                           (folder / "log").read_text)
        display = next(folder.glob("wayland-?"))
        self.environment = {"XDG_RUNTIME_DIR": str(folder), "WAYLAND_DISPLAY": display.name,
                            "SWAYSOCK": str(control), "XCURSOR_PATH": str(folder),
                            "XCURSOR_THEME": "default"}
        self.devices = Devices(display)

    def run(self, *command):
        return subprocess.run(command, env={**os.environ, **self.environment}, check=True,
                              capture_output=True, timeout=120).stdout

    def node(self, pid):
        """What sway knows of a process's window; empty if there is none."""
        nodes = [json.loads(self.run("swaymsg", "-t", "get_tree"))]
        for node in nodes:
            nodes += node["nodes"] + node["floating_nodes"]
        return next((node for node in nodes if node.get("pid") == pid), {})

    def set_layout(self, layout):
        self.devices.set_layout(layout)

    def ask_to_close(self, window):
        self.run("swaymsg", f"[con_id={window}] kill")

    def drop(self, window, paths):
        pytest.skip("the tests can drop files only on X11")


@contextlib.contextmanager
def connect(mode=(1600, 1000), scale=1):
    """Starts sway with one screen of `mode` pixels. Tests give all positions in pixels."""
    with tempfile.TemporaryDirectory() as name, contextlib.ExitStack() as stack:
        folder = Path(name)
        (folder / "config").write_text(CONFIG % (*mode, scale))
        write_invisible_cursors(folder)
        user = {"user": NOBODY, "group": NOBODY} if os.getuid() == 0 else {}
        if user:
            shutil.chown(folder, **user)
        environment = {"PATH": os.environ["PATH"], "XDG_RUNTIME_DIR": name, "XCURSOR_PATH": name,
                       "WLR_BACKENDS": "headless", "WLR_RENDERER": "pixman"}
        log = stack.enter_context(open(folder / "log", "wb"))
        process = stack.enter_context(subprocess.Popen(
            ["sway", "-c", folder / "config"], env=environment, stdout=log, stderr=log, **user))
        stack.callback(process.terminate)
        compositor = Compositor(process, folder, mode)
        stack.callback(compositor.devices.close)
        yield compositor


class SwayWindow(Window):
    def node(self):
        return self.server.node(self.process.pid)

    def tell(self, command):
        self.server.run("swaymsg", f"[con_id={self.id}] {command}")

    def find(self):
        self.id = self.wait(self.node, "a window")["id"]
        self.wait_title(" — filterscope")
        self.point(1, 1)
        return self

    def focus(self):
        self.tell("focus")

    def hold(self, key, down):
        self.server.devices.set_key(key, down)

    def keys(self, *keys):
        for key in keys:
            self.hold(key, True)
            self.hold(key, False)
            time.sleep(0.004)

    def type(self, text):
        self.keys(*("Return" if character == "\n" else character for character in text))

    def point(self, x, y):
        self.server.devices.move(x, y, self.server.size)

    def click(self, x, y):
        self.drag((x, y))

    def drag(self, *points):
        self.point(*points[0])
        self.server.devices.set_button(True)
        for point in points[1:]:
            self.point(*point)
        self.server.devices.set_button(False)

    def scroll_up(self, notches):
        for _ in range(notches):
            self.server.devices.scroll_up()

    def resize(self, width, height):
        self.tell(f"resize set {width} {height}")
        self.size = (width, height)
        self.wait(lambda: self.geometry() == (max(width, 75), max(height, 50)), "the new size")
        self.tell("move position 0 0")

    def hide(self):
        self.tell("move scratchpad")

    def hide_and_show(self):
        self.hide()
        self.tell("scratchpad show, move position 0 0")

    def geometry(self):
        box = self.node()["rect"]
        return box["width"], box["height"]

    def title(self):
        return self.node().get("name") or ""

    def screen(self):
        whole = read(io.BytesIO(self.server.run("grim", "-t", "ppm", "-")))
        return whole[:self.size[1], :self.size[0]]
