"""Uses the real window as a person does: keys and mouse in; title, screen and files out."""

import os
import re
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

PATIENCE = float(os.environ.get("FILTERSCOPE_TEST_PATIENCE", 60))
WIDEST_FRAME = 40  # that a window manager draws
BACKGROUND = (16, 17, 20)
SIDE_WIDTH, TOP_BAR, STATUS_BAR, DRAWER, STRIP = 340, 44, 26, 200, 96
COMMANDS = Path(__file__).resolve().parents[2] / "src/viewer/input/commands.c"


def place_in_menu(command):
    """Its group and its label, by the table of commands."""
    group = None
    for name, rest in re.findall(r'^    \{"([\w-]+)",(.*?)\},\n(?!     )', COMMANDS.read_text(),
                                 re.MULTILINE | re.DOTALL):
        if heading := re.search(r'(?:ONCE|REPEATS|HELD),\s+"[^"]*",\s+"([^"]*)"', rest):
            group = heading[1]
        if name == command and (label := re.search(r'\.label = "([^"]*)"', rest)):
            return group, label[1]
    raise KeyError(f"{command} is not in the menu")


def wait_for(condition, describe):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"timed out: {describe()}"
        time.sleep(0.015)
    return result


def pattern(width, height, seed=0):
    """Noise over ramps: no flip, shift or swap of channels leaves it the same."""
    noise = np.random.default_rng(seed).integers(0, 96, (height, width, 3))
    y, x = np.mgrid[:height, :width]
    ramps = np.stack([x * 159 // width, y * 159 // height, (x // 16 + y // 16) % 2 * 120], axis=2)
    return (noise + ramps).astype(np.uint8)


def write(path, pixels):
    Image.fromarray(pixels).save(path, compress_level=1)
    return path


def read(path, mode="RGB"):
    return np.asarray(Image.open(path).convert(mode))


class Control(NamedTuple):
    """A control or a text of the panel. Its path is its layer, then any stage or row: stages/0."""

    path: str
    name: str
    x: int
    y: int
    width: int
    height: int

    def at(self, across=0.5, down=0.5):
        return self.x + int(across * (self.width - 1)), self.y + int(down * (self.height - 1))


class Window:
    """A running viewer, whose window is on X11, near the screen's top left corner.

    Positions count from the window's own corner. A size of None leaves that to the viewer.
    """

    def __init__(self, server, command, size, folder, environment, stdin=subprocess.DEVNULL):
        self.server, self.size, self.folder = server, size, Path(folder)
        self.environment = {name: value for name, value in environment.items()
                            if name not in ("DISPLAY", "WAYLAND_DISPLAY")}
        self.environment.update(server.environment, FILTERSCOPE_TRACE="1",
                                XDG_STATE_HOME=str(self.folder / "state"))
        self.environment.setdefault("FILTERSCOPE_DIALOGS", "own")
        sizing = ["--window", "%dx%d" % size] if size else []
        logs = Path(tempfile.mkdtemp(dir=folder, prefix=".logs"))
        self.output, self.errors = logs / "output", logs / "errors"
        self.listing = logs / "controls"
        self.environment["FILTERSCOPE_CONTROLS"] = str(self.listing)
        self.id, self.complaint = None, ""
        with open(self.output, "wb") as output, open(self.errors, "wb") as errors:
            self.process = subprocess.Popen(
                [*map(str, command), *sizing], cwd=folder, stdin=stdin,
                env=self.environment, stdout=output, stderr=errors)

    def find(self):
        self.id = self.wait(lambda: self.xdotool("search", "--onlyvisible", "--pid",
                                                 self.process.pid, check=False), "a window")
        self.wait_title(" — filterscope")
        self.xdotool("windowmove", self.id, 0, 0)
        self.wait(lambda: max(self.origin()) < WIDEST_FRAME, "the move")
        self.focus()
        self.point(1, 1)
        return self

    def origin(self):
        return self.server.origin_of(int(self.id))

    def focus(self):
        def focused():
            self.xdotool("windowfocus", self.id, check=False)
            return self.xdotool("getwindowfocus", "-f", check=False) == self.id
        self.wait(focused, "the focus")

    def xdotool(self, *arguments, check=True):
        result = subprocess.run(["xdotool", *map(str, arguments)], env=self.environment,
                                check=check, capture_output=True, timeout=120)
        self.complaint = result.stderr.decode() or self.complaint
        return result.stdout.decode().strip()

    def keys(self, *keys):
        self.xdotool("key", "--delay", 4, *keys)

    def type(self, text):
        self.xdotool("type", "--delay", 4, "--", text.rstrip("\n"))
        if text.endswith("\n"):
            self.keys("Return")

    def hold(self, key, down):
        self.xdotool("keydown" if down else "keyup", key)

    def move_to(self, x, y):
        left, top = self.origin()
        return "mousemove", left + x, top + y

    def point(self, x, y):
        self.xdotool(*self.move_to(x, y))

    def click(self, x, y):
        self.xdotool(*self.move_to(x, y), "click", "--delay", 1, 1)
        self.server.wait_for_manager()

    def menu(self, command):
        """Runs a command with the mouse."""
        self.press("menu", "top")
        for name in place_in_menu(command):
            self.press(name, "menu")

    def drag(self, *points):
        moves = [word for point in points[1:] for word in self.move_to(*point)]
        self.xdotool(*self.move_to(*points[0]), "mousedown", 1, *moves, "mouseup", 1)
        self.server.wait_for_manager()

    def read_controls(self):
        """Where the pointer was when the panel was last drawn, and what was drawn."""
        text = self.listing.read_text(errors="replace") if self.listing.exists() else ""
        lines = [line.split("\t") for line in text.split("\n")[:-1]]
        return (tuple(map(int, lines[0][1:])) if lines else None,
                [Control(*line[:2], *map(int, line[2:])) for line in lines[1:]])

    def controls(self, name="*", within=""):
        """`name` is a control's or a text, and may end in *. `within` is how its path starts."""
        def named(each):
            return each.name.startswith(name[:-1]) if name.endswith("*") else each.name == name
        return [each for each in self.read_controls()[1]
                if named(each) and f"{each.path}/".startswith(within and within + "/")]

    def control(self, name, within=""):
        """Waits for one. Of several, it is the last drawn, so a dialog's comes first."""
        return self.wait(lambda: self.controls(name, within), f"the control {name!r}")[-1]

    def wait_gone(self, name, within=""):
        self.wait(lambda: not self.controls(name, within), f"no control {name!r}")

    def hover(self, name, within="", across=0.5):
        """Returns the place, once the window has seen the pointer there with the control."""
        def is_there():
            place = self.control(name, within).at(across)
            if self.read_controls()[0] != place:
                self.point(*place)
                return None
            return place
        return self.wait(is_there, f"the pointer on {name!r}")

    def press(self, name, within="", across=0.5):
        """Clicks a control or a text."""
        self.click(*self.hover(name, within, across))

    def scroll_up(self, notches):
        self.xdotool("click", "--repeat", notches, "--delay", 2, 4)

    def hide_and_show(self):
        self.xdotool("windowunmap", "--sync", self.id, "windowmap", "--sync", self.id)
        self.find()

    def geometry(self):
        return tuple(map(int, self.xdotool("getwindowgeometry", self.id).split()[-1].split("x")))

    def resize(self, width, height):
        self.xdotool("windowsize", self.id, width, height)
        self.size = (width, height)

    def title(self):
        return self.xdotool("getwindowname", self.id, check=False) if self.id else ""

    def log(self):
        return self.errors.read_text(errors="replace")

    def count(self, work):
        """Runs count from the move to a GPU, which repeats the CPU's."""
        log = self.log().split("trace: move")[-1] if work == "run" else self.log()
        return sum(line.startswith("trace: " + work) for line in log.splitlines())

    def wait(self, condition, what):
        def alive_and_met():
            assert self.process.poll() is None, f"it ended before {what}:\n{self.log()}"
            return condition()
        return wait_for(alive_and_met, lambda: "\n".join(
            [what, self.title(), self.log()[-1500:], "xdotool said: " + self.complaint]))

    def wait_title(self, text, present=True):
        self.wait(lambda: (text in self.title()) == present, f"{text!r} in the title: {present}")

    def wait_log(self, text):
        self.wait(lambda: text in self.log(), f"{text!r} on standard error")

    def wait_until_idle(self):
        def rests():
            before = self.log()
            time.sleep(0.7)
            return self.log() == before
        self.wait(rests, "no run, inspection or drawing")

    def screen(self):
        return self.server.grab(*self.origin(), *self.size)

    def corner_of(self, pixels, panel=False):
        """Where a picture starts when it is in the middle of the image's area.

        `panel` is "drawer" if the table of objects or the line's plot is open too.
        """
        width, height, top = self.size[0], self.size[1], 0
        if panel:
            width, height, top = width - SIDE_WIDTH, height - TOP_BAR - STATUS_BAR, TOP_BAR
        if panel and re.search(r" \[\d+/\d+\]", self.title()):
            width += STRIP  # which moves the middle by half as much
        if panel == "drawer":
            height -= DRAWER
        return (width - pixels.shape[1] + 1) // 2, top + (height - pixels.shape[0] + 1) // 2

    def wait_shown(self, pixels, corner=None, tolerance=0, panel=False):
        def matches():
            x, y = corner or self.corner_of(pixels, panel)
            shown = self.screen()[y:y + pixels.shape[0], x:x + pixels.shape[1]]
            return np.abs(shown.astype(int) - pixels).max() <= tolerance
        try:
            self.wait(matches, "the expected pixels")
        except AssertionError:
            write(self.folder / "failed-screen.png", self.screen())
            raise

    def save(self, key="s"):
        """Presses a key that saves, and returns the path that the program then prints."""
        before = self.output.read_text().count("\n")
        self.keys(key)
        self.wait(lambda: self.output.read_text().count("\n") > before, "a saved file")
        return self.folder / self.output.read_text().splitlines()[before]

    def wait_exit(self, status=0):
        assert self.process.wait(PATIENCE) == status, self.log()

    def stop(self):
        """Ends it as a logout does, and returns its exit status."""
        self.process.terminate()
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.process.kill()
