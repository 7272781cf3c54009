"""A user's own filter in the window: it follows its file, and its mistakes cost nothing."""

import json
import os
import re
import shutil

import numpy as np
import pytest

from gpu_under_test import GPU

WITH_PANEL = (900, 640)
MAGENTA = (255, 0, 255)
RED_PROBLEM = (122, 34, 41)
AMOUNT = "// parameter: int amount = 1, 0 to 9\n"
# These two are for the CPU alone.
CRASH = "*(volatile int *)8 = 1;"
ENDLESS = "for (volatile int on = 1; on;) {}"


def code(body, header=AMOUNT, parameters=", int amount"):
    """The body is on line 5, if the header is one line."""
    return (f"{header}pixel filter(image source, int x, int y{parameters})\n{{\n"
            f"    pixel here = at(source, x, y);\n    {body}\n    return here;\n}}\n")


RED = code("here.r = 20 * amount;")


def with_channel(pixels, channel, value):
    changed = pixels.copy()
    changed[..., channel] = value
    return changed


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    if not shutil.which("cc"):
        pytest.skip("cc is missing")
    return {"XDG_CACHE_HOME": str(tmp_path_factory.mktemp("cache"))}


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "mine.cu").write_text(RED)
    return tmp_path / "mine.cu"


@pytest.fixture
def on_cpu(route):
    if route != "cpu":
        pytest.skip("a GPU must not be given a bad address or an endless loop")


def shows_a_problem(window):
    return (np.abs(window.screen().astype(int) - RED_PROBLEM).max(axis=2) < 8).mean() > 0.02


def test_the_file_is_edited_broken_and_mended(start, source, mine, cache, build):
    window = start("mine.cu", "in.png", size=(590, 500), env=cache)
    window.wait_shown(with_channel(source, 0, 20))
    window.wait_title("— custom: mine —")
    window.keys(*["bracketright"] * 5)
    window.wait_shown(with_channel(source, 0, 120))

    mine.write_text(code("here.g = 20 * amuont;"))
    window.wait_title("mine.cu:5: ")
    assert re.search("mine=amount=6 .*amuont", window.title())
    assert "here.g = 20 * amuont;" in window.log()
    if (build / "tests/viewer/filterscope-keys-only").exists():
        window.wait(lambda: shows_a_problem(window), "the error over the picture")
    window.keys("bracketright")
    window.wait_shown(with_channel(source, 0, 140))

    # As editors save: emptied first, and then by renaming. The range narrows, and `base` is new.
    mine.write_text("")
    mine.with_suffix(".new").write_text(code(
        "here.g = base + 20 * amount;", "// parameter: int base = 3, 0 to 9\n"
        "// parameter: int amount = 1, 0 to 4\n", ", int base, int amount"))
    os.replace(mine.with_suffix(".new"), mine)
    window.wait_shown(with_channel(source, 1, 83))
    window.wait_title("error", present=False)
    window.keys("ctrl+z")  # the steps from 4 to 7 are gone
    window.wait_shown(with_channel(source, 1, 63))
    window.wait_title("check passed")
    window.wait_until_idle()
    assert window.count("trial") == 3

    saved = window.save()
    assert b'"filter": "mine"' in saved.read_bytes() and b"here.g" not in saved.read_bytes()


def test_a_crash_and_an_endless_loop_are_messages(start, source, mine, cache, on_cpu):
    mine.write_text("// parameter: int\n")
    window = start("--load", "mine.cu", "in.png", "--time-limit", 1, size=(590, 500), env=cache)
    window.wait_title("error: mine.cu")
    mine.write_text(code(CRASH))
    window.wait_title("the filter mine crashed")
    window.wait_shown(source)
    window.wait_title("— custom: mine —")
    mine.write_text(RED)
    window.wait_shown(with_channel(source, 0, 20))
    mine.write_text(code(ENDLESS))
    window.wait_title("the filter mine did not finish")
    window.keys("bracketright")
    window.wait_shown(with_channel(source, 0, 40))


def test_only_a_file_that_is_itself_dropped_is_loaded(start, server, source, mine, cache, tmp_path,
                                                      filterscope):
    filterscope.user_config.parent.mkdir(parents=True)
    filterscope.user_config.write_text(json.dumps({"chains": {
        "first": [{"filter": "invert"}], "saved": [{"filter": "mine", "amount": 3}]}}))
    window = start(".", size=(590, 500), env=cache)
    server.drop(int(window.id), [tmp_path])
    window.wait(lambda: window.count("decode in.png") == 2, "the dropped folder")
    window.wait_shown(255 - source)
    window.keys("Tab")
    window.wait_title("--load")
    window.keys("ctrl+s")
    window.wait_log('"saved" was not saved')
    window.keys("Escape")
    assert window.count("read") == window.count("trial") == 0

    server.drop(int(window.id), [mine])
    window.wait_shown(with_channel(source, 0, 60))
    window.keys("ctrl+s")
    window.wait_log('saved the chain "saved"')
    window.keys("shift+Tab")
    window.wait_title("— first: invert —")
    server.drop(int(window.id), [mine])
    window.wait_shown(with_channel(255 - source, 0, 20))
    window.wait_title("— first*: invert,mine —")


