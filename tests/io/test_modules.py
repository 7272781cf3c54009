"""What NPY and the formats that are loaded on demand share: limits, damage, memory and loading."""

import os
import re
import shutil
import struct

import numpy as np
import pytest
from PIL import Image

from data_writers import exr, fits_unit, npy, npy_with_header
from test_reading import peak_megabytes

NOISE = np.random.default_rng(6).integers(0, 256, (64, 64), "u1")
FORMATS = ["NPY", "FITS", "OpenEXR", "AVIF", "HEIC", "JPEG XL"]


@pytest.fixture
def sample(require, tool, tmp_path):
    """The bytes of a small file in a format."""
    def run(kind):
        require(kind)
        encoders = {"AVIF": ["avifenc", "-s", 10, "in.png", "made"],
                    "HEIC": ["heif-enc", "-p", "preset=ultrafast", "in.png", "-o", "made"],
                    "JPEG XL": ["cjxl", "-e", 2, "in.png", "made"]}
        if kind in encoders:
            Image.fromarray(NOISE).convert("RGB").save(tmp_path / "in.png")
            tool(*encoders[kind])
            return (tmp_path / "made").read_bytes()
        whole_records = NOISE.ravel()[:2880].reshape(48, 60)
        return {"NPY": npy(NOISE), "OpenEXR": exr({"Y": NOISE.astype("f2")}),
                "FITS": fits_unit(whole_records) + fits_unit(whole_records, "IMAGE")}[kind]
    return run


@pytest.mark.parametrize("kind", FORMATS)
def test_a_truncated_file_is_called_so(convert, sample, tmp_path, kind):
    data = sample(kind)
    for length in 40, 150, len(data) // 3, len(data) // 2 + 20, len(data) - 1:
        (tmp_path / "cut").write_bytes(data[:length])
        [line] = convert("cut", "-o", "out.png", status=1).stderr.splitlines()
        assert f"the {kind} file is truncated" in line, length


def huge(kind, sample, side=60000):
    if kind == "NPY":
        return npy_with_header(f"{{'descr':'u1','fortran_order':False,'shape':({side},{side})}}")
    if kind == "FITS":
        return fits_unit(NOISE, shape=(side, side))
    if kind == "OpenEXR":
        return exr({"Y": NOISE.astype("f2")}, size=(side, side))
    if kind == "JPEG XL":
        # From the lowest bit: not small, an 18-bit height, square, and default metadata.
        fields = 2 << 1 | side - 1 << 3 | 1 << 21 | 3 << 24
        return b"\xff\x0a" + struct.pack("<I", fields) + bytes(64)
    data = sample(kind)
    start = data.index(b"ispe") + 8
    return data[:start] + struct.pack(">II", side, side) + data[start + 8:]


@pytest.mark.parametrize("kind", FORMATS)
def test_a_size_past_the_limit_is_refused_from_the_header(filterscope, require, sample, tmp_path,
                                                          kind):
    require(kind)
    (tmp_path / "huge").write_bytes(huge(kind, sample))
    for size in 0, 1 << 30:
        if size:
            os.truncate(tmp_path / "huge", size)
        result, peak = peak_megabytes(filterscope, "apply", "huge", "-o", "out.png", "-f", "none",
                                      "--device", "cpu")
        assert result.returncode == 1 and "500 megapixels" in result.stderr and peak < 100


@pytest.mark.parametrize("kind, name", [("NPY", "stack.npy"), ("FITS", "stack.fits")])
def test_memory_does_not_grow_with_pages(filterscope, require, tmp_path, kind, name):
    require(kind)
    # The address sanitizer would hold on to each page that is freed.
    filterscope.environment["ASAN_OPTIONS"] = (
        os.environ.get("ASAN_OPTIONS", "") + ":quarantine_size_mb=0")
    peaks = []
    for count in 30, 300:
        stack = np.zeros((count, 256, 256), "u1")
        (tmp_path / name).write_bytes(npy(stack) if kind == "NPY" else fits_unit(stack))
        result, peak = peak_megabytes(filterscope, "apply", name, "-o", "out-" + name, "-f", "none",
                                      "--device", "cpu", "--pages", "all")
        assert result.returncode == 0 and (tmp_path / ("out-" + name)).stat().st_size > stack.size
        peaks.append(peak)
    assert peaks[1] - peaks[0] < stack.size / 4e6


def loaded_by(filterscope, *arguments):
    said = filterscope(*arguments, env={"LD_DEBUG": "files"}).stderr
    return set(re.findall(r"file=lib(cfitsio|heif|jxl|OpenEXR)\b", said))


def test_a_library_is_loaded_only_for_its_own_format(filterscope, sample, tmp_path):
    (tmp_path / "in.fits").write_bytes(sample("FITS"))
    apply = ["apply", "-f", "none", "--device", "cpu", "-o", "out.png"]
    assert loaded_by(filterscope, "--version") == set()
    assert loaded_by(filterscope, *apply, "in.fits") == {"cfitsio"}


def test_a_copied_build_finds_its_modules_or_says_what_to_install(filterscope, build, sample,
                                                                  tmp_path):
    (tmp_path / "in.fits").write_bytes(sample("FITS"))
    copy = tmp_path / "copy"
    copy.mkdir()
    for name in "filterscope", "libfilterscope.so.0", "filterscope-fits.so":
        shutil.copy(build / name, copy)
    filterscope.path = copy / "filterscope"
    filterscope.environment.pop("LD_LIBRARY_PATH", None)
    apply = ["apply", "-f", "none", "--device", "cpu", "in.fits", "-o", "out.png"]
    filterscope(*apply)

    module = copy / "filterscope-fits.so"
    module.write_bytes(module.read_bytes().replace(b"libcfitsio.so", b"libabsent1.so"))
    said = filterscope(*apply, status=1).stderr
    assert "libabsent1.so" in said and "apt install libcfitsio-dev" in said
    assert "apt install libcfitsio-dev" in filterscope("doctor", "--device", "cpu").stdout

    module.unlink()
    assert f"{module} is missing" in filterscope(*apply, status=1).stderr


@pytest.mark.parametrize("name, data, command", [
    ("a.dcm", bytes(128) + b"DICM\2\0", "dcmj2pnm"),
    ("a.jp2", b"\0\0\0\x0cjP  \r\n\x87\n", "opj_decompress"),
    ("a.fits.gz", b"\x1f\x8b\x08\0", "gunzip"),
    ("a.npz", b"PK\3\4", "unzip"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_a_refusal_gives_a_command_that_converts(convert, tmp_path, name, data, command):
    (tmp_path / name).write_bytes(data)
    assert command in convert(name, "-o", "out.png", status=1).stderr
