"""A small file of every kind that is read, each with the picture that it must give.

As a program, it writes them into a folder, as seeds for fuzzing.
"""

import functools
import io
import shutil
import struct
import subprocess
import sys
from collections import namedtuple
from pathlib import Path

import numpy as np
from PIL import Image, ImageCms

import image_writers as write

# `needs` lists libraries as `doctor` names them, and `note` is a part of the note expected.
# `samples` are the values that a file of more than 8 bits, or of grey, holds.
Fixture = namedtuple("Fixture", "name data picture needs note tolerance samples",
                     defaults=("", "", 0, None))

HEIGHT, WIDTH = 19, 21
RANDOM = np.random.default_rng(6)
RGBA = RANDOM.integers(0, 256, (HEIGHT, WIDTH, 4), np.uint8)
RGBA[4, 3:] = RGBA[5, :6] = 77  # a run that crosses two rows
RGB, GREY = RGBA[..., :3], RGBA[..., 0]
DEEP = RANDOM.integers(0, 65536, (HEIGHT, WIDTH, 4), np.uint16)
REAL = RANDOM.uniform(-0.1, 1.1, (HEIGHT, WIDTH, 3))
PALETTE = RANDOM.integers(0, 256, (16, 3), np.uint8)
INDICES = GREY % 16
SMOOTH = np.asarray(Image.fromarray(RGB[:3, :3]).resize((WIDTH, HEIGHT), Image.BICUBIC))

# How a picture is stored so that each EXIF orientation shows it upright.
STORED = {1: lambda a: a, 2: np.fliplr, 3: lambda a: np.rot90(a, 2), 4: np.flipud,
          5: lambda a: a.swapaxes(0, 1), 6: np.rot90,
          7: lambda a: np.rot90(a, 2).swapaxes(0, 1), 8: lambda a: np.rot90(a, -1)}
SRGB_TO_XYZ = np.array([[.4361, .3851, .1431], [.2225, .7169, .0606], [.0139, .0971, .7141]])
P3_TO_XYZ = np.array([[.5151, .2920, .1571], [.2412, .6922, .0666], [-.0011, .0419, .7841]])
WIDE_PROFILE = write.icc_rgb(P3_TO_XYZ, 2.0)


def rgba(samples):
    samples = np.atleast_3d(samples).astype(np.uint8)
    full = np.dstack([samples, np.full(samples.shape[:2], 255, np.uint8)])
    return full[..., [0, 1, 2, 3] if samples.shape[2] > 2 else [0, 0, 0, 1]]


def rounded(samples, maximum):
    return np.floor(np.clip(samples.astype(float) * 255 / maximum, 0, 255) + 0.5).astype(np.uint8)


def holds(found, samples):
    """Whether a page has the type, channels and values that these samples load as."""
    samples = np.atleast_3d(samples)
    if samples.dtype.kind != "u" or samples.itemsize > 2:
        samples = samples.astype(np.float32)
    if samples.shape[2] == 2:
        samples = samples[..., [0, 0, 0, 1]]
    return (found.dtype == samples.dtype
            and np.array_equal(np.atleast_3d(found), samples, equal_nan=True))


def encode_light(light):
    light = light.clip(0, 1)
    return rounded(np.where(light <= 0.0031308, 12.92 * light,
                            1.055 * light ** (1 / 2.4) - 0.055), 1)


def from_wide_gamut(rgb):
    return encode_light((rgb / 255) ** 2 @ (np.linalg.inv(SRGB_TO_XYZ) @ P3_TO_XYZ).T)


def mix_inks(inks):
    return rounded((255.0 - inks[..., :3]) * (255.0 - inks[..., 3:]), 255 * 255)


def saved(picture, kind, mode=None, **options):
    file = io.BytesIO()
    if isinstance(picture, np.ndarray):
        picture = Image.fromarray(np.ascontiguousarray(picture), mode)
    picture.save(file, kind, **options)
    return file.getvalue()


