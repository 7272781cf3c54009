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


def expected_picture(path):
    """Pillow, but where it drops bits, misreads transparency or cannot read the file."""
    data = path.read_bytes()
    if path.suffix == ".hdr":
        return made.encode_light(with_opencv(path))
    if path.suffix in (".pgm", ".ppm"):
        maximum = int(re.sub(rb"#.*", b"", data[:200]).split()[3])
        return made.rounded(with_opencv(path), maximum)
    if path.suffix == ".png" and data[25] == 0 and b"tRNS" in data:
        grey = with_opencv(path)
        scale = 1 if data[24] == 16 else 255 // (2 ** data[24] - 1)
        clear = int.from_bytes(data.split(b"tRNS")[1][:2], "big") * scale
        return np.dstack([made.rounded(grey, np.iinfo(grey.dtype).max), (grey != clear) * 255])
    deep = with_opencv(path) if path.suffix in (".png", ".tif", ".tiff") else None
    if deep is not None and deep.dtype != np.uint8:
        return made.rounded(deep, 65535 if deep.dtype == np.uint16 else 1)
    return with_pillow(path)


def test_every_valid_file_matches_another_decoder(convert, corpus, missing, tmp_path):
    if missing:
        pytest.skip(f"built without {', '.join(sorted(missing))}")
    paths = [path for path in sorted(corpus.rglob("*"))
             if path.suffix in SUFFIXES and not path.parent.name.endswith("corrupt")]
    assert paths
    wrong = {}
    for path in paths:
        result = convert(path, "-o", "out.png", status=None)
        if result.returncode != 0:
            assert result.returncode == 1 and UNSUPPORTED in result.stderr, result.stderr
            continue
        found = made.opened((tmp_path / "out.png").read_bytes())
        try:
            expected = made.rgba(expected_picture(path))
        except Exception as e:
            wrong[path.name] = repr(e)
            continue
        if not np.array_equal(found, expected):
            wrong[path.name] = (np.abs(found - expected.astype(int)).max()
                                if found.shape == expected.shape else found.shape)
    assert not wrong, str(wrong)


def test_every_corrupt_file_is_refused(convert, corpus, tmp_path):
    paths = sorted(corpus.glob("*corrupt/*"))
    if not paths:
        pytest.skip("the corpus has no corrupt files")
    for path in paths:
        assert path.name in convert(path, "-o", "out.png", status=1).stderr
    assert not (tmp_path / "out.png").exists()
