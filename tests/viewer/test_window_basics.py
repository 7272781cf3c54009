"""Toggle, zoom, pan, resize and save. Small enough for the slowest software OpenGL."""

import re

import numpy as np
import pytest
from PIL import Image

from driver import BACKGROUND, read, write
from gpu_under_test import GPU

# While OpenCL compiles, the picture may be shown unfiltered, in a second texture.
REGISTRATIONS = (1, 2) if GPU == "opencl" else (1,)


def test_toggle_resize_and_screenshot(start, source, filtered, route, tmp_path):
    window = start("in.png", "--screenshot-dir", "shots")
    assert re.match(r"in\.png — edges: box,sobel — ", window.title())
    assert window.log().count("filterscope: using the") == (route != "interop")
    window.wait_shown(filtered("box,sobel"))
    window.keys("2")
    window.wait_shown(filtered("box"))
    window.wait_title("edges*: box —")
    assert re.search(r"— [\d.]+ ms —", window.title())

    for size in [(1, 1), (333, 301)]:
        window.resize(*size)
    window.wait_shown(filtered("box"))
    window.hide_and_show()
    window.keys("1", "2")
    window.wait_shown(filtered("sobel"))
    assert window.count("register") in REGISTRATIONS

    first = window.save()
    assert first == tmp_path / "shots/in-001.png"
    assert np.array_equal(read(first), filtered("sobel"))
    window.keys("0")
    second = window.save()
    assert second.name == "in-002.png" and np.array_equal(read(second), source)
    window.keys("0", "q")
    window.wait_exit()
    assert "-f 'box=enabled=false,sobel'" in window.log()


def test_a_photograph_is_shown_and_saved(start, corpus, filtered):
    photograph = corpus / "photos/lake-sherburne.jpg"
    window = start(photograph, size=(240, 135), fit=True)
    expected = filtered("box,sobel", photograph)
    window.wait_shown(expected.reshape(135, 16, 240, 16, 3).mean(axis=(1, 3)), tolerance=2)
    assert np.array_equal(read(window.save()), expected)


@pytest.mark.parametrize("shape", [(3, 5, 3), (3, 5)], ids=["rgb", "grey"])
def test_a_column_stays_straight_in_rows_of_odd_length(start, tmp_path, shape):
    pixels = np.zeros(shape, np.uint8)
    pixels[:, 3] = 255
    expected = np.zeros((3, 5, 3), np.uint8)
    expected[:, 3] = 255
    window = start(write(tmp_path / "column.png", pixels), "-f", "none")
    window.wait_shown(expected)
    assert np.array_equal(read(window.save()), expected)


def test_keys_select_step_and_change_chains(start, source, filtered):
    window = start("in.png")
    window.keys("bracketright", "bracketright", "bracketright", "bracketleft", "Down",
                "bracketright")
    window.wait_shown(filtered("box=3,sobel=rgb"))
    window.hold("space", True)
    window.wait_shown(source)
    window.hold("space", False)
    window.wait_shown(filtered("box=3,sobel=rgb"))
    window.keys("Tab")
    window.wait_title("— canny: gaussian")
    window.keys("shift+Tab")
    window.wait_shown(filtered("box=3,sobel=rgb"))


def test_zoom_is_sharp_and_stays_under_the_pointer(start, source):
    window = start("in.png", "-f", "none")
    window.wait_shown(source)
    left, top = window.corner_of(source)
    window.point(left + 20, top + 30)
    window.keys("plus", "plus")
    window.scroll_up(4)
    window.wait_title("400%")
    large = source.repeat(4, axis=0).repeat(4, axis=1)[:160, :200]
    corner = window.wait(lambda: next((
        (x, y) for screen in [window.screen()] for x in range(left - 62, left - 57)
        for y in range(top - 92, top - 87) if np.array_equal(screen[y:y + 160, x:x + 200], large)),
        None), "the enlarged image")
    window.drag((200, 200), (210, 220), (231, 245))
    window.wait_shown(large, (corner[0] + 31, corner[1] + 45))
    assert window.count("run") == 1
    window.keys("r")
    window.wait_title("248%")
    rows = np.flatnonzero((window.screen() != BACKGROUND).any(axis=(1, 2)))
    assert len(rows) == round(101 * 400 / 161)


def test_zooming_out_does_not_alias_or_tint(start, tmp_path):
    y, x = np.mgrid[:410, :730]
    pixels = np.where(((x + y) % 2 == 0)[..., None], (0, 200, 0, 255), (255, 0, 0, 0))
    write(tmp_path / "clear.png", pixels.astype(np.uint8))
    write(tmp_path / "opaque.png", pixels[..., :3].astype(np.uint8))
    window = start("opaque.png", "clear.png", "-f", "none", size=(100, 80), fit=True)
    window.wait_shown(np.full((50, 96, 3), (127, 100, 0)), tolerance=3)
    window.keys("Right")
    # Half is green, and half the checkerboard's two greys; the invisible red adds nothing.
    window.wait(lambda: window.screen()[40, 50, 2] > 0, "the second image")
    shown = window.screen()[15:65, 2:98].astype(int)
    assert np.array_equal(shown[..., 0], shown[..., 2])
    assert np.abs(shown[..., 1] - shown[..., 0] - 100).max() <= 3
    assert abs(shown[..., 0].min() - 51) <= 2 and abs(shown[..., 0].max() - 76) <= 2


def test_only_a_continuous_window_works_unasked(start, source, filtered):
    window = start("in.png", "--continuous")
    window.wait_title(" fps")
    runs = window.count("run")
    window.wait(lambda: window.count("run") > runs + 2, "more runs")
    window.wait_shown(filtered("box,sobel"))
    window.keys("c")
    window.wait_title(" fps", present=False)
    window.wait_until_idle()
    window.keys("c")
    window.wait_title(" fps")
    assert window.count("register") in REGISTRATIONS


def test_the_class_is_the_one_that_the_desktop_file_names(start, source, desktop, root):
    if desktop == "sway":
        pytest.skip("Wayland has an app_id instead")
    window = start("in.png")
    entry = (root / "packaging/filterscope.desktop").read_text()
    name = re.search(r"^StartupWMClass=(.+)", entry, re.MULTILINE)[1]
    for part in ("--class", "--classname"):
        assert window.id in window.xdotool("search", part, f"^{name}$").split()


def test_the_window_is_saved_as_it_looks(start, source, filtered):
    window = start("in.png")
    window.wait_shown(filtered("box,sobel"))
    screen = window.screen()
    with Image.open(window.save("shift+s")) as saved:
        assert np.array_equal(np.asarray(saved), screen)
