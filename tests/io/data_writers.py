"""Writes NPY, FITS and OpenEXR files from their specifications, and reads FITS back."""

import io
import struct

import numpy as np

RECORD = 2880


def npy(array, version=None):
    file = io.BytesIO()
    np.lib.format.write_array(file, array, version)
    return file.getvalue()


def npy_with_header(text, data=b""):
    return b"\x93NUMPY\1\0" + struct.pack("<H", len(text)) + text.encode() + data


def fits_header(cards):
    def card(key, value):
        text = "T" if value is True else f"'{value:8}'" if isinstance(value, str) else f"{value:G}"
        text = str(value) if type(value) is int else text
        return f"{key:8}= {text if isinstance(value, str) else text.rjust(20)}".ljust(80)
    text = "".join(card(*item) for item in cards.items()) + "END".ljust(80)
    return (text + " " * (-len(text) % RECORD)).encode()


def fits_unit(array=None, extension=None, shape=None, **cards):
    """`array` holds the stored numbers. `shape` declares another than its own."""
    array = np.zeros(0, np.uint8) if array is None else array
    shape = shape or (array.shape if array.size else ())
    bits = array.itemsize * (-8 if array.dtype.kind == "f" else 8)
    header = {"XTENSION": extension} if extension else {"SIMPLE": True}
    header.update(BITPIX=bits, NAXIS=len(shape))
    header.update({f"NAXIS{number}": length for number, length in enumerate(shape[::-1], 1)})
    header.update({"PCOUNT": 0, "GCOUNT": 1} if extension else {"EXTEND": True})
    data = array.astype(array.dtype.newbyteorder(">")).tobytes()
    return fits_header({**header, **cards}) + data + bytes(-len(data) % RECORD)


def read_fits(data):
    """The cards and the stored numbers of each unit, for headers of one record."""
    units = []
    while data:
        lines = [data[start:start + 80].decode() for start in range(0, RECORD, 80)]
        cards = {line[:8].strip(): line[10:].split("/")[0].strip(" '") for line in lines}
        kind = {"8": "u1", "16": ">i2", "-32": ">f4"}[cards["BITPIX"]]
        shape = [int(cards[f"NAXIS{axis}"]) for axis in range(int(cards["NAXIS"]), 0, -1)]
        array = np.frombuffer(data, kind, int(np.prod(shape)), RECORD).reshape(shape)
        units.append((cards, array))
        data = data[RECORD + array.nbytes + -array.nbytes % RECORD:]
    return units


def exr(channels, origin=(0, 0), size=None, **attributes):
    """Uncompressed scan lines. A channel smaller than the largest is subsampled by two.

    `size` declares another width and height. An attribute is its type's name and its bytes."""
    height, width = max(plane.shape for plane in channels.values())
    names = sorted(channels)
    steps = {name: height // len(channels[name]) for name in names}
    kinds = {"uint32": 0, "float16": 1, "float32": 2}
    listed = b"".join(name.encode() + struct.pack("<xi4x2i", kinds[channels[name].dtype.name],
                                                  steps[name], steps[name]) for name in names)
    x, y = origin
    across, down = size or (width, height)
    attributes = {
        "channels": ("chlist", listed + b"\0"),
        "compression": ("compression", b"\0"),
        "dataWindow": ("box2i", struct.pack("<4i", x, y, x + across - 1, y + down - 1)),
        "displayWindow": ("box2i", struct.pack("<4i", 0, 0, across - 1, down - 1)),
        "lineOrder": ("lineOrder", b"\0"),
        "pixelAspectRatio": ("float", struct.pack("<f", 1)),
        "screenWindowCenter": ("v2f", bytes(8)),
        "screenWindowWidth": ("float", struct.pack("<f", 1)),
        **attributes}
    header = b"v/1\1\2\0\0\0" + b"".join(
        f"{name}\0{kind}\0".encode() + struct.pack("<i", len(value)) + value
        for name, (kind, value) in attributes.items()) + b"\0"
    table, lines = b"", b""
    for row in range(height):
        data = b"".join(channels[name][row // steps[name]].tobytes()
                        for name in names if row % steps[name] == 0)
        table += struct.pack("<Q", len(header) + 8 * height + len(lines))
        lines += struct.pack("<2i", y + row, len(data)) + data
    return header + table + lines