def opened(data):
    return np.asarray(Image.open(io.BytesIO(data)).convert("RGBA"))


def exif(orientation, order="<"):
    return b"Exif\0\0" + write.tiff_file({271: "A maker", 274: orientation}, order=order)


def paletted(indices=INDICES, palette=PALETTE):
    picture = Image.fromarray(indices, "P")
    picture.putpalette(palette.tobytes())
    return picture


def frames(kind, **options):
    second = Image.fromarray(PALETTE[15 - INDICES])
    return saved(PALETTE[INDICES], kind, save_all=True, append_images=[second], **options)


def png_fixtures():
    for kind, channels in {0: [0], 2: [0, 1, 2], 4: [0, 3], 6: [0, 1, 2, 3]}.items():
        yield Fixture(f"type{kind}.png", write.png(RGBA[..., channels], 8, kind),
                      RGBA[..., channels], samples=RGBA[..., channels])
        yield Fixture(f"type{kind}-16.png", write.png(DEEP[..., channels], 16, kind),
                      rounded(DEEP[..., channels], 65535), samples=DEEP[..., channels])
    yield Fixture("two-bits.png", write.png(GREY % 4, 2, 0), GREY % 4 * 85)
    yield Fixture("palette.png", saved(paletted(), "PNG", transparency=3, bits=4),
                  np.dstack([PALETTE[INDICES], (INDICES != 3) * 255]))
    yield Fixture("animated.png", frames("PNG"), PALETTE[INDICES], note="first frame")
    chain = write.png_chunk(b"tEXt", b'filterscope\0{"chains": {"a": []}}')
    yield Fixture("chain.png", write.png(GREY, 8, 0, chain), GREY)


def with_wrong_checksum(chunk):
    return chunk[:-1] + bytes([chunk[-1] ^ 1])


def flawed_png_fixtures():
    for kind in (b"tEXt", b"zTXt", b"gAMA", b"pHYs", b"eXIf", b"iCCP", b"PLTE", b"prVt"):
        chunk = with_wrong_checksum(write.png_chunk(kind, exif(6)[6:]))
        yield Fixture(f"checksum-{kind.decode()}.png", write.png(RGB, 8, 2, chunk), RGB,
                      note="wrong checksum")
    whole = write.png(GREY, 8, 0)
    text = write.png_chunk(b"tEXt", b"Comment\0a")
    yield Fixture("checksum-end.png", with_wrong_checksum(whole), GREY, note="wrong checksum")
    yield Fixture("no-end.png", whole[:-12], GREY, note="end marker")
    yield Fixture("many-chunks.png", write.png(GREY, 8, 0, text * 1500), GREY)
    palette = write.png_chunk(b"PLTE", PALETTE.tobytes() + bytes(720))
    alpha = write.png_chunk(b"tRNS", bytes(range(256)))
    yield Fixture("long-palette.png", write.png(INDICES, 4, 3, palette + alpha),
                  np.dstack([PALETTE[INDICES], INDICES]), note="palette")


def flawed_jpeg_fixtures():
    """stb_image passes over stray bytes before the end marker by itself, with no note."""
    for name, picture, options in [("grey", GREY, {}), ("420", SMOOTH, {}),
                                   ("progressive", SMOOTH, {"progressive": True})]:
        data = saved(picture, "JPEG", **options)
        yield Fixture(f"{name}-stray-end.jpg", data[:-2] + b"stray" * 60 + data[-2:], opened(data),
                      "libjpeg-turbo", "stray bytes")
        for kind, trailer in {"text": b"a trailer " * 9, "zeros": bytes(90),
                              "markers": b"size\xff\xc0\0\4ab\xff\xe1\x7f\0"}.items():
            yield Fixture(f"{name}-no-end-{kind}.jpg", data[:-2] + trailer, opened(data),
                          note="end marker", tolerance=3)


