"""Every kind of file is read right, and every bad one is refused with its name and the cause."""

import os
import struct
import subprocess
import zlib

import numpy as np
import pytest
from PIL import Image

import image_fixtures as made
import image_writers as write


def readable(missing):
    return [each for each in made.fixtures().values() if not missing & set(each.needs.split())]


def messages_by_file(stderr):
    return dict(line.split(": ", 2)[1:] for line in stderr.splitlines() if line.count(": ") > 1)


def difference(path, picture):
    found = np.asarray(Image.open(path).convert("RGBA"))
    return np.abs(found.astype(int) - picture).max() if found.shape == picture.shape else 256


def test_every_kind_is_read_by_content_with_its_note(convert, missing, tmp_path):
    for each in readable(missing):
        (tmp_path / f"{each.name}.jpg").write_bytes(each.data)
    said = messages_by_file(convert(".", "-o", "out", "--format", "png").stderr)
    said = {name: note for name, note in said.items() if "--depth same" not in note}
    for each in readable(missing):
        assert difference(tmp_path / "out" / f"{each.name}.png", each.picture) <= each.tolerance, (
            each.name)
        note = said.get(f"./{each.name}.jpg", "")
        assert each.note in note and bool(note) == bool(each.note), each.name


def test_arithmetic_jpeg_is_among_the_kinds():
    if "arithmetic.jpg" not in made.fixtures():
        pytest.skip("jpegtran is missing")
    assert b"\xff\xc9" in made.fixtures()["arithmetic.jpg"].data


