"""FITS: scaling, blanks, pages, which way is up, and what is written."""

import numpy as np
import pytest
from PIL import Image

from data_writers import fits_unit, read_fits

RANDOM = np.random.default_rng(4)
WORDS = RANDOM.integers(-32768, 32768, (6, 9)).astype("i2")
REALS = RANDOM.normal(0, 1, (6, 9)).astype("f4")
REALS[0, :4] = np.nan, np.inf, -np.inf, 1e-42
BLANK = int(WORDS[2, 2])


@pytest.fixture(autouse=True)
def library(require):
    require("FITS")


@pytest.fixture
def read(array_of, tmp_path):
    def run(data, *arguments):
        (tmp_path / "in[1].fits").write_bytes(data)  # CFITSIO would take this name apart
        return array_of("in[1].fits", *arguments)
    return run


@pytest.mark.parametrize("stored, cards, wanted", [
    (WORDS.astype("u1"), {}, WORDS.astype("u1")),
    (WORDS, {}, WORDS.astype("f4")),
    (WORDS, {"BZERO": 32768}, (WORDS + 32768.0).astype("u2")),
    (WORDS, {"BZERO": 10, "BSCALE": 0.25}, (WORDS / 4 + 10).astype("f4")),
    (WORDS, {"BLANK": BLANK}, np.where(WORDS == BLANK, np.nan, WORDS).astype("f4")),
    (WORDS.astype("i4"), {"BZERO": 2**31}, (WORDS + 2.0**31).astype("f4")),
    (WORDS.astype("i8") << 30, {}, (WORDS * 2.0**30).astype("f4")),
    (REALS, {}, REALS),
    (REALS.astype("f8"), {}, REALS),
])
def test_values_are_scaled_and_the_first_row_is_the_lowest(read, stored, cards, wanted):
    found = read(fits_unit(stored, **cards))
    assert found.dtype == wanted.dtype and np.array_equal(found, wanted[::-1], equal_nan=True)


def test_as_stored_keeps_the_order_of_rows(read):
    assert np.array_equal(read(fits_unit(WORDS), "--as-stored"), WORDS)


def test_the_nominal_range_is_that_of_the_scaled_integers(convert, tmp_path):
    ends = np.array([[-32768, 0, 32767]], "i2")
    (tmp_path / "in.fits").write_bytes(fits_unit(ends, BSCALE=-2, BZERO=7))
    convert("in.fits", "-o", "out.png")
    assert np.asarray(Image.open(tmp_path / "out.png"))[0, :, 0].tolist() == [255, 127, 0]


TABLE = fits_unit(np.zeros((3, 4), "u1"), "BINTABLE", TFIELDS=1, TFORM1="1J")


def test_every_plane_of_every_image_is_a_page(read):
    pages = RANDOM.integers(0, 256, (7, 100, 120), "u1")
    data = (fits_unit() + fits_unit(pages[0], "IMAGE") + TABLE + fits_unit(WORDS[0], "IMAGE") +
            fits_unit(pages[1:].reshape(2, 3, 100, 120), "IMAGE"))
    assert np.array_equal(read(data), pages[:, ::-1])


def test_the_last_record_needs_no_padding(read):
    assert np.array_equal(read(fits_unit(WORDS)[:2880 + WORDS.nbytes]), WORDS[::-1])


def test_a_file_of_tables_is_refused(convert, tmp_path):
    (tmp_path / "in.fits").write_bytes(fits_unit() + TABLE)
    assert "no picture" in convert("in.fits", "-o", "out.png", status=1).stderr


def test_compressed_images(array_of, tool, tmp_path):
    reals = RANDOM.normal(0, 1, (40, 50)).astype("f4")
    reals[3, 4] = np.nan
    (tmp_path / "words.fits").write_bytes(fits_unit(WORDS, BZERO=32768))
    (tmp_path / "reals.fits").write_bytes(fits_unit(reals))
    tool("fpack", "-q", 64, "-t", "9,4", "words.fits", "reals.fits")
    assert np.array_equal(array_of("words.fits.fz"), WORDS[::-1] + 32768.0)
    assert np.allclose(array_of("reals.fits.fz"), reals[::-1], atol=0.05, equal_nan=True)


@pytest.mark.parametrize("options", [[], ["--as-stored"]])
def test_fits_to_fits_keeps_the_stored_numbers(convert, tmp_path, options):
    (tmp_path / "in.fits").write_bytes(
        fits_unit(WORDS, BZERO=32768, BLANK=BLANK) + fits_unit(REALS, "IMAGE") +
        fits_unit(WORDS.T.astype("u1"), "IMAGE"))
    convert("in.fits", "-o", "out.fits", "--pages", "all", *options)
    (cards, words), (later, reals), (_, small) = read_fits((tmp_path / "out.fits").read_bytes())
    assert (cards["BZERO"], cards["BLANK"], later["XTENSION"]) == ("32768", str(BLANK), "IMAGE")
    assert np.array_equal(words, WORDS) and np.array_equal(small, WORDS.T.astype("u1"))
    assert np.array_equal(reals, REALS, equal_nan=True)


@pytest.mark.parametrize("channels", [3, 4])
def test_colour_is_a_cube_that_reads_back_as_colour(convert, array_of, tmp_path, channels):
    picture = RANDOM.integers(0, 256, (6, 9, channels), "u1")
    np.save(tmp_path / "in.npy", picture)
    convert("in.npy", "-o", "out.fits")
    [(_, cube)] = read_fits((tmp_path / "out.fits").read_bytes())
    assert np.array_equal(cube, picture[::-1].transpose(2, 0, 1))
    assert np.array_equal(array_of("out.fits"), picture)