def jpeg_fixtures():
    plain = saved(SMOOTH, "JPEG", quality=95, subsampling=0)
    files = {"plain": plain, "grey": saved(GREY, "JPEG"),
             "420": saved(SMOOTH, "JPEG", subsampling=2),
             "progressive": saved(SMOOTH, "JPEG", progressive=True),
             "cmyk": saved(RGBA, "JPEG", "CMYK", subsampling=0)}
    for name, data in files.items():
        yield Fixture(f"{name}.jpg", data, opened(data), tolerance=3)  # stb_image's
    for name, data in {"trailer": plain + b"a film", "padded": plain[:-2] + bytes(40) + plain[-2:],
                       "stray": plain[:20] + b"stray bytes in the header" + plain[20:]}.items():
        yield Fixture(f"{name}.jpg", data, opened(plain), "libjpeg-turbo")
    yield Fixture("no-end.jpg", plain[:-2], opened(plain), "libjpeg-turbo", "end marker")
    for name, options in {"arithmetic": ["-arithmetic"], "restarts": ["-restart", "1B"]}.items():
        if shutil.which("jpegtran"):
            data = subprocess.check_output(["jpegtran", *options], input=plain)
            yield Fixture(f"{name}.jpg", data, opened(plain), "libjpeg-turbo")


def webp_fixtures():
    lossy = saved(RGBA, "WEBP", quality=80)
    yield Fixture("lossless.webp", saved(RGB, "WEBP", lossless=True), RGB, "libwebp")
    yield Fixture("lossy.webp", lossy, opened(lossy), "libwebp")
    yield Fixture("animated.webp", frames("WEBP", lossless=True), PALETTE[INDICES], "libwebp",
                  "first frame")


