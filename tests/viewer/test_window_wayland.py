"""What is particular to Wayland. Each test has a headless sway of its own."""

import contextlib
import os

import pytest

import sway


@pytest.fixture
def start(filterscope, source, desktop):
    missing = sway.what_is_missing(filterscope.path)
    if missing:
        (pytest.fail if desktop == "sway" else pytest.skip)("missing: " + ", ".join(missing))

    def start(*arguments, size=None, **screen):
        compositor = stack.enter_context(sway.connect(**screen))
        command = filterscope.command("in.png", "--device", "cpu", *arguments)
        window = sway.SwayWindow(compositor, command, size, filterscope.folder,
                                 filterscope.environment)
        stack.callback(window.process.kill)
        return window.find()
    with contextlib.ExitStack() as stack:
        yield start


@pytest.mark.parametrize("asked, points", [(None, (1177, 736)), ((1000, 800), (500, 400))])
def test_the_window_fits_a_dense_screen(start, asked, points):
    window = start(size=asked, mode=(2560, 1600), scale=2)
    assert window.geometry() == pytest.approx(points, abs=1)


def test_a_dense_screen_shows_each_pixel_and_takes_clicks(start, source, with_panel):
    window = start("-f", "invert", size=(1400, 800), mode=(1600, 1000), scale=2)
    window.wait_title("447%")  # what 1400 pixels leave beside a panel of twice the usual width
    window.keys("ctrl+0")
    window.wait_shown(255 - source, (280, 368))
    window.click(1400 - 2 * 311, 2 * 62)  # the stage's checkbox
    window.wait_shown(source, (280, 368))


def test_fullscreen_follows_the_compositor(start):
    window = start("-f", "none", size=(400, 360), mode=(800, 600))

    def wait_size(size):
        window.wait(lambda: window.geometry() == size, f"a size of {size}")
        window.wait_until_idle()
    window.tell("fullscreen enable")
    wait_size((800, 600))
    window.keys("f")
    wait_size((400, 360))
    window.keys("f")
    wait_size((800, 600))
    window.tell("fullscreen disable")
    wait_size((400, 360))
    window.keys("f")
    wait_size((800, 600))


def test_the_app_id_is_the_desktop_files_name(start, filterscope, root):
    if sway.glfw_version(filterscope.path).startswith("3.3"):
        pytest.skip("GLFW 3.3 cannot set an app_id")
    assert [start().node()["app_id"]] == [path.stem for path in root.glob("packaging/*.desktop")]


def test_a_hidden_window_goes_on_answering(start, tmp_path):
    (tmp_path / "c.json").write_text('{"chains": {"mine": [{"filter": "invert"}]}}')
    window = start("-c", "c.json", "--continuous", size=(400, 360))
    window.keys("1")
    window.wait_title("mine*")
    window.hide()
    draws = window.count("draw")
    window.wait(lambda: window.count("draw") > draws + 10, "more frames than a driver queues")
    (tmp_path / "new").write_text("{ broken")
    os.replace(tmp_path / "new", tmp_path / "c.json")
    window.wait_title("error: c.json")
    assert window.stop() == 0
    assert """"mine" was: -f 'invert=enabled=false'""" in window.log()


def test_unsaved_chains_are_printed_when_the_compositor_dies(start):
    window = start("-f", "box", "--continuous", size=(400, 360))
    window.keys("bracketright")
    window.wait_title("custom*")
    window.server.process.kill()
    window.wait_exit()  # GLFW reports it as a request to close
    assert window.log().count(""""custom" was: -f 'box=radius=2'""") == 1
