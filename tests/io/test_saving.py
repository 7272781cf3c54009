"""What is saved is right, and a save that fails loses nothing."""

import io
import json
import os
import resource
import stat
import subprocess
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image

import image_fixtures as made


@pytest.fixture(autouse=True)
def inputs(tmp_path):
    for name, picture in ("rgba", made.RGBA), ("opaque", made.rgba(made.RGB)):
        (tmp_path / f"{name}.png").write_bytes(made.saved(picture, "PNG"))
    noise = np.random.default_rng(2).integers(0, 256, (171, 189, 3), np.uint8)
    (tmp_path / "large.png").write_bytes(made.saved(noise, "PNG"))


@pytest.mark.parametrize("extension, kind, needs", [
    ("png", "PNG", ""), ("PNG", "PNG", ""), ("Tif", "TIFF", "libtiff"), ("tiff", "TIFF", "libtiff"),
    ("WebP", "WEBP", "libwebp")])
def test_lossless_formats_keep_every_byte(convert, missing, tmp_path, extension, kind, needs):
    if needs in missing:
        assert needs in convert("rgba.png", "-o", f"out.{extension}", status=1).stderr
        return
    for name, mode, picture in ("rgba", "RGBA", made.RGBA), ("opaque", "RGB", made.RGB):
        assert convert(f"{name}.png", "-o", f"out.{extension}").stderr == ""
        found = Image.open(tmp_path / f"out.{extension}")
        assert (found.format, found.mode) == (kind, mode)
        assert np.array_equal(found, picture)


def awkward_pictures():
    random = np.random.default_rng(1)
    walk = random.integers(-2, 3, (300, 700)).cumsum(1).astype(np.uint8)
    for width, height in (1, 1), (2, 1), (1, 300), (3, 2), (86, 1), (65535, 3), (700, 300):
        for channels in (3, 4):
            yield random.integers(0, 256, (height, width, channels), np.uint8)
            yield np.full((height, width, channels), 9, np.uint8)
    yield walk
    yield np.dstack([walk, walk[::-1]])
    yield np.uint8(walk > 200) * 255
    yield random.integers(0, 256, (300, 700), np.uint8)
    # Counts that halve from value to value would want codes longer than deflate allows.
    yield random.geometric(0.5, (1, 65535, 4)).cumsum(1).astype(np.uint8)


def test_the_png_encoder_is_right_on_awkward_pictures(convert, tmp_path):
    (tmp_path / "in").mkdir()
    pictures = list(awkward_pictures())
    for number, picture in enumerate(pictures):
        Image.fromarray(picture).save(tmp_path / "in" / f"{number}.png", compress_level=0)
    convert("in", "-o", "out")
    for number, picture in enumerate(pictures):
        path = tmp_path / "out" / f"{number}.png"
        Image.open(path).verify()
        assert np.array_equal(Image.open(path).convert("RGBA"), made.rgba(picture)), number
        assert cv2.imread(str(path)) is not None, "libpng also checks the Adler sum"


def test_a_large_png_is_the_same_on_one_thread_as_on_several(convert, tmp_path):
    steps = np.random.default_rng(3).integers(0, 3, (1100, 3000, 3), np.uint8)
    picture = steps.cumsum(1, np.uint8)
    Image.fromarray(picture).save(tmp_path / "in.ppm")
    convert("in.ppm", "-o", "alone.png")
    convert("in.ppm", "opaque.png", "-o", "batch", "--format", "png", "-j", "2")
    data = (tmp_path / "alone.png").read_bytes()
    assert data == (tmp_path / "batch" / "in.png").read_bytes()
    assert np.array_equal(made.opened(data)[..., :3], picture)
    stream, offset = b"", 8
    while offset < len(data):
        size = int.from_bytes(data[offset:offset + 4], "big")
        stream += data[offset + 8:offset + 8 + size] * (data[offset + 4:offset + 8] == b"IDAT")
        offset += size + 12
    assert len(zlib.decompress(stream)) == picture.size + 1100, "zlib also checks the Adler sum"