def test_a_file_cut_short_is_refused_or_read_right(convert, missing, tmp_path):
    cuts = {}
    for each in readable(missing):
        size = len(each.data)
        for length in {*range(0, 64, 5), *range(0, size, size // 16 + 1), *range(size - 9, size)}:
            if 0 <= length < size:
                cuts[f"{each.name}-{length}"] = each
                (tmp_path / f"{each.name}-{length}.png").write_bytes(each.data[:length])
    said = messages_by_file(convert(".", "-o", "out", status=1).stderr)
    for name, each in cuts.items():
        output = tmp_path / "out" / f"{name}.png"
        if output.exists():
            assert difference(output, each.picture) <= each.tolerance, name
        elif int(name.rpartition("-")[2]) >= 18:
            assert "truncated" in said[f"./{name}.png"], name
        else:
            assert said[f"./{name}.png"], name


def damaged(name, start, replacement):
    data = made.fixtures()[name].data
    return data[:start] + replacement + data[start + len(replacement):]


def jpeg_with_part_of_its_scan_lost():
    data = made.saved(made.RGB, "JPEG", quality=95)
    return data[:-200] + data[-2:]


def jpeg_with_part_of_its_scan_repeated(**options):
    """The decoder has every block before the data ends, as it does if stray bytes follow."""
    data = made.saved(np.tile(made.RGB, (4, 4, 1)), "JPEG", **options)
    return data[:-300] + data[-500:]


def jpeg_with_an_empty_band():
    """Its last scan of fresh coefficients runs from 6 to 5, so its blocks take no bits."""
    data = made.saved(made.GREY, "JPEG", progressive=True)
    return data.replace(b"\6\x3f\2", b"\6\5\2")


def png_with_wrong_data(change):
    rows = change(zlib.compress(bytes(3 * 5)))
    whole = write.png(np.zeros((3, 4)), 8, 0)
    return whole[:33] + write.png_chunk(b"IDAT", rows) + whole[-12:]


@pytest.mark.parametrize("make, needs", [
    (lambda: damaged("type2.png", 100, b"xx"), ""),
    (lambda: damaged("type2.png", 0, b"\x09"), ""),
    (lambda: write.png(made.GREY, 8, 0, size=(made.WIDTH, made.HEIGHT + 1)), ""),
    (lambda: png_with_wrong_data(lambda rows: zlib.compress(b"\7" * 15)), ""),
    (lambda: png_with_wrong_data(lambda rows: rows[:-1] + b"x"), "libspng"),
    (lambda: damaged("long-palette.png", 45, b"xx"), ""),
    (lambda: damaged("long-palette.png", 825, b"xx"), ""),  # its transparency
    (jpeg_with_part_of_its_scan_lost, "libjpeg-turbo"),
    (jpeg_with_an_empty_band, "libjpeg-turbo"),
    (jpeg_with_part_of_its_scan_repeated, "libjpeg-turbo"),
    (lambda: jpeg_with_part_of_its_scan_repeated(progressive=True), "libjpeg-turbo"),
    (lambda: damaged("interlaceFalse.gif", -150, b"\xff" * 20), ""),
    (lambda: damaged("tiff_lzw.tif", 50, b"\xff" * 40), "libtiff"),
    (lambda: damaged("fax.tif", 20, bytes(12)), "libtiff"),
    (lambda: damaged("lossless.webp", 25, b"\xff" * 40), "libwebp"),
    (lambda: damaged("runs8.bmp", -4, b"\xff"), ""),
    (lambda: damaged("palette.tga", -4, b"\xff"), ""),
    (lambda: b"P5 1 1 15\n\x10", ""),
    (lambda: b"P2 2 1 15\n1 x\n", ""),
    (lambda: b"P5 0 1 255\n", ""),
    (lambda: b"P5 1 1 0\n\0", ""),
    (lambda: write.radiance(b"-Y 1 +X 2", b"abcd\1\1\1\7"), ""),
])
def test_a_corrupt_file_is_refused(convert, missing, tmp_path, make, needs):
    if needs in missing:
        pytest.skip(f"built without {needs}")
    (tmp_path / "bad").write_bytes(make())
    [line] = convert("bad", "-o", "out.png", status=1).stderr.splitlines()
    assert "bad: " in line and "corrupt" in line
    assert not (tmp_path / "out.png").exists()


@pytest.mark.parametrize("progressive", [False, True])
@pytest.mark.parametrize("trailer", [bytes(4000), b"a trailer " * 400], ids=["zeros", "text"])
def test_a_trailer_does_not_hide_that_a_jpeg_is_cut_short(convert, tmp_path, progressive, trailer):
    data = made.saved(np.tile(made.RGB, (4, 4, 1)), "JPEG", progressive=progressive)
    (tmp_path / "cut").write_bytes(data[:-300] + trailer)
    assert "truncated" in convert("cut", "-o", "out.png", status=1).stderr


def test_a_gif_cut_between_two_blocks_of_its_data_is_refused(convert, tmp_path):
    data = made.fixtures()["full-dictionary.gif"].data
    first_block = data.index(b",\0\0\0\0P\0P\0") + 11
    (tmp_path / "cut").write_bytes(data[:first_block + 1 + data[first_block]])
    assert "truncated" in convert("cut", "-o", "out.png", status=1).stderr


@pytest.mark.parametrize("end", [b"", b"\xff\xd9"], ids=["no-end", "end"])
def test_a_trailer_read_as_a_jpeg_s_last_blocks_is_never_called_whole(convert, missing, tmp_path,
                                                                      end):
    if end and "libjpeg-turbo" in missing:
        pytest.skip("built without libjpeg-turbo")
    data = made.saved(np.tile(made.SMOOTH, (4, 4, 1)), "JPEG")
    random = np.random.default_rng(1)
    for lost in range(3, 120):
        for kind, trailer in {"text": b"Image_UTC_Data1600000000000SEFH" * 20,
                              "random": random.integers(0, 255, 500, np.uint8).tobytes()}.items():
            (tmp_path / f"{kind}{lost}.jpg").write_bytes(data[:-lost] + trailer + end)
    said = messages_by_file(convert(".", "-o", "out", "--format", "png", status=1).stderr)
    read = [path.stem for path in (tmp_path / "out").iterdir()]
    assert read and not {f"text{lost}" for lost in range(40, 120)} & set(read)
    for name in read:
        assert said[f"./{name}.jpg"].endswith("its last blocks may be wrong"), name


@pytest.mark.parametrize("name", ["plain.jpg", "type2.png", "lossless.webp", "tiff_lzw.tif",
                                  "interlaceFalse.gif", "top-down.bmp", "runs.hdr"])
def test_pictures_after_the_first_on_standard_input_get_a_note(convert, missing, tmp_path, name):
    each = made.fixtures()[name]
    if each.needs in missing:
        pytest.skip(f"built without {each.needs}")
    for following in (each.data * 2, made.saved(made.GREY[:2], "PNG")):
        result = convert("-", "-o", "out.png", input=each.data + following, text=False)
        assert difference(tmp_path / "out.png", each.picture) <= each.tolerance
        assert b"standard input: " in result.stderr and b"only the first" in result.stderr


def test_a_camera_s_preview_is_no_further_picture_but_a_stereo_pair_is(convert, tmp_path):
    for second, noted in (made.RGB[:5, :5], False), (made.SMOOTH, True):
        (tmp_path / "in.mpo").write_bytes(made.saved(
            made.RGB, "MPO", save_all=True, append_images=[Image.fromarray(second)]))
        assert ("only the first" in convert("in.mpo", "-o", "out.png").stderr) == noted


DICOM_START = b"DICM\2\0\0\0UL\4\0" + bytes(64)


def test_a_dicom_file_that_is_also_a_tiff_file_is_read(decode, missing):
    if "libtiff" in missing:
        pytest.skip("built without libtiff")
    data = write.tiff_file({256: 1, 257: 1, 258: 8, 262: 1, 273: 8, 279: 1},
                           b"\x07" + bytes(119) + DICOM_START)
    assert decode(data).tolist() == [[[7, 7, 7, 255]]]


def media_file(*brands):
    return struct.pack(">I", 12 + 4 * len(brands)) + b"ftyp" + brands[0] + bytes(4) + b"".join(
        brands[1:]) + bytes(64)


def raw_with_thumbnail(maker):
    sensor = struct.pack("<HHHIII", 1, 262, 3, 1, 32803, 0)
    return write.tiff_file({256: 1, 257: 1, 262: 1, 271: maker, 273: 8, 279: 1, 330: 8}, sensor)


@pytest.mark.parametrize("name, data, words", [
    ("a.jpg", media_file(b"heic", b"mif1"), "HEIC"),
    ("a.jpg", media_file(b"mif1", b"avif"), "AVIF"),
    ("a.jpg", media_file(b"crx "), "CR3 camera raw"),
    ("a.tif", b"II*\0\x10\0\0\0CR\2\0" + bytes(64), "CR2 camera raw"),
    ("a.tif", write.tiff(made.RGB, 2, tags={50706: b"\1\4\0\0"}), "DNG camera raw"),
    ("a.tif", raw_with_thumbnail("NIKON CORPORATION"), "NEF camera raw"),
    ("a.tif", raw_with_thumbnail("Unheard of"), "camera raw"),
    ("a.ARW", write.tiff(made.RGB, 2), "ARW camera raw"),
    ("a.jpg", b"FUJIFILMCCD-RAW 0201" + bytes(64), "RAF camera raw"),
    ("a.jpg", b"\xff\xd8\xff\xc1\0\x0b\x0c\0\1\0\1\1\1\x11\0\xff\xd9", "12-bit JPEG"),
    ("a.dcm", bytes(128) + DICOM_START, "DICOM"),
    ("a.dcm", b"II*\0T\x18\x08\0".ljust(128, b"\0") + DICOM_START, "DICOM"),
    ("a.dcm", b"\x08\0\5\0CS\x0a\0ISO_IR 100" + bytes(64), "DICOM"),
    ("a.fits", b"SIMPLE  =                    T".ljust(2880), "FITS"),
    ("a.mp4", media_file(b"isom", b"mp41"), "video"),
    ("a.mkv", b"\x1a\x45\xdf\xa3" + bytes(64), "video"),
    ("a.avi", b"RIFF\x40\0\0\0AVI LIST" + bytes(64), "video"),
    ("a.png", b"", "empty"),
    ("a.png", b"<html>Not found</html>", "not an image"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_what_is_not_read_is_refused_by_name(convert, tmp_path, name, data, words):
    (tmp_path / name).write_bytes(data)
    [line] = convert(name, "-o", "out.png", status=1).stderr.splitlines()
    assert name in line and words in line


def test_a_missing_library_is_named(convert, missing, tmp_path):
    for library, name in ("libtiff", "cmyk.tif"), ("libwebp", "lossy.webp"), ("lcms2", "wide.png"):
        (tmp_path / name).write_bytes(made.fixtures()[name].data)
        result = convert(name, "-o", "out.png", status=None)
        assert (library in result.stderr) == (library in missing)


def test_deep_and_shallow_pgm(decode):
    assert decode(b"P5 2 1 65535\n\x01\x02\xff\x00")[0, :, 0].tolist() == [1, 254]
    assert decode(b"P5 1 1 15\n\x0f").tolist() == [[[255] * 4]]
    assert decode(b"P2 1 1 15 15").tolist() == [[[255] * 4]]


def test_a_sideways_jpeg_is_upright(decode):
    stored = np.zeros((16, 32), np.uint8)
    stored[:, :8] = 255
    data = made.saved(stored, "JPEG", exif=made.exif(6))
    upright = decode(data)[..., 0]
    assert upright.shape == (32, 16) and upright[:8].min() > 250 and upright[8:].max() < 5
    assert decode(data, "--as-stored").shape == (16, 32, 4)


def test_as_stored_ignores_the_profile(decode):
    stored = decode(made.fixtures()["wide.png"].data, "--as-stored")
    assert np.array_equal(stored[..., :3], made.RGB)


@pytest.mark.parametrize("kind", ["PNG", "BMP", "PPM", "TGA"])
@pytest.mark.parametrize("shape", [(3, 5), (3, 5, 3)])
def test_a_column_stays_straight(decode, kind, shape):
    picture = np.zeros(shape, np.uint8)
    picture[:, 2] = 255
    assert np.array_equal(decode(made.saved(picture, kind)), made.rgba(picture))


def huge(side):
    return {
        "png": write.png(made.GREY, 8, 0, size=(side, side)),
        "jpg": b"\xff\xd8\xff\xc0\0\x0b\x08" + struct.pack(">HH", side, side) + b"\1\1\x11\0",
        "pgm": b"P5 %d %d 255\n" % (side, side),
        "bmp": write.bmp(side, side, 24, b""),
        "tga": struct.pack("<2xB9xHHBB", 2, side, side, 24, 0),
        "hdr": write.radiance(b"-Y %d +X %d" % (side, side), b""),
        "gif": b"GIF89a" + struct.pack("<HH3xB4xHHB", side, side, 0x2C, 1, 1, 0),
    }


def peak_megabytes(filterscope, *arguments):
    """Measured by a small shell, since a child of this large process starts with its peak."""
    result = subprocess.run(["time", "-f", "%M", *filterscope.command(*arguments)], text=True,
                            cwd=filterscope.folder, env=filterscope.environment,
                            capture_output=True)
    return result, int(result.stderr.split()[-1]) / 1000


@pytest.mark.parametrize("kind", huge(1))
def test_a_size_past_the_limit_is_refused_from_the_header(filterscope, tmp_path, kind):
    (tmp_path / "huge").write_bytes(huge(60000)[kind])
    for size in (0, 1 << 30):
        if size:
            os.truncate(tmp_path / "huge", size)
        result, peak = peak_megabytes(filterscope, "apply", "huge", "-o", "out.png", "-f", "none",
                                      "--device", "cpu")
        assert result.returncode == 1 and "500 megapixels" in result.stderr and peak < 100


def test_a_side_past_the_limit_is_named(convert, tmp_path):
    (tmp_path / "wide").write_bytes(b"P5 65536 1 255\n" + bytes(65536))
    assert "65,535" in convert("wide", "-o", "out.png", status=1).stderr


def test_an_endless_input_that_is_no_image_is_refused(convert):
    assert "not an image" in convert("/dev/zero", "-o", "out.png", status=1).stderr


def test_a_missing_file_is_one_sentence(filterscope):
    result = filterscope("apply", "gone.png", "-o", "out.png", "-f", "sobel", status=1)
    assert result.stderr == "filterscope: gone.png: No such file or directory\n"


def test_standard_input(convert, tmp_path):
    large = np.tile(made.RGB, (20, 20, 1))
    convert("-", "-o", "out.png", input=made.saved(large, "BMP"), text=False)
    assert difference(tmp_path / "out.png", made.rgba(large)) == 0
    assert "standard input" in convert("-", "-o", "out.png", input="text", status=1).stderr


@pytest.mark.parametrize("name", ["a b", "it's \"so\"", "été 写真", "100%s%n%d", "-x", "$(a);*",
                                  "line\nbreak", os.fsdecode(b"caf\xe9"), "n" * 251])
def test_any_name_works(convert, tmp_path, name):
    (tmp_path / f"{name}.bmp").write_bytes(made.saved(made.RGB, "BMP"))
    for _ in ("new", "replaced"):
        convert(f"--output={name}.png", "--", f"{name}.bmp")
        assert difference(tmp_path / f"{name}.png", made.rgba(made.RGB)) == 0
