"""Files are read and written at their own depth, with their units and their resolution."""

import struct
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image

import image_fixtures as made
import image_writers as write

DEEP, GREY = made.DEEP, made.GREY


def encoded(light):
    return np.where(light <= 0.0031308, 12.92 * light, 1.055 * np.abs(light) ** (1 / 2.4) - 0.055)


def with_opencv(path):
    stored = np.atleast_3d(cv2.imread(str(path), cv2.IMREAD_UNCHANGED))
    return stored[..., [2, 1, 0, 3][:stored.shape[2]]] if stored.shape[2] > 1 else stored


def test_the_values_that_went_in_come_out(convert, missing, tifffile, tmp_path):
    kinds = [each for each in made.fixtures().values()
             if each.samples is not None and not missing & set(each.needs.split())]
    for each in kinds:
        (tmp_path / f"{each.name}.png").write_bytes(each.data)
    convert(".", "-o", "out", "--format", "tif", "--depth", "same", "--as-stored")
    assert len(kinds) > 40
    for each in kinds:
        assert made.holds(tifffile.imread(tmp_path / "out" / f"{each.name}.tif"), each.samples), (
            each.name)


@pytest.mark.parametrize("kind", ["float16", "float64"])
def test_floats_keep_nan_infinity_and_the_smallest_values(pages_of, kind):
    samples = np.array([[np.nan, np.inf, -np.inf, -6e-8, 65504]], kind)
    assert made.holds(pages_of(write.tiff(samples, 1))[0], samples)


def test_radiance_is_encoded_unless_it_is_wanted_as_stored(pages_of, decode):
    data = write.radiance(b"-Y 1 +X 2", bytes([200, 100, 3, 131, 128, 64, 32, 127]))
    light = np.array([[[200, 100, 3], [8, 4, 2]]]) / 32
    assert made.holds(pages_of(data, "--as-stored")[0], light)
    assert np.allclose(pages_of(data)[0], encoded(light), rtol=1e-6)
    assert np.array_equal(decode(data, "--as-stored"), made.rgba(made.encode_light(light)))


@pytest.mark.parametrize("photometric, samples", [
    (8, made.RGB), (9, made.RGB), (8, DEEP[..., :3]), (8, made.RGBA), (8, GREY)])
def test_lab_as_stored_keeps_its_samples(array_of, tifffile, tmp_path, photometric, samples):
    (tmp_path / "lab.tif").write_bytes(write.tiff(samples, photometric))
    assert np.array_equal(array_of("lab.tif", "--as-stored"), samples)
    assert "channels are Lab" in array_of.notes


# A large picture goes through tables, and a small one does not.
@pytest.mark.parametrize("side", [20, 450])
@pytest.mark.parametrize("channels", [1, 3])
def test_a_profile_is_applied_before_any_rounding(missing, pages_of, side, channels):
    if "lcms2" in missing:
        pytest.skip("built without lcms2")
    samples = np.random.default_rng(1).integers(0, 65536, (side, side, channels), np.uint16)
    profile = write.icc_grey(2) if channels == 1 else made.WIDE_PROFILE
    light = (samples / 65535) ** 2
    if channels == 3:
        light = light @ (np.linalg.inv(made.SRGB_TO_XYZ) @ made.P3_TO_XYZ).T
    found = np.atleast_3d(pages_of(write.tiff(samples, min(channels, 2), tags={34675: profile}))[0])
    error = np.abs(found - 65535 * encoded(light.clip(0, 1)))
    # These matrices have four digits. Rounding to 8 bits would be 64 levels out on average.
    assert found.dtype == np.uint16 and (error.max() <= 1 if channels == 1 else error.mean() < 8)


def test_a_profile_leaves_floats_unclipped_and_missing_values_alone(missing, pages_of):
    if "lcms2" in missing:
        pytest.skip("built without lcms2")
    samples = np.float32([[0.001, 0.2, 4, np.nan, -9999]])
    found = pages_of(write.tiff(samples, 1, tags={34675: write.icc_grey(1), 42113: "-9999"}))[0]
    assert np.allclose(found, [[*encoded(samples[0, :3]), np.nan, -9999]],
                       rtol=1e-3, equal_nan=True)