@pytest.mark.parametrize("chain", ["none", "sobel", "box=1,sobel,threshold"])
def test_a_png_is_about_as_small_as_zlib_makes_it(filterscope, root, tmp_path, chain):
    filterscope("apply", root / "assets" / "sample.jpg", "-o", "out.png", "-f", chain)
    picture = np.asarray(Image.open(tmp_path / "out.png"))
    theirs = len(made.saved(picture, "PNG", compress_level=1))
    [png] = [row for row in filterscope.json("doctor", "--json")["formats"]
             if row["format"] == "PNG"]
    most = {"ISA-L": 1.25, "stb_image_write": 1.6}[png["writer"]]
    assert (tmp_path / "out.png").stat().st_size < most * theirs


@pytest.mark.parametrize("name, tolerance", [("out.ppm", 0), ("out.JPG", 4)])
def test_transparency_is_put_on_white_with_a_note(convert, tmp_path, name, tolerance):
    Image.fromarray(made.RGBA[..., [0, 0, 0, 3]]).save(tmp_path / "grey.png")
    assert "white" in convert("grey.png", "-o", name, "--quality", "100").stderr
    alpha = made.RGBA[..., 3:] / 255
    expected = np.round(made.RGBA[..., :1] * alpha + 255 * (1 - alpha))
    assert np.abs(np.asarray(Image.open(tmp_path / name)) - expected).max() <= tolerance
    assert convert("opaque.png", "-o", name).stderr == ""


@pytest.mark.parametrize("extension, needs", [("jpeg", ""), ("webp", "libwebp")])
def test_quality_trades_size_for_error(convert, missing, tmp_path, extension, needs):
    if needs in missing:
        pytest.skip(f"built without {needs}")
    Image.fromarray(made.GREY).save(tmp_path / "grey.png")
    results = []
    for quality in (10, 90):
        path = tmp_path / f"{quality}.{extension}"
        convert("grey.png", "-o", path, "--quality", quality)
        error = np.abs(np.asarray(Image.open(path).convert("L")) - made.GREY.astype(int)).mean()
        results.append((path.stat().st_size, error))
    assert results[0][0] < results[1][0] and results[0][1] > 2 * results[1][1]


@pytest.mark.parametrize("kind, needs, notes", [
    ("png", "", 1), ("ppm", "", 1), ("tiff", "libtiff", 1), ("jpg", "", 0), ("webp", "libwebp", 0)])
def test_a_quality_that_is_ignored_gets_one_note(convert, missing, kind, needs, notes):
    if needs in missing:
        pytest.skip(f"built without {needs}")
    for line in (["opaque.png", "-o", f"out.{kind}"], [".", "-o", "out", "--format", kind]):
        assert convert(*line, "--quality", "50").stderr.count("--quality is ignored") == notes


@pytest.mark.parametrize("arguments, words", [
    (["-o", "out.gif"], "png, jpg"), (["-o", "out"], "no extension"), ([], "-o"),
    (["-o", "out.png", "--format", "jpg"], "does not suit"),
    (["-o", "out/", "--format", "gif"], "--format"), (["-o", "out.jpg", "--quality", "0"], "100"),
    (["rgba.png", "-o", "-"], "need a folder"), (["-", "-", "-o", "out"], "only once"),
    (["-o", "out.png", "--device", "gpu"], "gpu")])
def test_a_wrong_command_line_exits_with_2(filterscope, arguments, words):
    assert words in filterscope("apply", "opaque.png", "-f", "none", *arguments, status=2).stderr


def test_a_gpu_that_is_not_there_fails_in_one_sentence(filterscope, tmp_path):
    result = filterscope("apply", "opaque.png", "-f", "sobel", "-o", "out.png", "--device",
                         "cuda:99", status=1)
    assert len(result.stderr.splitlines()) == 1 and not (tmp_path / "out.png").exists()


def test_a_format_s_own_limit_is_named(convert, tmp_path):
    (tmp_path / "wide.pgm").write_bytes(b"P5 65535 1 255\n" + bytes(65535))
    assert "65500" in convert("wide.pgm", "-o", "out.jpg", status=1).stderr


def test_standard_output_gets_png_or_the_format_asked_for(convert):
    assert np.array_equal(made.opened(convert("rgba.png", "-o", "-", text=False).stdout), made.RGBA)
    data = convert("opaque.png", "-o", "-", "--format", "jpg", text=False).stdout
    assert Image.open(io.BytesIO(data)).format == "JPEG"


