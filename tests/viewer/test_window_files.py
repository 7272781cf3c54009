"""Keeping work, reloading and browsing."""

import json
import os
import select
import shutil

import numpy as np
import pytest

from driver import pattern, read, write

CONFIG = """// Tuned for the line camera.
{
  "chains": {
    "mine": [
      {"filter": "box", "radius": 2} /* gentle */
    ],
    "other":   [{"filter": "invert"},]  // leave alone
  }
}
"""
PROBLEM = (118, 33, 40)


@pytest.fixture
def config(tmp_path):
    (tmp_path / "c.json").write_text(CONFIG)
    return tmp_path / "c.json"


def test_undo_redo_and_save_keep_the_rest_of_the_file(start, source, filtered, config):
    window = start("in.png", "-c", "c.json")
    window.keys("bracketright", "bracketright", "Delete", "ctrl+z", "ctrl+z")
    window.wait_shown(filtered("box=3"))
    window.keys("ctrl+z", "ctrl+z")
    window.wait_title("mine: box=radius=2 —")
    window.keys("ctrl+y", "ctrl+shift+z")
    window.wait_title("mine*: box=radius=4 —")
    inode = config.stat().st_ino
    window.keys("ctrl+s")
    window.wait_title("mine: box=radius=4 —")
    assert config.read_text() == CONFIG.replace('"radius": 2', '"radius": 4')
    assert config.stat().st_ino != inode  # replaced whole, by a rename
    window.keys("q")
    window.wait_exit()


@pytest.mark.parametrize("origin, name", [
    (["-f", "box,sobel"], "custom"), ([], "edges"), (["-c", "made.png"], "edges-2")])
def test_other_chains_are_saved_in_the_users_config(start, source, filterscope, filtered, origin,
                                                    name, tmp_path):
    filterscope("apply", "in.png", "--chain", "edges", "--device", "cpu", "-o", "made.png")
    window = start("in.png", *origin)
    window.keys("bracketright", "ctrl+s")
    window.wait_title(f"— {name}: box=radius=2,sobel")
    assert str(filterscope.user_config) in window.log()
    filterscope("apply", "in.png", "--chain", name, "--device", "cpu", "-o", "again.png")
    assert np.array_equal(read(tmp_path / "again.png"), filtered("box=2,sobel"))
    text = filterscope.user_config.read_text()
    filterscope.user_config.write_text(text.replace('"radius": 2', '"radius": 6'))
    window.wait_title(f"— {name}: box=radius=6,sobel")


@pytest.mark.parametrize("there_at_first", [True, False])
def test_saving_f_spares_the_users_chains_that_c_hides(start, source, filterscope, config,
                                                       there_at_first):
    own = '{"chains": {"custom": [{"filter": "median"}]}}'
    filterscope.user_config.parent.mkdir(parents=True, exist_ok=True)
    filterscope.user_config.write_text(own if there_at_first else "{}")
    window = start("in.png", "-c", "c.json", "-f", "invert")
    filterscope.user_config.write_text(own)
    window.keys("ctrl+s")
    window.wait_log("saved the chain")
    assert filterscope("chains").stdout.split()[:4] == ["custom", "median", "custom-2", "invert"]


def test_a_chain_from_the_line_gives_way_to_one_saved_meanwhile(start, source, filterscope):
    window = start("in.png", "-f", "median=3")
    filterscope.user_config.parent.mkdir(parents=True)
    filterscope.user_config.write_text('{"chains": {"custom": [{"filter": "invert"}]}}')
    window.wait_title("— custom-2: median=radius=3")
    window.keys("ctrl+s")
    window.wait_log('saved the chain "custom-2"')
    chains = json.loads(filterscope.user_config.read_text())["chains"]
    assert [chains[name][0]["filter"] for name in ("custom", "custom-2")] == ["invert", "median"]


def test_unsaved_changes_are_not_lost_silently(start, server, source, filtered, config):
    window = start("in.png", "-c", "c.json")
    window.keys("bracketright")
    window.wait_title("mine*")
    config.write_text(CONFIG.replace("invert", "sobel"))
    window.keys("Tab")
    window.wait_title("other: sobel")
    window.keys("Tab")
    window.wait_title("mine*: box=radius=3")

    config.write_text(CONFIG.replace('"radius": 2', '"radius": 9'))
    window.wait_title("mine: box=radius=9")
    window.wait_log("undo brings back your unsaved changes")
    window.keys("ctrl+z", "q")
    window.wait_title("unsaved changes")
    window.keys("Escape")
    window.wait_shown(filtered("box=3"))
    server.ask_to_close(int(window.id))
    window.wait_title("unsaved changes")
    window.keys("q")
    window.wait_exit()
    assert window.log().count("""the unsaved chain "mine" was: -f 'box=radius=3'""") == 2
    assert '"radius": 9' in config.read_text()


def test_a_failed_save_is_reported(start, source, config, tmp_path):
    (tmp_path / "taken").write_text("a file")
    window = start("in.png", "-c", "c.json", "--screenshot-dir", "taken/shots")
    window.keys("s")
    window.wait(lambda: "taken" in window.title().partition("error: ")[2], "the error")
    config.write_text("{ broken")
    window.keys("Escape", "bracketright", "q", "ctrl+s")
    window.wait_title('error: "mine" was not saved: c.json')
    assert "mine*" in window.title() and config.read_text() == "{ broken"
    assert window.output.read_text() == "" and window.stop() == 1


