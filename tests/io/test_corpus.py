"""Holds the program to other decoders on the real files in FILTERSCOPE_CORPUS.

Files in a folder whose name ends in "corrupt" must be refused.
"""

import io
import re
import warnings
from collections import Counter

import cv2
import numpy as np
import pytest
from PIL import Image, ImageCms, ImageOps, ImageSequence

import image_fixtures as made

SUFFIXES = ".png .jpg .webp .tif .tiff .gif .bmp .tga .hdr .pbm .pgm .ppm".split()
UNSUPPORTED = "12-bit JPEG is not supported"


class NoOracle(Exception):
    """No other decoder here reads the kind of file that the message names."""


def with_opencv(path):
    stored = cv2.imread(str(path), cv2.IMREAD_UNCHANGED)
    if stored is None or stored.ndim == 2:
        return stored
    return stored[..., [2, 1, 0, 3][:stored.shape[2]]]


def in_srgb(picture, profile, deep=False):
    """Applies an ICC profile, if there is one, to rounded samples."""
    picture = made.rgba(picture)
    source = profile and ImageCms.ImageCmsProfile(io.BytesIO(profile))
    if not source or "sRGB" in ImageCms.getProfileDescription(source):
        return picture
    if deep:
        raise NoOracle("an ICC profile at more than 8 bits")
    grey = source.profile.xcolor_space == "GRAY"
    stored = Image.fromarray(picture[..., 0] if grey else picture[..., :3])
    # For grey, lcms2's usual short cut is a table that can be a level out.
    flags = ImageCms.FLAGS["NOTPRECALC"] if grey else 0
    converted = ImageCms.profileToProfile(stored, source, ImageCms.createProfile("sRGB"),
                                          outputMode="RGB", flags=flags)
    return np.dstack([converted, picture[..., 3]])


def with_pillow(path):
    picture = Image.open(path)
    profile = picture.info.get("icc_profile") if picture.mode not in ("CMYK", "LAB") else None
    return in_srgb(np.asarray(ImageOps.exif_transpose(picture).convert("RGBA")), profile)


def png_picture(path, data):
    """Pillow drops the low byte of 16, and misreads the transparent level of grey."""
    if data[25] == 0 and b"tRNS" in data:
        grey = with_opencv(path)
        scale = 1 if data[24] == 16 else 255 // (2 ** data[24] - 1)
        clear = int.from_bytes(data.split(b"tRNS")[1][:2], "big") * scale
        picture = np.dstack([made.rounded(grey, np.iinfo(grey.dtype).max), (grey != clear) * 255])
    elif data[24] == 16:
        picture = made.rounded(with_opencv(path), 65535)
    else:
        return with_pillow(path)
    return in_srgb(picture, Image.open(path).info.get("icc_profile"), data[24] == 16)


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


def tiff_samples(path, page):
    """tifffile needs a further package for most compression, and OpenCV lacks some number types."""
    try:
        samples = page.asarray()
    except (ValueError, NotImplementedError):
        samples = with_opencv(path)
        if samples is None:
            raise NoOracle(f"TIFF of {page.dtype} with compression {page.compression:d} "
                           f"and predictor {page.predictor:d}") from None
        return samples
    return np.moveaxis(samples, 0, 2) if page.axes == "SYX" else samples


def whole_range_rounded(samples, bits):
    if samples.dtype.kind == "f":
        return made.rounded(np.nan_to_num(samples), 1)
    return made.rounded(samples.astype(float) - np.iinfo(samples.dtype).min, 2 ** bits - 1)


def tiff_picture(path, _):
    with pytest.importorskip("tifffile").TiffFile(path) as file:
        page = file.pages[0]
        if page.bitspersample > 8 or page.dtype.kind == "i":
            picture = whole_range_rounded(tiff_samples(path, page), page.bitspersample)
            # tifffile also reports white as zero when the file does not say.
            inverted = page.tags.valueof("PhotometricInterpretation") == 0
            inverted &= page.dtype.kind != "f"
            return in_srgb(255 - picture if inverted else picture,
                           page.tags.valueof("InterColorProfile"), deep=True)
    if page.extrasamples == (1,):  # colour multiplied by alpha
        stored = with_opencv(path)
        return np.dstack([made.rounded(stored[..., :3], stored[..., 3:].clip(1)), stored[..., 3]])
    return with_opencv(path) if page.photometric == 6 else with_pillow(path)


