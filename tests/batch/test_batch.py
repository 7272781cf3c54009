"""`apply` on many files: names, failures, stopping and resuming, and shards."""

import json
import os
import pty
import re
import resource
import shutil
import signal
import subprocess

import pytest
from PIL import Image

from datasets import CHAIN, contents, make_pictures, numbered, wait_until

APPLY = ("apply", "-f", CHAIN, "--device", "cpu")


@pytest.fixture
def whole_run(filterscope, tmp_path):
    """Makes photos/, and gives what one run over it writes."""
    make_pictures(tmp_path / "photos", numbered(60))
    filterscope(*APPLY, "photos", "-r", "-o", "whole")
    return contents(tmp_path / "whole")


def test_a_batch_gives_the_bytes_of_single_runs(filterscope, tmp_path):
    names = {"a.jpg": "a.jpg", "B.v2.PNG": "B.v2.PNG", "c.bmp": "c.png", "x/y/d.ppm": "x/y/d.ppm"}
    make_pictures(tmp_path / "in", [*names, ".hidden/e.png", ".f.png"])
    (tmp_path / "in" / "notes.txt").write_text("not a picture")
    (tmp_path / "in" / "x" / "loop").symlink_to("..")
    for source, name in names.items():
        (tmp_path / "single" / name).parent.mkdir(parents=True, exist_ok=True)
        filterscope(*APPLY, f"in/{source}", "-o", f"single/{name}")
    for jobs in (1, 3, 64):
        assert filterscope(*APPLY, "in/", "-r", "-o", f"new/{jobs}", "--jobs", jobs).stderr == ""
        assert contents(tmp_path / "new" / str(jobs)) == contents(tmp_path / "single")
    filterscope(*APPLY, "in", "in/x/y/d.ppm", "in/a.jpg", "-o", "flat", "--format", "jpg")
    assert sorted(contents(tmp_path / "flat")) == ["B.v2.jpg", "a.jpg", "c.jpg", "d.jpg"]
    assert Image.open(tmp_path / "flat" / "c.jpg").format == "JPEG"


def test_one_file_goes_into_a_folder_that_exists_or_ends_in_a_slash(filterscope, tmp_path):
    make_pictures(tmp_path, ["a.png", "b.png"])
    filterscope(*APPLY, "a.png", "-o", "out.d/")
    filterscope(*APPLY, "b.png", "-o", "out.d")
    assert sorted(contents(tmp_path / "out.d")) == ["a.png", "b.png"]


@pytest.mark.parametrize("start, end", [("", "\n"), ("\ufeff", "\r\n\r\n"), ("", "\0")])
def test_a_list_of_files(filterscope, tmp_path, start, end):
    names = ["x/a b.png", "./y//é#.png", " c.png"]
    make_pictures(tmp_path, [*names, "unlisted.png"])
    (tmp_path / "list").write_bytes((start + end.join(names)).encode())
    filterscope(*APPLY, "--files-from", "list", "-o", "flat")
    assert sorted(contents(tmp_path / "flat")) == [" c.png", "a b.png", "é#.png"]
    filterscope(*APPLY, "--files-from", "-", "-r", "-o", "tree", input=end.join(names) + end)
    assert sorted(contents(tmp_path / "tree")) == [" c.png", "x/a b.png", "y/é#.png"]


@pytest.mark.parametrize("text, encoding", [
    ('"x/a b.png"\r\n"é 🎈.png"\r\n', "utf-8-sig"),
    ('\ufeff"x/a b.png"\r\n  \r\n"é 🎈.png"', "utf-16-le"),
    ("\ufeffx/a b.png\r\né 🎈.png\r\n", "utf-16-be"),
    ("   \n\tx/a b.png \n\t\n  'é 🎈.png' \n\"\"\n ", "utf-8"),
    ("x/a b.png\ré 🎈.png\r", "utf-8")])
def test_a_list_as_people_save_it(filterscope, tmp_path, text, encoding):
    make_pictures(tmp_path, ["x/a b.png", "é 🎈.png"])
    (tmp_path / "list").write_bytes(text.encode(encoding))
    assert filterscope(*APPLY, "--files-from", "list", "-r", "-o", "out").stderr == ""
    assert sorted(contents(tmp_path / "out")) == ["x/a b.png", "é 🎈.png"]