def test_a_name_for_standard_output_appends_where_it_points(convert, tmp_path):
    (tmp_path / "log").write_bytes(b"before")
    with open(tmp_path / "log", "ab") as log:
        convert("rgba.png", "-o", "/dev/stdout", stdout=log)
    assert (tmp_path / "log").read_bytes().startswith(b"before\x89PNG")


def test_a_fifo_is_written_and_not_replaced(convert, tmp_path):
    os.mkfifo(tmp_path / "pipe.png")
    reader = subprocess.Popen(["cat", tmp_path / "pipe.png"], stdout=subprocess.PIPE)
    convert("rgba.png", "-o", "pipe.png")
    assert np.array_equal(made.opened(reader.communicate(timeout=60)[0]), made.RGBA)
    assert (tmp_path / "pipe.png").is_fifo()


def test_a_png_carries_its_chain(filterscope, tmp_path):
    chain = "box=radius=2:iterations=2,sobel=enabled=false"
    filterscope("apply", "large.png", "-o", "first.png", "-f", chain)
    filterscope("apply", "large.png", "-o", "second.png", "-c", "first.png")
    assert (tmp_path / "first.png").read_bytes() == (tmp_path / "second.png").read_bytes()
    [stages] = json.loads(Image.open(tmp_path / "first.png").text["filterscope"])["chains"].values()
    assert [stage["filter"] for stage in stages] == ["box", "sobel"]
    result = filterscope("apply", "rgba.png", "-o", "out.png", "-c", "large.png", status=2)
    assert "no chain" in result.stderr


@pytest.mark.parametrize("name", ["old.png", "old.jpg", "old.ppm"])
def test_a_save_past_a_size_limit_leaves_the_old_file(convert, tmp_path, name):
    (tmp_path / name).write_bytes(b"precious")
    before = sorted(tmp_path.iterdir())
    result = convert("large.png", "-o", name, status=1,
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)))
    assert name in result.stderr and "too large" in result.stderr
    assert (tmp_path / name).read_bytes() == b"precious" and sorted(tmp_path.iterdir()) == before


def test_a_full_disk_and_a_missing_folder_are_reported(convert):
    with open("/dev/full", "wb") as full:
        assert "No space" in convert("rgba.png", "-o", "-", stdout=full, status=1).stderr
    assert "gone/out.png" in convert("rgba.png", "-o", "gone/out.png", status=1).stderr


def test_replacing_keeps_permissions_and_follows_links(convert, tmp_path):
    (tmp_path / "links").mkdir()
    (tmp_path / "links" / "link.png").symlink_to("../real.png")
    convert("opaque.png", "-o", "links/link.png", umask=0o027)
    assert stat.S_IMODE((tmp_path / "real.png").stat().st_mode) == 0o640
    (tmp_path / "real.png").chmod(0o604)
    convert("rgba.png", "-o", "links/link.png")
    assert (tmp_path / "links" / "link.png").is_symlink()
    assert stat.S_IMODE((tmp_path / "real.png").stat().st_mode) == 0o604
    assert np.array_equal(Image.open(tmp_path / "real.png"), made.RGBA)


@pytest.mark.parametrize("line", [["rgba.png", "--format", "png"], ["--raw", "1x1", "-"]])
def test_the_config_is_never_replaced(convert, filterscope, tmp_path, line):
    text = '{"chains": {"mine": []}}'
    (tmp_path / "my.json").write_text(text)
    result = filterscope("apply", *line, "-c", "my.json", "-o", "./my.json", status=2)
    assert "would replace the file of -c" in result.stderr
    assert (tmp_path / "my.json").read_text() == text


@pytest.mark.parametrize("output", ["rgba.png", "./rgba.png", ".", "soft.png", "hard.png"])
def test_an_input_is_never_replaced(convert, tmp_path, output):
    before = (tmp_path / "rgba.png").read_bytes()
    (tmp_path / "soft.png").symlink_to("rgba.png")
    os.link(tmp_path / "rgba.png", tmp_path / "hard.png")
    assert "replace the input" in convert("rgba.png", "-o", output, status=2).stderr
    with open(tmp_path / "rgba.png", "rb") as file:
        convert("-", "-o", "rgba.png", stdin=file, status=2)
    assert (tmp_path / "rgba.png").read_bytes() == before