def test_the_config_reloads_and_a_broken_one_changes_nothing(start, source, filtered, config,
                                                             with_panel, tmp_path):
    window = start("in.png", "-c", "c.json", size=(560, 560))  # with room for a long message
    (tmp_path / "new").write_text(CONFIG.replace('"radius": 2', '"radius": 5'))
    os.replace(tmp_path / "new", config)
    window.wait_shown(filtered("box=5"))
    for broken in [CONFIG[:70], "", CONFIG.replace('"box"', '"bax"')]:
        printed = window.log().count("filterscope: c.json")
        config.write_text(broken)
        window.wait(lambda: window.log().count("filterscope: c.json") > printed, "an error")
        window.wait_title("error: c.json")
        window.wait_shown(filtered("box=5"))
    assert (np.abs(window.screen()[300:].astype(int) - PROBLEM).max(axis=2) <= 3).sum() > 2000
    config.write_text(CONFIG)
    window.wait_shown(filtered("box=2"))
    window.wait_title("error", present=False)


def test_the_image_reloads_in_place(start, source, tmp_path):
    window = start("in.png", "-f", "invert")
    window.drag((200, 180), (170, 140))
    left, top = window.corner_of(source)
    corner = (left - 30, top - 40)
    second = write(tmp_path / "second.png", pattern(161, 101, seed=2)).read_bytes()
    (tmp_path / "in.png").write_bytes(second[:len(second) // 2])
    window.wait_title("error: in.png")
    window.wait_shown(255 - source, corner)
    os.replace(tmp_path / "second.png", tmp_path / "in.png")
    window.wait_shown(255 - pattern(161, 101, seed=2), corner)
    window.wait_title("error", present=False)


def test_the_last_of_many_copies_shows(start, source, tmp_path):
    images = [pattern(300, 200, seed=1), pattern(161, 101, seed=2)]
    files = [write(tmp_path / f"{index}.png", pixels) for index, pixels in enumerate(images)]
    window = start("in.png", "-f", "invert")

    def copy_in_turn():
        for index in range(400):
            shutil.copyfile(files[index % 2], tmp_path / "in.png")
        return window.count("decode") > 3
    window.wait(copy_in_turn, "reloads during the copying")

    def shows_last():
        window.keys("r", "ctrl+0")
        left, top = window.corner_of(images[1])
        return np.array_equal(window.screen()[top:top + 101, left:left + 161], 255 - images[1])
    window.wait(shows_last, "the last image")


def test_a_folder_is_browsed_in_natural_order(start, tmp_path):
    (tmp_path / "set").mkdir()
    images = {number: pattern(161, 101, seed=number) for number in (1, 2, 10)}
    for number, pixels in images.items():
        write(tmp_path / f"set/{number}.png", pixels)
    (tmp_path / "set/3.png").write_text("no image")
    window = start("set", "-f", "none")
    window.wait_log("decode 2.png")  # ahead of being asked for
    window.drag((200, 180), (170, 140))
    left, top = window.corner_of(images[1])
    for key, number, position in [("Right", 2, 2), ("Right", 10, 4), ("Right", 1, 1),
                                  ("Left", 10, 4), ("Left", 2, 2)]:
        window.keys(key)
        window.wait_title(f"{number}.png [{position}/4]")
        window.wait_shown(images[number], (left - 30, top - 40))
    assert "skipped set/3.png" in window.log()
    assert window.count("register") == 1


def test_files_folders_and_configs_are_dropped(start, server, source, config, filtered, tmp_path):
    (tmp_path / "a folder").mkdir()
    write(tmp_path / "a folder/süß 100%s.png", pattern(161, 101, seed=3))
    window = start("-f", "none", fit=True)
    assert window.title().startswith("sample — ")
    server.drop(int(window.id), [tmp_path / "missing.png"])
    window.wait_log("missing.png")
    server.drop(int(window.id), [tmp_path / "in.png", config, tmp_path / "a folder"])
    window.wait_title("in.png [1/2] — mine: ")
    window.wait_title("248%")
    window.keys("ctrl+0")
    window.wait_shown(filtered("box=2"))
    window.keys("Right")
    window.wait_title("süß 100%s.png [2/2]")


@pytest.mark.parametrize("arguments, status, words", [
    (["absent.png"], 1, "absent.png"),
    (["bad.png"], 1, "bad.png"),
    (["empty"], 1, "no images"),
    (["in.png"], 1, "no display"),
    (["-c", "keys.json"], 2, 'did you mean "zoom-in"'),
])
def test_bad_input_gets_one_sentence(filterscope, source, tmp_path, arguments, status, words):
    (tmp_path / "bad.png").write_text("no image")
    (tmp_path / "empty").mkdir()
    (tmp_path / "keys.json").write_text('{"keys": {"zoomin": "z"}}')
    result = filterscope(*arguments, "--device", "cpu", status=status)
    assert words in result.stderr and result.stderr.count("\n") == 1


def test_a_saved_path_cannot_drive_the_terminal(start, source, filterscope, tmp_path):
    screen, line = os.openpty()
    program = tmp_path / "on-terminal"
    program.write_text(f'#!/bin/sh\nexec "{filterscope.path}" "$@" >{os.ttyname(line)}\n')
    program.chmod(0o755)
    window = start("in.png", "--screenshot-dir", "a\x1b[2J\x9b", program=program)
    window.keys("s")
    window.wait(lambda: select.select([screen], [], [], 0)[0], "the path")
    assert os.read(screen, 4096).startswith(b"a?[2J?/in-")
    os.close(screen)
    os.close(line)
