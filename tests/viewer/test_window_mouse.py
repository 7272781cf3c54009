"""A whole session with the mouse alone, under a window manager, from a start with no arguments."""

import shutil

import numpy as np
import pytest

import x_server
from driver import Window, pattern, read, write

pytestmark = pytest.mark.usefixtures("with_panel")


class MouseWindow(Window):
    def xdotool(self, *arguments, **options):
        assert not {"key", "keydown", "type"} & set(arguments), "this test has no keyboard"
        return super().xdotool(*arguments, **options)

    def go_to(self, *folders):
        """In the chooser, from the home folder."""
        self.press("Home", "dialog")
        for folder in folders:
            self.press(folder + "/", "dialog")
            self.wait_gone(folder + "/", "dialog")


@pytest.fixture
def launch(filterscope, tmp_path):
    for tool in "Xvfb", "xdotool", "openbox":
        if not shutil.which(tool):
            pytest.skip(f"{tool} is missing")
    windows = []
    with x_server.connect(size="1280x760", openbox=True) as server:
        def launch():
            environment = {**filterscope.environment, "HOME": str(tmp_path / "home")}
            window = MouseWindow(server, [filterscope.path], None, tmp_path, environment)
            windows.append(window)
            return window.find()
        yield launch
        for window in windows:
            window.stop()


def test_a_chain_is_made_used_and_found_again_with_the_mouse(launch, filterscope, tmp_path):
    home = tmp_path / "home"
    for folder in "trip", "scans", "elsewhere":
        (home / folder).mkdir(parents=True)
    write(home / "trip/lake.jpg", pattern(320, 200))
    for number in range(3):
        write(home / f"scans/{number}.png", pattern(90, 60, number))

    window = launch()
    window.menu("open")
    window.go_to("trip")
    window.press("lake.jpg", "dialog")
    window.wait_title("lake.jpg")

    window.menu("new-chain")
    window.press("Create")
    for stage, name in enumerate(["gaussian", "sobel"]):
        window.press("add-stage")
        window.press(name, "dialog")
        window.control(f"{stage + 1}  {name}")
    window.press("slider", "stages/0", across=0.25)
    window.press("rgb", "stages/1")
    window.wait_title(",sobel=mode=rgb —")
    spec = window.title().partition("my-chain*: ")[2].partition(" —")[0]
    assert spec.startswith("gaussian=sigma=")
    window.menu("rename-chain")
    window.press("gaussian-sobel", "dialog")
    window.press("Rename", "dialog")
    window.wait_title("gaussian-sobel*: ")
    window.press("save-chain")
    window.wait_title(f"gaussian-sobel: {spec} —")

    window.menu("benchmark")
    for row in "copy", "1 gaussian", "2 sobel", "whole chain":
        window.control(row, "Benchmark")
    assert window.controls("1.0× copy") and "a copy of 320 × 200" in window.log()

    window.menu("save-as")
    window.press("Choose where...")
    window.go_to("elsewhere")
    window.press("Save", "dialog")
    saved, = window.wait(lambda: list((home / "elsewhere").glob("*.png")), "the saved result")
    filterscope("apply", home / "trip/lake.jpg", "-f", spec, "-o", "expected.png")
    assert np.array_equal(read(saved), read(tmp_path / "expected.png"))

    window.menu("apply-folder")
    window.press("Choose...", "dialog/0")
    window.go_to("scans")
    window.press("Choose this folder")
    window.press("Apply")
    window.control("Saved 3 of 3 *", "Folder")
    filterscope("apply", home / "scans", "--chain", "gaussian-sobel", "-o", "expected/")
    made, expected = ({path.name: path.read_bytes() for path in folder.iterdir()}
                      for folder in (home / "scans/gaussian-sobel", tmp_path / "expected"))
    assert made == expected and len(made) == 3

    window.menu("quit")
    window.wait_exit()
    window = launch()
    for name in "canny", "gaussian-sobel":
        window.press("chains")
        window.press(name, "chain")
        window.wait_title(f"— {name}: ")
    window.wait_title(f"gaussian-sobel: {spec} —")