def radiance_light(data):
    """OpenCV lacks the old form of runs, so those are first written out."""
    header, body = re.fullmatch(rb"(.*?\n\n.*?\n)(.*)", data, re.DOTALL).groups()
    if not body.startswith(b"\2\2"):
        pixels, scale = [], 1
        for pixel in re.findall(rb"....", body, re.DOTALL):
            run = pixel.startswith(b"\1\1\1")
            pixels += pixels[-1:] * pixel[3] * scale if run else [pixel]
            scale = scale * 256 if run else 1
        body = b"".join(pixels)
    return cv2.imdecode(np.frombuffer(header + body, np.uint8), -1)[..., ::-1]


def radiance_picture(_, data):
    return made.encode_light(radiance_light(data))


def expected_picture(path):
    special = {".png": png_picture, ".pgm": pnm_picture, ".ppm": pnm_picture, ".bmp": bmp_picture,
               ".tif": tiff_picture, ".tiff": tiff_picture, ".hdr": radiance_picture}
    reader = special.get(path.suffix)
    return made.rgba(reader(path, path.read_bytes()) if reader else with_pillow(path))


def valid_files(corpus, suffixes):
    return [path for path in sorted(corpus.rglob("*"))
            if path.suffix in suffixes and not path.parent.name.endswith("corrupt")]


def test_every_valid_file_matches_another_decoder(convert, corpus, missing, tmp_path):
    if missing:
        pytest.skip(f"built without {', '.join(sorted(missing))}")
    paths = valid_files(corpus, SUFFIXES)
    matched, unjudged, different = 0, Counter(), []
    for path in paths:
        result = convert(path, "-o", "out.png", status=None)
        if result.returncode == 1 and UNSUPPORTED in result.stderr:
            unjudged[UNSUPPORTED] += 1
            continue
        assert result.returncode == 0, result.stderr
        try:
            expected = expected_picture(path)
        except NoOracle as kind:
            unjudged[f"no other decoder reads {kind}"] += 1
            continue
        if np.array_equal(made.opened((tmp_path / "out.png").read_bytes()), expected):
            matched += 1
        else:
            different.append(str(path))
    for reason, count in unjudged.items():
        warnings.warn(f"{count} not compared: {reason}", stacklevel=1)
    assert different == []
    assert matched > 0
    print(f"{matched} files match exactly, and {unjudged.total()} were not compared")


def stored_pages(path):
    """Each page's values by another decoder, or None for a file of 8 bits and one page."""
    if path.suffix in (".gif", ".webp"):
        pages = [np.asarray(page.convert("RGBA"))
                 for page in ImageSequence.Iterator(Image.open(path))]
    elif path.suffix in (".tif", ".tiff"):
        with pytest.importorskip("tifffile").TiffFile(path) as file:
            if file.pages[0].bitspersample < 8 or file.pages[0].photometric > 2:
                return None
            pages = [tiff_samples(path, page) for page in file.pages if not page.is_reduced]
    elif path.suffix == ".hdr":
        pages = [radiance_light(path.read_bytes())]
    else:
        pages = [with_opencv(path)]
    return pages if len(pages) > 1 or pages[0].dtype != np.uint8 else None


def same_values(found, expected, path):
    if path.suffix not in (".gif", ".webp"):
        if path.suffix == ".png" and expected.ndim == 2 and found.ndim == 3:
            found = found[..., 0]  # OpenCV leaves out a transparent level of grey
        return made.holds(found, expected)
    # Decoders differ in the colour of what is transparent, and in how they round a blend.
    found, shown = made.rgba(found).astype(int), expected[..., 3] > 0
    return (np.array_equal(found[..., 3] > 0, shown)
            and np.abs(found - expected)[shown].max(initial=0) <= (path.suffix == ".webp"))


def test_every_deep_file_and_stack_gives_its_values(corpus, missing, pages_of):
    if missing:
        pytest.skip(f"built without {', '.join(sorted(missing))}")
    matched, different = 0, []
    for path in valid_files(corpus, ".png .tif .tiff .gif .webp .hdr .pgm .ppm".split()):
        try:
            expected = stored_pages(path)
        except NoOracle as kind:
            warnings.warn(f"{path} not compared: no other decoder reads {kind}", stacklevel=1)
            continue
        if expected is None:
            continue
        found = pages_of(path, "--as-stored")
        if len(found) == len(expected) and all(
                same_values(*pair, path) for pair in zip(found, expected)):
            matched += 1
        else:
            different.append(str(path))
    assert different == []
    if not matched:
        pytest.skip("the corpus has no deep files or stacks")
    print(f"{matched} deep files and stacks match")


def test_every_corrupt_file_is_refused(convert, corpus, tmp_path):
    paths = sorted(corpus.glob("*corrupt/*"))
    if not paths:
        pytest.skip("the corpus has no corrupt files")
    for path in paths:
        assert path.name in convert(path, "-o", "out.png", status=1).stderr
    assert not (tmp_path / "out.png").exists()
