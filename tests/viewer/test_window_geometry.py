"""Results of another size or shape than the source, and the tools that drag them on the image."""

import numpy as np

from driver import BACKGROUND, pattern, read, write

SIZE = (800, 640)
MARK = (255, 214, 10)


def actual_size(window, result):
    """A result of a new size is fitted to the window. This goes back to 100%."""
    window.wait_title("% of {1}x{0}".format(*result.shape))
    window.point(1, 1)
    window.keys("r", "ctrl+0")


def test_a_moved_result_is_shown_saved_and_compared(start, source, filtered):
    spec = "crop=20:10:101:70,rotate=90,box"
    result, aligned = filtered(spec), np.rot90(source[10:80, 20:121], -1)
    window = start("in.png", "-f", spec)
    actual_size(window, result)
    window.wait_shown(result)
    assert np.array_equal(read(window.save()), result)
    left, top = window.corner_of(result)
    window.keys("w")
    window.wait_shown(aligned[:25, :199 - left], (left, top))
    window.wait_shown(result[:25, 201 - left:], (201, top))
    window.keys("d")
    window.wait_shown(np.minimum(np.abs(result.astype(int) - aligned) * 4, 255))

    window.keys("2")  # only a shift is left
    result = filtered("crop=20:10:101:70,box")
    actual_size(window, result)
    window.wait_shown(np.minimum(np.abs(result.astype(int) - source[10:80, 20:121]) * 4, 255))
    window.hold("space", True)
    left, top = window.corner_of(result)
    window.wait_shown(source, (left - 20, top - 10))
    window.hold("space", False)


def test_the_difference_crosses_tiles(start, tmp_path):
    pixels = pattern(33000, 8)
    write(tmp_path / "in.png", pixels)
    window = start("in.png", "-f", "crop=32618:0:300:8,flip")  # a tile ends at 32,768
    aligned = pixels[:, 32618:32918][:, ::-1]
    actual_size(window, aligned)
    window.hold("space", True)
    window.wait_shown(pixels[:, 32568:32968][:, ::-1])
    window.hold("space", False)
    window.keys("d")
    window.wait_shown(np.zeros_like(aligned))


def test_a_refused_chain_is_a_message_and_loses_nothing(start, source, filtered):
    window = start("in.png", "-f", "crop=160:0:1:1,invert")
    window.keys("braceright")
    window.wait_title("error: stage 1 (crop)")
    window.keys("r", "ctrl+0")
    window.wait_shown(source[:50], window.corner_of(source))
    window.keys("ctrl+z")
    window.wait_title("error", present=False)
    assert np.array_equal(read(window.save()), 255 - source[:1, 160:])


def test_the_pixel_is_followed_through_geometry_and_branches(with_panel, start, source, filtered):
    stages = ["invert=as=dark", "flip=from=source", "box=enabled=false", "combine=min:with=dark",
              "crop=30:20", "resize=scale=2:method=nearest"]
    window = start("in.png", "-f", ",".join(stages), size=SIZE)
    result = filtered(",".join(stages))
    actual_size(window, result)
    left, top = window.corner_of(result, panel=True)
    window.point(left + 21, top + 10)
    places = [(120, 25), (120, 25), (40, 25), (40, 25), (40, 25), (10, 5), (21, 10)]
    for count, (x, y) in enumerate(places):
        pixels = filtered(",".join(stages[:count])) if count else source
        window.wait_log("pixel %d %d after %d: %d %d %d 255\n" % (x, y, count, *pixels[y, x]))


def test_crop_and_warp_are_dragged(start, build, source, filtered, filterscope):
    program = build / "tests/viewer/filterscope-keys-only"
    window = start("in.png", "-f", "invert,crop,warp=0:0:9:0:9:9:0:9:enabled=false",
                   program=program if program.exists() else filterscope.path)
    left, top = window.corner_of(source)

    def drag(*points):
        window.drag(*[(left + x, top + y) for x, y in points])
    window.keys("Down", "x")
    window.wait(lambda: tuple(window.screen()[top, left]) == MARK, "a handle")
    drag((130, 85), (90, 50), (30, 20))
    window.wait_title("crop=x=30:y=20:width=101:height=66 ")
    drag((131, 50), (140, 40))  # an edge
    drag((80, 50), (0, 45))  # the whole, which stops at the image's side
    window.wait_title("crop=y=15:width=110:height=66 ")
    window.keys("ctrl+z")
    window.wait_title("crop=x=30:y=20:width=110:height=66 ")
    window.wait(lambda: tuple(window.screen()[top + 86, left + 140]) == MARK, "the moved handle")
    window.wait_shown(255 - source[30:70, 40:130], (left + 40, top + 30))

    window.keys("Down", "x")
    cropped = 255 - source[20:86, 30:140]
    actual_size(window, cropped)
    left, top = window.corner_of(cropped)
    window.wait_shown(cropped[20:], (left, top + 20))
    drag((100, 60), (100, 60))  # the nearest corner jumps there
    drag((9, 0), (90, 5))
    drag((1, 10), (6, 51))
    window.wait_title("warp=x2=90:y2=5:x3=100:y3=60:x4=5:y4=50 ")
    window.keys("Escape")
    result = filtered("invert,crop=30:20:110:66,warp=0:0:90:5:100:60:5:50")
    actual_size(window, result)
    window.wait_shown(result)
    left, top = window.corner_of(result)
    assert tuple(window.screen()[top - 1, left - 1]) == BACKGROUND
