"""`apply --pages`: stacks to one file, and to numbered files in a folder."""

import numpy as np
import pytest
from PIL import Image, ImageSequence

from datasets import contents, make_pictures

APPLY = ("apply", "--device", "cpu", "-f", "invert")


def pages_of(path):
    return np.array([np.array(page) for page in ImageSequence.Iterator(Image.open(path))])


@pytest.fixture
def inverted(filterscope, tmp_path):
    """Writes five 16-bit pages as z.tif, and gives what APPLY makes of them."""
    pages = np.random.default_rng(5).integers(0, 65536, (5, 13, 17), np.uint16)
    first, *rest = (Image.fromarray(page) for page in pages)
    first.save(tmp_path / "z.tif", save_all=True, append_images=rest)
    said = filterscope(*APPLY, "z.tif", "-o", "/dev/null", status=None).stderr
    if "made without" in said:
        pytest.skip("this build has no libtiff")
    return 65535 - pages


def test_the_default_is_the_first_page_with_a_note(filterscope, tmp_path, inverted):
    assert "--pages all reads all 5" in filterscope(*APPLY, "z.tif", "-o", "a.npy").stderr
    assert np.array_equal(np.load(tmp_path / "a.npy"), inverted[0])
    assert filterscope(*APPLY, "z.tif", "-o", "b.npy", "--pages", 4).stderr == ""
    assert np.array_equal(np.load(tmp_path / "b.npy"), inverted[3])


def test_several_pages_go_to_one_file(filterscope, tmp_path, inverted):
    filterscope(*APPLY, "z.tif", "-o", "all.tif", "--pages", "all", "--depth", "same")
    assert np.array_equal(pages_of(tmp_path / "all.tif"), inverted)
    filterscope(*APPLY, "z.tif", "-o", "some.npy", "--pages", "2-4")
    assert np.array_equal(np.load(tmp_path / "some.npy"), inverted[1:4])
    piped = filterscope(*APPLY, "-", "-o", "-", "--format", "npy", "--pages", "2-4", text=False,
                        input=(tmp_path / "z.tif").read_bytes()).stdout
    assert piped == (tmp_path / "some.npy").read_bytes()


@pytest.mark.parametrize("source, stem", [("z.tif", "z"), ("-", "stdin")])
def test_or_to_numbered_files(filterscope, tmp_path, inverted, source, stem):
    filterscope(*APPLY, source, "-o", "out/", "--pages", "2-5", "--depth", "same", "--jobs", 3,
                text=False, input=(tmp_path / "z.tif").read_bytes())
    names = [f"{stem}-{page:04}.png" for page in range(2, 6)]
    assert sorted(contents(tmp_path / "out")) == names
    assert np.array_equal([pages_of(tmp_path / "out" / name)[0] for name in names], inverted[1:])


def test_an_array_whose_pages_collide_is_skipped_whole(filterscope, tmp_path, inverted):
    np.save(tmp_path / "z.npy", np.zeros((7, 8, 8), np.uint16))
    said = filterscope(*APPLY, "z.npy", "z.tif", "-o", "out", "--pages", "all", "--depth", "same")
    assert said.stderr.count("skipped z.npy") == 1
    names = sorted(contents(tmp_path / "out"))
    assert np.array_equal([pages_of(tmp_path / "out" / name)[0] for name in names], inverted)


def test_a_file_of_one_page_keeps_its_name_and_a_run_resumes_by_page(filterscope, tmp_path,
                                                                     inverted):
    make_pictures(tmp_path, ["photo.jpg"])
    run = (*APPLY, "z.tif", "photo.jpg", "-o", "out", "--pages", "all")
    filterscope(*run)
    whole = contents(tmp_path / "out")
    assert sorted(whole) == ["photo.jpg", *(f"z-{page:04}.png" for page in range(1, 6))]
    (tmp_path / "out" / "z-0002.png").write_bytes(b"earlier")
    (tmp_path / "out" / "z-0004.png").unlink()
    filterscope(*run, "--skip-existing")
    assert contents(tmp_path / "out") == {**whole, "z-0002.png": b"earlier"}


@pytest.mark.parametrize("arguments, words", [
    (["-o", "out.png", "--pages", "all"], "cannot hold 5 pages"),
    (["-o", "out.tif", "--pages", 6], "page 6, but it has only 5"),
    (["-o", "out.tif", "--pages", "2-9"], "page 9, but it has only 5"),
    (["z-0003.png", "-o", "out", "--pages", "all"], "would both be saved as out/z-0003.png"),
    (["link.png", "-o", "kept", "--pages", "all"], "would replace the input link.png"),
    *((["-o", "out.tif", f"--pages={text}"], "--pages must be")
      for text in ("0", "3-2", "-1", "1,2", "9" * 30))])
def test_mistakes_write_nothing(filterscope, tmp_path, inverted, arguments, words):
    make_pictures(tmp_path, ["z-0003.png", "kept/z-0002.png"])
    (tmp_path / "link.png").symlink_to("kept/z-0002.png")
    before = contents(tmp_path)
    assert words in filterscope(*APPLY, "z.tif", *arguments, status=2).stderr
    assert contents(tmp_path) == before


def test_a_file_that_lacks_a_page_does_not_stop_the_others(filterscope, tmp_path, inverted):
    make_pictures(tmp_path, ["a.png"])
    said = filterscope(*APPLY, "a.png", "gone.tif", "z.tif", "-o", "out", "--pages", "1-2",
                       "--jobs", 1, status=1).stderr
    assert "a.png: --pages asks for page 2" in said and "gone.tif: No such" in said
    assert sorted(contents(tmp_path / "out")) == ["z-0001.png", "z-0002.png"]