def test_a_list_keeps_odd_names_that_files_really_have(filterscope, tmp_path):
    make_pictures(tmp_path, ["a.png", "b.png", os.fsdecode(b"caf\xe9.png")])
    (tmp_path / "b.png").rename(tmp_path / '"a.png"')
    (tmp_path / "list").write_bytes(b'"a.png"\ncaf\xe9.png\n')
    filterscope(*APPLY, "--files-from", "list", "-o", "out")
    assert sorted(contents(tmp_path / "out")) == ['"a.png', os.fsdecode(b"caf\xe9.png")]


@pytest.mark.parametrize("data, words", [
    ("a.png\r\nb.png\r\n".encode("utf-16-le"), "UTF-16 with no byte order mark"),
    ("a.png\n".encode("utf-16")[:-1], "cut short"),
    (b"a.png\n" + b"x" * 40000, "line 2 is too long")])
def test_a_damaged_list_is_refused_before_any_work(filterscope, tmp_path, data, words):
    make_pictures(tmp_path, ["a.png"])
    (tmp_path / "list").write_bytes(data)
    result = filterscope(*APPLY, "--files-from", "list", "-o", "out", status=None)
    assert result.returncode > 0 and words in result.stderr and not (tmp_path / "out").exists()


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["a.png\r\n", "a.png\n", "a.png", "图.png\n图.png\n", ".a\r"])
def test_utf16_with_no_mark_is_not_read_as_paths_of_one_letter(filterscope, tmp_path, text,
                                                               encoding):
    make_pictures(tmp_path, ["a.png"])
    (tmp_path / "list").write_bytes(text.encode(encoding))
    said = filterscope(*APPLY, "--files-from", "list", "-o", "out", status=None)
    [line] = said.stderr.splitlines()
    assert said.returncode > 0 and "UTF-16 with no byte order mark" in line
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("text", ["a\0b\0./3.png\0", ".\0./a\0./b\0"])
def test_a_zero_separated_list_may_have_paths_of_one_letter(filterscope, tmp_path, text):
    make_pictures(tmp_path, ["a/1.png", "b/2.png", "3.png"])
    filterscope(*APPLY, "--files-from", "-", "-o", "out", input=text)
    assert sorted(contents(tmp_path / "out")) == ["1.png", "2.png", "3.png"]


def test_skipped_files_are_counted_by_extension(filterscope, tmp_path):
    make_pictures(tmp_path / "in", ["a.png", "b.jpg"])
    (tmp_path / "in" / "b.jpg").rename(tmp_path / "in" / "b.mpo")
    (tmp_path / "in" / "x").mkdir()
    for name in ("1.dcm", "2.DCM", "x/3.dcm", "x/1.nrrd", "2.nrrd", "IM1", "a.txt", ".hidden"):
        (tmp_path / "in" / name).write_bytes(b"")
    [said] = filterscope(*APPLY, "in", "-r", "-o", "out").stderr.splitlines()
    assert "skipped 8 files by extension: 3 .dcm, 2 .nrrd, 1 with none, 1 .mpo, 1 .txt" in said
    assert list(contents(tmp_path / "out")) == ["a.png"]
    said = filterscope(*APPLY, "in/x", "-o", "out", status=1).stderr
    assert "1 .dcm, 1 .nrrd" in said and "no images" in said
    filterscope(*APPLY, "in/b.mpo", "-o", "out")
    assert sorted(contents(tmp_path / "out")) == ["a.png", "b.png"]
    for number in range(20):
        (tmp_path / "in" / f"scan.{number:03}").write_bytes(b"")
    assert re.search(r"26 files by extension: 2 \.dcm, .*, 13 more$",
                     filterscope(*APPLY, "in", "-o", "out").stderr)


@pytest.mark.parametrize("name, noted", [("scan.pdf", True), ("all.png", True), ("v1.2", False),
                                         ("scan.pdf/", False), ("a.b/out", False)])
