"""The side panel, by mouse. Its layout does not depend on the font."""

import numpy as np
import pytest

from driver import BACKGROUND, SIDE_WIDTH, TOP_BAR, pattern, write

pytestmark = pytest.mark.usefixtures("with_panel")

WIDTH, HEIGHT = SIZE = (800, 640)
CHECKBOX, EYE, REMOVE, NUMBER = (WIDTH - x for x in (311, 74, 29, 46))
TRACK_START, TRACK_END = WIDTH - 229, WIDTH - 85
PANEL, QUIET, WARNING = (27, 28, 32), (160, 164, 173), (242, 182, 90)


def card(*parameter_counts):
    """The middle of a card's heading, below cards with these numbers of parameters."""
    return 62 + sum(38 + (26 * count + 6 if count else 0) for count in parameter_counts)


def row(heading, index):
    return heading + 29 + 26 * index


def has(pixels, colour, tolerance=0):
    return (np.abs(pixels.astype(int) - colour).max(axis=-1) <= tolerance).any()


def test_stages_are_toggled_moved_removed_and_added(start, source, filtered):
    window = start("in.png", "-f", "invert,threshold", size=SIZE)
    window.click(CHECKBOX, card(0))
    window.wait_shown(filtered("invert"), panel=True)
    window.click(CHECKBOX, card(0))
    window.drag(window.hover("name", "stages/1"), (CHECKBOX, TOP_BAR))
    window.wait_title("custom*: threshold,invert —")
    window.menu("move-stage-down")
    window.wait_title("custom: invert,threshold —")
    window.click(REMOVE, card(0))
    window.click(WIDTH - 170, card(0))  # "Add a stage"
    window.type("gau\n")
    window.wait_shown(filtered("invert,gaussian"), panel=True)
    window.keys("a")
    window.type("sob")
    window.click(WIDTH // 2, 104)
    window.wait_shown(filtered("invert,gaussian,sobel"), panel=True)
    window.click(EYE, card(0))
    window.wait_shown(filtered("invert,gaussian"), panel=True)


def test_many_choices_are_a_menu(start, source, filtered):
    window = start("in.png", "-f", "channel", size=SIZE)
    window.click(TRACK_START + 40, row(card(), 0))
    window.click(TRACK_START + 40, row(card(), 0) + 54)
    window.wait_title("channel=which=green —")
    window.wait_shown(filtered("channel=green"), panel=True)


def test_each_type_of_parameter_has_its_control(start, source, filtered):
    window = start("in.png", "-f", "box,threshold", size=SIZE)
    y = row(card(), 0)
    window.drag((TRACK_START, y), (TRACK_START + 30, y), (TRACK_END + 40, y))
    window.wait_title("box=radius=127,")
    window.click(WIDTH - 109, 22)  # one undo takes back the whole drag
    window.wait_title("custom: box,threshold")

    window.click(NUMBER, y)
    window.type("12\n")  # and the digits switch no stages
    window.click(TRACK_END + 20, row(card(), 2))
    window.click(TRACK_START + 4, row(card(3), 1))
    window.wait_shown(filtered("box=12:border=replicate,threshold=otsu=true"), panel=True)

    window.click(NUMBER, y)
    window.type("999\n")
    window.click(NUMBER, row(card(), 1))
    window.type("2")
    window.click(CHECKBOX, card(3))  # leaving a field keeps what was typed
    window.wait_title("box=radius=12:iterations=2:border=replicate —")


def test_a_field_is_edited_with_the_usual_keys(start, source):
    window = start("in.png", "-f", "box", size=SIZE)
    window.click(NUMBER, row(card(), 0))
    window.type("927")
    window.keys("Home", "Delete", "End", "Left", "BackSpace", "1", "Return")
    window.wait_title("box=radius=17 —")
    window.click(NUMBER, row(card(), 0))
    window.keys("End", "shift+Left", "ctrl+x", "Return")
    window.wait_title("custom: box —")
    window.click(NUMBER, row(card(), 1))
    window.keys("9", "ctrl+a", "ctrl+v", "Return")
    window.wait_title("box=iterations=7 —")
    window.click(NUMBER, row(card(), 0))
    window.keys("End", "2", "BackSpace")  # back to what it was
    window.click(NUMBER, row(card(), 1))
    window.type("3")
    window.click(NUMBER, row(card(), 0))
    window.wait_title("box=iterations=3 —")


def test_a_shortcut_takes_what_is_being_typed(start, source, filterscope):
    window = start("in.png", "-f", "gaussian", size=SIZE)
    window.click(NUMBER, row(card(), 0))
    window.type("3.5")
    window.keys("ctrl+s")
    window.wait_log("saved the chain")
    assert '"sigma": 3.5' in filterscope.user_config.read_text()


def test_a_matrix_is_typed_whole_or_by_cell(start, source, filtered):
    window = start("in.png", "-f", "convolve", size=SIZE)
    window.click(NUMBER, row(card(), 0))
    window.type("0 0 0/0 1 0/0 0 0\n")
    window.click(NUMBER, row(card(), 3))
    window.type("-0.5\n")
    window.wait_shown(filtered("convolve=0 0 0/0 1 0/0 0 -0.5"), panel=True)


def test_the_menu_changes_the_chain(start, source):
    window = start("in.png", size=SIZE)
    window.click(WIDTH - 230, 22)
    window.keys("Escape", "2")
    window.wait_title("edges*: box —")
    window.click(WIDTH - 230, 22)
    window.click(WIDTH - 230, 76)
    window.wait_title("— canny: ")


def test_each_stage_that_runs_shows_its_time(start, source):
    window = start("in.png", "-f", "invert=enabled=false,grayscale", size=SIZE)

    def timed(heading):
        return has(window.screen()[heading + 9:heading + 12, EYE - 70:EYE - 14], WARNING)
    window.wait(lambda: timed(card(0)), "the second stage's time")
    assert not timed(card())
    window.keys("1", "2")
    window.wait(lambda: timed(card()) and not timed(card(0)), "the first stage's time")


def check_pixel(window, x, y, stages):
    def swatches():
        screen = window.screen()
        return [tuple(screen[HEIGHT - 17 - 18 * up, WIDTH - SIDE_WIDTH + 18])
                for up in reversed(range(len(stages)))]
    for index, pixels in enumerate(stages):
        window.wait_log("pixel %d %d after %d: %d %d %d 255\n" % (x, y, index, *pixels[y, x]))
    window.wait(lambda: swatches() == [tuple(pixels[y, x]) for pixels in stages], "the swatches")


def test_the_pixel_is_followed_through_every_stage(start, source, filtered):
    specs = ["box=2", "invert=enabled=false", "equalize", "sobel"]
    window = start("in.png", "-f", ",".join(specs), size=SIZE)
    window.keys("2")
    specs[1] = "invert"
    stages = [source] + [filtered(",".join(specs[:count])) for count in range(1, 5)]
    left, top = window.corner_of(source, panel=True)
    work = None
    for x, y in [(0, 0), (160, 100), (37, 81)]:
        window.point(left + x, top + y)
        check_pixel(window, x, y, stages)
        work = work or [window.count(kind) for kind in ("upload", "run", "inspect")]
    assert work == [window.count(kind) for kind in ("upload", "run", "inspect")]


def test_inspection_past_its_memory_budget_keeps_parts(start, tmp_path):
    pixels = pattern(2600, 1040)
    write(tmp_path / "in.png", pixels)
    stages = ["invert=as=first", "flip", *["invert"] * 29, "flip", "combine=max:with=first"]
    window = start("in.png", "-f", ",".join(stages), size=SIZE, fit=True)
    for screen_x in (11, 448):
        window.point(screen_x, 330)
        x = int((screen_x + 0.5) * 2600 / 460)
        pixel = pixels[528, x]
        window.wait_log(f"pixel {x} 528 after 33: %d %d %d" % tuple(np.maximum(pixel, 255 - pixel)))
        assert f"pixel {2599 - x} 528 after 31: %d %d %d" % tuple(pixel) in window.log()


def test_the_histogram_follows_the_result(start, tmp_path):
    pixels = np.full((100, 160), 64, np.uint8)
    pixels[:20] = 0
    write(tmp_path / "in.png", pixels)
    window = start("in.png", "-f", "invert", size=SIZE)

    def shows(levels, clipped):
        screen = window.screen()[:, WIDTH - SIDE_WIDTH:]
        bars = np.flatnonzero((screen[HEIGHT - 106] == QUIET).all(axis=1))
        found = (bars - 17 + 0.5) * 256 / 306 - 0.5
        text = screen[HEIGHT - 98:HEIGHT - 72]
        return (all(any(abs(found - level) < 2) for level in levels)
                and all(min(abs(level - np.array(levels))) < 2 for level in found)
                and (has(text[:, :120], WARNING, 40), has(text[:, 220:], WARNING, 40)) == clipped)
    window.wait(lambda: shows([191, 255], (False, True)), "the inverted histogram")
    window.keys("1")
    window.wait(lambda: shows([0, 64], (True, False)), "the original's histogram")
    window.wait_until_idle()


def test_help_covers_the_window_until_closed(start, source, filtered):
    window = start("in.png", size=SIZE)
    window.keys("h")
    window.wait(lambda: tuple(window.screen()[320, 190]) == PANEL, "the list of keys")
    window.keys("Escape", "p")
    window.wait_shown(filtered("box,sobel"))
    assert not has(window.screen()[:, -100:], PANEL)


@pytest.mark.parametrize("fonts", [True, False])
def test_the_panel_scales_with_or_without_a_font(start, source, filtered, tmp_path, fonts,
                                                 no_fonts):
    (tmp_path / "c.json").write_text('{"window": {"scale": 2}}')
    window = start("in.png", "-c", "c.json", size=(1300, 700), env={} if fonts else no_fonts)
    window.click(1300 - 2 * 311, 2 * card())
    window.wait_shown(filtered("sobel"), (230, 318))
    assert [tuple(pixel) for pixel in window.screen()[150, 619:621]] == [BACKGROUND, PANEL]


def test_text_grows_when_the_scale_changes(start, source, tmp_path):
    (tmp_path / "c.json").write_text('{"window": {"scale": 1}}')
    window = start("in.png", "-c", "c.json", size=(1300, 700))

    def height_of_name(scale):
        corner = window.screen()[:TOP_BAR * scale, 44 * scale:84 * scale]
        return (corner.min(axis=2) > 120).any(axis=1).sum()
    window.wait(lambda: 9 <= height_of_name(1) <= 16, "the image's name")
    (tmp_path / "c.json").write_text('{"window": {"scale": 2}}')
    window.wait(lambda: 18 <= height_of_name(2) <= 32, "the name at twice the size")
