"""Fixtures for tests of the real window.

They start an Xvfb and use the CPU. With FILTERSCOPE_TEST_ROUTE set to interop or staged, they use
a GPU and the display that is there, and fail unless the viewer chooses that route by itself.

FILTERSCOPE_TEST_DESKTOP=openbox puts that window manager on the Xvfb. FILTERSCOPE_TEST_DESKTOP=sway
uses a headless sway instead, and needs a GLFW with Wayland, which LD_LIBRARY_PATH may supply.
"""

import os
import shutil
import subprocess

import pytest

import sway
import x_server
from driver import Window, pattern, read, write
from gpu_under_test import GPU

ROUTE = os.environ.get("FILTERSCOPE_TEST_ROUTE")
NAMED_GPU = [] if GPU == "cuda" else ["--device", GPU]  # auto finds CUDA by itself
SMALL = (400, 360)  # too narrow for the panel


@pytest.fixture(scope="session")
def desktop():
    name = os.environ.get("FILTERSCOPE_TEST_DESKTOP", "bare")
    assert name in ("bare", "openbox", "sway"), "FILTERSCOPE_TEST_DESKTOP is unknown"
    return name


@pytest.fixture(scope="session")
def server(desktop, build):
    if desktop == "sway":
        assert not sway.what_is_missing(build / "filterscope")
        with sway.connect() as compositor:
            yield compositor
        return
    existing = x_server.existing_display()
    for tool in ["xdotool"] + ([] if existing else ["Xvfb"]):
        if not shutil.which(tool):
            pytest.skip(f"{tool} is missing")
    with x_server.connect(existing, openbox=desktop == "openbox") as connection:
        yield connection


@pytest.fixture(scope="session")
def route(request):
    if ROUTE:
        request.getfixturevalue("gpu")
    return ROUTE or "cpu"


@pytest.fixture
def start(server, desktop, route, filterscope):
    """Opens a window, at 100% unless `fit`. It must still be well when the test ends."""
    windows = []

    def start(*arguments, size=SMALL, fit=False, program=filterscope.path, env=None,
              stdin=subprocess.DEVNULL, expect=route,
              device=("--device", "cpu") if route == "cpu" else NAMED_GPU):
        kind = sway.SwayWindow if desktop == "sway" else Window
        window = kind(server, [program, *arguments, *device], size, filterscope.folder,
                      {**filterscope.environment, **(env or {})}, stdin)
        windows.append(window)
        window.find().wait_title("— CPU" if expect == "cpu" else f", {expect} —")
        window.may_leave_gpu = False
        if not fit:
            window.keys("ctrl+0")
        return window

    yield start
    running = [window for window in windows if window.process.poll() is None]
    for window, status in [(window, window.stop()) for window in running]:
        assert status == 0, window.log()
    for window in windows:
        assert getattr(window, "may_leave_gpu", True) or "moving to" not in window.log()


@pytest.fixture
def source(tmp_path):
    """The pixels of in.png."""
    return read(write(tmp_path / "in.png", pattern(161, 101)))


@pytest.fixture
def filtered(filterscope):
    """What `apply` makes of an image on the CPU."""
    def filtered(spec, image="in.png"):
        filterscope("apply", image, "-f", spec, "--device", "cpu", "-o", ".expected.ppm")
        return read(filterscope.folder / ".expected.ppm")
    return filtered


@pytest.fixture(scope="session")
def with_panel(build):
    if not (build / "tests/viewer/filterscope-keys-only").exists():
        pytest.skip("this build has no Dear ImGui")
