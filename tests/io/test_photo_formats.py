"""HEIC, AVIF and JPEG XL, from their own encoders: depth, orientation, colour and alpha."""

import struct

import numpy as np
import pytest
from PIL import Image

import image_writers as write

Y, X = np.mgrid[:64, :96]
RGBA = np.dstack([X * 2, Y * 3 + 30, 250 - X - Y, X + 128]).astype("u1")
RGB = RGBA[..., :3]
FAST = ["-s", 10]
# sRGB's primaries under D50, with red and blue exchanged.
EXCHANGED = write.icc_rgb(np.array([[0.1431, 0.3851, 0.4360], [0.0606, 0.7169, 0.2225],
                                    [0.7139, 0.0971, 0.0139]]), 2.2)


def near(found, wanted, tolerance):
    return found.shape == wanted.shape and np.abs(found - wanted.astype(float)).max() <= tolerance


def turned(orientation):
    exif = Image.Exif()
    exif[0x112] = orientation
    return exif


@pytest.fixture
def avif(require, tool, tmp_path):
    require("AVIF")

    def run(picture, *options, **saving):
        Image.fromarray(picture).save(tmp_path / "in.png", **saving)
        tool("avifenc", *FAST, "--min", 0, "--max", 0, *options, "in.png", "in.avif")
        return "in.avif"
    return run


@pytest.mark.parametrize("bits", [8, 10, 12])
def test_avif_has_its_own_depth_as_its_range(avif, array_of, bits):
    name = avif(RGBA, "-l", "-d", bits)
    found = array_of(name)
    assert found.dtype == ("u1" if bits == 8 else "u2")
    assert np.array_equal(found[..., :3], np.rint(RGB / 255 * (2**bits - 1)))
    assert np.array_equal(array_of(name, "--depth", 8), RGBA)


@pytest.mark.parametrize("span", ["full", "limited"])
def test_avif_with_no_colour_is_grey(avif, array_of, span):
    assert near(array_of(avif(RGB[..., 0], "-y", 400, "-r", span)), RGB[..., 0], 1)


@pytest.mark.parametrize("options, orientation, upright", [
    (["--irot", 3], 6, np.rot90(RGB, -1)),
    (["--imir", 0], 4, RGB[::-1]),
    (["--irot", 1, "--imir", 0], 5, np.rot90(RGB)[::-1]),
    (["--irot", 1, "--imir", 1], 7, np.rot90(RGB)[:, ::-1]),
])
def test_avif_is_turned_once(avif, array_of, options, orientation, upright):
    name = avif(RGB, "-l", *options, exif=turned(orientation))
    assert np.array_equal(array_of(name), upright)
    assert np.array_equal(array_of(name, "--as-stored"), RGB)


def test_turned_alpha_is_kept_or_its_loss_is_noted(avif, array_of):
    name = avif(RGBA, "-l", "--irot", 1)
    assert np.array_equal(array_of(name, "--as-stored"), RGBA)
    found = array_of(name)
    assert np.array_equal(found, np.rot90(RGB if "left out" in array_of.notes else RGBA))


def test_a_crop_is_kept_as_stored(avif, array_of):
    assert np.array_equal(array_of(avif(RGB, "-l", "--crop", "0,0,90,60"), "--as-stored"),
                          RGB[:60, :90])


def test_the_tiles_of_a_grid_are_not_pages(avif, array_of):
    picture = np.tile(RGBA, (2, 2, 1))
    assert np.array_equal(array_of(avif(picture, "-l", "-g", "2x2")), picture)


def test_premultiplied_avif(avif, array_of):
    assert near(array_of(avif(RGBA, "-p", "-y", 444)), RGBA, 3)


def test_an_animated_avif_gives_its_first_frame_with_a_note(avif, array_of):
    assert np.array_equal(array_of(avif(RGB, "-l", "in.png")), RGB)
    assert "only the first" in array_of.notes


def test_avif_colours_become_srgb(avif, array_of, missing):
    # Display P3's (200, 100, 50), and PQ's 203 cd/m2, which is white.
    p3 = avif(np.full((8, 8, 3), (200, 100, 50), "u1"), "--cicp", "12/13/0", "-y", 444)
    assert near(array_of(p3)[0, 0], np.array([215, 93, 31]), 1)
    pq = avif(np.full((8, 8, 3), 148, "u1"), "--cicp", "9/16/0", "-y", 444, "-d", 10)
    assert near(array_of(pq)[0, 0], np.ones(3), 0.01)
    assert array_of(pq, "--as-stored")[0, 0].tolist() == [594] * 3
    if "lcms2" not in missing:
        assert near(array_of(avif(RGB, "-l", icc_profile=EXCHANGED)), RGB[..., ::-1], 9)


def test_heic_pictures_are_pages(require, tool, array_of, tmp_path):
    require("HEIC")
    pages = np.array([RGB, RGB[::-1]])
    for name, page in zip("ab", pages):
        Image.fromarray(page).save(tmp_path / f"{name}.png")
    tool("heif-enc", "-q", 95, "-p", "preset=ultrafast", "a.png", "b.png", "-o", "in.heic")
    assert near(array_of("in.heic"), pages, 8)


@pytest.fixture
def jxl(require, tool, tmp_path):
    require("JPEG XL")

    def run(name, data, *options):
        if isinstance(data, bytes):
            (tmp_path / name).write_bytes(data)
        tool("cjxl", name, "in.jxl", "-e", 2, *(options or ["-d", 0]))
        return "in.jxl"
    return run


def test_lossless_jxl_keeps_its_depth(jxl, array_of, tmp_path):
    Image.fromarray(RGBA).save(tmp_path / "in.png")
    assert np.array_equal(array_of(jxl("in.png", None)), RGBA)
    grey = X * 40 + Y
    stretched = np.rint(grey / 4095 * 65535).astype("u2")[..., None]
    name = jxl("in.png", write.png(stretched, 16, 0, write.png_chunk(b"sBIT", bytes([12]))))
    assert np.array_equal(array_of(name), grey)
    assert np.array_equal(array_of(name, "--depth", 8), np.rint(grey / 4095 * 255))
    reals = (RGB / 50 - 1).astype("<f4")
    name = jxl("in.pfm", b"PF\n96 64\n-1.0\n" + reals[::-1].tobytes())
    assert np.array_equal(array_of(name), reals)


def test_jxl_is_turned_once(jxl, array_of, tmp_path):
    Image.fromarray(RGB).save(tmp_path / "in.jpg", quality=98, subsampling=0, exif=turned(6))
    name = jxl("in.jpg", None)
    assert near(array_of(name), np.rot90(RGB, -1), 4)
    assert near(array_of(name, "--as-stored"), RGB, 4)


@pytest.mark.parametrize("distance", [0, 0.3])
def test_jxl_colours_become_srgb(jxl, array_of, missing, tmp_path, distance):
    if "lcms2" in missing:
        pytest.skip("built without lcms2")
    Image.fromarray(RGB).save(tmp_path / "in.png", icc_profile=EXCHANGED)
    found = array_of(jxl("in.png", None, "-d", distance))
    assert np.abs(found - RGB[..., ::-1].astype(int)).mean() < 3


def test_pq_jxl_is_linear_light(jxl, array_of):
    white = b"P6\n8 8\n65535\n" + struct.pack(">H", 38055) * 192
    name = jxl("in.ppm", white, "-d", 0, "-x", "color_space=RGB_D65_202_Rel_PeQ")
    assert near(array_of(name), np.ones((8, 8, 3)), 0.01)
