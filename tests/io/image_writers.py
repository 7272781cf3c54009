"""Writes the forms of image files that Pillow cannot, straight from their specifications."""

import struct
import zlib

import numpy as np


def pack_bits(samples, bits):
    """Rows of samples as rows of bytes, the first sample in the highest bits."""
    rows = samples.reshape(len(samples), -1).astype(np.uint32)
    digits = (rows[..., None] >> np.arange(bits - 1, -1, -1) & 1).astype(np.uint8)
    return np.packbits(digits.reshape(len(rows), -1), axis=1)


def png_chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(samples, bits, colour_type, chunks=b"", size=None):
    width, height = size or samples.shape[1::-1]
    rows = b"".join(b"\0" + row.tobytes() for row in pack_bits(samples, bits))
    header = struct.pack(">IIBBBBB", width, height, bits, colour_type, 0, 0, 0)
    return (b"\x89PNG\r\n\x1a\n" + png_chunk(b"IHDR", header) + chunks
            + png_chunk(b"IDAT", zlib.compress(rows)) + png_chunk(b"IEND", b""))


def tiff_file(tags, data=b"", order="<"):
    """The data comes first, at offset 8. A tag holds bytes, text, a number or a list of them."""
    data += b"\0" * (len(data) % 2)
    start = 8 + len(data)
    entries, values = b"", b""
    for tag, value in sorted(tags.items()):
        if isinstance(value, (bytes, str)):
            kind, raw = (7, value) if isinstance(value, bytes) else (2, value.encode() + b"\0")
            count = len(raw)
        else:
            numbers = [int(number) for number in np.ravel(value)]
            kind, count = 3 if max(numbers) < 65536 else 4, len(numbers)
            raw = struct.pack(f"{order}{count}{'H' if kind == 3 else 'I'}", *numbers)
        if len(raw) > 4:
            offset = start + 6 + 12 * len(tags) + len(values)
            values += raw + b"\0" * (len(raw) % 2)
            raw = struct.pack(order + "I", offset)
        entries += struct.pack(order + "HHI4s", tag, kind, count, raw)
    signature = b"II*\0" if order == "<" else b"MM\0*"
    return (signature + struct.pack(order + "I", start) + data
            + struct.pack(order + "H", len(tags)) + entries + bytes(4) + values)


def tiff(samples, photometric, bits=None, order="<", tile=0, planar=False, tags=None):
    samples = np.atleast_3d(samples)
    height, width, channels = samples.shape
    block_width, block_height = (tile, tile) if tile else (width, 3)
    blocks = []
    for plane in np.split(samples, channels if planar else 1, axis=2):
        for top in range(0, height, block_height):
            for left in range(0, width, block_width):
                part = plane[top:top + block_height, left:left + block_width]
                if tile:
                    part = np.pad(part, [(0, tile - side) for side in part.shape[:2]] + [(0, 0)])
                part = pack_bits(part, bits) if bits else part.astype(order + part.dtype.str[1:])
                blocks.append(part.tobytes())
    sizes = [len(block) for block in blocks]
    offsets = np.cumsum([8] + sizes[:-1])
    layout = ({322: tile, 323: tile, 324: offsets, 325: sizes} if tile
              else {273: offsets, 278: block_height, 279: sizes})
    return tiff_file({256: width, 257: height, 258: [bits or 8 * samples.itemsize] * channels,
                      259: 1, 262: photometric, 277: channels, 284: 1 + planar,
                      339: [" uif".index(samples.dtype.kind)] * channels, **layout,
                      **(tags or {})}, b"".join(blocks), order)


