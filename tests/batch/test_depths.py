"""`apply --depth` and `--white`, and the notes about what a depth loses."""

import cv2
import numpy as np
import pytest
from PIL import Image

from datasets import contents, make_pictures

APPLY = ("apply", "--device", "cpu")
RANDOM = np.random.default_rng(3)
FULL = RANDOM.integers(0, 65536, (23, 31), np.uint16)
TWELVE_BITS = FULL >> 4


@pytest.fixture
def apply(filterscope, tmp_path):
    """Filters an array, and gives the output's array and the notes."""
    def run(array, spec, *options, source="in.png", output="out.png", status=0):
        if source.endswith(".npy"):
            np.save(tmp_path / source, array)
        else:
            assert cv2.imwrite(str(tmp_path / source), array)
        said = filterscope(*APPLY, source, "-f", spec, "-o", output, *options, status=status).stderr
        if not (tmp_path / output).exists():
            return None, said
        if output.endswith(".npy"):
            return np.load(tmp_path / output), said
        return cv2.imread(str(tmp_path / output), cv2.IMREAD_UNCHANGED), said
    return run


def same(first, second):
    return first.dtype == second.dtype and np.array_equal(first, second)


def eight_bits(array, white=65535):
    return np.rint(np.clip(array / white, 0, 1) * 255).astype(np.uint8)


def test_filtering_is_at_the_file_s_depth_whatever_is_written(apply):
    wanted = cv2.medianBlur(FULL, 3)[1:-1, 1:-1]
    for options, output, expected in [
        ([], "out.png", np.dstack([eight_bits(wanted)] * 3)),
        (["--depth", "8"], "out.png", eight_bits(wanted)),
        (["--depth", "16"], "out.png", wanted),
        (["--depth", "same"], "out.png", wanted),
        ([], "out.npy", wanted),
    ]:
        result, said = apply(FULL, "median=1", *options, output=output)
        assert same(result[1:-1, 1:-1], expected) and said == ""
    result, _ = apply(FULL, "none", "--depth", "float", output="out.npy")
    assert result.dtype == np.float32 and result == pytest.approx(FULL / 65535, abs=1e-7)


def test_a_grey_result_is_one_channel_unless_it_has_transparency(apply):
    colour = RANDOM.integers(0, 256, (9, 11, 4), np.uint8)
    grey = cv2.cvtColor(colour, cv2.COLOR_BGRA2GRAY)
    assert same(apply(colour[..., :3], "grayscale", "--depth", "same")[0], grey)
    assert same(apply(colour[..., :3], "grayscale")[0], np.dstack([grey] * 3))
    assert same(apply(colour, "grayscale", "--depth", "same")[0],
                np.dstack([grey] * 3 + [colour[..., 3]]))
    mask, _ = apply(FULL, "threshold=127.5", "--depth", "same")
    assert same(mask, (FULL > 32767) * np.uint8(255))


def test_white_sets_the_range_and_changes_no_value(apply):
    white = ("--white", 4095)
    assert same(apply(TWELVE_BITS, "none", *white, "--depth", "same")[0], TWELVE_BITS)
    assert same(apply(TWELVE_BITS, "invert", *white, "--depth", "same")[0], 4095 - TWELVE_BITS)
    assert same(apply(TWELVE_BITS, "none", *white, "--depth", 8)[0], eight_bits(TWELVE_BITS, 4095))
    assert apply(TWELVE_BITS, "none", *white, "--depth", 16)[0] == \
        pytest.approx(TWELVE_BITS / 4095 * 65535, abs=0.51)
    signed = TWELVE_BITS.astype(np.int16) - 100
    files = {"source": "in.npy", "output": "out.npy"}
    assert np.array_equal(apply(signed, "invert", **files)[0], -1 - signed)
    assert np.array_equal(apply(signed, "invert", *white, **files)[0], 4095 - signed)


@pytest.mark.parametrize("array, options, words", [
    (TWELVE_BITS, [], "8 bits leave 17 levels"),
    (TWELVE_BITS, ["--depth", 8], "8 bits leave 17 levels"),
    (FULL % 2, [], "8 bits leave 1 level of"),
    (FULL, ["--white", 4095], "8 bits clip"),
    (FULL.astype(np.float32), ["--depth", 16], "16 bits clip"),
    (TWELVE_BITS, ["--white", 4095], None),
    (TWELVE_BITS, ["--depth", "same"], None),
    (FULL % 4 * 20000, [], None),
    ((FULL / 65535).astype(np.float32), [], None),
    (eight_bits(TWELVE_BITS), [], None)])
def test_a_note_says_what_the_depth_loses(apply, array, options, words):
    said = apply(array, "none", *options, source="in.npy")[1]
    if words:
        assert words in said and "--depth same" in said and "normalize" in said
        assert f"{array.min():g} to {array.max():g}" in said
    else:
        assert said == ""


@pytest.mark.parametrize("value", [np.nan, np.inf, -np.inf])
def test_a_note_says_when_nan_or_infinity_is_lost(apply, value):
    array = (FULL / 65535).astype(np.float32)
    array[-1, -1] = value
    for options, bits in [([], 8), (["--depth", 16], 16)]:
        said = apply(array, "none", *options, source="in.npy")[1]
        assert f"{bits} bits cannot hold the result's NaN or infinity" in said
        assert "clip" not in said
    assert apply(array, "threshold", source="in.npy")[1] == ""
    assert apply(array, "none", "--depth", "float", source="in.npy", output="out.npy")[1] == ""


