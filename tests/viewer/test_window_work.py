"""No work is lost, however the viewer ends and whoever else is saving."""

import fcntl
import json
import os
import subprocess

import pytest

import x_server
from driver import Window

SIZE = (800, 640)
RADIUS = (754, 91)  # the field of the first stage's first parameter


def type_radius(window, text):
    window.click(*RADIUS)
    window.type(text)
    window.wait_until_idle()


@pytest.mark.parametrize("ending", ["close", "signal", "shrink"])
def test_a_value_being_typed_is_kept(start, server, source, with_panel, ending):
    window = start("in.png", "-f", "box", size=SIZE)
    type_radius(window, "12")
    if ending == "close":
        server.ask_to_close(int(window.id))
        window.wait_title("unsaved changes")
    elif ending == "shrink":
        window.resize(400, 360)
        window.wait_title("custom*: box=radius=12 —")
    assert window.stop() == 0
    assert """"custom" was: -f 'box=radius=12'""" in window.log()


@pytest.mark.parametrize("typing", [False, True])
def test_unsaved_chains_are_printed_when_the_x_server_dies(request, server, desktop, route,
                                                           filterscope, source, typing):
    if desktop == "sway" or route != "cpu":
        pytest.skip("needs an Xvfb of its own")
    if typing:
        request.getfixturevalue("with_panel")
    with x_server.connect() as doomed:
        window = Window(doomed, filterscope.command("in.png", "--device", "cpu"), SIZE,
                        filterscope.folder, filterscope.environment)
        request.addfinalizer(window.process.kill)
        window.find().keys("Tab", "1", "shift+Tab", "bracketright")
        window.wait_title("edges*")
        if typing:
            type_radius(window, "12")
    window.wait_exit(1)
    assert f""""edges" was: -f 'box=radius={12 if typing else 2},sobel'""" in window.log()
    assert window.log().count("the unsaved chain") == 2


@pytest.mark.parametrize("key", ["s", "shift+s"])
def test_a_failed_screenshot_makes_the_exit_status_1(start, source, tmp_path, key):
    (tmp_path / "shots").write_text("a file")
    window = start("in.png", "--screenshot-dir", "shots")
    window.keys(key)
    window.wait_title("error: ")
    (tmp_path / "shots").unlink()
    assert window.save(key).exists()
    window.keys("q")
    window.wait_exit(1)
    assert window.log().endswith("filterscope: 1 screenshot was not saved\n")


@pytest.mark.parametrize("mended", [False, True])
def test_a_failed_save_of_a_chain_counts_until_it_succeeds(start, source, tmp_path, mended):
    (tmp_path / "c.json").write_text('{"chains": {"mine": [{"filter": "box"}]}}')
    window = start("in.png", "-c", "c.json")
    (tmp_path / "c.json").write_text("{ broken")
    window.keys("bracketright", "ctrl+s")
    window.wait_log('"mine" was not saved')
    if mended:
        (tmp_path / "c.json").write_text("{}")
        window.keys("ctrl+s")
        window.wait_log("saved the chain")
    assert window.stop() == (0 if mended else 1)


def test_two_viewers_that_save_at_once_both_keep_their_chain(start, source, filterscope):
    """The test holds the lock, as a third viewer would, until both are waiting for it."""
    filterscope.user_config.parent.mkdir(parents=True)
    folder = os.open(filterscope.user_config.parent, os.O_RDONLY)
    windows = [start("in.png", "-f", spec) for spec in ("invert", "median")]
    fcntl.flock(folder, fcntl.LOCK_EX)
    for window in windows:
        window.focus()
        window.keys("ctrl+s")
        window.wait_log("trace: save")
    filterscope.user_config.write_text('{"chains": {"third": [{"filter": "sobel"}]}}')
    os.close(folder)
    for window in windows:
        window.wait_log("saved the chain")
    chains = json.loads(filterscope.user_config.read_text())["chains"]
    assert sorted(chains) == ["custom", "custom-2", "third"]
    assert sorted(chain[0]["filter"] for chain in chains.values()) == ["invert", "median", "sobel"]


@pytest.mark.parametrize("piped", [False, True])
def test_a_config_of_a_megabyte_opens_and_reloads(start, source, tmp_path, piped):
    chains = {f"c{number}": [] for number in range(80_000)}
    chains["edges"] = [{"filter": "invert"}]
    config = tmp_path / "c.json"
    config.write_text(json.dumps({"chains": chains}, separators=",:"))
    if piped:
        with subprocess.Popen(["cat", config], stdout=subprocess.PIPE) as cat:
            start("in.png", "-c", "-", "--chain", "edges", stdin=cat.stdout).wait_title(
                "— edges-2: invert —")
        return
    window = start("in.png", "-c", "c.json", "--chain", "edges")
    config.write_text(json.dumps({"chains": dict(reversed(chains.items()))}, separators=",:")
                      .replace("invert", "sobel"))
    window.wait_title("— edges: sobel —")
    window.keys("Tab")
    window.wait_title("— c79999: none —")


def test_control_characters_in_names_stay_out_of_the_terminal_and_title(start, source, tmp_path):
    name = "a\x1b[2J\n\x7f\x07b"
    (tmp_path / "c.json").write_text(json.dumps({"chains": {name: [{"filter": "box"}]}}))
    (tmp_path / "in.png").rename(tmp_path / f"{name}.png")
    window = start(f"{name}.png", "-c", "c.json")
    window.keys("bracketright", "ctrl+s", "bracketright")
    window.wait_title("b*: box=radius=3")
    title = window.title()
    assert window.stop() == 0
    assert title.startswith("a?[2J???b.png — a?[2J???b*: ")
    assert window.log().count('chain "a?[2J???b"') == 2
    assert window.log().replace("\n", "").isprintable()