def test_a_new_folder_with_a_file_s_name_gets_a_note(filterscope, tmp_path, name, noted):
    make_pictures(tmp_path, ["a.png", "b.png"])
    said = filterscope(*APPLY, "a.png", "b.png", "-o", name).stderr
    assert f"{name} is made as a folder" in said if noted else said == ""
    assert sorted(contents(tmp_path / name)) == ["a.png", "b.png"]
    assert filterscope(*APPLY, "a.png", "b.png", "-o", name).stderr == ""


def test_a_list_cannot_lead_out_of_the_output_folder(filterscope, tmp_path):
    make_pictures(tmp_path, ["x/a.png"])
    result = filterscope(*APPLY, "--files-from", "-", "-r", "-o", "out", input="x/../x/a.png",
                         status=2)
    assert "out of the folder" in result.stderr


def test_nothing_to_do_is_an_error_only_for_a_folder(filterscope, tmp_path):
    make_pictures(tmp_path, ["in/deeper/a.png"])
    assert "-r" in filterscope(*APPLY, "in", "-o", "out", status=1).stderr
    assert "gone" in filterscope(*APPLY, "--files-from", "gone", "-o", "out", status=1).stderr
    assert filterscope(*APPLY, "--files-from", "-", "-o", "out", input="").stderr == ""


def test_bad_files_are_reported_and_the_rest_go_on(filterscope, tmp_path, whole_run):
    photos = tmp_path / "photos"
    (photos / "cut.jpg").write_bytes((photos / "set 0" / "0.jpg").read_bytes()[:-50])
    (photos / "scan.jp2").write_bytes(b"\0\0\0\x0cjP  \r\n\x87\n")
    (photos / "link.png").symlink_to("nowhere")
    said = filterscope(*APPLY, "gone.jpg", "photos", "-r", "-o", "out", status=1).stderr
    for words in ("gone.jpg: No such", "cut.jpg: the JPEG file is truncated", "scan.jp2: JPEG 2000",
                  "link.png: No such", "4 of 64 images failed"):
        assert words in said
    assert contents(tmp_path / "out") == whole_run


@pytest.mark.parametrize("arguments, words", [
    (["x", "y", "-o", "out"], "x/a.png and y/a.png"),
    (["y", "-o", "out", "--format", "jpg"], "y/b.jpg and y/b.png"),
    (["x", "y", "-o", "out", "--shard", "1/1000"], "would both"),
    (["y/b.jpg", "x/a.png", "-o", "x"], "replace the input x/a.png"),
    (["y/b.jpg", "x/a.png", "-o", "alias", "--skip-existing"], "replace the input x/a.png")])
def test_clashes_are_refused_before_any_work(filterscope, tmp_path, arguments, words):
    make_pictures(tmp_path, ["x/a.png", "y/a.png", "y/b.jpg", "y/b.png"])
    (tmp_path / "alias").symlink_to("x")
    before = contents(tmp_path)
    assert words in filterscope(*APPLY, *arguments, status=2).stderr
    assert contents(tmp_path) == before and not (tmp_path / "out").exists()


def test_an_output_folder_inside_the_input_is_not_read(filterscope, tmp_path, whole_run):
    for _ in range(2):
        filterscope(*APPLY, "photos", "-r", "-o", "photos/out")
        assert contents(tmp_path / "photos" / "out") == whole_run