def test_cicp_outranks_a_profile_and_pq_becomes_linear_light(pages_of):
    def tagged(samples, codes):
        profile = write.png_chunk(b"iCCP", b"a\0\0" + zlib.compress(made.WIDE_PROFILE))
        return write.png(np.uint16(np.round(65535 * np.array(samples))), 16, 2,
                         write.png_chunk(b"cICP", bytes(codes)) + profile)

    # sRGB's red, as CSS Color 4 gives it in Display P3.
    red = pages_of(tagged([[[0.91749, 0.20029, 0.13856]]], [12, 13, 0, 1]))[0]
    assert red.dtype == np.uint16 and np.allclose(red, [65535, 0, 0], atol=20)
    # The signals for 100 and 1,000 cd/m2, and HLG's for the white of paper.
    light = pages_of(tagged([[[0.508078] * 3, [0.751827] * 3]], [9, 16, 0, 1]))[0]
    assert np.allclose(light[0].T, np.array([100, 1000]) / 203, rtol=1e-3)
    assert np.allclose(pages_of(tagged([[[0.75] * 3]], [9, 18, 0, 1]))[0], 1, rtol=1e-3)


@pytest.mark.parametrize("extension, channels", [
    ("png", 1), ("png", 3), ("png", 4), ("pgm", 1), ("pnm", 1), ("ppm", 3), ("tif", 1), ("tif", 4)])
def test_16_bits_and_grey_are_written(convert, missing, tmp_path, extension, channels):
    if extension == "tif" and "libtiff" in missing:
        pytest.skip("built without libtiff")
    for samples in (DEEP[..., :channels], made.RGBA[..., :channels] | np.uint8(1)):
        if extension == "tif" and channels == 4 and samples.itemsize == 1:
            continue  # OpenCV multiplies these by their alpha
        kind = {1: 0, 3: 2, 4: 6}[channels]
        (tmp_path / "input").write_bytes(write.png(samples, 8 * samples.itemsize, kind))
        convert("input", "-o", f"out.{extension}", "--depth", "same")
        assert made.holds(with_opencv(tmp_path / f"out.{extension}"), samples)


def test_the_widest_row_of_a_deep_png(convert, tmp_path):
    samples = np.random.default_rng(2).integers(0, 65536, (2, 65535, 4), np.uint16)
    cv2.imwrite(str(tmp_path / "in.png"), samples)
    convert("in.png", "-o", "out.png", "--depth", "same")
    assert np.array_equal(cv2.imread(str(tmp_path / "out.png"), cv2.IMREAD_UNCHANGED), samples)


def test_grey_jpeg_and_webp(convert, missing, tmp_path):
    Image.fromarray(GREY).save(tmp_path / "in.png")
    if "libjpeg-turbo" not in missing:
        convert("in.png", "-o", "out.jpg", "--depth", "8", "--quality", "100")
        found = Image.open(tmp_path / "out.jpg")
        assert found.mode == "L" and np.abs(np.asarray(found) - GREY.astype(int)).max() <= 2
    if "libwebp" in missing:
        pytest.skip("built without libwebp")
    convert("in.png", "-o", "out.webp", "--depth", "8")
    assert np.array_equal(made.opened((tmp_path / "out.webp").read_bytes()), made.rgba(GREY))


@pytest.mark.parametrize("name, options", [
    ("out.png", ["--depth", "1"]), ("out.tif", ["--depth", "1"]), ("out.pnm", ["--depth", "1"]),
    ("out.pbm", [])])
def test_bilevel_files(convert, missing, tmp_path, name, options):
    if name == "out.tif" and "libtiff" in missing:
        pytest.skip("built without libtiff")
    Image.fromarray(GREY).save(tmp_path / "in.png")
    convert("in.png", "-o", name, *options)
    found = Image.open(tmp_path / name)
    assert found.mode == "1" and np.array_equal(found, GREY >= 128)
    assert name != "out.tif" or found.info["compression"] == "group4"


