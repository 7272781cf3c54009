"""Holds the program to other decoders on the real files in FILTERSCOPE_CORPUS.

Files in a folder whose name ends in "corrupt" must be refused.
"""

import io
import re

import cv2
import numpy as np
import pytest
from PIL import Image, ImageCms, ImageOps

import image_fixtures as made

SUFFIXES = ".png .jpg .webp .tif .tiff .gif .bmp .tga .hdr .pbm .pgm .ppm".split()
UNSUPPORTED = "12-bit JPEG is not supported"


def with_opencv(path):
    stored = cv2.imread(str(path), cv2.IMREAD_UNCHANGED)
    if stored is None or stored.ndim == 2:
        return stored
    return stored[..., [2, 1, 0, 3][:stored.shape[2]]]


def with_pillow(path):
    picture = Image.open(path)
    profile = picture.info.get("icc_profile")
    picture = ImageOps.exif_transpose(picture)
    if profile and picture.mode in ("RGB", "RGBA"):
        profile = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        if "sRGB" not in ImageCms.getProfileDescription(profile):
            picture = ImageCms.profileToProfile(picture, profile, ImageCms.createProfile("sRGB"))
    return np.asarray(picture.convert("RGBA"))


def png_picture(path, data):
    """Pillow drops the low byte of 16, and misreads the transparent level of grey."""
    if data[25] == 0 and b"tRNS" in data:
        grey = with_opencv(path)
        scale = 1 if data[24] == 16 else 255 // (2 ** data[24] - 1)
        clear = int.from_bytes(data.split(b"tRNS")[1][:2], "big") * scale
        return np.dstack([made.rounded(grey, np.iinfo(grey.dtype).max), (grey != clear) * 255])
    return made.rounded(with_opencv(path), 65535) if data[24] == 16 else with_pillow(path)


def pnm_picture(path, data):
    return made.rounded(with_opencv(path), int(re.sub(rb"#.*", b"", data[:200]).split()[3]))


def bmp_picture(path, data):
    """Pillow misreads 4-bit runs. Neither reads every set of masks, or rounds short samples."""
    bits, compression, green = data[28], data[30], data[58:62]
    if path.name == "rgb32bf.bmp":
        return with_pillow(path.with_name("rgb24.bmp"))  # the same picture, in BMP Suite
    if bits == 16:
        widths = np.array([5, 6 if compression and green == b"\xe0\7\0\0" else 5, 5])
        return made.rounded(with_opencv(path) >> (8 - widths), 2 ** widths - 1)
    return with_opencv(path) if compression else with_pillow(path)


def tiff_picture(path, _):
    with pytest.importorskip("tifffile").TiffFile(path) as file:
        page = file.pages[0]
        if page.bitspersample == 64:
            samples = np.moveaxis(page.asarray(), 0, 2 if page.planarconfig == 2 else 0)
            return made.rounded(samples, 1)
    if page.bitspersample > 8:
        return made.rounded(with_opencv(path), 65535 if page.bitspersample == 16 else 1)
    if page.extrasamples == (1,):  # colour multiplied by alpha
        stored = with_opencv(path)
        return np.dstack([made.rounded(stored[..., :3], stored[..., 3:].clip(1)), stored[..., 3]])
    return with_opencv(path) if page.photometric == 6 else with_pillow(path)


def radiance_picture(path, data):
    """OpenCV lacks the old form of runs, so those are first written out."""
    header, body = re.fullmatch(rb"(.*?\n\n.*?\n)(.*)", data, re.DOTALL).groups()
    if not body.startswith(b"\2\2"):
        pixels, scale = [], 1
        for pixel in re.findall(rb"....", body, re.DOTALL):
            run = pixel.startswith(b"\1\1\1")
            pixels += pixels[-1:] * pixel[3] * scale if run else [pixel]
            scale = scale * 256 if run else 1
        body = b"".join(pixels)
    return made.encode_light(cv2.imdecode(np.frombuffer(header + body, np.uint8), -1)[..., ::-1])


def expected_picture(path):
    special = {".png": png_picture, ".pgm": pnm_picture, ".ppm": pnm_picture, ".bmp": bmp_picture,
               ".tif": tiff_picture, ".tiff": tiff_picture, ".hdr": radiance_picture}
    reader = special.get(path.suffix)
    return made.rgba(reader(path, path.read_bytes()) if reader else with_pillow(path))


def test_every_valid_file_matches_another_decoder(convert, corpus, missing, tmp_path):
    if missing:
        pytest.skip(f"built without {', '.join(sorted(missing))}")
    paths = [path for path in sorted(corpus.rglob("*"))
             if path.suffix in SUFFIXES and not path.parent.name.endswith("corrupt")]
    refused = 0
    for path in paths:
        result = convert(path, "-o", "out.png", status=None)
        if result.returncode == 1 and UNSUPPORTED in result.stderr:
            refused += 1
            continue
        assert result.returncode == 0, result.stderr
        found = made.opened((tmp_path / "out.png").read_bytes())
        assert np.array_equal(found, expected_picture(path)), path
    assert refused < len(paths)
    print(f"{len(paths) - refused} files match exactly, and {refused} are unsupported")


def test_every_corrupt_file_is_refused(convert, corpus, tmp_path):
    paths = sorted(corpus.glob("*corrupt/*"))
    if not paths:
        pytest.skip("the corpus has no corrupt files")
    for path in paths:
        assert path.name in convert(path, "-o", "out.png", status=1).stderr
    assert not (tmp_path / "out.png").exists()