def test_a_note_on_depth_comes_once_in_a_batch(filterscope, tmp_path):
    (tmp_path / "in").mkdir()
    for number in range(6):
        cv2.imwrite(str(tmp_path / "in" / f"{number}.png"), TWELVE_BITS if number else FULL)
    first, total = filterscope(*APPLY, "in", "-f", "none", "-o", "out").stderr.splitlines()
    assert "--depth same" in first and "5 results" in total


def test_one_bit(apply, tmp_path):
    result, said = apply(FULL, "threshold=50", "--depth", 1)
    assert Image.open(tmp_path / "out.png").mode == "1" and said == ""
    assert np.array_equal(result > 0, FULL > 50 * 257)
    result, said = apply(FULL, "none", "--depth", 1)
    assert np.array_equal(result > 0, FULL > 32767) and "threshold" in said
    ink = np.zeros((*FULL.shape, 4), np.uint8)
    ink[..., 3] = FULL % 2 * 255
    assert np.array_equal(apply(ink, "none", "--depth", 1)[0] > 0, ink[..., 3] == 0)


@pytest.mark.parametrize("options, output, words", [
    (["--depth", 16], "out.jpg", "JPEG cannot hold 16-bit"),
    (["--depth", "same"], "out.jpg", "JPEG cannot hold 16-bit"),
    (["--depth", "float"], "out.png", "PNG cannot hold float"),
    (["--depth", 1], "out.jpg", "JPEG cannot hold 1-bit"),
    (["--depth", 12], "out.png", "--depth must be"),
    (["--white", 70000], "out.png", "at most 65535"),
    (["--white", 0], "out.png", "--white must be"),
    (["--white", "nan"], "out.png", "--white must be"),
    (["--raw", "4x4", "--depth", 16], "out.rgba", "does not go with --raw")])
def test_mistakes_write_nothing(apply, options, output, words):
    result, said = apply(FULL, "none", *options, output=output, status=2)
    assert result is None and words in said


def test_a_depth_in_a_folder_run(filterscope, tmp_path):
    make_pictures(tmp_path / "in", ["a.png", "c.jpg"])
    run = (*APPLY, "in", "-f", "none", "-o", "out", "--jobs", 1)
    assert "--format" in filterscope(*run, "--depth", 16, status=2).stderr
    assert not (tmp_path / "out").exists()
    np.save(tmp_path / "in" / "b.npy", np.ones((4, 4), np.float32))
    said = filterscope(*run, "--depth", "same", "--format", "png", status=1).stderr
    assert "b.png: PNG cannot hold float" in said
    assert sorted(contents(tmp_path / "out")) == ["a.png", "c.png"]


def test_a_worker_s_frames_serve_any_order_of_formats(filterscope, tmp_path):
    (tmp_path / "in").mkdir()
    kinds = [(np.uint8, ()), (np.uint16, (3,)), (np.uint16, ()), (np.uint8, (4,)), (np.uint8, ())]
    for number, (kind, channels) in enumerate(kinds):
        shape = (30 - number, 21, *channels)
        cv2.imwrite(str(tmp_path / "in" / f"{number}.png"),
                    RANDOM.integers(0, np.iinfo(kind).max, shape, kind))
        filterscope(*APPLY, f"in/{number}.png", "-f", "box=1", "-o", "single/")
    filterscope(*APPLY, "in", "-f", "box=1", "-o", "batch", "--jobs", 1)
    assert contents(tmp_path / "batch") == contents(tmp_path / "single")


def test_newly_readable_kinds_yield_their_names(filterscope, tmp_path):
    make_pictures(tmp_path / "in", ["a.png", "b.pgm"])
    run = (*APPLY, "in", "-f", "invert")
    filterscope(*run, "-o", "before")
    for name in "a", "c":
        np.save(tmp_path / "in" / name, FULL)
    assert filterscope(*run, "-o", "own").stderr == ""
    assert sorted(contents(tmp_path / "own")) == ["a.npy", "a.png", "b.png", "c.npy"]
    assert "skipped in/a.npy" in filterscope(*run, "-o", "after", "--format", "png").stderr
    after = contents(tmp_path / "after")
    assert after.pop("c.png") and after == contents(tmp_path / "before")


def test_openexr_takes_a_mask_as_floats(filterscope, tmp_path, apply):
    mask, _ = apply(FULL, "threshold", output="out.npy")
    written = filterscope(*APPLY, "in.png", "-f", "threshold", "-o", "out.exr", status=None)
    if "made without" in written.stderr:
        pytest.skip("this build has no OpenEXR")
    filterscope(*APPLY, "out.exr", "-f", "none", "-o", "back.npy")
    assert same(np.load(tmp_path / "back.npy"), (mask > 0).astype(np.float32))


def test_the_resolution_is_carried(filterscope, tmp_path):
    Image.new("RGB", (8, 8)).save(tmp_path / "in.jpg", dpi=(300, 150))
    filterscope(*APPLY, "in.jpg", "-f", "invert", "-o", "out.png")
    assert Image.open(tmp_path / "out.png").info["dpi"] == pytest.approx((300, 150), abs=0.02)
