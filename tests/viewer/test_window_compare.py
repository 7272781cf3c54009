"""Comparing with the original, looking closely, keyboards, and the build with no panel."""

import re

import numpy as np
import pytest

from driver import read, write


def test_the_wipe_is_dragged(start, source, filtered):
    window = start("in.png", "-f", "invert")
    left, top = window.corner_of(source)
    window.keys("w")
    for line in (200, 150):
        window.drag((200, 20), (line, 25))
        # The rows above its handle.
        window.wait_shown(source[:25, :line - left - 1], (left, top))
        window.wait_shown(255 - source[:25, line - left + 1:], (line + 1, top))
    window.keys("Escape")
    window.wait_shown(255 - source)


def test_the_difference_is_amplified(start, source, filtered):
    window = start("in.png", "-f", "box")
    difference = np.abs(filtered("box").astype(int) - source)
    window.keys("d")
    window.wait_shown(np.minimum(difference * 4, 255))
    window.keys("shift+d")
    window.wait_shown(np.minimum(difference * 8, 255))


def test_a_fine_difference_shows_when_zoomed_out(start, tmp_path):
    y, x = np.mgrid[:400, :1600]
    write(tmp_path / "in.png", ((x + y) % 2 * 15 + 120).astype(np.uint8))
    window = start("in.png", "-f", "invert", fit=True)
    window.keys("d")
    window.wait_shown(np.full((100, 400, 3), 60))


def test_any_stage_is_shown_and_saved(start, source, filtered):
    window = start("in.png", "-f", "box=3,invert,sobel")
    window.keys("v")
    window.wait_shown(filtered("box=3"))
    window.keys("Down")
    window.wait_shown(filtered("box=3,invert"))
    assert np.array_equal(read(window.save()), filtered("box=3,invert"))
    window.keys("v")
    window.wait_shown(filtered("box=3,invert,sobel"))


def test_the_numbers_on_the_pixels_can_be_read(start, tmp_path):
    values = np.array([[0, 1, 2, 3, 4], [5, 6, 7, 8, 9], [108, 237, 164, 255, 199]], np.uint8)
    write(tmp_path / "in.png", 255 - values)
    window = start("in.png", "-f", "invert", size=(599, 420))
    window.keys("p", *["plus"] * 14)
    window.wait_title("12800%")
    window.resize(640, 384)
    large = values.repeat(128, axis=0).repeat(128, axis=1)[..., None].astype(int)
    window.wait_shown(large[1:40, 1:128], (1, 1))
    window.wait_shown(large[257:280, 513:], (513, 257))
    ink = np.abs(window.screen() - large)[..., 1]
    assert ink[:, ::128].min() > 10 and ink[::128].min() > 10  # the grid

    def glyph(row, column, offset):
        x, y = column * 128 + 64 + offset, row * 128 + 64
        patch = ink[y - 12:y + 12, x - 7:x + 7]
        return patch / patch.max()
    digits = [glyph(*divmod(digit, 5), 0) for digit in range(10)]
    for column, value in enumerate(values[2]):
        seen = [np.argmin([np.abs(glyph(2, column, offset) - digit).sum() for digit in digits])
                for offset in (-15, 0, 15)]
        assert "".join(map(str, seen)) == str(value)
    window.keys("g")
    window.wait_shown(large)


# X key codes, which name places: 108 is AltGr, 50 Shift and 37 Ctrl.
@pytest.mark.parametrize("layout, plus, minus, less, more, undo, second", [
    ("de", "35", "61", "108+17", "108+18", "37+29", "11"),
    ("fr", "50+21", "15", "108+14", "108+20", "37+25", "11"),
])
def test_keys_follow_the_layout(start, server, source, layout, plus, minus, less, more, undo,
                                second):
    window = start("in.png", "-f", ",".join(["box=5"] + ["invert"] * 8))
    inverts = ",invert" * 8
    try:
        server.set_layout(layout)
        window.keys(plus, plus, plus, minus)
        window.wait_title("200%")
        window.keys(more, more, more, less)
        window.wait_title(f": box=radius=7{inverts} —")
        window.keys(undo, second)
        window.wait_title(f": box=radius=8{inverts[7:]} —")
    finally:
        server.set_layout("us")


def test_keys_are_rebound_in_the_config(start, source, filtered, tmp_path):
    (tmp_path / "c.json").write_text(
        '{"keys": {"increase": ["x", "ctrl+F5"], "toggle-stage-2": "q", "toggle-all": []}}')
    window = start("in.png", "-c", "c.json")
    window.keys("bracketright", "0", "x", "ctrl+F5", "q")
    window.wait_shown(filtered("box=3"))


def test_fullscreen_and_back(start, source, server):
    window = start("in.png", "-f", "none")
    for key, size in [("f", server.size), ("F11", (400, 360))]:
        window.focus()
        window.keys(key)
        window.wait(lambda: window.geometry() == size, f"a size of {size}")
    assert window.count("register") == 1


def test_the_build_with_no_panel_works_by_its_keys(start, build, source, filtered, filterscope):
    program = build / "tests/viewer/filterscope-keys-only"
    window = start("in.png", "-f", "invert", size=(640, 440),
                   program=program if program.exists() else filterscope.path)
    window.keys("a", "t", "bracketright", "e", "bracketright", "shift+Up")
    window.wait_shown(filtered("box=2:iterations=2,invert"))
    window.keys("Down", "Delete", "h", "q")
    window.wait_title("unsaved changes: Ctrl+S saves them")
    assert "Ctrl+Z" in window.log()
    window.keys("ctrl+s")
    window.wait_exit()
    saved = filterscope.json("export", "--to", "json", "--chain", "custom")["chains"]["custom"]
    assert [(stage["filter"], stage["radius"]) for stage in saved] == [("box", 2)]


def test_the_guide_names_every_command(root):
    table = (root / "src/viewer/input/commands.c").read_text()
    names = re.findall(r'^    \{"([a-z-]+)",', table, re.MULTILINE)
    guide = (root / "docs/viewer.md").read_text()
    assert len(names) > 30 and [name for name in names if f"`{name}`" not in guide] == []