def tiff_directories(*pages, under_first=False):
    """Each page is RGB samples and further tags. Those after the first may be its SubIFDs."""
    data, directories = b"", []
    for samples, tags in pages:
        directories.append({256: samples.shape[1], 257: len(samples), 258: 8, 262: 2, 277: 3,
                            273: 8 + len(data), 279: samples.size, **tags})
        data += samples.tobytes() + bytes(samples.size % 2)
    # From the last to the first, so that each can point to the next.
    following = 0
    for tags in directories[::-1]:
        if under_first and tags is directories[0]:
            tags[330], following = following, 0
        entries = b"".join(struct.pack("<HHII", tag, 4, 1, tags[tag]) for tag in sorted(tags))
        directory = struct.pack("<H", len(tags)) + entries + struct.pack("<I", following)
        following = 8 + len(data)
        data += directory
    return b"II*\0" + struct.pack("<I", following) + data


def imagej_stack(pages, declared=None):
    """As ImageJ writes one past 4 GiB: a single directory, and then the pixels of every page."""
    _, height, width = pages.shape
    tags = {256: width, 257: height, 258: 8 * pages.itemsize, 262: 1, 273: 512, 277: 1, 278: height,
            279: pages[0].nbytes, 270: f"ImageJ=1.53c\nimages={declared or len(pages)}\n"}
    return (tiff_file(tags, order=">").ljust(512, b"\0")
            + pages.astype(pages.dtype.newbyteorder(">")).tobytes())


def tiff_log(light):
    """Luminance as LogL, or CIE XYZ as LogLuv. Each row is one run of plain bytes a plane."""
    colour = light.ndim == 3
    words = np.floor(256 * (np.log2(light[..., 1] if colour else light) + 64)).astype(">u2")
    planes = [words >> 8, words & 255]
    if colour:
        planes += [410 * weight * light[..., axis] / (light @ [1, 15, 3])
                   for axis, weight in enumerate((4, 9))]
    height, width = words.shape
    data = b"".join(bytes([width]) + plane[y].astype(np.uint8).tobytes()
                    for y in range(height) for plane in planes)
    return tiff_file({256: width, 257: height, 258: 16, 259: 34676, 262: 32844 + colour, 273: 8,
                      277: 1 + 2 * colour, 279: len(data), 339: 2}, data)


def bmp(width, height, bits, data, compression=0, extra=b"", header_size=40):
    """`extra` follows the first 40 bytes of the header: masks, a palette or a longer header."""
    header = (struct.pack("<IHHHH", 12, width, height, 1, bits) if header_size == 12 else
              struct.pack("<IiiHHI20x", header_size, width, height, 1, bits, compression))
    start = 14 + len(header + extra)
    return b"BM" + struct.pack("<I4xI", start + len(data), start) + header + extra + data


def bmp_rows(rows):
    return b"".join(row.tobytes() + bytes(-row.nbytes % 4) for row in rows)


def bmp_runs(indices, bits):
    """Each row is five pixels as they are, and then runs of one."""
    data = b""
    for row in indices[::-1]:
        plain = pack_bits(row[None, :5], bits).tobytes()
        data += b"\0\5" + plain + bytes(len(plain) % 2)
        data += b"".join(bytes([1, index << (8 - bits)]) for index in row[5:]) + b"\0\0"
    return data[:-1] + b"\1"


def tga(stored, kind, flags, palette=None, runs=False):
    height, width, depth = stored.shape
    pixels = [pixel.tobytes() for pixel in stored.reshape(-1, depth)]
    data = b"" if runs else b"".join(pixels)
    while runs and pixels:
        same = next((n for n, pixel in enumerate(pixels[:128]) if pixel != pixels[0]), 1)
        count = same if same > 1 else len(pixels[:3])
        data += (bytes([127 + count]) + pixels[0] if same > 1
                 else bytes([count - 1]) + b"".join(pixels[:count]))
        del pixels[:count]
    entries = 0 if palette is None else len(palette)
    return (struct.pack("<BBBHHB4xHHBB", 2, entries > 0, kind + 8 * runs, 0, entries,
                        24 * (entries > 0), width, height, 8 * depth, flags)
            + b"id" + (palette[:, ::-1].tobytes() if entries else b"") + data)


def radiance(size_line, data):
    return b"#?RADIANCE\n# a comment\nFORMAT=32-bit_rle_rgbe\n\n" + size_line + b"\n" + data


