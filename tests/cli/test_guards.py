"""What every command guards against: endless input, bad outputs, and control characters."""

import contextlib
import json
import os
import pty
import subprocess

import pytest
from PIL import Image

SWEEP = ("sweep", "--device", "cpu", "-f", "box", "--vary", "box.radius=1,2")
APPLY = ("apply", "--device", "cpu", "-f", "box")
MEBIBYTE = 2 ** 20


@pytest.mark.parametrize("line, filler, most, words", [
    ("chains -c -", b"y\n", 4, "standard input: a config may be at most 1 MiB"),
    ("export --to json -c /dev/stdin", b" ", 4, "/dev/stdin: a config may be at most 1 MiB"),
    ("apply -f box -o out --files-from -", b"y\n", 140, "at most 33554432 lines"),
    ("apply -f box -o out --files-from -", b"\0", 70, "at most 33554432 lines"),
    ("apply -f box -o out --files-from -", b"y", 2, "too long to be paths")])
def test_endless_input_is_refused_early(filterscope, line, filler, most, words):
    process = subprocess.Popen(filterscope.command(*line.split()), cwd=filterscope.folder,
                               env=filterscope.environment, stdin=subprocess.PIPE,
                               stderr=subprocess.PIPE, bufsize=0)
    sent = 0
    with contextlib.suppress(BrokenPipeError):
        while sent < most * MEBIBYTE:
            sent += process.stdin.write(filler * (MEBIBYTE // 2))
        process.kill()
    said = process.communicate()[1].decode()
    assert sent < most * MEBIBYTE and process.returncode > 0 and words in said


def test_a_png_may_be_larger_than_a_config(filterscope, tmp_path):
    Image.frombytes("RGB", (1000, 1000), os.urandom(3_000_000)).save(tmp_path / "in.ppm")
    png = filterscope("apply", "in.ppm", "-f", "invert", "-o", "-", text=False).stdout
    assert len(png) > 2 * MEBIBYTE
    assert filterscope("chains", "-c", "-", input=png, text=False).stdout.split()[1] == b"invert"


@pytest.mark.parametrize("command, output, words", [
    (APPLY, "absent/x.png", "No such file"), (APPLY, "file/x.png", "Not a directory"),
    (APPLY, "x" * 300 + ".png", "too long"), (APPLY, "out/", "Is a directory"),
    (SWEEP, "absent/x.png", "No such file"), (SWEEP, "out/stdin.png", "Is a directory")])
def test_a_bad_output_is_found_before_the_input_is_read(filterscope, tmp_path, command, output,
                                                        words):
    (tmp_path / "out" / "stdin.png").mkdir(parents=True)
    Image.new("RGB", (9, 9)).save(tmp_path / "file", "PNG")
    with open(tmp_path / "file", "rb") as source:
        said = filterscope(*command, "-", "-o", output, stdin=source, status=1).stderr
        assert words in said and source.tell() == 0


def test_bench_reports_a_bad_plot_before_it_reads_the_image(filterscope):
    said = filterscope("bench", "gone.png", "--plot", "absent/x.svg", status=1).stderr.splitlines()
    assert "absent/x.svg" in said[0] and "gone.png" in said[1]


@pytest.mark.parametrize("line", ["apply", "sweep --vary box.radius=1 --cell 65490"])
def test_a_size_that_the_format_cannot_hold_is_found_before_the_device(filterscope, tmp_path, line):
    Image.new("L", (65502 if line == "apply" else 65490, 1)).save(tmp_path / "wide.png")
    said = filterscope(*line.split(), "wide.png", "-f", "box", "-o", "x.jpg", "--device", "auto",
                       env={"CUDA_VISIBLE_DEVICES": ""}, status=1).stderr
    assert "limit of 65500 pixels" in said and "using the CPU" not in said


def test_a_sheet_is_not_written_to_a_terminal(filterscope, tmp_path):
    Image.new("RGB", (9, 9)).save(tmp_path / "in.png")
    screen, line = pty.openpty()
    said = filterscope(*SWEEP, "in.png", "--cell", 16, "-o", "-", stdout=line, status=2).stderr
    assert "is a terminal" in said
    os.close(screen)
    os.close(line)


@pytest.mark.parametrize("line", [
    "chains -c c.json", "chains --names -c c.json", "chains -c NAME", "doctor", "doctor --json",
    "bench FILE -c c.json --runs 1", "bench FILE -c c.json --runs 1 --json",
    "export --to json -c c.json", "export --to opencv -c c.json", "export --to json --chain NAME",
    "sweep FILE -c c.json --vary convolve.kernel=1\t2\t1 --truth FILE",
    "apply in -c c.json -o NAME.pdf", "apply FILE NAME -f box -o out", "filters NAME", "NAME"])
def test_no_control_character_reaches_the_terminal(filterscope, tmp_path, line):
    name = "mark\x7f\x9b31m\x85"
    file = "in/mark\x1b[2J\r" + name + os.fsdecode(b"\x9b.png")
    config = json.dumps({"chains": {name: [{"filter": "convolve"}]}})
    (tmp_path / "c.json").write_text(config)
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / f"a.{name}").write_text("")
    Image.new("I;16", (9, 9), 65535).save(tmp_path / file)
    home = tmp_path / name
    (home / "filterscope").mkdir(parents=True)
    (home / "filterscope" / "config.json").write_text(config)
    words = [word.replace("NAME", "no" + name).replace("FILE", file) for word in line.split(" ")]
    shown = filterscope(*words, env={"XDG_CONFIG_HOME": str(home)}, stderr=subprocess.STDOUT,
                        text=False, status=None).stdout.decode()
    assert "mark" in shown
    assert all(character.isprintable() for character in shown.replace("\n", ""))
    if "--json" in words:
        assert json.dumps(name)[1:-1].replace("\x7f", "\\u007f") in shown
