"""The Objects view, and the plot along a line."""

import csv

import numpy as np
from PIL import Image

from driver import DRAWER, STATUS_BAR, write

WIDTH, HEIGHT = SIZE = (800, 640)
DRAWER_TOP = HEIGHT - STATUS_BAR - DRAWER
OUTLINE, MARK, SELECTED = (0, 229, 255), (255, 214, 10), (44, 107, 196)
ACCENT, QUIET = (90, 167, 255), (160, 164, 173)


def near(pixels, colour, tolerance=1):
    return np.abs(pixels.astype(int) - colour).max(axis=-1) <= tolerance


def row(index):
    return DRAWER_TOP + 59 + 18 * index


def test_objects_are_outlined_listed_and_saved(with_panel, start, tmp_path):
    pixels = np.full((200, 300), 20, np.uint8)
    pixels[10:130, 10:130] = 200  # a ring
    pixels[30:110, 30:110] = 20
    pixels[50:90, 50:90] = 150  # inside it
    pixels[140:190, 200:290] = 110
    write(tmp_path / "in.png", pixels)
    (tmp_path / "in-001.csv").write_text("mine")
    window = start("in.png", "-f", "threshold=100", size=SIZE)
    window.keys("shift+o")
    window.wait_title(", 3 objects")
    left, top = window.corner_of(pixels, panel="drawer")
    inside = pixels[5:-5, 5:-5] > 100
    eroded = np.all([pixels[5 + y:195 + y, 5 + x:295 + x] > 100
                     for y in (-1, 0, 1) for x in (-1, 0, 1)], axis=0)
    window.wait(lambda: np.array_equal(
        near(window.screen()[top + 5:top + 195, left + 5:left + 295], OUTLINE), inside & ~eroded),
        "the outlines")
    label = window.screen()[top + 157:top + 173, left + 237:left + 253]
    assert label.min(axis=2).max() > 180 and label.max(axis=2).min() < 70

    for x, y, text in [(60, 60, "number 2 has area 1600"), (20, 70, "number 1 has area 8000")]:
        window.click(left + x, top + y)
        window.wait_title(text)
    window.click(150, DRAWER_TOP + 39)  # by area
    window.wait_title("3 objects by area")
    window.wait(lambda: near(window.screen()[row(2), 16], SELECTED), "the selected row, last")
    window.click(100, row(1))
    window.wait_title("number 3 has area 4500")
    window.wait(lambda: near(window.screen()[top + 160, left + 196], MARK, 40), "its box")

    saved = window.save("ctrl+e")
    assert saved.name == "in-002.csv" and (tmp_path / "in-001.csv").read_text() == "mine"
    rows = list(csv.DictReader(saved.read_text().splitlines()))
    assert [(line["file"], line["object"], line["area"], float(line["mean"])) for line in rows] == [
        ("in.png", "2", "1600", 150), ("in.png", "3", "4500", 110), ("in.png", "1", "8000", 200)]
    window.keys("braceright")
    window.wait_title(", 2 objects")
    window.wait_until_idle()


def test_the_count_follows_video(start, tmp_path):
    frames = np.zeros((9, 20, 40, 4), np.uint8)
    frames[..., 3] = 255
    for count, frame in enumerate(frames):
        frame[5, :4 * count:4, :3] = 255
    frames.tofile(tmp_path / "frames")
    window = start("--raw", "40x20", "--rate", "20", "frames", "-f", "resize=scale=2")
    window.keys("shift+o")
    window.wait_title("of 80x40, 8 objects")


def test_a_million_objects_are_found_by_row(start, tmp_path):
    pixels = np.zeros((2000, 2002), np.uint8)
    pixels[::2, ::2] = 255
    write(tmp_path / "in.png", pixels)
    window = start("in.png", "-f", "none", fit=True)
    window.keys("shift+o")
    window.wait_title(", 1001000 objects")
    window.keys("shift+z")
    window.wait_title("by falling object")
    window.keys("ctrl+Down", "ctrl+Down")
    window.wait_title("1600%, 1001000 objects by falling object, number 1000999 has area 1")
    window.click(200 - 32, 180 - 64)  # from the last, which is in the middle
    window.wait_title("number 998997 has")


def test_a_line_plots_both_sides(with_panel, start, tmp_path):
    ramp = np.tile(np.arange(200, dtype=np.uint16) * 300 + 1000, (100, 1))
    Image.fromarray(ramp).save(tmp_path / "in.png")
    window = start("in.png", "-f", "flip,invert", size=SIZE)
    window.keys("shift+l")
    left, top = window.corner_of(ramp, panel="drawer")
    window.wait(lambda: window.screen()[top + 1, left + 1].max() < 40
                and window.screen()[top + 1, left + 198].min() > 200, "the image to move up")
    window.drag((left, top + 20), (left + 50, top + 70))
    window.wait_log("profile of 51")

    def heights(colour):
        """Near each end of the plot, from 0 at its bottom to 1 at its top."""
        plot = window.screen()[DRAWER_TOP + 37:DRAWER_TOP + 186]
        found = [np.flatnonzero(near(plot[:, x], colour, 45)) for x in (80, 438)]
        return [1 - rows.mean() / 148 if rows.size else np.nan for rows in found]
    before = ramp[0, [199, 149]].astype(float)
    least, span = 65535 - before[0], 2 * before[0] - 65535
    for colour, values in [(QUIET, before), (ACCENT, 65535 - before)]:
        window.wait(lambda: np.allclose(heights(colour), (values - least) / span, atol=0.02),
                    f"a line through {values}")
    window.drag((left + 50, top + 70), (left + 199, top + 70))  # its end
    window.wait_log("profile of 200")