def test_only_skip_existing_leaves_an_earlier_output(filterscope, tmp_path, whole_run):
    kept, empty = "set 0/0.jpg", "set 1/1.jpg"
    (tmp_path / "whole" / kept).write_bytes(b"earlier")
    (tmp_path / "whole" / empty).write_bytes(b"")
    filterscope(*APPLY, "photos", "-r", "-o", "whole", "--skip-existing")
    assert contents(tmp_path / "whole") == {**whole_run, kept: b"earlier"}
    filterscope(*APPLY, "photos", "-r", "-o", "whole")
    assert contents(tmp_path / "whole") == whole_run


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_and_resumed_run_equals_a_whole_one(filterscope, tmp_path, number):
    make_pictures(tmp_path / "in", [f"{index}.ppm" for index in range(40)], side=400)
    filterscope(*APPLY, "in", "-o", "whole", "--format", "png")
    whole = contents(tmp_path / "whole")
    # Standard input comes in the middle and holds the run there, however fast the machine is.
    inputs = [f"in/{index}.ppm" for index in range(40)]
    inputs.insert(30, "-")
    process = subprocess.Popen(
        filterscope.command(*APPLY, *inputs, "-o", "out", "--format", "png", "--jobs", 1),
        cwd=tmp_path, env=filterscope.environment, stdin=subprocess.PIPE, stderr=subprocess.PIPE,
        text=True, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    wait_until((tmp_path / "out" / "3.png").exists)
    process.send_signal(number)
    said = process.communicate(timeout=120)[1]
    assert process.returncode == -number
    assert ("--skip-existing" in said) == (number != signal.SIGKILL)
    done = {name: data for name, data in contents(tmp_path / "out").items() if name[0] != "."}
    assert 4 <= len(done) <= 30 and done.items() <= whole.items()
    filterscope(*APPLY, "in", "-o", "out", "--format", "png", "--skip-existing")
    assert contents(tmp_path / "out") == whole


def test_shards_split_a_run_whatever_the_order(filterscope, tmp_path, whole_run):
    together = {}
    for shard in range(1, 5):
        filterscope(*APPLY, "photos", "-r", "-o", f"part{shard}", "--shard", f"{shard}/4")
        part = contents(tmp_path / f"part{shard}")
        assert len(part) >= 5 and not part.keys() & together.keys()
        together.update(part)
        # Backwards, from another folder, and with some files not there yet.
        some = numbered(50)[::-1]
        filterscope(*APPLY, "--files-from", "-", "-r", "-o", f"../again{shard}/", "--shard",
                    f"{shard}/4", input="\n".join(some), cwd=tmp_path / "photos")
        assert contents(tmp_path / f"again{shard}").keys() == part.keys() & set(some)
    assert together == whole_run


def test_a_file_s_shard_never_changes(filterscope, tmp_path):
    """Machines with different versions must agree."""
    make_pictures(tmp_path / "in", [f"{letter}.png" for letter in "abcdefghij"])
    filterscope(*APPLY, "in", "-o", "out", "--shard", "2/3", "--format", "jpg")
    assert "".join(sorted(name[0] for name in contents(tmp_path / "out"))) == "abh"


@pytest.mark.parametrize("shard", ["0/2", "3/2", "1", "1/0", "a/b", "1/2/3", "-1/2", "1.5/2", ""])
def test_a_wrong_shard_exits_with_2(filterscope, shard):
    assert "K/N" in filterscope(*APPLY, "in", "-o", "out/", f"--shard={shard}", status=2).stderr


def test_the_manual_s_recipe_for_gnu_parallel(filterscope, root, tmp_path, whole_run):
    if not shutil.which("parallel"):
        pytest.skip("GNU parallel is missing")
    recipe = re.search(r"^parallel .*?(?<!\\)\n", (root / "docs" / "batch.md").read_text(),
                       re.MULTILINE | re.DOTALL).group()
    filterscope(*APPLY, "photos/set 0/0.jpg", "-o", "chain.png")
    path = f"{filterscope.path.parent}:{os.environ['PATH']}"
    subprocess.run(recipe, shell=True, check=True, cwd=tmp_path, stdin=subprocess.DEVNULL,
                   env={**filterscope.environment, "PATH": path, "HOME": str(tmp_path)})
    assert contents(tmp_path / "out") == whole_run


def test_the_manual_s_recipe_for_slurm_redoes_one_shard(filterscope, root, tmp_path, whole_run):
    recipe = re.search(r"^#!/bin/sh\n#SBATCH --array=1-(\d+).*?(?=```)",
                       (root / "docs" / "batch.md").read_text(), re.MULTILINE | re.DOTALL)
    filterscope(*APPLY, "photos/set 0/0.jpg", "-o", "chain.png")
    path = f"{filterscope.path.parent}:{os.environ['PATH']}"
    for array in ([number for number in range(1, int(recipe[1]) + 1) if number != 3], [3]):
        assert contents(tmp_path / "out") != whole_run
        for task in array:
            subprocess.run(recipe[0], shell=True, check=True, cwd=tmp_path,
                           env={**filterscope.environment, "PATH": path,
                                "SLURM_ARRAY_TASK_ID": str(task),
                                "SLURM_ARRAY_TASK_COUNT": str(len(array))})
    assert contents(tmp_path / "out") == whole_run


def test_a_terminal_gets_a_progress_bar(filterscope, tmp_path):
    make_pictures(tmp_path / "in", ["a.png", "b.png", "c.png"])
    ours, theirs = pty.openpty()
    filterscope(*APPLY, "in", "-o", "out", stderr=theirs, env={"TERM": "xterm"})
    filterscope(*APPLY, "in/a.png", "-o", "-", stdout=theirs, status=2)
    shown = ""
    while "saved 3 images" not in shown:
        shown += os.read(ours, 4096).decode()
    assert re.search(r"\[#+ +\] 1/3 +[\d.]+ images/s +\d+:\d\d:\d\d left", shown)
    os.close(ours)
    os.close(theirs)


def test_workers_take_turns_when_memory_is_short(filterscope, tmp_path):
    make_pictures(tmp_path / "in", [f"{index}.ppm" for index in range(24)], side=200)
    filterscope(*APPLY, "in", "-o", "roomy")
    filterscope(*APPLY, "in", "-o", "short", "--jobs", 8,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_RSS, (1 << 20, 1 << 20)))
    assert contents(tmp_path / "short") == contents(tmp_path / "roomy")


