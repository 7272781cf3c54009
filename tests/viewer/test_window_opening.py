"""Opening, saving and copying with the mouse, and the images of a folder."""

import os
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image

from driver import STRIP, TOP_BAR, pattern, read, write

SIZE = (900, 560)
pytestmark = pytest.mark.usefixtures("with_panel")


def flat(path, colour):
    return write(path, np.full((30, 40, 3), colour, np.uint8))


def colours_in_strip(window):
    return [tuple(window.screen()[TOP_BAR + 31 + 62 * row, STRIP // 2]) for row in range(3)]


def saved_paths(window, count):
    window.wait(lambda: window.output.read_text().count("\n") == count, f"{count} saved files")
    return window.output.read_text().splitlines()


def test_a_file_is_opened_and_found_again_with_the_mouse(start, source, desktop, tmp_path):
    (tmp_path / "Pictures").mkdir()
    flat(tmp_path / "Pictures/red.png", (200, 0, 0))
    home = {"HOME": str(tmp_path)}
    window = start("in.png", size=SIZE, fit=True, env=home)
    window.menu("open")
    window.press("Pictures")
    window.press("red.png")
    window.wait_title("red.png — ")  # with no count: in.png has left the list
    window.stop()

    window = start("-f", "none", size=SIZE, fit=True, env=home)
    if desktop == "sway":  # the tests' pointer there has one button
        window.press("menu")
    else:
        window.xdotool(*window.move_to(100, 100), "click", 3)
    window.press("Recent", "menu")
    window.press("in.png", "menu")
    window.wait_title("in.png — ")
    window.keys("ctrl+r")
    window.wait_title("red.png — ")
    window.keys("F10", "Down", "Right", "Up", "Return")
    window.wait(lambda: not (tmp_path / "state/filterscope/recent").exists(), "no recent files")


def test_save_as_writes_what_apply_does_and_asks_before_replacing(start, filterscope, tmp_path):
    deep = pattern(64, 48)[:, :, 0].astype(np.uint16) * 200
    write(tmp_path / "in.png", deep)
    window = start("in.png", "-f", "box", size=SIZE)
    cases = [("jpg", "JPEG", None, ["--depth", 8, "--quality", 1]),
             ("npy", "NPY", "Float", ["--depth", "float"]),
             ("png", "PNG", "1 bit", ["--depth", 1])]
    for count, (extension, label, depth, options) in enumerate(cases, 1):
        window.keys("ctrl+shift+s")
        window.press(label)
        window.press(depth or "quality", across=0.5 if depth else 0)
        window.press("Choose where...")
        window.press("Save", "dialog")
        path = tmp_path / f"in-custom.{extension}"
        assert saved_paths(window, count)[-1] == str(path.resolve())
        filterscope("apply", "in.png", "-f", "box", "--device", "cpu", "-o", f".a.{extension}",
                    *options)
        assert path.read_bytes() == (tmp_path / f".a.{extension}").read_bytes()

    before = path.read_bytes()
    window.keys("ctrl+shift+s", "Return")
    window.type("in-custom\n")
    window.press("Back")
    window.press("Save", "dialog")
    window.control("Replace")
    assert path.read_bytes() == before
    window.press("Replace")
    saved_paths(window, 4)
    assert Image.open(path).mode.startswith("I")


@pytest.mark.parametrize("program, desktop_name, saving", [
    ("zenity", "GNOME", "--confirm-overwrite"), ("kdialog", "KDE", "--getsavefilename")])
def test_the_desktops_dialog_is_used_and_blocks_nothing(start, source, tmp_path, program,
                                                        desktop_name, saving):
    stand_ins, asked, answer = tmp_path / "bin", tmp_path / "asked", tmp_path / "answer"
    stand_ins.mkdir()
    os.mkfifo(answer)
    for name in ("zenity", "kdialog"):
        (stand_ins / name).write_text(f"""#!/bin/sh
printf '%s\\n' {name} "$@" >'{asked}'
read -r code path <'{answer}'
printf '%s\\n' "$path"
exit "$code"
""")
        (stand_ins / name).chmod(0o755)
    window = start("in.png", "-f", "invert", size=SIZE, env={
        "PATH": f"{stand_ins}:{os.environ['PATH']}", "FILTERSCOPE_DIALOGS": "",
        "XDG_CURRENT_DESKTOP": desktop_name})

    def ask(*keys):
        asked.write_text("")
        window.keys(*keys)
        return window.wait(asked.read_text, "the dialog").splitlines()

    odd = tmp_path / "$(a); 'b'.png"
    arguments = ask("ctrl+shift+s", "Return")
    assert arguments[0] == program and saving in arguments
    assert str(tmp_path.resolve() / "in-custom.png") in arguments
    window.keys("w")
    window.wait_title("wipe")
    answer.write_text(f"0 {odd}\n")
    assert saved_paths(window, 1) == [str(odd)] and np.array_equal(read(odd), 255 - source)

    ask("ctrl+shift+s", "Return")
    answer.write_text(f"0 {tmp_path / 'in'}\n")  # the dialog has not asked about in.png
    window.control("Replace")
    window.keys("Escape", "Escape")
    ask("ctrl+shift+o")
    answer.write_text("139\n")
    window.press("Cancel", "dialog")  # in the viewer's own chooser
    assert np.array_equal(read(tmp_path / "in.png"), source)


def test_the_result_and_the_chain_are_copied(start, source, desktop, tmp_path):
    tool = "wl-paste" if desktop == "sway" else "xclip"
    if not shutil.which(tool):
        pytest.skip(f"{tool} is missing")
    window = start("in.png", "-f", "invert", size=SIZE)

    def paste(kind):
        command = ["-n", "-t"] if desktop == "sway" else ["-selection", "clipboard", "-o", "-t"]
        return subprocess.run([tool, *command, kind], env=window.environment, timeout=60,
                              capture_output=True).stdout
    window.keys("ctrl+shift+c")
    window.wait(lambda: paste("text/plain;charset=utf-8" if desktop == "sway" else "UTF8_STRING")
                == b"invert", "the chain")
    window.keys("ctrl+c")
    window.wait(lambda: paste("image/png").startswith(b"\x89PNG"), "a picture")
    assert window.stop() == 0
    (tmp_path / "pasted").write_bytes(paste("image/png"))
    assert np.array_equal(read(tmp_path / "pasted"), 255 - source)


def test_one_file_brings_its_folder_which_is_followed(start, tmp_path):
    red, green, blue = (200, 0, 0), (0, 200, 0), (0, 0, 200)
    flat(tmp_path / "1.png", red)
    flat(tmp_path / "2.png", green)
    write(tmp_path / "3.png", np.full((30, 40), 0x8080, np.uint16) * (np.arange(40) > 1)
          .astype(np.uint16))
    window = start("2.png", "-f", "none", size=SIZE)
    window.wait_title("2.png [2/3]")
    window.wait(lambda: colours_in_strip(window) == [red, green, (128, 128, 128)], "thumbnails")
    window.click(STRIP // 2, TOP_BAR + 31)
    window.wait_title("1.png [1/3]")

    flat(tmp_path / "2.png", blue)
    flat(tmp_path / ".new.png", green).rename(tmp_path / "0.png")
    window.wait_title("1.png [2/4]")
    window.wait(lambda: colours_in_strip(window) == [green, red, blue], "new thumbnails")
    for number in range(10, 3000):
        os.link(tmp_path / "0.png", tmp_path / f"{number}.png")
    window.wait_title("1.png [2/2994]")
    window.wait_until_idle()
    assert window.count("thumbnail") < 16 and window.count("list") < 30

    (tmp_path / "0.png").unlink()
    (tmp_path / "1.png").unlink()
    window.wait_title("1.png [1/2993]")
    window.keys("Right")
    window.wait_title("2.png [1/2992]")
    window.wait_until_idle()
    assert "skipped" not in window.log()


def test_a_refused_drop_leaves_the_list_as_it_was(start, server, source, tmp_path):
    (tmp_path / "more").mkdir()
    good = [flat(tmp_path / f"more/{name}.png", 9) for name in "ab"]
    bad = [tmp_path / "more/notes.txt", tmp_path / "more/bad.png"]
    for path in bad:
        path.write_text("no image")
    window = start("in.png", "-f", "none")
    server.drop(int(window.id), [bad[1]])
    window.wait_log("bad.png")
    window.wait_title("in.png — ")
    server.drop(int(window.id), [bad[0], *good, bad[1]])
    window.wait(lambda: window.log().count("skipped") == 3, "both refusals")
    window.wait_title("a.png [2/3]")

    for folder in "none", "some":
        (tmp_path / folder).mkdir()
        for name in "12":
            (tmp_path / f"{folder}/{name}.png").write_text("no image")
    flat(tmp_path / "some/3.png", 9)
    server.drop(int(window.id), [tmp_path / "none"])
    window.wait_log("none/2.png")
    window.wait_title("a.png [2/3]")
    server.drop(int(window.id), [tmp_path / "some", tmp_path / "none"])
    window.wait_title("3.png [6/6]")