def tiff_fixtures():
    def case(name, data, picture, note="", tolerance=0, samples=None):
        return Fixture(name + ".tif", data, picture, "libtiff", note, tolerance, samples)

    for tile in (0, 16):
        for planar in (False, True):
            yield case(f"tile{tile}-planar{planar}",
                       write.tiff(RGBA, 2, tile=tile, planar=planar, tags={338: 2}), RGBA)
    for order, name in ("<", "little"), (">", "big"):
        yield case(f"16-{name}", write.tiff(DEEP[..., :3], 2, order=order),
                   rounded(DEEP[..., :3], 65535), samples=DEEP[..., :3])
    for kind in ("float16", "float32", "float64"):
        real = REAL.astype(kind)
        yield case(kind, write.tiff(real, 2, order=">"), rounded(real, 1), samples=real)
    for bits in (1, 4, 12):
        samples = DEEP[..., 0] >> (16 - bits)
        yield case(f"white-is-zero{bits}", write.tiff(samples, 0, bits),
                   255 - rounded(samples, 2 ** bits - 1), "inverted" * (bits > 8),
                   samples=samples if bits > 8 else None)
    real = REAL[..., 0].astype(np.float32)
    yield case("white-is-zero-float", write.tiff(real, 0), rounded(real, 1), "not inverted",
               samples=real)
    for size in (1, 2, 4, 8):
        whole = GREY.repeat(size, axis=1).view(f"u{size}")  # each byte of a sample is the level
        signed = (whole ^ whole.dtype.type(1 << 8 * size - 1)).view(f"i{size}")
        for samples in (whole, signed):
            yield case(samples.dtype.name, write.tiff(samples, 1, tile=16), GREY, samples=samples)
    twelve = DEEP >> 4
    yield case("12-bits", write.tiff(twelve[..., :3], 2, 12), rounded(twelve[..., :3], 4095),
               samples=twelve[..., :3])
    yield case("12-bits-alpha", write.tiff(twelve, 2, 12, planar=True, tags={338: 2}),
               rounded(twelve, 4095))
    signed = twelve[..., 0].astype(np.int16) - 2048
    yield case("12-bits-signed", write.tiff(signed, 1, 12), rounded(twelve[..., 0], 4095),
               samples=signed)
    yield case("statistics", write.tiff(DEEP[..., 0], 1, tags={281: 4095, 340: 9, 341: 4095}),
               rounded(DEEP[..., 0], 65535), samples=DEEP[..., 0])
    yield case("grey-alpha-16", write.tiff(DEEP[..., :2], 1, tags={338: 2}),
               rounded(DEEP[..., :2], 65535), samples=DEEP[..., :2])
    yield case("cmyk-16", write.tiff(RGBA * np.uint16(257), 5), mix_inks(RGBA), tolerance=1)
    yield case("no-data", write.tiff(real, 1, tags={42113: "-9999"}), rounded(real, 1))
    yield case("imagej", write.imagej_stack(DEEP.transpose(2, 0, 1)), rounded(DEEP[..., 0], 65535),
               "first frame")
    yield case("grey-alpha", write.tiff(RGBA[..., :2], 1, tags={338: 2}), RGBA[..., :2])
    yield case("infrared", write.tiff(RGBA, 2, tags={338: 0}), RGB, "3 of its 4")
    yield case("untagged-alpha", write.tiff(RGBA, 2), RGBA)
    third = np.full_like(GREY, 85)
    yield case("premultiplied", write.tiff(np.dstack([RGB // 3, third]), 2, tags={338: 1}),
               np.dstack([RGB // 3 * 3, third]))
    yield case("palette", write.tiff(INDICES, 3, 4, tags={320: PALETTE.T.astype(int) * 257}),
               PALETTE[INDICES])
    yield case("cmyk", write.tiff(RGBA, 5), mix_inks(RGBA))
    for compression in ("tiff_lzw", "tiff_adobe_deflate", "packbits"):
        yield case(compression, saved(RGB, "TIFF", compression=compression), RGB)
    yield case("fax", saved(GREY > 127, "TIFF", compression="group4"), (GREY > 127) * 255)
    lossy = saved(Image.fromarray(SMOOTH).convert("YCbCr"), "TIFF", compression="jpeg")
    yield case("jpeg", lossy, opened(lossy), tolerance=1)
    yield case("pages", frames("TIFF"), PALETTE[INDICES], "first frame")


def tiff_page_fixtures():
    page, other, thumbnail = (RGB, {}), (SMOOTH, {}), (RGB[::4, ::4], {254: 1})
    mask = (SMOOTH, {254: 4})
    for name, pages, note in [
            ("thumbnail-first", [thumbnail, page], ""), ("thumbnail-last", [page, thumbnail], ""),
            ("two-thumbnails", [thumbnail, thumbnail, page, mask], ""),
            ("mask-first", [mask, page], ""),
            ("thumbnail-and-pages", [thumbnail, page, thumbnail, other], "first frame"),
            ("pages-marked-reduced", [(RGB, {254: 3}), (SMOOTH, {254: 3})], "first frame")]:
        yield Fixture(name + ".tif", write.tiff_directories(*pages), RGB, "libtiff", note)
    sideways = (STORED[6](RGB[::4, ::4]), {254: 1, 274: 6}), (STORED[6](RGB), {})
    for name, pages in {"subifd": (thumbnail, page), "subifd-turned": sideways,
                        "pyramid": (page, thumbnail)}.items():
        yield Fixture(name + ".tif", write.tiff_directories(*pages, under_first=True), RGB,
                      "libtiff")


def from_lab(lab):
    middle = (lab[..., 0] + 16) / 116
    roots = np.dstack([middle + lab[..., 1] / 500, middle, middle - lab[..., 2] / 200])
    xyz = np.where(roots > 6 / 29, roots ** 3, (roots - 4 / 29) * 108 / 841) * write.WHITE
    return encode_light(xyz @ np.linalg.inv(SRGB_TO_XYZ).T)


def tiff_colour_fixtures():
    def case(name, data, picture):
        return Fixture(name + ".tif", data, picture, "libtiff lcms2", tolerance=2)

    # Well inside sRGB, where lcms's table is close to the formula.
    level, chroma = 110 + GREY // 3, RGB[..., 1:].astype(int) // 8 - 16
    picture = from_lab(np.dstack([level / 2.55, chroma]))
    cie = np.dstack([level, chroma]).astype(np.uint8)
    icc = np.dstack([level, chroma + 128]).astype(np.uint8)
    yield case("cielab", write.tiff(cie, 8), picture)
    yield case("cielab-16", write.tiff(cie * np.uint16([257, 256, 256]), 8, planar=True), picture)
    yield case("icclab", write.tiff(icc, 9, tile=16), picture)
    yield case("icclab-16", write.tiff(icc * np.uint16(256), 9, order=">"), picture)
    yield case("cielab-alpha", write.tiff(np.dstack([cie, GREY]), 8, tags={338: 2}),
               np.dstack([picture, GREY]))
    yield case("lightness", write.tiff(level, 8), from_lab(np.dstack([level / 2.55, 0 * chroma])))

    light = 0.3 + RGB / 400
    to_xyz = np.array([[.4124, .3576, .1805], [.2126, .7152, .0722], [.0193, .1192, .9505]])
    yield Fixture("logluv.tif", write.tiff_log(light @ to_xyz.T), encode_light(light), "libtiff",
                  tolerance=4)  # it stores colour in coarse steps
    light = (GREY + 1.0) / 256
    yield Fixture("logl.tif", write.tiff_log(light), encode_light(light), "libtiff", tolerance=1)
    for scale in (1, 256):
        yield Fixture(f"palette-times{scale}.tif", write.tiff(
            GREY, 3, tags={320: np.tile(np.arange(256), 3) * scale}), GREY, "libtiff")


def pnm_fixtures():
    def text(samples, gap=" "):
        return "\n".join(gap.join(map(str, row.ravel())) for row in samples).encode() + b"\n"

    size = b"%d %d" % (WIDTH, HEIGHT)
    bits = GREY % 2
    yield Fixture("text.pbm", b"P1\n" + size + b"\n" + text(bits, ""), 255 - 255 * bits)
    yield Fixture("bytes.pbm", b"P4 " + size + b"\n" + write.pack_bits(bits, 1).tobytes(),
                  255 - 255 * bits)
    for maximum in (1, 15, 100, 255, 256, 1023, 65535):
        for kind, channels, extension in (2, 1, "pgm"), (3, 3, "ppm"):
            samples = DEEP[..., :channels].astype(int) % (maximum + 1)
            raw = samples.astype(">u2" if maximum > 255 else "u1").tobytes()
            for number, data in (kind, text(samples)), (kind + 3, raw):
                header = b"P%d# one\n#two\r%s #three\n\t%d\n" % (number, size, maximum)
                yield Fixture(f"p{number}-{maximum}.{extension}", header + data,
                              rounded(samples, maximum), samples=samples.astype("u2")
                              if maximum > 255 else None)
    yield Fixture("crlf.ppm", b"P6\r\n" + size + b"\r\n255\r\n" + RGB.tobytes(), RGB)
    yield Fixture("blank-sample.pgm", b"P5 2 1 255\n\n#", np.array([[10, 35]]))
    yield Fixture("two.pgm", b"P5 1 1 255\n\7" * 2, np.array([[7]]), note="first frame")
    for depth in (2, 4):
        header = b"P7\nWIDTH %d\nHEIGHT %d\nDEPTH %d\nMAXVAL 255\nTUPLTYPE X_ALPHA\nENDHDR\n"
        yield Fixture(f"depth{depth}.pam", header % (WIDTH, HEIGHT, depth)
                      + RGBA[..., :depth].tobytes(), RGBA[..., :depth])
    for scale, kind in ("-1.0", "<f4"), ("1.0", ">f4"):
        yield Fixture(f"scale{scale}.pfm", b"PF\n%s\n%s\n" % (size, scale.encode())
                      + REAL[::-1].astype(kind).tobytes(), rounded(REAL.astype(kind), 1),
                      samples=REAL.astype(kind))


def bmp_fixtures():
    def case(name, picture, bits, data, *rest, height=HEIGHT):
        return Fixture(name + ".bmp", write.bmp(WIDTH, height, bits, data, *rest), picture)

    table = np.pad(PALETTE[:, ::-1], [(0, 0), (0, 1)]).tobytes()
    for bits in (1, 4, 8):
        indices = INDICES % 2 ** min(bits, 4)
        rows = write.bmp_rows(write.pack_bits(indices[::-1], bits))
        yield case(f"palette{bits}", PALETTE[indices], bits, rows, 0, table)
        yield case(f"os2-{bits}", PALETTE[indices], bits, rows, 0, PALETTE[:, ::-1].tobytes(), 12)
    for bits, compression in (8, 1), (4, 2):
        yield case(f"runs{bits}", PALETTE[INDICES], bits, write.bmp_runs(INDICES, bits),
                   compression, table)
    ramp = np.arange(256, dtype=np.uint8).repeat(4).tobytes()
    yield case("grey", GREY, 8, write.bmp_rows(GREY[::-1]), 0, ramp)._replace(samples=GREY)
    jumped = np.zeros((HEIGHT, WIDTH, 4))
    jumped[-3, 4:7] = rgba(PALETTE[None, [1, 2, 1]])
    yield case("jump", jumped, 4, b"\0\2\4\2\3\x12\0\1", 2, table)
    yield case("top-down", RGB, 24, write.bmp_rows(RGB[..., ::-1]), height=-HEIGHT)
    stored = RGBA[::-1, :, [2, 1, 0, 3]]
    yield case("unused-byte", RGB, 32, stored.tobytes())
    yield case("alpha", RGBA, 32, stored.tobytes(), 0,
               struct.pack("<12xI52x", 0xFF000000), 108)
    yield case("padding", RGB, 32, (stored * np.uint8([1, 1, 1, 0])).tobytes())
    masks = struct.pack("<4I", 0xFF, 0xFF00, 0xFF0000, 0xFF000000)
    yield case("v5", RGBA, 32, RGBA[::-1].tobytes(), 3, masks + bytes(68), 124)
    packed = DEEP[..., 0]
    yield case("565", np.dstack([rounded(packed >> 11, 31), rounded(packed >> 5 & 63, 63),
                                 rounded(packed & 31, 31)]),
               16, write.bmp_rows(packed[::-1]), 3, struct.pack("<3I", 0xF800, 0x7E0, 0x1F))


def tga_fixtures():
    for runs in (False, True):
        for flags, turn in (0x00, 4), (0x10, 3), (0x20, 1), (0x30, 2):
            stored = STORED[turn](RGBA)[..., [2, 1, 0, 3]]
            yield Fixture(f"origin{flags}-runs{runs}.tga",
                          write.tga(stored, 2, flags | 8, runs=runs), RGBA)
    yield Fixture("rgb.tga", write.tga(RGB[..., ::-1], 2, 0x20), RGB)
    yield Fixture("grey.tga", write.tga(GREY[..., None], 3, 0x20), GREY, samples=GREY)
    yield Fixture("palette.tga", write.tga(INDICES[..., None], 1, 0x20, PALETTE), PALETTE[INDICES])
    packed = DEEP[..., :1]
    yield Fixture("555.tga", write.tga(packed.astype("<u2").view(np.uint8), 2, 0x20),
                  rounded(packed >> np.array([10, 5, 0]) & 31, 31))


def other_fixtures():
    for interlace in (False, True):
        yield Fixture(f"interlace{interlace}.gif", saved(paletted(), "GIF", interlace=interlace),
                      PALETTE[INDICES])
    many = RANDOM.integers(0, 256, (80, 80), np.uint8)
    yield Fixture("full-dictionary.gif", saved(many, "GIF"), many)
    clear = saved(paletted(), "GIF", transparency=3)
    yield Fixture("transparent.gif", clear, opened(clear))
    for lost in (1, 2):  # the end marker, and then the empty block before it
        yield Fixture(f"no-end{lost}.gif", clear[:-lost], opened(clear), note="end marker")
    # A frame of two pixels, at (1, 0) of a larger screen, after a zero that some writers leave.
    part = (b"GIF89a" + struct.pack("<HHB2x", 3, 2, 0x80) + PALETTE[:2].tobytes() + b"\0,"
            + struct.pack("<4HB", 1, 0, 2, 1, 0) + b"\2\2\x44\x0a\0;")
    covered = np.zeros((2, 3, 4))
    covered[:1, 1:] = rgba(PALETTE[None, :2])
    yield Fixture("part.gif", part, covered, "giflib")
    yield Fixture("background.gif", part[:11] + b"\1" + part[12:19] + part[20:], covered)
    yield Fixture("small-screen.gif", part[:6] + b"\1\0\1\0" + part[10:], covered[:1], "giflib")
    yield Fixture("animated.gif", frames("GIF"), PALETTE[INDICES], note="first frame")
    yield Fixture("plain.psd", write.psd(RGB), RGB)
    yield Fixture("grey.psd", write.psd(RGBA[..., :1]), GREY, samples=GREY)
    for name, samples in ("grey", DEEP[..., :1]), ("rgb", DEEP[..., :3]):
        yield Fixture(f"{name}-16.psd", write.psd(samples), rounded(samples, 65535),
                      samples=samples)

    rgbe = np.dstack([RGB | 8, 124 + GREY % 6])
    light = encode_light(rgbe[..., :3] * 2.0 ** (rgbe[..., 3:] - 136.0))
    size = b"-Y %d +X %d" % (HEIGHT, WIDTH)
    runs = b"".join(bytes([2, 2, 0, WIDTH]) + b"".join(
        bytes([129, part[0], WIDTH - 1]) + part[1:].tobytes() for part in row.T) for row in rgbe)
    for name, line, data, picture in [
            ("flat", size, rgbe.tobytes(), light), ("runs", size, runs, light),
            ("old-runs", b"-Y 1 +X 4", rgbe[0, 0].tobytes() + b"\1\1\1\3", light[:1, [0] * 4]),
            ("upwards", b"+" + size[1:], rgbe[::-1].tobytes(), light)]:
        yield Fixture(name + ".hdr", write.radiance(line, data), picture)


def orientation_fixtures():
    for number, turn in STORED.items():
        stored, tag = turn(RGB), exif(number, "<>"[number % 2])
        yield Fixture(f"turn{number}.png", saved(stored, "PNG", exif=tag), RGB)
        yield Fixture(f"turn{number}-16.png", write.png(
            turn(DEEP[..., 0]), 16, 0, write.png_chunk(b"eXIf", tag[6:])),
            rounded(DEEP[..., 0], 65535))
        yield Fixture(f"turn{number}-float.tif", write.tiff(
            stored / np.float32(255), 2, tags={274: number}), RGB, "libtiff")
        yield Fixture(f"turn{number}.webp", saved(stored, "WEBP", exif=tag, lossless=True), RGB,
                      "libwebp")
        yield Fixture(f"turn{number}.tif", write.tiff(stored, 2, tags={274: number}), RGB,
                      "libtiff")
        yield Fixture(f"turn{number}-ycbcr.tif", write.tiff(
            np.dstack([turn(GREY), np.full_like(stored[..., :2], 128)]), 6,
            tags={274: number, 530: [1, 1]}), GREY, "libtiff")
        yield Fixture(f"turn{number}.jpg",
                      saved(turn(GREY), "JPEG", exif=tag, quality=100), GREY, tolerance=2)


def profile_fixtures():
    wide = np.dstack([from_wide_gamut(RGB), RGBA[..., 3] | 1])
    for kind, needs in ("png", ""), ("webp", "libwebp"), ("tiff", "libtiff"):
        data = saved(RGBA | np.uint8([0, 0, 0, 1]), kind, icc_profile=WIDE_PROFILE, lossless=True)
        yield Fixture(f"wide.{kind}", data, wide, "lcms2 " + needs, tolerance=2)
    # A profile this long is split between two segments.
    data = saved(SMOOTH, "JPEG", icc_profile=WIDE_PROFILE + bytes(66000))
    yield Fixture("wide.jpg", data, from_wide_gamut(opened(data)[..., :3]), "lcms2 libjpeg-turbo",
                  tolerance=2)
    standard = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    yield Fixture("srgb.png", saved(RGB, "PNG", icc_profile=standard), RGB)
    yield Fixture("linear-grey.png", saved(GREY, "PNG", icc_profile=write.icc_grey(1)),
                  encode_light(GREY / 255), "lcms2", tolerance=1)
    yield Fixture("bad-profile.png", saved(RGB, "PNG", icc_profile=b"not a profile" * 20), RGB,
                  note="ICC profile")
    yield Fixture("grey-with-colour-profile.png", saved(GREY, "PNG", icc_profile=WIDE_PROFILE),
                  from_wide_gamut(rgba(GREY)[..., :3]), "lcms2", tolerance=2)
    deep = RGB * np.uint16(257)
    yield Fixture("wide-16.tif", write.tiff(deep, 2, tags={34675: WIDE_PROFILE}), wide[..., :3],
                  "lcms2 libtiff", tolerance=1, samples=deep)
    for name, codes, note in ("srgb", b"\1\15\0\1", ""), ("p3", b"\14\15\0\1", "cICP"):
        yield Fixture(f"cicp-{name}.png", write.png(RGB, 8, 2, write.png_chunk(b"cICP", codes)),
                      RGB, note=note)
    for name, codes, picture, note in [("linear", b"\1\10\0\1", encode_light(RGB / 255), ""),
                                       ("unknown", b"\12\21\0\1", RGB, "primaries 10")]:
        yield Fixture(f"cicp-{name}.png", write.png(deep, 16, 2, write.png_chunk(b"cICP", codes)),
                      picture, note=note, tolerance=1, samples=deep)
    lightness = 100 - RGBA[..., 3] / 2.55
    light = np.where(lightness > 8, ((lightness + 16) / 116) ** 3, lightness / 903.3)
    yield Fixture("printer-16.tif", write.tiff(
        RGBA * np.uint16(257), 5, tags={34675: write.icc_black_ink()}), encode_light(light),
        "lcms2 libtiff", tolerance=2)
    yield Fixture("printer.tif", write.tiff(RGBA, 5, tags={34675: write.icc_black_ink()}),
                  encode_light(light), "lcms2 libtiff", tolerance=2)


@functools.cache
def fixtures():
    groups = (png_fixtures, jpeg_fixtures, webp_fixtures, tiff_fixtures, pnm_fixtures, bmp_fixtures,
              tga_fixtures, other_fixtures, orientation_fixtures, profile_fixtures,
              flawed_png_fixtures, flawed_jpeg_fixtures, tiff_page_fixtures, tiff_colour_fixtures)
    return {each.name: each._replace(picture=rgba(each.picture))
            for group in groups for each in group()}


def write_all(folder):
    folder.mkdir(parents=True, exist_ok=True)
    for fixture in fixtures().values():
        (folder / fixture.name).write_bytes(fixture.data)
    return sorted(folder / name for name in fixtures())


if __name__ == "__main__":
    write_all(Path(sys.argv[1]))