def test_the_filters_folder_is_tried_when_a_chain_on_show_names_it(start, source, cache, on_cpu,
                                                                   filterscope):
    folder = filterscope.user_config.parent / "filters"
    folder.mkdir(parents=True)
    (folder / "wild.cu").write_text(code(CRASH))
    (folder / "red.cu").write_text(RED)
    filterscope.user_config.write_text(json.dumps({"chains": {
        "first": [{"filter": "invert"}], "second": [{"filter": "wild"}]}}))
    window = start("in.png", size=(590, 500), env=cache)
    window.wait_shown(255 - source)
    assert window.count("trial") == 0
    window.keys("Tab")
    window.wait_title("the filter wild crashed")
    window.wait_shown(source)
    window.keys("t")
    window.wait_title("— second*: red —")
    window.wait_shown(with_channel(source, 0, 20))


@pytest.mark.parametrize("fault", [CRASH, ENDLESS], ids=["crash", "hang"])
def test_a_later_failure_loses_no_chain(start, source, mine, cache, on_cpu, fault, filterscope):
    mine.write_text(code(f"if (amount == 3) {{ {fault} }} here.r = 20 * amount;"))
    window = start("mine.cu", "in.png", "-f", "invert", "--time-limit", 0.5, env=cache)
    window.wait_shown(with_channel(255 - source, 0, 20))
    window.keys("bracketright", "bracketright")
    if fault == ENDLESS:
        window.wait_title("past the time limit")
        window.process.terminate()
    window.wait_exit(1)
    [copy] = (window.folder / "state/filterscope/recovery").glob("*.json")
    assert json.loads(copy.read_text())["chains"] == {
        "custom": [{"filter": "invert"}, {"filter": "mine", "amount": 3}]}
    if fault == ENDLESS:
        assert "-f 'invert,mine=amount=3'" in window.log()
        return
    assert f"-c {copy}" in window.log()

    mine.write_text(RED)
    window = start("mine.cu", "in.png", "-c", copy, size=(590, 500), env=cache)
    window.wait_log(f"unsaved chains; open them with -c {copy}")
    window.keys("Down", "bracketright")
    window.wait_shown(with_channel(255 - source, 0, 80))
    assert len(list(copy.parent.glob("*.json"))) == 2
    assert window.stop() == 0
    assert list(copy.parent.iterdir()) == [copy]


def painted(window, source):
    x, y = window.corner_of(source, panel=True)
    return (window.screen()[y:y + source.shape[0], x:x + source.shape[1]] == MAGENTA).all(axis=2)


def test_findings_are_shown_and_painted(start, source, mine, cache, with_panel):
    mine.write_text(code("if (x == 40 && y == 30) { here = at(source, x, y + 20); }",
                         "// reach: 1\n", ""))
    window = start("mine.cu", "in.png", "-f", "flip", size=WITH_PANEL, env=cache)
    window.wait_title("check: reads-past-reach")
    assert not painted(window, source).any()
    window.keys("shift+f")
    window.wait(lambda: np.argwhere(painted(window, source)).tolist() == [[30, 40]], "the paint")
    window.keys("minus", "minus", "minus", "minus")
    window.wait_title("25%")
    window.wait(lambda: 0 < painted(window, source).sum() <= 4, "the paint, zoomed out")


def test_a_raw_kernel_is_checked_or_says_what_it_needs(start, source, mine, cache, route,
                                                       with_panel):
    mine.write_text("""
__global__ void mine(int width, int height, const uchar4 *source, uchar4 *destination)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x > 0 && x < width && y < height)
        destination[y * width + x] = source[y * width + x - 1];
}
""")
    window = start("mine.cu", "in.png", size=WITH_PANEL, env=cache)
    if route == "cpu" or GPU != "cuda":
        window.wait_title("CUDA")
        window.wait_shown(source, panel=True)
        return
    window.wait_title("check: unwritten")
    window.keys("shift+f")
    expected = np.roll(source, 1, axis=1)
    expected[:, 0] = MAGENTA
    window.wait_shown(expected, panel=True)
