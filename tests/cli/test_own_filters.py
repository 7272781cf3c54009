"""--load, the filters folder and the trial, on the CPU."""

import json
import os
import select
import subprocess
from pathlib import Path

import numpy as np
import pytest
from own_filters import (BAD_ADDRESS, ENDLESS_LOOP, ENDLESS_RECURSION, FRAGILE, LEAVES_A_FILE,
                         read_grey, write_picture)
from PIL import Image

CPU = ("--device", "cpu")
LOAD = ("--load", "fragile.cu")
APPLY = ("apply", "in.png", "-o", "out.png", *CPU)
RUNNING = {"apply": APPLY,
           "video": ("apply", "--raw", "4x4", "in.rgba", "-o", "out.rgba", *CPU),
           "measure": ("measure", "in.png", "-o", "out.csv", *CPU),
           "bench": ("bench", "in.png", "--runs", 1, *CPU),
           "sweep": ("sweep", "in.png", "--vary", "fragile.width=1,45", "-o", "out.png", *CPU)}


def keep_in_folder(program, name, text=FRAGILE):
    path = program.user_config.parent / "filters" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def test_with_no_chain_the_loaded_filters_are_the_chain(own, tmp_path):
    own(*APPLY, *LOAD)
    assert np.array_equal(read_grey(tmp_path / "out.png"), 255 - own.pixels)
    (tmp_path / "second.cu").write_text(FRAGILE)
    exported = own.json("export", "--to", "json", *LOAD, "--load", "second.cu")
    assert [stage["filter"] for stage in exported["chains"]["custom"]] == ["fragile", "second"]


def test_a_grey_result_is_one_channel(own, tmp_path):
    own("apply", "in.png", "-o", "out.npy", *LOAD, *CPU)
    assert np.array_equal(np.load(tmp_path / "out.npy"), 255 - own.pixels)


def test_other_commands_take_it_as_any_stage(own, tmp_path):
    chain = ("-f", "fragile,threshold=200")
    built_in = ("-f", "invert,threshold=200")
    assert (own("measure", "in.png", *CPU, *LOAD, *chain).stdout ==
            own("measure", "in.png", *CPU, *built_in).stdout)
    own(*RUNNING["sweep"], *LOAD)
    assert (tmp_path / "out.png").exists()
    report = own.json(*RUNNING["bench"], *LOAD, *chain, "--json")
    assert [row["compared"] for row in (*report["stages"], report["chain"])] == [False, True, False]
    assert "Each timed result equals" not in own(*RUNNING["bench"], *LOAD).stdout
    listed = own.json("filters", "--json", *LOAD)["filters"][-1]
    assert (listed["name"], listed["form"], listed["file"]) == ("fragile", "portable", "fragile.cu")
    assert "fragile" in own("filters", "--schema", *LOAD).stdout


@pytest.mark.parametrize("name, called", [("sobel", "my_sobel"), ("apply_chain", "apply_chain")])
def test_opencv_has_no_such_stage_whatever_it_is_called(own, tmp_path, name, called):
    (tmp_path / f"{name}.cu").write_text(FRAGILE)
    result = own("export", "--to", "opencv", "--load", f"{name}.cu", status=1)
    assert f"OpenCV has no such stage as {called}" in result.stderr and not result.stdout
    assert ("is built in" in result.stderr) == (name != called)


def test_two_files_cannot_share_a_name(own, tmp_path):
    (tmp_path / "other").mkdir()
    (tmp_path / "other" / "fragile.cu").write_text(FRAGILE)
    assert "rename one" in own("filters", *LOAD, "--load", "other/fragile.cu", status=2).stderr
    own("filters", *LOAD, "--load", "./fragile.cu")


def test_an_output_never_replaces_a_loaded_file(own, tmp_path):
    kept = keep_in_folder(own, "kept.cu")
    for name, path, chain in ("a", tmp_path / "fragile.cu", LOAD), ("b", kept, ("-f", "kept")):
        for extension, command in ("png", ("apply",)), ("csv", ("measure",)), (
                "ppm", ("sweep", "--vary", "1.width=1")):
            (tmp_path / f"{name}.{extension}").symlink_to(path)
            result = own(*command, "in.png", "-o", f"{name}.{extension}", *chain, *CPU, status=2)
            assert "would replace" in result.stderr and path.read_text() == FRAGILE


