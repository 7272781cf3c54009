"""Choosing a stage's inputs, further images, and picking colours."""

import numpy as np

from driver import SIDE_WIDTH, pattern, read, write

WIDTH, HEIGHT = SIZE = (800, 640)
OUTLINE, FIRST_WIRE = (0, 229, 255), (242, 182, 90)


def test_inputs_are_chosen_from_a_list(with_panel, start, source, filtered):
    window = start("in.png", "-f", "invert,grayscale,combine=difference", size=SIZE)

    def first_card_warns():
        line = window.screen()[80:100, WIDTH - SIDE_WIDTH + 24:WIDTH - 170].astype(int)
        return (np.abs(line - FIRST_WIRE).max(axis=2) < 60).any()
    window.press("input", "stages/1")  # the second stage's menu, and its first item
    window.click(WIDTH - 200, 130)
    window.wait_title("invert,grayscale=from=source,combine")
    window.wait(first_card_warns, "the warning that nothing reads the first stage")
    window.click(WIDTH - 100, 257)  # the third's `with`, and its second item
    window.click(WIDTH - 100, 311)
    spec = "invert=as=invert,grayscale=from=source,combine=mode=difference:with=invert"
    window.wait_title(f": {spec} —")
    window.wait_shown(filtered(spec), panel=True)
    assert not first_card_warns()
    gutter = window.screen()[110:215, WIDTH - SIDE_WIDTH:WIDTH - SIDE_WIDTH + 12].astype(int)
    assert (np.abs(gutter - FIRST_WIRE).max(axis=2).min(axis=1) < 60).all()

    window.keys("shift+Up", "shift+Up")  # the second would pass what it reads
    window.wait_title("invert=as=invert,combine=mode=difference:with=invert,grayscale")
    window.keys("Up", "Delete")
    window.wait_title(": combine=mode=difference")
    window.keys(*["ctrl+z"] * 4)
    window.wait_title("custom: invert,grayscale,combine=mode=difference —")


def test_a_further_image_is_read_compared_and_reloaded(start, source, tmp_path):
    other = read(write(tmp_path / "other.png", pattern(161, 101, seed=1)))
    window = start("in.png", "--with", "b=other.png", "-f", "combine=max:with=b")
    result = np.maximum(source, other)
    window.wait_shown(result)
    assert np.array_equal(read(window.save()), result)
    window.keys("shift+w")
    window.wait_title("wipe against b")
    left, top = window.corner_of(source)
    window.wait_shown(other[:25, :199 - left], (left, top))
    window.keys("d")
    window.wait_shown(np.minimum((result.astype(int) - other) * 4, 255))

    write(tmp_path / "other.png", other[:50])
    window.wait_title("error: stage 1 (combine)")
    window.keys("shift+Delete", "d")
    window.wait_title("against", present=False)
    window.wait_title('reads "b", which is not open')
    window.keys("shift+k")  # the image itself takes the missing name
    window.wait_title("error", present=False)
    window.wait_shown(source)


def test_a_further_image_is_opened_in_the_window(with_panel, start, source, tmp_path):
    (tmp_path / "more").mkdir()
    other = read(write(tmp_path / "more/2nd try.png", pattern(161, 101, seed=1)))
    window = start("in.png", "-f", "invert", size=SIZE)
    window.keys("ctrl+o")
    window.type("missing.png\n")
    window.wait_log("missing.png")
    window.keys("ctrl+o")
    window.type("mo\n")
    window.click(WIDTH // 2, 155)  # the entry after ".."
    window.wait_title("wipe against image_2nd_try")
    window.keys("Escape", "Escape", "j")
    window.wait_title("invert=from=image_2nd_try")
    window.keys("d")
    window.wait_shown(np.minimum(np.abs(255 - 2 * other.astype(int)) * 4, 255), panel=True)


def test_colours_are_picked_from_the_stages_input(start, tmp_path):
    reds, orange, blue = [(200, 20, 26), (200, 44, 20)], (230, 120, 20), (20, 40, 200)
    colours = np.array([[*reds, orange, blue]], np.uint8).repeat(40, axis=0).repeat(40, axis=1)
    write(tmp_path / "in.png", 255 - colours)
    window = start("in.png", "-f", "invert,hsv_range,range=from=source")
    left, top = window.corner_of(colours)

    def wait_selected(patches):
        def undimmed():
            middles = window.screen()[top + 20, left + 20:left + 160:40]
            return list(np.flatnonzero((middles == shown[0, ::40]).all(axis=1)))
        window.wait(lambda: undimmed() == patches, f"patches {patches} alone")
    shown = colours
    window.keys("Down", "x")
    window.wait_shown(shown)
    window.click(left + 20, top + 20)
    window.wait_title("hsv_range=hue_low=176:hue_high=2:")
    wait_selected([0])
    assert np.abs(window.screen()[top + 20, left + 39].astype(int) - OUTLINE).max() <= 1
    window.hold("shift", True)
    window.click(left + 60, top + 20)
    window.hold("shift", False)
    window.wait_title("hsv_range=hue_low=176:hue_high=7:")
    wait_selected([0, 1])
    window.click(left + 140, top + 20)
    wait_selected([3])

    shown = 255 - colours
    window.keys("Down", "x")
    window.wait_shown(shown)
    window.click(left + 100, top + 20)
    window.wait_title("range=low=103:high=124")
    wait_selected([2])
