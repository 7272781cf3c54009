"""Whole chains in the window: naming, exporting, long ones, the benchmark and folders."""

import json
import os
import signal
from pathlib import Path

import numpy as np
import pytest

from driver import SIDE_WIDTH, pattern, read, write

pytestmark = pytest.mark.usefixtures("with_panel")

WIDTH, HEIGHT = SIZE = (880, 640)
CONFIG = """{
  // mine
  "chains": {
    "edges": [{"filter": "invert"}], // hides a built-in one
    "soft": [{"filter": "box", "radius": 3}]
  },
  "window": {"scale": 1}
}
"""


@pytest.fixture
def config(filterscope):
    filterscope.user_config.parent.mkdir(parents=True)
    filterscope.user_config.write_text(CONFIG)
    return filterscope.user_config


def choose(window, label):
    window.press("chain menu")
    window.press(label + "*", "chain")


def test_chains_are_made_renamed_and_deleted_and_the_config_keeps_the_rest(start, source, config):
    window = start("in.png", size=SIZE)
    window.keys("1", "F2")
    window.type("soft\n")
    window.control("There is a chain of that name already")
    window.type(' "1" %s\n')
    window.wait_title('soft "1" %s*: none —')  # with its unsaved edit
    renamed = CONFIG.replace('"edges"', r'"soft \"1\" %s"')
    assert config.read_text() == renamed

    choose(window, "Duplicate")
    window.press("Duplicate", "dialog")
    window.wait_title('soft "1" %s-copy*: none —')
    choose(window, "Delete")
    window.press("Cancel")
    window.keys("ctrl+Delete", "Tab", "Return")  # no key changes the chain under the question
    window.wait_log("the deleted chain \"soft \"1\" %s-copy\" was: -f 'invert=enabled=false'")
    assert config.read_text() == renamed

    window.press("chains")
    window.press("edges", "chain")  # the built-in one is back, and stays
    window.wait_title("edges: box,sobel —")
    window.keys("ctrl+Delete")
    window.control('"edges" is built in*')
    window.press("chains")
    window.press("soft", "chain")
    window.keys("ctrl+Delete", "Return")
    window.wait_log('the deleted chain "soft" was')
    assert config.read_text() == renamed.replace("}], //", "}] //").replace(
        '\n    "soft": [{"filter": "box", "radius": 3}]', "")


def test_a_config_that_cannot_be_changed_keeps_its_chain(start, source, tmp_path):
    (tmp_path / "c.json").write_text('{"chains": {"only": [{"filter": "invert"}]}}')
    window = start("in.png", "-c", "c.json", size=SIZE)
    whole = (tmp_path / "c.json").read_text()
    (tmp_path / "c.json").write_text(whole[:-1])
    window.wait_title("error:")
    window.keys("ctrl+Delete", "Return")
    window.control("c.json, line 1*", "dialog")
    assert "only: invert" in window.title() and (tmp_path / "c.json").read_text() == whole[:-1]
    (tmp_path / "c.json").write_text(whole)
    window.press("Delete", "dialog")
    window.wait_title("only:", present=False)
    window.keys("ctrl+n", "Return", "a", "Return", "ctrl+s")
    window.wait_log("saved the chain")
    assert list(json.loads((tmp_path / "c.json").read_text())["chains"]) == ["my-chain"]


def test_exports_are_those_of_the_command(start, source, filterscope, config, tmp_path):
    window = start("in.png", "--chain", "soft", size=SIZE)
    for label, form, name in ("Python", "python", "soft.py"), ("JSON", "json", "soft.json"):
        choose(window, "Export as " + label)
        window.press("Save", "dialog")
        window.wait_log(name)
        assert (tmp_path / name).read_text() == filterscope("export", "--to", form,
                                                            "--chain", "soft").stdout
    window.keys("alt+o")
    window.type("other.py\n")
    window.wait_log("other.py")
    assert "import cv2" in (tmp_path / "other.py").read_text()
    window.keys("alt+j")
    window.type(f"{config}\n")
    window.press("Replace")
    window.wait_log("is the config in use")
    assert config.read_text() == CONFIG
    window.keys("alt+c")
    window.control("Copied: filterscope apply in.png -o soft/ -f box=radius=3")