def test_code_runs_only_when_its_file_is_named(own, tmp_path):
    """The filter leaves a file when it runs, and CC is a script that leaves another."""
    spec = f"fragile={LEAVES_A_FILE}"
    ran, compiled, compiler = tmp_path / "ran", tmp_path / "compiled", tmp_path / "compiler"
    compiler.write_text(f'#!/bin/sh\n: >"{compiled}"\nexec cc "$@"\n')
    compiler.chmod(0o755)
    own.environment["CC"] = str(compiler)
    own("apply", "in.png", "-o", "saved.png", "-f", spec, *LOAD, *CPU)
    assert ran.exists() and compiled.exists()
    ran.unlink()
    compiled.unlink()
    own.environment["XDG_CACHE_HOME"] = str(tmp_path / "empty-cache")

    keep_in_folder(own, "unused.cu")
    (own.user_config.parent / "fragile.cu").write_text(FRAGILE)
    (tmp_path / "saved.cu").write_text(FRAGILE)
    with (tmp_path / "saved.png").open("ab") as png:
        png.write(FRAGILE.encode())
    for chain in ("-c", "saved.png"), ("-f", spec), ("-f", "fragile.cu"):
        assert "--load" in own(*APPLY, *chain, status=2).stderr
    for name in "fragile", "fragile.cu", "../fragile", str(tmp_path / "fragile"), FRAGILE:
        stage = {"filter": name, "fault": LEAVES_A_FILE}
        (tmp_path / "chains.json").write_text(json.dumps({"chains": {"mine": [stage]}}))
        assert "--load" in own(*APPLY, "-c", "chains.json", status=2).stderr
    own("apply", ".", "-o", "out/", "-f", "invert", *CPU)
    own.user_config.write_text(json.dumps({"chains": {"mine": [{"filter": "unused"}]}}))
    own(*APPLY, "--chain", "canny")
    own(*APPLY, "-f", f"invert,{spec}:enabled=false", *LOAD)
    for command in ("filters",), ("chains",), ("export", "--to", "json", "--chain", "mine"):
        assert "unused" in own(*command).stdout
    assert not ran.exists() and not compiled.exists()


def test_the_filters_folder_serves_a_chain_that_names_a_file(own, tmp_path):
    keep_in_folder(own, "fragile.cu")
    keep_in_folder(own, "sobel.cu")
    keep_in_folder(own, "broken.cu", "nothing")
    (tmp_path / "fragile.cu").unlink()
    own(*APPLY, "-f", "fragile")
    assert np.array_equal(read_grey(tmp_path / "out.png"), 255 - own.pixels)
    assert "sobel.cu" in own("filters", "my_sobel").stdout
    assert "broken.cu" in own(*APPLY, "-f", "broken", status=2).stderr
    assert "fragile" not in own("filters", "--built-in").stdout


def test_a_chain_without_its_filter_stops_no_other(own):
    own.user_config.parent.mkdir(parents=True)
    own.user_config.write_text(json.dumps(
        {"chains": {"mine": [{"filter": "fragile", "fault": 0}], "plain": [{"filter": "invert"}]}}))
    own(*APPLY, "--chain", "plain")
    assert "--load" in own(*APPLY, "--chain", "mine", status=2).stderr
    own(*APPLY, "--chain", "mine", *LOAD)
    listed = own("chains")
    assert listed.stdout.split()[:4] == ["mine", "(unavailable)", "plain", "invert"]
    assert "--load" in listed.stderr
    assert own("chains", *LOAD).stdout.split()[:2] == ["mine", "fragile"]
    assert "--load" in own("doctor", *CPU).stderr
    own("chains", "-c", own.user_config, status=2)


@pytest.mark.parametrize("command", RUNNING)
def test_a_crash_is_a_message_that_names_the_filter(own, tmp_path, command):
    (tmp_path / "in.rgba").write_bytes(bytes(4 * 4 * 4))
    said = own(*RUNNING[command], *LOAD, "-f", f"box,fragile={BAD_ADDRESS}", status=1).stderr
    assert "the filter fragile crashed on an image of" in said and "bad address" in said
    assert not list(tmp_path.glob("*out*"))


def test_a_batch_stops_at_the_trial(own, tmp_path):
    write_picture(tmp_path / "second.png")
    said = own("apply", "in.png", "second.png", "-o", "out/", *CPU, *LOAD,
               "-f", f"fragile={ENDLESS_LOOP}", "--time-limit", 0.1, status=1).stderr
    assert said.count("the filter fragile did not finish in 0.1 s") == 1 and "--time-limit" in said
    assert not list(tmp_path.glob("out/*"))