def psd(samples):
    height, width, channels = samples.shape
    return (b"8BPS" + struct.pack(">H6xHIIHH14x", 1, channels, height, width, 8 * samples.itemsize,
                                  1 if channels == 1 else 3)
            + samples.transpose(2, 0, 1).astype(samples.dtype.newbyteorder(">")).tobytes())


def gif(size, palette, frames):
    """A frame is its indices, left, top, disposal and transparent index or None. The palette has
    128 colours, so a code is a byte, and the table is cleared before codes would grow."""
    data = b"GIF89a" + struct.pack("<HHB2x", *size, 0x86) + palette.tobytes()
    for indices, left, top, disposal, clear in frames:
        flags = disposal << 2 | (clear is not None)
        data += b"!\xf9\4" + struct.pack("<B2xBx", flags, clear or 0)
        data += b"," + struct.pack("<4HBB", left, top, *indices.shape[::-1], 0, 7)
        codes = indices.astype(np.uint8).tobytes()
        for start in range(0, len(codes), 100):
            data += bytes([len(codes[start:start + 100]) + 1, 128]) + codes[start:start + 100]
        data += b"\1\x81\0"
    return data + b";"


def riff_chunk(kind, data):
    return kind + struct.pack("<I", len(data)) + data + bytes(len(data) % 2)


def webp_animation(size, frames):
    """A frame is a still file of one chunk, its width and height, left, top and flags."""
    def numbers(*values):
        return b"".join(value.to_bytes(3, "little") for value in values)

    chunks = riff_chunk(b"VP8X", b"\x12\0\0\0" + numbers(size[0] - 1, size[1] - 1))
    chunks += riff_chunk(b"ANIM", bytes(6))
    for still, (width, height), left, top, flags in frames:
        place = numbers(left // 2, top // 2, width - 1, height - 1, 100)
        chunks += riff_chunk(b"ANMF", place + bytes([flags]) + still[12:])
    return riff_chunk(b"RIFF", b"WEBP" + chunks)


WHITE = (0.9642, 1, 0.8249)


def fixed_point(numbers):
    return np.round(np.array(numbers) * 65536).astype(">i4").tobytes()


def icc(device, space, connection, tags):
    tags = {b"wtpt": b"XYZ \0\0\0\0" + fixed_point(WHITE), **tags}
    table, data = b"", b""
    for name, value in tags.items():
        table += name + struct.pack(">II", 132 + 12 * len(tags) + len(data), len(value))
        data += value + bytes(-len(value) % 4)
    header = struct.pack(">I4xI4s4s4s12x4s28x", 132 + len(table + data), 0x02100000, device, space,
                         connection, b"acsp") + fixed_point(WHITE)
    return header.ljust(128, b"\0") + struct.pack(">I", len(tags)) + table + data


def icc_curve(gamma):
    return b"curv" + struct.pack(">4xIH", 1, round(gamma * 256))


def icc_rgb(to_xyz, gamma):
    tags = {}
    for letter, primary in zip((b"r", b"g", b"b"), to_xyz.T):
        tags[letter + b"XYZ"] = b"XYZ \0\0\0\0" + fixed_point(primary)
        tags[letter + b"TRC"] = icc_curve(gamma)
    return icc(b"mntr", b"RGB ", b"XYZ ", tags)


def icc_grey(gamma):
    return icc(b"mntr", b"GRAY", b"XYZ ", {b"kTRC": icc_curve(gamma)})


def icc_black_ink():
    """A printer on which only black ink shows, lowering L* from 100 to 0."""
    ramp = bytes(range(256))
    corners = bytes([255, 128, 128, 0, 128, 128]) * 8
    table = (b"mft1" + bytes([0, 0, 0, 0, 4, 3, 2, 0]) + fixed_point(np.eye(3))
             + ramp * 4 + corners + ramp * 3)
    return icc(b"prtr", b"CMYK", b"Lab ", {b"A2B0": table})
