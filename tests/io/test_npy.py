"""NumPy's files, held to NumPy itself."""

import subprocess

import numpy as np
import pytest
from PIL import Image

from data_writers import npy, npy_with_header

RANDOM = np.random.default_rng(3)
TYPES = ["?", "u1", "i1", "<u2", ">u2", ">i2", "<u4", ">i4", ">u8", "<i8", "<f2", ">f2", "<f4",
         ">f4", "<f8", ">f8"]


def numbers(shape, kind="u2"):
    kind = np.dtype(kind)
    if kind.kind == "f":
        values = RANDOM.normal(0, 100, shape)
        values.flat[:3] = np.nan, np.inf, -np.inf
        return values.astype(kind)
    values = np.frombuffer(RANDOM.bytes(int(np.prod(shape)) * kind.itemsize), "u1")
    return (values > 127 if kind.kind == "b" else values.view(kind)).reshape(shape)


@pytest.fixture
def read(array_of, tmp_path):
    def run(data):
        (tmp_path / "in.npy").write_bytes(data)
        return array_of("in.npy")
    return run


@pytest.mark.parametrize("kind", TYPES)
def test_each_type_keeps_its_values(read, kind):
    array = numbers((5, 7), kind)
    wanted = {"?": "u1", "u1": "u1", "u2": "u2"}.get(kind.strip("<>"), "f4")
    found = read(npy(array))
    assert found.dtype == wanted and np.array_equal(found, array.astype(wanted), equal_nan=True)


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("shape, read_as", [
    ((6, 3), (6, 3)),
    ((6, 7, 1), (6, 7)),
    ((6, 7, 3), (6, 7, 3)),
    ((6, 7, 4), (6, 7, 4)),
    ((3, 6, 7), (3, 6, 7)),
    ((2, 6, 7, 3), (2, 6, 7, 3)),
    ((2, 6, 3, 1), (2, 6, 3, 1)),
    ((2, 3, 6, 7), (6, 6, 7)),
    ((2, 700, 800), (2, 700, 800)),
])
def test_shapes(read, shape, read_as, order):
    array = numbers(shape)
    assert np.array_equal(read(npy(np.asarray(array, order=order))), array.reshape(read_as))


def test_a_page_among_thousands_in_fortran_order(convert, tmp_path):
    array = np.asfortranarray(numbers((3000, 2, 5)))
    np.save(tmp_path / "in.npy", array)
    convert("in.npy", "-o", "out.npy", "--pages", 2999)
    assert np.array_equal(np.load(tmp_path / "out.npy"), array[2998])


def test_two_channels_are_grey_and_alpha(read):
    array = numbers((6, 7, 2))
    assert np.array_equal(read(npy(array)), array[..., [0, 0, 0, 1]])


def test_true_is_white(convert, tmp_path):
    np.save(tmp_path / "mask.npy", np.array([[False, True]]))
    convert("mask.npy", "-o", "out.png")
    assert np.asarray(Image.open(tmp_path / "out.png"))[0, :, 0].tolist() == [0, 255]


ROW = np.arange(6, dtype="u1").reshape(2, 3)
HEADERS = [npy(ROW, (2, 0)), npy(ROW, (3, 0)),
           npy_with_header("{'descr': '|u1', 'fortran_order': False, 'shape': (2L, 3L), }\n",
                           ROW.tobytes()),
           npy_with_header('{"shape":(2,3,),"descr":"u1","fortran_order":False}', ROW.tobytes())]


@pytest.mark.parametrize("data", HEADERS, ids=["2", "3", "python 2", "terse"])
def test_other_writers_headers(read, data):
    assert np.array_equal(read(data), ROW)


@pytest.mark.parametrize("data, words", [
    (npy(np.full((2, 2), None)), "Python objects"),
    (npy(np.zeros((2, 2), "u1,f4")), "structured"),
    (npy(np.zeros((2, 2), "c8")), "complex"),
    (npy(np.full((2, 2), "a")), "text"),
    (npy(np.zeros(9)), "one axis"),
    (npy(np.zeros((0, 4, 5))), "empty"),
    (npy(ROW).replace(b"NUMPY\1", b"NUMPY\4"), "version 4"),
    (npy(ROW).replace(b"shape", b"sheep"), "header"),
    (npy_with_header(f"{{'descr': 'u1', 'fortran_order': False, 'shape': ({10**30}, 5, 5)}}"),
     "limit"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_what_is_no_picture_is_refused_by_name(convert, tmp_path, data, words):
    (tmp_path / "in.npy").write_bytes(data)
    assert words in convert("in.npy", "-o", "out.png", status=1).stderr


def test_pages_that_differ_are_not_written(convert, tmp_path):
    pages = [Image.new("L", size) for size in ((8, 8), (8, 9))]
    pages[0].save(tmp_path / "in.tif", save_all=True, append_images=pages[1:])
    said = convert("in.tif", "-o", "out.npy", "--pages", "all", status=1).stderr
    if "without libtiff" in said:
        pytest.skip("built without libtiff")
    assert "page 2 has another size" in said and not (tmp_path / "out.npy").exists()


def test_mutated_headers_do_no_harm(build, tmp_path):
    seeds = HEADERS + [npy(numbers((2, 3), kind)) for kind in TYPES] + [
        npy(np.asfortranarray(numbers((2, 2, 2, 3, 4)))), npy(np.zeros((2, 2), "u1,f4"))]
    for number, seed in enumerate(seeds):
        (tmp_path / f"{number}.npy").write_bytes(seed)
    result = subprocess.run([build / "tests" / "fuzz" / "fuzz_images", "--runs", "20000", "--seed",
                             "1", *sorted(tmp_path.glob("*.npy"))], cwd=tmp_path,
                            capture_output=True, text=True)
    assert result.returncode == 0, f"in {tmp_path}: {result.stderr}"
    assert result.stdout.startswith("20000 runs")
