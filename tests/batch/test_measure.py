"""`measure`: SciPy's numbers, in the inputs' order, in tables that other programs read."""

import csv
import io
import json
import os
import re
import resource
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

from datasets import contents, wait_until

HEADER = "file,page,object,area,x,y,width,height,centroid_x,centroid_y,mean,min,max"
MEASURE = ("measure", "--device", "cpu")
PLAIN = (*MEASURE, "-f", "none")


def noise(shape, seed=1, density=0.3):
    random = np.random.default_rng(seed)
    return random.integers(1, 256, shape, np.uint8) * (random.random(shape) < density)


def dots(side):
    """The most objects that a frame can hold."""
    picture = np.zeros((side, side), np.uint8)
    picture[::2, ::2] = noise(picture[::2, ::2].shape, density=1)
    return picture


def spiral(side):
    picture = np.zeros((side, side), np.uint8)
    for near in range(0, side // 2, 2):
        far = side - 1 - near
        picture[near, max(near - 2, 0):far + 1] = picture[near:far + 1, far] = 200
        picture[far, near:far + 1] = picture[near + 2:far + 1, near] = 100
    return picture


def expected_rows(mask, values):
    """The columns from `object` on, with SciPy's labels."""
    labels, count = ndimage.label(mask, np.ones((3, 3)))
    if count == 0:
        return np.empty((0, 11))
    y, x = np.nonzero(labels)
    order = np.argsort(labels[y, x], kind="stable")
    y, x = y[order], x[order]
    area = np.bincount(labels[y, x])[1:]
    starts = np.cumsum(area) - area
    under = values[y, x].astype(float)
    low, high, total = ([ufunc.reduceat(column, starts) for column in (x, y, under)]
                        for ufunc in (np.minimum, np.maximum, np.add))
    return np.column_stack([np.arange(1, count + 1), area, low[0], low[1], high[0] - low[0] + 1,
                            high[1] - low[1] + 1, *(each / area for each in total), low[2],
                            high[2]])


def read_rows(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


def assert_rows(text, mask, values):
    header, _, rows = text.partition("\n")
    assert header == HEADER
    actual = (np.loadtxt(io.StringIO(rows), delimiter=",", usecols=range(2, 13), ndmin=2)
              if rows else np.empty((0, 11)))
    expected = expected_rows(mask, values)
    assert actual.shape == expected.shape
    assert np.array_equal(actual[:, :6], expected[:, :6])
    assert np.allclose(actual[:, 6:8], expected[:, 6:8], rtol=1e-14, atol=0)
    assert np.allclose(actual[:, 8], expected[:, 8], atol=0,
                       rtol=1e-6 if values.dtype == np.float32 else 1e-14)
    assert np.array_equal(actual[:, 9:].astype(np.float32), expected[:, 9:])


@pytest.mark.parametrize("make, count", [
    (lambda: noise((131, 203)), range(1000, 2000)),
    (lambda: (np.indices((64, 99)).sum(axis=0) % 2 * 9).astype(np.uint8), [1]),
    (lambda: spiral(201), [1]),
    (lambda: np.zeros((40, 50), np.uint8), [0]),
    (lambda: noise((40, 50), density=1), [1]),
    (lambda: dots(2001), [1001 * 1001])],
    ids=["noise", "chequerboard", "spiral", "empty", "full", "million"])
def test_rows_equal_scipy_s(filterscope, tmp_path, make, count):
    picture = make()
    np.save(tmp_path / "a.npy", picture)
    text = filterscope(*PLAIN, "a.npy").stdout
    assert text.count("\n") - 1 in count
    assert_rows(text, picture, picture)


def test_values_come_from_the_source_a_stage_or_a_further_input(filterscope, tmp_path):
    picture = noise((50, 70)).astype(np.uint16) * 200
    random = np.random.default_rng(2)
    other = (random.random((50, 70)) * 10.0 ** random.integers(-7, 18, (50, 1))).astype(np.float32)
    np.save(tmp_path / "a.npy", picture)
    np.save(tmp_path / "other.npy", -other)
    run = (*MEASURE, "a.npy", "-f", "invert=as=negative,threshold=0:from=source")
    assert_rows(filterscope(*run).stdout, picture, picture)
    assert_rows(filterscope(*run, "--values", "Negative").stdout, picture, 65535 - picture)
    result = filterscope(*run, "--values", "Other", "--with", "OTHER=other.npy")
    assert result.stderr == ""
    assert_rows(result.stdout, picture, -other)


def test_a_change_of_geometry_takes_the_source_s_place(filterscope, tmp_path):
    picture = noise((50, 70))
    np.save(tmp_path / "a.npy", picture)
    part = picture[5:, 10:40]
    run = (*MEASURE, "a.npy", "-f", "crop=10:5:30,threshold=0")
    assert_rows(filterscope(*run).stdout, part, part)
    row, = read_rows(filterscope(*run, "--summary").stdout)
    assert float(row["fraction"]) == pytest.approx(np.mean(part > 0), rel=1e-14)


def test_a_summary_has_a_row_for_every_page(filterscope, tmp_path):
    pages = np.zeros((3, 8, 10), np.uint8)
    pages[0, :2, :3] = pages[0, 5, 5] = pages[2] = 1
    np.save(tmp_path / "z.npy", pages)
    assert filterscope(*PLAIN, "z.npy", "--pages", "all", "--summary").stdout == (
        "file,page,objects,area,fraction\nz.npy,1,2,7,0.0875\nz.npy,2,0,0,0\nz.npy,3,1,80,1\n")
    piped = filterscope(*PLAIN, "-", "--pages", "2-3", "--summary", "--format", "json", text=False,
                        input=(tmp_path / "z.npy").read_bytes())
    assert json.loads(piped.stdout) == [
        {"file": "stdin", "page": 2, "objects": 0, "area": 0, "fraction": 0},
        {"file": "stdin", "page": 3, "objects": 1, "area": 80, "fraction": 1}]
    assert filterscope.json(*PLAIN, "z.npy", "--pages", 2, "--format", "json") == []


def test_json_has_the_same_rows_and_opencv_s_outlines(filterscope, tmp_path):
    cv2 = pytest.importorskip("cv2")
    picture = noise((30, 40), density=0.2)
    np.save(tmp_path / "a.npy", picture)
    assert filterscope(*PLAIN, "a.npy", "-o", "a.json", "--outlines").stdout == ""
    rows = json.loads((tmp_path / "a.json").read_text())
    labels = ndimage.label(picture, np.ones((3, 3)))[0]
    for row in rows:
        alone = (labels == row["object"]).astype(np.uint8)
        contour, = cv2.findContours(alone, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
        assert row.pop("outline") == contour[:, 0].tolist()
    assert [{key: str(value) for key, value in row.items()} for row in rows] == read_rows(
        filterscope(*PLAIN, "a.npy").stdout) != []


def test_an_object_over_no_values_has_none(filterscope, tmp_path):
    np.save(tmp_path / "a.npy", np.ones((2, 5), np.uint8))
    np.save(tmp_path / "v.npy", np.full((2, 5), np.nan, np.float32))
    run = (*PLAIN, "a.npy", "--with", "v=v.npy", "--values", "v")
    assert filterscope(*run).stdout.endswith("a.npy,1,1,10,0,0,5,2,2,0.5,NaN,NaN,NaN\n")
    row, = filterscope.json(*run, "--format", "json")
    assert row["mean"] is row["min"] is row["max"] is None


def test_names_stay_text(filterscope, tmp_path):
    formulas = ["=1+1", "+1", "-1", "@a", "\tb", "\rc", " =d"]
    others = ['a,"b"', "c\nd", "e;=f", "é\\"]
    names = [f"{name}.png" for name in formulas + others] + ["\x1b[2J.png", "\udce9.png"]
    for name in names:
        Image.new("L", (2, 2), 9).save(tmp_path / name)
    text = filterscope(*PLAIN, "--", *names, text=False).stdout.decode()
    assert [row["file"] for row in read_rows(text)] == [
        *(f"./{name}.png" for name in formulas), *(f"{name}.png" for name in others),
        r"\x1B[2J.png", r"\xE9.png"]
    assert '\n"e;=f.png",' in text
    rows = filterscope.json(*PLAIN, "--format", "json", "--", *names)
    assert [row["file"] for row in rows] == [*names[:-1], r"\xE9.png"]


@pytest.fixture
def folder(tmp_path):
    """Gives each page's file, number and count of objects. The first takes longest."""
    (tmp_path / "in").mkdir()
    pages = []
    for number in range(20):
        stack = noise((1, 300, 300) if number == 0 else (1 + number % 3, 9, 9 + number), number)
        np.save(tmp_path / "in" / f"{number}.npy", stack)
        pages += [(f"in/{number}.npy", str(page), str(ndimage.label(each, np.ones((3, 3)))[1]))
                  for page, each in enumerate(stack, 1)]
    return pages


def test_rows_are_in_the_inputs_order_with_any_workers(filterscope, folder):
    run = (*PLAIN, "in", "--pages", "all")
    alone = filterscope(*run, "--jobs", 1).stdout
    assert [(row["file"], row["page"], row["object"]) for row in read_rows(alone)] == [
        (name, page, str(index + 1)) for name, page, count in folder for index in range(int(count))]
    assert filterscope(*run, "--jobs", 7).stdout == alone
    assert filterscope(*run, "--jobs", 7, preexec_fn=lambda: resource.setrlimit(
        resource.RLIMIT_RSS, (1 << 16, 1 << 16))).stdout == alone


def test_workers_that_are_far_ahead_wait(filterscope, tmp_path):
    """The first input is a pipe that stays empty until the early rows, or jobs, are too many."""
    np.save(tmp_path / "z.npy", np.ones((1100, 1, 5), np.uint8))
    np.save(tmp_path / "dense.npy", dots(41))
    long_names = [f"{'./' * 1900}{number}.npy" for number in range(12)]
    for name in long_names:
        (tmp_path / name).symlink_to("dense.npy")
    small_names = [f"s{number}.npy" for number in range(1100)]
    for name in small_names:
        (tmp_path / name).symlink_to("z.npy")
    for names in (long_names, small_names):
        run = (*PLAIN, "--pages", 1, "-", *names)
        first = (tmp_path / "dense.npy").read_bytes()
        alone = filterscope(*run, "--jobs", 1, input=first, text=False).stdout
        with subprocess.Popen(filterscope.command(*run, "--jobs", 3), cwd=tmp_path,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            wait_until(lambda: is_asleep(process))
            assert process.communicate(first, timeout=120)[0] == alone


def is_asleep(process):
    """Whether its workers have started, and every thread has been waiting for a while."""
    def switches():
        return [path.read_text() for path in Path(f"/proc/{process.pid}/task").glob("*/status")]
    try:
        before = switches()
        time.sleep(0.05)
        return len(before) >= 3 and before == switches() and all("(sleeping)" in s for s in before)
    except OSError:
        return False


def test_the_manual_s_shards_join_into_the_whole(filterscope, root, tmp_path, folder):
    recipe = re.search(r"```sh\n(for shard in .*?)```", (root / "docs" / "batch.md").read_text(),
                       re.DOTALL)[1]
    (tmp_path / "in").rename(tmp_path / "plates")
    filterscope("apply", "plates/1.npy", "-o", "chain.png", "-f", "threshold=50", "--device", "cpu")
    path = f"{filterscope.path.parent}:{os.environ['PATH']}"
    subprocess.run(["sh", "-ec", recipe], check=True, cwd=tmp_path,
                   env={**filterscope.environment, "PATH": path})
    whole = filterscope(*MEASURE, "plates", "-c", "chain.png", "--pages", "all").stdout
    assert all(0 < len(read_rows(part.read_text())) < len(read_rows(whole))
               for part in tmp_path.glob("part-*.csv"))
    assert (tmp_path / "all.csv").read_text() == whole


def test_a_page_s_shard_is_that_of_apply(filterscope, tmp_path, folder):
    options = ("in", "-f", "none", "--pages", "all", "--shard", "2/3", "--device", "cpu")
    filterscope("apply", *options, "-o", "out")
    rows = read_rows(filterscope("measure", *options, "--summary").stdout)
    saved = [re.fullmatch(r"(\d+)(?:-0*(\d+))?\.\w+", name) for name in contents(tmp_path / "out")]
    assert {(row["file"], row["page"]) for row in rows} == {
        (f"in/{name[1]}.npy", name[2] or "1") for name in saved} != set()


def test_a_file_is_measured_once_and_namesakes_are_not_confused(filterscope, tmp_path):
    for name in ("a", "b"):
        (tmp_path / name).mkdir()
        np.save(tmp_path / name / "x.npy", np.ones((2, 5), np.uint8))
    rows = read_rows(filterscope(*PLAIN, "b/x.npy", "a", "./b", "--files-from", "-", "-r",
                                 input="").stdout)
    assert [row["file"] for row in rows] == ["b/x.npy", "a/x.npy"]


def test_bad_files_have_no_rows_and_never_empty_a_table(filterscope, tmp_path, folder):
    (tmp_path / "bad.png").write_bytes(b"no picture")
    good = filterscope(*PLAIN, "in/3.npy", "in/6.npy").stdout
    said = filterscope(*PLAIN, "in/3.npy", "bad.png", "in/6.npy", "-o", "t.csv", status=1).stderr
    assert "bad.png" in said and "1 of 3 images failed" in said
    assert (tmp_path / "t.csv").read_text() == good
    filterscope(*PLAIN, "bad.png", "gone.png", "-o", "t.csv", status=1)
    filterscope(*PLAIN, "in/9.npy", "-o", "t.csv", "--skip-existing")
    assert (tmp_path / "t.csv").read_text() == good
    assert filterscope(*PLAIN, "bad.png", status=1).stdout == ""


def test_a_closed_pipe_is_quiet_and_a_full_disk_is_not(filterscope, tmp_path, folder):
    reader, writer = os.pipe()
    os.close(reader)
    assert filterscope(*PLAIN, "in", "--pages", 1, stdout=writer).stderr == ""
    os.close(writer)
    before = contents(tmp_path)
    said = filterscope(*PLAIN, "in", "--pages", 1, "-o", "t.csv", status=1,
                       preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999)))
    assert said.stderr.count("t.csv") == 1 and contents(tmp_path) == before


def test_an_interrupted_run_leaves_the_old_table(filterscope, tmp_path, folder):
    (tmp_path / "t.csv").write_text("old")
    os.mkfifo(tmp_path / "pipe")
    before = contents(tmp_path)
    with subprocess.Popen(filterscope.command(*PLAIN, "pipe", "in", "-o", "t.csv", "--jobs", 1),
                          cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        with open(tmp_path / "pipe", "wb") as pipe:
            process.terminate()
            pipe.write(before["in/3.npy"])
        assert "the table is not finished" in process.communicate(timeout=120)[1]
    assert process.returncode == -signal.SIGTERM and contents(tmp_path) == before


@pytest.mark.parametrize("arguments, words", [
    (["-o", "t.png"], "ends in .csv or .json"),
    (["-o", "t.png", "--format", "csv"], "ends in .csv or .json"),
    (["-o", "t"], "ends in .csv or .json"),
    (["-o", "t.csv", "--format", "json"], "does not suit"),
    (["-o", "link.csv"], "would replace the input a.npy"),
    (["-o", "chain.json", "-c", "chain.json"], "would replace the file of -c"),
    (["--files-from", "list.csv", "-o", "list.csv"], "would replace the file of --files-from"),
    (["--outlines"], "needs JSON"),
    (["--summary", "--values", "source"], "does not go with --summary"),
    (["--skip-existing"], "needs a file"),
    (["--values", "gfp"], "--with gfp=FILE"),
    (["--values", "v", "--with", "v=small.npy"], "a.npy: ")])
def test_mistakes_write_nothing(filterscope, tmp_path, arguments, words):
    np.save(tmp_path / "a.npy", noise((8, 8)))
    np.save(tmp_path / "small.npy", noise((5, 5)))
    (tmp_path / "link.csv").symlink_to("a.npy")
    (tmp_path / "chain.json").write_text('{"chains": {"a": []}}')
    (tmp_path / "list.csv").write_text("small.npy\n")
    before = contents(tmp_path)
    result = filterscope(*PLAIN, "a.npy", *arguments, status=2)
    assert words in result.stderr and result.stdout == "" and contents(tmp_path) == before
