"""`apply` with further inputs, and with chains that change the size."""

import resource

import numpy as np
import pytest
from PIL import Image

from datasets import contents, make_pictures, make_video

APPLY = ("apply", "--device", "cpu")
DIFFERENCE = ("-f", "combine=difference:with=dark")


def random_pages(shape, kind, seed):
    return (np.random.default_rng(seed).random(shape) * (1 if kind == "f4" else 250)).astype(kind)


@pytest.mark.parametrize("kind", ["u1", "u2", "f4"])
def test_every_page_meets_the_further_input_and_is_cropped(filterscope, tmp_path, kind):
    pages, dark = random_pages((4, 13, 17), kind, 1), random_pages((13, 17), kind, 2)
    np.save(tmp_path / "z.npy", pages)
    np.save(tmp_path / "dark.npy", dark)
    expected = (np.maximum(pages, dark) - np.minimum(pages, dark))[:, 3:9, 2:]
    run = (*APPLY, "z.npy", *DIFFERENCE, "-f", "crop=2:3:0:6", "--with", "Dark=dark.npy", "--pages",
           "all")
    assert filterscope(*run, "-o", "all.npy").stderr == ""
    assert np.array_equal(np.load(tmp_path / "all.npy"), expected)
    filterscope(*run, "-o", "out/", "--format", "npy", "--jobs", 3)
    assert np.array_equal([np.load(path) for path in sorted(tmp_path.glob("out/*"))], expected)


@pytest.mark.parametrize("depth", [[], ["--depth", 8], ["--depth", 1], ["--depth", 16]])
def test_a_larger_result_is_written_at_any_depth(filterscope, tmp_path, depth):
    mask = random_pages((9, 14), "u1", 3) > 100
    np.save(tmp_path / "a.npy", mask * np.float32(1))
    filterscope(*APPLY, "a.npy", "-o", "a.png", "-f", "resize=scale=3:method=nearest", *depth)
    saved = np.atleast_3d(Image.open(tmp_path / "a.png"))[..., 0]
    assert np.array_equal(saved > 0, mask.repeat(3, 0).repeat(3, 1))


def test_a_folder_of_sizes_takes_turns_when_memory_is_short(filterscope, tmp_path):
    make_pictures(tmp_path / "in", [f"{index}.png" for index in range(12)])
    filterscope(*APPLY, "in", "-o", "out", "-f", "rotate,resize=scale=4:method=nearest", "-j", 5,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_RSS, (1 << 19, 1 << 19)))
    for path in (tmp_path / "in").iterdir():
        expected = np.rot90(np.array(Image.open(path)), -1).repeat(4, 0).repeat(4, 1)
        assert np.array_equal(Image.open(tmp_path / "out" / path.name), expected)


@pytest.mark.parametrize("spec, dpi", [
    ("crop=2:2", (300, 200)), ("resize=scale=0.5", (150, 100)), ("resize=80:10", (600, 100)),
    ("rotate", (200, 300)), ("resize=scale=2,invert=from=source", (300, 200)),
    ("warp=0:0:30:4:30:12:0:19", None)])
def test_a_result_keeps_its_size_on_paper(filterscope, tmp_path, spec, dpi):
    Image.new("L", (40, 20)).save(tmp_path / "a.png", dpi=(300, 200))
    filterscope(*APPLY, "a.png", "-o", "b.png", "-f", spec)
    saved = Image.open(tmp_path / "b.png").info.get("dpi")
    assert saved == (dpi and pytest.approx(dpi, abs=0.02))


def test_video_takes_a_further_input_and_says_its_new_size(filterscope, tmp_path):
    frames = make_video(9, 33, 17)
    frames[..., 3] = 255
    Image.fromarray(frames[0]).save(tmp_path / "dark.png")
    result = filterscope(*APPLY, "--raw", "33x17", "-", "-o", "-", *DIFFERENCE, "-f", "rotate",
                         "--with", "dark=dark.png", input=frames.tobytes(), text=False)
    expected = np.maximum(frames, frames[0]) - np.minimum(frames, frames[0])
    expected[..., 3] = 255
    assert b"frames are 17x33" in result.stderr
    assert result.stdout == np.rot90(expected, -1, (1, 2)).tobytes()