def test_pgm_takes_grey_and_refuses_colour(convert, tmp_path):
    Image.fromarray(GREY).convert("RGB").save(tmp_path / "grey.png")
    Image.fromarray(made.RGB).save(tmp_path / "colour.png")
    assert "grayscale" in convert("colour.png", "-o", "out.pgm", status=None).stderr
    assert not (tmp_path / "out.pgm").exists()
    convert("grey.png", "-o", "out.pgm")
    assert (tmp_path / "out.pgm").read_bytes() == b"P5\n21 19\n255\n" + GREY.tobytes()


def test_a_pnm_keeps_its_maximum_unless_a_sample_passes_it(convert, tmp_path):
    data = b"P5\n2 1\n4095\n" + struct.pack(">2H", 7, 4095)
    (tmp_path / "in.pgm").write_bytes(data)
    convert("in.pgm", "-o", "out.pgm", "--depth", "same")
    assert (tmp_path / "out.pgm").read_bytes() == data
    convert("in.pgm", "-o", "out.pgm", "--depth", "same", "--white", "1023")
    assert (tmp_path / "out.pgm").read_bytes() == data.replace(b"4095", b"65535")


@pytest.mark.parametrize("name", ["int16.tif", "12-bits.tif"])
def test_a_tiff_keeps_its_nominal_range(decode, pages_of, tmp_path, name):
    original = made.fixtures()[name]
    pages_of(original.data)
    assert np.array_equal(decode((tmp_path / "pages.tif").read_bytes()), original.picture)


def test_no_data_is_left_out_of_statistics_and_carried(filterscope, pages_of, tifffile, tmp_path):
    samples = np.float32([[-3.4e38, 10, 20, 30]])
    pages_of(write.tiff(samples, 1, tags={42113: "-3.39999999999999996e+38"}))
    with tifffile.TiffFile(tmp_path / "pages.tif") as file:
        assert np.float32(file.pages[0].tags[42113].value) == samples[0, 0]
    filterscope("apply", "pages.tif", "-f", "normalize=low=0:high=100", "-o", "out.png",
                "--device", "cpu", "--depth", "8")
    found = np.asarray(Image.open(tmp_path / "out.png"))
    assert np.allclose(found[0, 1:], [0, 127.5, 255], atol=0.5)


def test_the_resolution_is_read_from_each_format_and_written_to_each(convert, missing, tmp_path):
    tags = Image.Exif()
    tags.update({282: 300, 283: 150, 296: 2})
    turned = made.exif(6)
    files = {kind: made.saved(GREY, kind, dpi=(300, 150)) for kind in ("png", "jpeg", "bmp")}
    files["exif"] = made.saved(GREY, "jpeg", exif=tags)
    files["turned"] = made.saved(GREY, "png", dpi=(150, 300), exif=turned)
    outputs = ["png"] + ["jpg"] * ("libjpeg-turbo" not in missing)
    if "libtiff" not in missing:
        outputs.append("tif")
        files["centimetres"] = made.saved(GREY, "tiff", resolution_unit=3, x_resolution=300 / 2.54,
                                          y_resolution=150 / 2.54)
    (tmp_path / "in").mkdir()
    for name, data in {**files, "none": made.saved(GREY, "jpeg")}.items():
        (tmp_path / "in" / f"{name}.png").write_bytes(data)
    for kind in outputs:
        convert("in", "-o", kind, "--format", kind)
        for name in files:
            found = Image.open(tmp_path / kind / f"{name}.{kind}").info["dpi"]
            assert np.allclose(np.float64(found), (300, 150), atol=0.02), (name, kind)
    assert b"pHYs" not in (tmp_path / "png" / "none.png").read_bytes()


def test_a_ratio_of_pixels_stays_a_ratio(convert, tmp_path):
    chunk = write.png_chunk(b"pHYs", struct.pack(">IIB", 1, 4, 0))
    (tmp_path / "in.png").write_bytes(write.png(GREY, 8, 0, chunk))
    convert("in.png", "-o", "out.png")
    assert chunk in (tmp_path / "out.png").read_bytes()
