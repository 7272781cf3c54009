// Bends the picture as rings on water do.
// parameter: float depth = 6, 0 to 40, How many pixels a wave moves the picture
// parameter: float wavelength = 60, 4 to 400, The pixels from one ring to the next

static float mix(float from, float to, float share)
{
    return from + (to - from) * share;
}

static pixel mix_pixels(pixel from, pixel to, float share)
{
    from.r = mix(from.r, to.r, share);
    from.g = mix(from.g, to.g, share);
    from.b = mix(from.b, to.b, share);
    from.a = mix(from.a, to.a, share);
    return from;
}

// The colour at a place between pixels, mixed from the four around it.
static pixel between(image source, float x, float y)
{
    int left = (int)floorf(x), top = (int)floorf(y);
    pixel above = mix_pixels(at(source, left, top), at(source, left + 1, top), x - left);
    pixel below = mix_pixels(at(source, left, top + 1), at(source, left + 1, top + 1), x - left);
    return mix_pixels(above, below, y - top);
}

// With no line for its reach, a filter may read anywhere.
pixel filter(image source, int x, int y, float depth, float wavelength)
{
    float across = x - source.width / 2.0f, down = y - source.height / 2.0f;
    float radius = sqrtf(across * across + down * down) + 1;
    float stretch = depth * sinf(6.2831853f * radius / wavelength) / radius;
    return between(source, x + across * stretch, y + down * stretch);
}