def test_a_saved_png_has_the_branches_and_asks_for_their_input(filterscope, tmp_path):
    make_pictures(tmp_path, ["a.png"])
    spec = "box=as=soft,invert=from=dark,combine=min:with=soft,resize=10"
    filterscope(*APPLY, "a.png", "-o", "b.png", "-f", spec, "--with", "dark=a.png")
    again = (*APPLY, "a.png", "-o", "c.png", "-c", "b.png")
    assert "--with dark=FILE" in filterscope(*again, status=2).stderr
    filterscope(*again, "--with", "dark=a.png")
    make_pictures(tmp_path, ["in/b.png"])
    over = (*APPLY, "in", "-o", ".", "-c", "b.png", "--with", "dark=a.png")
    assert "would replace the file of -c" in filterscope(*over, status=2).stderr
    filterscope(*over, "--skip-existing")


def test_white_applies_to_a_further_input_that_can_hold_it(filterscope, tmp_path):
    np.save(tmp_path / "a.npy", np.full((2, 5), 1000, np.uint16))
    np.save(tmp_path / "flat.npy", np.full((2, 5), 4095, np.uint16))
    np.save(tmp_path / "mask.npy", np.full((2, 5), 255, np.uint8))
    filterscope(*APPLY, "a.npy", "-o", "b.npy", "--white", 4095, "--with", "flat=flat.npy",
                "--with", "m=mask.npy", "-f", "combine=divide:with=flat,combine=multiply:with=m")
    assert (np.load(tmp_path / "b.npy") == 1000).all()


def test_an_input_that_is_not_used_is_not_read(filterscope, tmp_path):
    make_pictures(tmp_path, ["a.png"])
    said = filterscope(*APPLY, "a.png", "-o", "b.png", "-f", "invert", "--with", "x=gone.png")
    assert "--with x is not used" in said.stderr and (tmp_path / "b.png").exists()


def test_an_image_of_another_size_does_not_stop_the_others(filterscope, tmp_path):
    make_pictures(tmp_path / "in", ["a.png", "b.png"])
    said = filterscope(*APPLY, "in", "-o", "out", *DIFFERENCE, "--with", "dark=in/b.png", status=1)
    assert "in/a.png: stage 1 (combine)" in said.stderr
    assert list(contents(tmp_path / "out")) == ["b.png"]


@pytest.mark.parametrize("arguments, status, words", [
    (["-o", "new/", *DIFFERENCE], 2, 'stage 1 (combine) reads "dark"'),
    (["-o", "new/", "-f", "box=as=fine,box,combine=with=fnie"], 2, 'did you mean "fine"'),
    (["-o", "new/", *DIFFERENCE, "--with", "dark=gone.png"], 1, "--with dark: gone.png"),
    (["-o", "kept/a.png", *DIFFERENCE, "--with", "dark=kept/a.png"], 2, "file of --with dark"),
    (["-o", "kept", *DIFFERENCE, "--with", "dark=kept/a.png"], 2, "file of --with dark"),
    (["-", "-o", "new", *DIFFERENCE, "--with", "dark=-"], 2, "only once"),
    (["-o", "b.png", "-f", "none", "--with", "a.png"], 2, "must be NAME=FILE"),
    (["-o", "b.png", "-f", "none", "--with", "source=a.png"], 2, "cannot name"),
    (["-o", "b.png", "-f", "none", "--with", "x" * 99 + "=a.png"], 2, "cannot name"),
    (["-o", "b.png", "-f", "none", "--with", "x=a.png", "--with", "X=b.png"], 2, "twice"),
    (["-o", "b.png", "-f", "none", *(f"--with=x{n}=a.png" for n in range(9))], 2, "at most 8"),
    (["-o", "b.png", "-f", "crop=99"], 2, "a.png: stage 1 (crop)"),
    (["-o", "b.png", "-f", "resize=60000:60000"], 1, "a.png: stage 1 (resize)"),
    (["-o", "b.rgba", "--raw", "4x4", "-f", "resize=60000:60000"], 1, "stage 1 (resize)")])
def test_mistakes_write_nothing(filterscope, tmp_path, arguments, status, words):
    make_pictures(tmp_path, ["a.png", "kept/a.png"])
    before = contents(tmp_path)
    assert words in filterscope(*APPLY, "a.png", *arguments, status=status).stderr
    assert contents(tmp_path) == before and not (tmp_path / "new").exists()
