"""16 bits, floats and pages: the display range, false colour, true values and saving."""

import numpy as np
from PIL import Image

from driver import SIDE_WIDTH, STATUS_BAR, pattern, read, write

WIDTH, HEIGHT = SIZE = (800, 640)
MISSING = (142, 23, 128)  # between its two stripes


def micrograph(seed=0):
    """12 bits in 16, with enough of each end that the automatic range is 100 to 3000."""
    pixels = np.random.default_rng(seed).integers(100, 3001, (101, 161)).astype(np.uint16)
    pixels[0], pixels[1] = 100, 3000
    return pixels


def shown(values, black, white):
    share = np.clip((values.astype(float) - black) / (white - black), 0, 1)
    return np.round(255 * np.atleast_3d(share))


def test_each_side_shows_its_subject_and_is_saved_at_its_depth(start, tmp_path, filterscope):
    pixels = micrograph()
    Image.fromarray(pixels).save(tmp_path / "in.png", dpi=(300, 300))
    window = start("in.png", "-f", "invert")
    window.wait_shown(255 - shown(pixels, 100, 3000), tolerance=1)
    left, top = window.corner_of(pixels)
    window.keys("w")
    window.wait_shown(shown(pixels, 100, 3000)[:25, :70], (left, top), tolerance=1)
    window.wait_shown(255 - shown(pixels, 100, 3000)[:25, 90:], (left + 90, top), tolerance=1)

    window.keys("w", "shift+u")
    window.wait_shown(shown(65535 - pixels, 0, 65535), tolerance=1)
    window.keys("u", "m", "m")
    heat = np.clip(3 * (255 - shown(pixels, 100, 3000)) - [0, 255, 510], 0, 255)
    window.wait_shown(heat, tolerance=3)
    assert window.count("run") == 1

    saved = Image.open(path := window.save())
    assert np.array_equal(saved, 65535 - pixels) and round(saved.info["dpi"][0]) == 300
    assert "invert" in str(filterscope.json("export", "--to", "json", "-c", path))


def test_ranges_and_levels_are_set_in_the_images_units(start, tmp_path, with_panel):
    pixels = micrograph()
    write(tmp_path / "in.png", pixels)
    window = start("in.png", "-f", "threshold", "--white", "4095", size=SIZE)
    window.wait_shown((pixels[..., None] > 127 * 4095 / 255) * 255, panel=True)
    window.click(WIDTH - 46, 91)
    window.type("1234\n")
    window.wait_shown((pixels[..., None] > 1234) * 255, panel=True)
    window.keys("bracketright")
    window.wait_shown((pixels[..., None] > 1244) * 255, panel=True)

    window.keys("1")
    window.wait_shown(shown(pixels, 0, 4095), tolerance=1, panel=True)
    window.point(*window.corner_of(pixels, panel=True))
    window.wait_log("pixel 0 0 after 1: 100 100 100 65535")
    work = [window.count(kind) for kind in ("run", "inspect")]
    window.drag((WIDTH - 20, HEIGHT - 130), (WIDTH - SIDE_WIDTH // 2, HEIGHT - 130))
    window.wait_title("range 0 to 2048 held")
    window.wait_shown(shown(pixels, 0, 2048), tolerance=1, panel=True)
    assert work == [window.count(kind) for kind in ("run", "inspect")]

    window.keys("1", "d", *["shift+d"] * 5)  # a gain of 1
    mask = (pixels[..., None] > 1244) * 255
    window.wait_shown(np.abs(mask - shown(pixels, 0, 2048)), tolerance=1, panel=True)


def test_floats_are_marked_printed_and_saved(start, tmp_path):
    values = np.array([[0, 1, 2, 3, 4], [5, 6, 7, 8, 9],
                       [-12.345, 65432, 0.0271828, 9.87654e20, np.nan]], np.float32)
    write(tmp_path / "in.tif", values)
    window = start("in.tif", "-f", "none", size=(599, 420))
    window.keys("p", "shift+u", *["plus"] * 14)
    window.wait_title("12800%, range 0 to 1")
    window.resize(640, 384)
    window.wait_shown(np.full((30, 120, 3), MISSING), (516, 260), tolerance=18)
    window.wait_shown(np.full((30, 120, 3), 255), (132, 4))
    screen = window.screen()[..., 1].astype(int)

    def glyph(row, column, place):
        x, y = column * 128 + 64 + round(place * 128 * 0.145 * 14 / 24), row * 128 + 64
        patch = np.abs(screen[y - 9:y + 9, x - 5:x + 5] - screen[y - 40, x])
        return patch / max(patch.max(), 1)
    digits = [glyph(*divmod(digit, 5), 0) for digit in range(10)]
    for column, text in enumerate(["-12.345", "65432", "0.027183", "9.8765e20"]):
        for index, character in enumerate(text):
            seen = glyph(2, column, index - (len(text) - 1) / 2)
            if character.isdigit():
                assert np.argmin([np.abs(seen - digit).sum() for digit in digits]) == int(character)
    assert np.array_equal(Image.open(window.save()), values, equal_nan=True)


def test_pages_turn_and_keep_the_view(start, tmp_path, with_panel):
    pages = [micrograph(seed) // divisor for seed, divisor in enumerate([1, 2, 4, 5, 10])]
    first, *rest = map(Image.fromarray, pages)
    first.save(tmp_path / "in.tif", save_all=True, append_images=rest)
    window = start("in.tif", "-f", "none", size=SIZE)
    left, top = window.corner_of(pages[0], panel=True)
    corner = left, top - 17  # above the pages' bar
    window.keys("Next")
    window.wait_shown(shown(pages[1], 50, 1500), corner, tolerance=1)
    window.keys("l", "End", "Next", "Prior")
    window.wait_shown(shown(pages[3], 50, 1500), corner, tolerance=1)
    window.click(205, HEIGHT - STATUS_BAR - 17)
    window.wait_title("page 3 of 5")
    saved = window.save()
    assert saved.name == "in-page3-001.png" and np.array_equal(Image.open(saved), pages[2])


def test_one_channel_of_pixels_that_are_not_square(start, tmp_path):
    pixels = pattern(160, 50)
    Image.fromarray(pixels).save(tmp_path / "in.tif", dpi=(200, 100))
    window = start("in.tif", "-f", "none")
    window.wait_shown(pixels.repeat(2, axis=0))
    window.keys("i", "i")
    window.wait_shown(pixels.repeat(2, axis=0)[..., 1:2])
    assert np.array_equal(read(window.save()), pixels)


def test_linear_light_is_shown_in_srgb(start, tmp_path):
    mantissas = pattern(160, 100) | 128
    exponents = np.broadcast_to(np.arange(160)[:, None] // 16 + 119, (100, 160, 1)).astype(np.uint8)
    (tmp_path / "in.hdr").write_bytes(b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 100 +X 160\n"
                                      + np.dstack([mantissas, exponents]).tobytes())
    light = mantissas * 2.0 ** (exponents - 136.0)
    encoded = np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)
    start("in.hdr", "-f", "none", "--as-stored").wait_shown(shown(encoded, 0, 1), tolerance=1)
