"""OpenEXR: channels, layers, windows, compression, linear light, and what is written."""

import numpy as np
import pytest
from PIL import Image

from data_writers import exr

RANDOM = np.random.default_rng(5)
LIGHT = RANDOM.uniform(0, 4, (40, 50, 3)).astype("f4")
ALPHA = RANDOM.choice([0.25, 0.5, 1], (40, 50)).astype("f4")
ODD = LIGHT.copy()
ODD[0, :4, 0] = np.nan, np.inf, -np.inf, -3


def planes(picture, names="RGB", layer=""):
    return {layer + name: picture[..., index] for index, name in enumerate(names)}


@pytest.fixture(autouse=True)
def library(require):
    require("OpenEXR")


@pytest.fixture
def read(array_of, tmp_path):
    def run(data, *arguments):
        (tmp_path / "in.exr").write_bytes(data)
        return array_of("in.exr", *arguments)
    return run


@pytest.mark.parametrize("kind", ["f2", "f4"])
def test_values_are_kept(read, kind):
    picture = ODD.astype(kind)
    assert np.array_equal(read(exr(planes(picture))), picture, equal_nan=True)
    assert np.array_equal(read(exr({"Y": picture[..., 0]})), picture[..., 0], equal_nan=True)


def test_the_data_window_is_read_with_a_note(read, array_of):
    assert np.array_equal(read(exr(planes(LIGHT), origin=(-30, 700))), LIGHT)
    assert "(-30, 700)" in array_of.notes


@pytest.mark.parametrize("options, tolerance", [(["-m", "-z", "piz"], 0), (["-z", "dwaa"], 0.1)])
def test_tiles_levels_and_compression(array_of, tool, tmp_path, options, tolerance):
    ramp = np.linspace(1, 2, LIGHT.size).reshape(LIGHT.shape).astype("f2")
    (tmp_path / "lines.exr").write_bytes(exr(planes(ramp)))
    tool("exrmaketiled", "-t", 16, 32, *options, "lines.exr", "tiles.exr")
    assert np.abs(array_of("tiles.exr") - ramp).max() <= tolerance


def test_a_file_cut_in_its_smaller_levels_is_truncated(convert, tool, tmp_path):
    (tmp_path / "lines.exr").write_bytes(exr(planes(LIGHT)))
    tool("exrmaketiled", "-r", "lines.exr", "tiles.exr")
    (tmp_path / "cut.exr").write_bytes((tmp_path / "tiles.exr").read_bytes()[:-1])
    assert "truncated" in convert("cut.exr", "-o", "out.png", status=1).stderr


def test_luminance_and_chroma(read):
    colour = np.array([0.8, 0.4, 0.2])
    luminance = colour @ [0.2126, 0.7152, 0.0722]
    brightness = np.linspace(1, 2, 24).reshape(4, 6)
    found = read(exr({"Y": (brightness * luminance).astype("f2"),
                      "RY": np.full((2, 3), colour[0] / luminance - 1, "f2"),
                      "BY": np.full((2, 3), colour[2] / luminance - 1, "f2")}, origin=(4, -2)))
    assert np.allclose(found, brightness[..., None] * colour, rtol=0.01)


def test_colour_is_divided_by_alpha_unless_as_stored(read):
    stored = LIGHT * ALPHA[..., None]
    data = exr({**planes(stored), "A": ALPHA})
    assert np.array_equal(read(data), np.dstack([LIGHT, ALPHA]))
    assert np.array_equal(read(data, "--as-stored"), np.dstack([stored, ALPHA]))
    assert np.array_equal(read(exr({"Y": stored[..., 0], "A": ALPHA})),
                          np.dstack([LIGHT[..., [0, 0, 0]], ALPHA]))


def test_layers_parts_and_other_channels_are_pages(convert, tool, tmp_path):
    labels = RANDOM.integers(0, 1000, ALPHA.shape, "u4")
    (tmp_path / "a.exr").write_bytes(exr({
        **planes(LIGHT / 2, layer="view.AO."), **planes(LIGHT, layer="view.Combined."),
        "view.Combined.A": np.ones_like(ALPHA), "view.Depth.Z": ALPHA}))
    (tmp_path / "b.exr").write_bytes(exr({"id": labels}))
    tool("exrmultipart", "-combine", "-i", "a.exr", "b.exr", "-o", "in.exr")
    said = convert("in.exr", "-o", "out/", "--format", "npy", "--pages", "all").stderr
    found = [np.load(path) for path in sorted((tmp_path / "out").iterdir())]
    assert len(found) == 4 and all(map(np.array_equal, found, [LIGHT, LIGHT / 2, ALPHA, labels]))
    assert "page 1 is view.Combined" in said


def test_light_is_encoded_as_srgb_and_data_is_not(convert, tmp_path):
    fifth = np.full((1, 5), 0.2, "f4")
    (tmp_path / "light.exr").write_bytes(exr({"Y": fifth}))
    (tmp_path / "depth.exr").write_bytes(exr({"Z": fifth}))
    np.save(tmp_path / "data.npy", fifth)
    convert("light.exr", "-o", "light-again.exr")
    convert("data.npy", "-o", "data.exr")
    for name, level in {"light": 124, "light-again": 124, "depth": 51, "data": 51}.items():
        convert(f"{name}.exr", "-o", "out.png")
        assert Image.open(tmp_path / "out.png").getpixel((0, 0)) == (level,) * 3, name


@pytest.mark.parametrize("picture, options, stored", [
    (np.tile(ODD[..., 0], (8, 1)), [], None),
    (ODD, [], None),
    (np.dstack([LIGHT, ALPHA]), [], np.dstack([LIGHT * ALPHA[..., None], ALPHA])),
    (np.dstack([LIGHT, ALPHA]), ["--as-stored"], None),
])
def test_what_is_written(convert, array_of, tmp_path, picture, options, stored):
    np.save(tmp_path / "in.npy", picture)
    convert("in.npy", "-o", "out.exr", *options)
    assert np.array_equal(array_of("out.exr", "--as-stored"),
                          picture if stored is None else stored, equal_nan=True)


def test_integers_are_converted_unless_their_own_depth_is_asked_for(convert, array_of, tmp_path):
    np.save(tmp_path / "in.npy", np.array([[0, 65535]], "u2"))
    said = convert("in.npy", "-o", "out.exr", "--depth", "same", status=None).stderr
    assert "cannot hold 16-bit" in said and not (tmp_path / "out.exr").exists()
    convert("in.npy", "-o", "out.exr")
    assert array_of("out.exr").tolist() == [[0, 1]]