def test_cards_fold_and_are_dragged_and_the_panel_widens(start, source, filtered):
    window = start("in.png", "-f", "box=2,levels,invert", size=SIZE)
    window.press("fold-stage", "stages/0")
    window.wait_gone("slider", "stages/0")
    window.drag(window.hover("name", "stages/0"), window.control("add-stage").at())
    window.wait_title("levels,invert,box=radius=2 —")
    window.control("3  box")
    assert window.controls("slider", "stages/0") and not window.controls("slider", "stages/2")
    window.keys("ctrl+z")
    window.control("1  box")
    assert window.controls("slider", "stages/1") and not window.controls("slider", "stages/0")
    window.control("Pixel")
    window.keys("shift+y", "alt+y")
    window.wait_gone("slider")
    window.wait_gone("Pixel")

    x, y = window.hover("panel edge")
    window.drag((x, y), (x - 100, y))
    edge = window.wait(lambda: [each for each in window.controls("panel edge") if each.x < x - 90],
                       "a wider panel")[0]
    top = window.corner_of(source, panel=True)[1]
    window.wait_shown(filtered("box=2,levels,invert"),
                      ((edge.x - source.shape[1] + 1) // 2, top))
    window.stop()
    window = start("in.png", size=SIZE)
    assert window.control("panel edge").x == edge.x
    window.keys(*["alt+Right"] * 4)
    window.wait(lambda: window.control("panel edge").x == WIDTH - SIDE_WIDTH, "its least width")


def test_filters_are_found_by_what_they_do(start, source):
    window = start("in.png", size=(1280, 720))

    def found(text):
        window.keys("Escape", "a")
        window.type(text)
        window.control(text, "dialog")
        rows = window.controls(within="dialog")
        return [row.name for row, after in zip(rows, rows[1:]) if row.name == after.name]
    assert found("blur")[:4] == ["box", "gaussian", "median", "bilateral"]
    assert found("edge")[:2] == ["sobel", "canny"]
    assert found("remove noise") == ["median"]
    assert found("xyz") == []
    window.keys("Escape", "a")
    window.control("Size and position")
    window.press("warp")  # the last, with no scrolling
    window.wait_title(",warp")


def test_otsu_shows_its_level_and_an_unused_parameter_is_dim(start, tmp_path):
    levels = np.full((60, 80), 40, np.uint8)
    levels[:30] = 200
    write(tmp_path / "in.png", levels)
    window = start("in.png", "-f", "invert,threshold=otsu=true,resize=width=80", size=SIZE)
    window.control("55", "stages/1/0")
    window.keys("1")
    window.control("40", "stages/1/0")

    def brightness(name):
        box = window.control(name, "stages/2")
        return window.screen()[box.y:box.y + box.height, box.x:box.x + box.width].max()
    window.wait(lambda: 50 < brightness("scale") < 0.75 * brightness("height"), "a dim scale")


def test_the_benchmark_charts_each_stage_of_a_picture_with_no_file(start, tmp_path):
    (tmp_path / "frames").write_bytes(bytes(64 * 48 * 4))
    window = start("--raw", "64x48", "frames", "-f", "invert=enabled=false,sobel", size=SIZE)
    window.wait_title("frame 1")
    window.keys("ctrl+b")
    window.control("whole chain", "Benchmark")
    texts = [each.name for each in window.controls(within="Benchmark")]
    assert "2 sobel" in texts and "1.0× copy" in texts and "1 invert" not in texts
    assert any("a copy of 64 × 48" in text for text in texts)
    window.keys("a")
    window.type("crop\n")
    window.press("number", "stages/2/0")
    window.type("900\n")
    window.press("Again")
    window.wait(lambda: any("crop" in each.name for each in window.controls("Failed: *")), "why")
    window.press("close-benchmark")
    window.wait_gone("Benchmark")
    window.wait_until_idle()


def test_a_folder_run_lists_failures_and_replaces_only_if_told(start, source, filtered, tmp_path):
    (tmp_path / "broken.png").write_text("no picture")
    write(tmp_path / "old.png", source)
    (tmp_path / "custom").mkdir()
    (tmp_path / "custom/old.png").write_text("precious")
    window = start("in.png", "-f", "sobel", size=SIZE)
    window.keys("ctrl+a", "Return")
    window.control("Saved 1 of 3; 1 failed; 1 already there*", "Folder")
    assert len(window.controls("broken.png: *", "Folder")) == 1
    assert (tmp_path / "custom/old.png").read_text() == "precious"
    window.keys("ctrl+a")
    window.press("Replace earlier results")
    window.press("Apply")
    window.control("Saved 2 of 3; 1 failed *", "Folder")
    assert np.array_equal(read(tmp_path / "custom/old.png"), filtered("sobel"))


def test_a_folder_run_leaves_the_window_alive_and_can_be_stopped(start, tmp_path):
    (tmp_path / "many").mkdir()
    write(tmp_path / "in.png", pattern(300, 200))
    for number in range(3000):
        os.link(tmp_path / "in.png", tmp_path / f"many/{number}.png")
    (tmp_path / "temporary").mkdir()
    window = start("in.png", "-f", "median=5", size=SIZE, env={"TMPDIR": tmp_path / "temporary"})
    window.keys("ctrl+a")
    window.press("folder", "dialog/0")
    window.type("many\n")
    window.press("Apply")
    window.wait(lambda: list(tmp_path.glob("many/custom/*.png")), "a result")
    child, = map(int, Path(f"/proc/{window.process.pid}/task/{window.process.pid}/children")
                 .read_text().split())
    os.kill(child, signal.SIGSTOP)  # so that it lasts, at no cost
    window.keys("q")
    window.control("Quitting stops the run on a folder.")
    window.keys("Escape")
    window.press("Stop", "Folder")
    window.control("Stopping at *")
    os.kill(child, signal.SIGCONT)
    saved = int(window.control("Stopped, having saved *").name.split()[3])
    results = list((tmp_path / "many/custom").iterdir())
    assert len(results) == saved < 3000 and len({path.read_bytes() for path in results}) == 1
    assert not list((tmp_path / "temporary").iterdir())


def test_a_folder_run_gets_a_kept_image_and_the_users_filter(start, source, filterscope, tmp_path):
    (tmp_path / "mine.cu").write_text(
        "pixel filter(image source, int x, int y) { return at(source, x + 1, y); }")
    write(tmp_path / "other.png", pattern(161, 101, seed=1))
    chain = "--load", "mine.cu", "-f", "mine,combine=difference:with=kept"
    window = start("in.png", *chain, size=SIZE)
    window.keys("ctrl+a")
    window.control('the chain reads "kept", which is not open')
    window.keys("shift+k", "ctrl+a", "Return")
    window.control("Saved 2 of 2 *", "Folder")
    filterscope("apply", "other.png", *chain, "--with", "kept=in.png", "-o", "expected.png")
    assert (tmp_path / "custom/other.png").read_bytes() == (tmp_path / "expected.png").read_bytes()


def test_without_the_panel_a_second_press_confirms(start, source, filtered, build, tmp_path):
    window = start("in.png", "-f", "sobel", program=build / "tests/viewer/filterscope-keys-only")
    window.keys("F2")
    window.wait_title('the same key again will name it "sobel"')
    window.keys("F2", "ctrl+Delete", "w", "ctrl+Delete", "Escape", "ctrl+a", "ctrl+a")
    window.wait_log("folder: Saved 1 of 1")
    assert np.array_equal(read(tmp_path / "sobel/in.png"), filtered("sobel"))
