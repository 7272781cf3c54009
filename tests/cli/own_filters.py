"""What the tests of users' own filters share."""

import numpy as np
from PIL import Image

# It inverts, and with a `fault` it also goes wrong: on any image, or on those of one width.
FRAGILE = """\
// parameter: int fault = 0, 0 to 4
// parameter: int width = 0, 0 to 100
int creat(const char *path, unsigned mode);
static int deeper(int depth)
{
    volatile char room[256] = {1};
    return depth < 0 ? 0 : deeper(depth + 1) + room[0];
}
pixel filter(image source, int x, int y, int fault, int width)
{
    if (width == 0 || width == source.width) {
        if (fault == 1) *(volatile int *)(long)(16 + width) = 1;
        if (fault == 2 && y == source.height - 1) deeper(0);
        if (fault >= 3 && x + y == 0) creat("ran", 0600);
        for (volatile int endless = fault == 4; endless;) {}
    }
    pixel here = at(source, x, y);
    here.r = source.white - here.r, here.g = source.white - here.g, here.b = source.white - here.b;
    return here;
}
"""
BAD_ADDRESS, ENDLESS_RECURSION, LEAVES_A_FILE, ENDLESS_LOOP = 1, 2, 3, 4


def write_picture(path, width=45, height=30):
    """Grey, with a gentle slope, some grain and a bright square."""
    y, x = np.mgrid[:height, :width]
    pixels = 20 + x + y // 2 + np.random.default_rng(1).integers(0, 9, (height, width))
    pixels[height // 4:height // 2, width // 4:width // 2] += 70
    pixels = pixels.astype(np.uint8)
    Image.fromarray(pixels).save(path)
    return pixels


def read_grey(path):
    return np.asarray(Image.open(path).convert("L"))


def faults(report):
    return {finding["fault"] for finding in report["findings"]}