@pytest.mark.parametrize("fault", [BAD_ADDRESS, ENDLESS_RECURSION])
def test_a_later_crash_names_the_filter_and_leaves_whole_files(own, tmp_path, fault):
    write_picture(tmp_path / "later.png", width=50)
    said = own("apply", "in.png", "later.png", "-o", "out/", "--jobs", 1, *CPU, *LOAD,
               "-f", f"fragile={fault}:width=50", status=1).stderr
    assert "the filter fragile crashed" in said
    assert os.listdir(tmp_path / "out") == ["in.png"]
    assert np.array_equal(read_grey(tmp_path / "out" / "in.png"), 255 - own.pixels)


def start(program, *arguments):
    return subprocess.Popen(program.command(*arguments), cwd=program.folder,
                            env=program.environment)


def test_the_child_ends_with_its_parent(own, tmp_path):
    os.mkfifo(tmp_path / "ran")
    parent = start(own, *APPLY, *LOAD, "-f", f"fragile={ENDLESS_LOOP}", "--time-limit", 60)
    try:
        with open(tmp_path / "ran", "rb"):  # this waits until the filter runs
            lists = Path(f"/proc/{parent.pid}/task").glob("*/children")
            children = [int(word) for each in lists for word in each.read_text().split()]
            if not children:
                pytest.skip("this system does not list a process's children")
            ended = os.pidfd_open(children[0])
    finally:
        parent.kill()
        parent.wait()
    assert select.select([ended], [], [], 30)[0]
    os.close(ended)


def test_the_text_that_was_read_is_tried_and_run(own, tmp_path):
    os.mkfifo(tmp_path / "pipe.png")
    process = start(own, "apply", "pipe.png", "-o", "out.png", *CPU, *LOAD)
    with open(tmp_path / "pipe.png", "wb") as pipe:
        (tmp_path / "fragile.cu").write_text(FRAGILE.replace("fault == 1", "1"))
        pipe.write((tmp_path / "in.png").read_bytes())
    assert process.wait() == 0
    assert np.array_equal(read_grey(tmp_path / "out.png"), 255 - own.pixels)


def test_a_compiler_error_has_the_users_file_line_and_text(own, tmp_path):
    (tmp_path / "typo.cu").write_text("pixel filter(image source, int x, int y)\n{\n"
                                      "    return at(sorce, x, y);\n}\n")
    said = own(*APPLY, "--load", "typo.cu", status=1).stderr
    assert "typo.cu:3: error" in said and "at(sorce, x, y)" in said
    assert "the filter typo does not compile" in said


def test_a_result_that_cannot_be_seen_is_warned_of(own, tmp_path):
    (tmp_path / "red.cu").write_text(
        "// parameter: int opaque = 0, 0 to 1\n"
        "pixel filter(image source, int x, int y, int opaque)\n"
        "{ pixel red = {255, 0, 0, x + y == 0 ? opaque : 0}; return red; }\n")
    for opaque in 0, 1:
        said = own(*APPLY, "--load", "red.cu", "-f", f"red={opaque}").stderr
        assert ("red.cu: warning: the whole result is transparent" in said) == (not opaque)


def test_a_raw_kernel_needs_cuda(own):
    own("new", "kernel.cu", "--form", "raw")
    said = own(*APPLY, "--load", "kernel.cu", status=1).stderr
    assert "kernel" in said and "CUDA device" in said


def test_new_never_replaces_a_file(own, tmp_path):
    (tmp_path / "link.cu").symlink_to("nowhere.cu")
    for name in "fragile.cu", "link.cu":
        assert "exists" in own("new", name, status=1).stderr
    assert (tmp_path / "fragile.cu").read_text() == FRAGILE
    assert not (tmp_path / "nowhere.cu").exists()
    assert ".cu" in own("new", "mine", status=2).stderr


def test_the_template_sharpens(own, tmp_path):
    own("new", "mine.cu")
    own(*APPLY, "--load", "mine.cu")
    wide = np.pad(own.pixels.astype(float), 1, mode="reflect")
    mean = (wide[:-2, 1:-1] + wide[2:, 1:-1] + wide[1:-1, :-2] + wide[1:-1, 2:]) / 4
    assert np.array_equal(np.asarray(Image.open(tmp_path / "out.png"))[..., 0],
                          np.rint(own.pixels + 1.5 * (own.pixels - mean)).clip(0, 255))
