// Sharpens, by moving each pixel away from the mean of four neighbours.
// parameter: int distance = 1, 1 to 9, How far away the neighbours are
// parameter: float amount = 1.5, 0 to 8, How strongly to sharpen
// reach: distance

// This gives the pixel at x, y of the result, on any device. Parameters follow y, in the order of
// their lines above. A pixel has floats r, g, b and a, from 0 to source.white, and luma(pixel) is
// its brightness. at() reflects at the borders, and the result is clamped and rounded for you.
pixel filter(image source, int x, int y, int distance, float amount)
{
    pixel here = at(source, x, y);
    pixel left = at(source, x - distance, y), right = at(source, x + distance, y);
    pixel above = at(source, x, y - distance), below = at(source, x, y + distance);
    here.r += amount * (here.r - (left.r + right.r + above.r + below.r) / 4);
    here.g += amount * (here.g - (left.g + right.g + above.g + below.g) / 4);
    here.b += amount * (here.b - (left.b + right.b + above.b + below.b) / 4);
    return here;
}
