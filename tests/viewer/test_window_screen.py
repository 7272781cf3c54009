"""Fullscreen and the interface's scale, on a 4K screen under a window manager."""

import shutil

import numpy as np
import pytest

import x_server

SCREEN = (3840, 2160)
PANEL = (27, 28, 32)
REMOVE, ADD = 0, 1


@pytest.fixture(scope="module")
def server(desktop):
    if desktop == "sway" or x_server.existing_display():
        pytest.skip("it needs an Xvfb of its own")
    for tool in ("openbox", "xdotool", "Xvfb"):
        if not shutil.which(tool):
            pytest.skip(f"{tool} is missing")
    with x_server.connect(size="%dx%d" % SCREEN, openbox=True) as connection:
        yield connection


def wait_size(window, size):
    window.wait(lambda: window.geometry() == size, f"a size of {size}")
    window.size = size


def test_fullscreen_follows_the_window_manager(start, server, source):
    window = start("in.png", "-f", "none")
    small = window.size
    window.keys("p")

    def manager(action, size):
        drawn = window.count("draw")
        server.ask_manager(int(window.id), "_NET_WM_STATE", action,
                           server.atom("_NET_WM_STATE_FULLSCREEN"))
        wait_size(window, size)
        window.wait(lambda: window.count("draw") > drawn, "a frame")
        window.wait_until_idle()

    manager(ADD, SCREEN)
    window.keys("f")
    wait_size(window, small)
    window.keys("f")
    wait_size(window, SCREEN)
    window.wait_until_idle()
    manager(REMOVE, small)
    window.keys("f")
    wait_size(window, SCREEN)


def test_the_controls_keep_their_size_and_stay_in_sight(with_panel, start, server, source):
    window = start("in.png", "-f", "none", size=None)

    def shows_panel_of(width):
        right = window.size[0]
        left, top = window.origin()
        row = server.grab(left, top + window.size[1] // 2, right, 1)[0]
        return np.all(row == PANEL, axis=1).sum() == width
    wait_size(window, (2880, 1680))
    window.wait(lambda: shows_panel_of(680), "the panel at twice the size")
    window.resize(1400, 1400)
    window.wait(lambda: shows_panel_of(680), "the same panel in a smaller window")
    window.keys("f")
    wait_size(window, SCREEN)
    window.wait(lambda: shows_panel_of(680), "the same panel in fullscreen")