@pytest.mark.parametrize("kind, jobs", [("jpg", 4), ("ppm", 4), ("jpg", 64)])
def test_workers_fit_in_the_address_space_that_one_does(filterscope, tmp_path, kind, jobs):
    if b"__asan_init" in filterscope.path.read_bytes():
        pytest.skip("AddressSanitizer cannot start under ulimit -v")
    (tmp_path / "in").mkdir()
    Image.linear_gradient("L").resize((4000, 3000)).convert("RGB").save(tmp_path / f"big.{kind}")
    for number in range(5):
        (tmp_path / "in" / f"{number}.{kind}").symlink_to(f"../big.{kind}")
    limit = (220 << 20, 220 << 20)
    for count in (1, jobs):
        filterscope(*APPLY, "in", "-o", f"out{count}", "--format", "jpg", "--jobs", count,
                    preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, limit))
    assert contents(tmp_path / f"out{jobs}") == contents(tmp_path / "out1") != {}


def test_a_missing_gpu_is_said_once(filterscope, tmp_path, whole_run):
    said = filterscope("apply", "-f", CHAIN, "photos", "-r", "-o", "out", "--device", "cuda:99",
                       status=1).stderr
    assert len(said.splitlines()) == 1 and not contents(tmp_path / "out")
    said = filterscope("apply", "-f", CHAIN, "photos", "-r", "-o", "out",
                       env={"CUDA_VISIBLE_DEVICES": ""}).stderr
    assert len(said.splitlines()) <= 1 and contents(tmp_path / "out") == whole_run


def test_progress_is_a_line_of_json_for_each_input(filterscope, tmp_path):
    for folder in "in", "out":
        (tmp_path / folder).mkdir()
    for name in "in/a.png", "in/b.png", "out/a.png":
        Image.new("RGB", (4, 4)).save(tmp_path / name)
    (tmp_path / "in" / 'c"\n.png').write_text("no picture")
    options = "-f", "invert", "--progress", "--skip-existing", "-j", 1
    result = filterscope("apply", "in", "-o", "out", *options, status=1)
    *lines, last = map(json.loads, result.stdout.splitlines())
    assert lines == [{"total": 2, "done": done, "failed": 0, "skipped": 1} for done in (0, 1)]
    assert (last["done"], last["failed"]) == (1, 1) and last["error"].startswith('in/c"')
    assert "--progress" in filterscope("apply", "in/a.png", "-o", "-", *options, status=2).stderr
