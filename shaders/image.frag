// Each window pixel is the mean of the texels under it, weighted by area and by alpha. That one rule
// is exact at 100%, sharp above it and free of aliasing below it. This follows display.glsl and
// values.glsl. The renderer defines, as 0 or 1:
//   MAPPED      the texels are not yet brightnesses: they have a range, a channel, or missing values
//   DIFFERENCE  show |picture - original|, taken before averaging so that fine changes survive
//   MOVED       the chain changed the geometry, by more than `corner` and a scale can follow
//   PAIRS       let the texture unit average two by two, which is right for an opaque picture
//   DETAIL      draw the grid and the values

uniform sampler2D colour_map;
uniform bool false_colour;

uniform vec2 checker_origin;
uniform float checker_side;
uniform float gain;
uniform float difference_reach; // how far outside their range values still differ

out vec4 colour;

const float MOST_TAPS = 24.0; // along each axis
const vec3 MISSING_COLOUR = vec3(0.62, 0.1, 0.56);
const float LEAST_MARK = 0.6; // so that one missing value still shows when zoomed out

// Gives the texel premultiplied, or false if it is NaN or no-data.
bool fetch(ivec2 texel, out vec4 shown)
{
#if MAPPED
    vec4 value = own_values(picture, picture_mapping, texel);
    bool missing = is_missing(value, picture_mapping);
    shown = brightness(value, picture_mapping, DIFFERENCE == 1 ? difference_reach : 0.0);
#if DIFFERENCE
    value = own_values(original, original_mapping, in_original(texel));
    missing = missing || is_missing(value, original_mapping);
    shown -= brightness(value, original_mapping, difference_reach);
#endif
#else
    const bool missing = false;
    shown = texelFetch(picture, texel, 0);
#if DIFFERENCE
    shown -= texelFetch(original, in_original(texel), 0);
#endif
#endif

#if DIFFERENCE
    shown = vec4(min(max(abs(shown.rgb), abs(shown.a)) * gain, 1.0), 1.0);
#else
    shown.rgb *= shown.a;
#endif
    return !missing;
}

// The mean of the texels that have values, and the share of the area that has none.
vec4 average(vec2 low, vec2 high, vec2 footprint, vec2 size, out float missing)
{
    const float cell = PAIRS == 1 ? 2.0 : 1.0;
    // An odd stride does not fall into step with the commonest patterns.
    vec2 stride = mix(vec2(cell), floor(footprint / MOST_TAPS * 0.5) * 2.0 + 3.0,
                      greaterThan(footprint, vec2(MOST_TAPS * cell)));
    vec4 sum = vec4(0.0);
    float total = 0.0;
    missing = 0.0;
    for (float y = floor(low.y); y < high.y; y += stride.y) {
        for (float x = floor(low.x); x < high.x; x += stride.x) {
            vec2 start = vec2(x, y);
            vec2 covered = min(start + cell, high) - max(start, low);
            float weight = covered.x * covered.y;
            vec4 shown;
#if PAIRS
            vec2 second_share = clamp(high - start - 1.0, 0.0, 1.0) / covered;
            shown = textureLod(picture, (vec2(base) + start + 0.5 + second_share) / size, 0.0);
#else
            if (!fetch(base + ivec2(start), shown)) {
                missing += weight;
                continue;
            }
#endif
            sum += weight * shown;
            total += weight;
        }
    }
    missing /= missing + total;
    return total > 0.0 ? sum / total : vec4(0.0, 0.0, 0.0, 1.0);
}

vec4 in_false_colour(vec4 mean)
{
    float share = dot(mean.rgb, LUMA) / max(mean.a, 1e-6);
    float entries = float(textureSize(colour_map, 0).x);
    vec2 position = vec2((share * (entries - 1.0) + 0.5) / entries, 0.5);
    return textureLod(colour_map, position, 0.0) * mean.a;
}

// Stripes, which no value or colour map gives.
vec4 with_mark(vec4 mean, float missing, vec2 pixel, vec2 footprint)
{
    if (missing > 0.0 && max(footprint.x, footprint.y) > 1.0)
        missing = max(missing, LEAST_MARK);
    bool dark = mod(pixel.x + pixel.y, checker_side) < 0.5 * checker_side;
    return mix(mean, vec4(MISSING_COLOUR * (dark ? 0.8 : 1.0), 1.0), missing);
}

void main()
{
    vec2 pixel = window_pixel();
    vec2 size = vec2(textureSize(picture, 0));
#if MOVED && !DIFFERENCE
    // An upright rectangle stands in for the texels under the pixel.
    vec2 centre = placed(pixel + 0.5);
    if (!holds(picture, base + ivec2(floor(centre))))
        discard;
    vec2 footprint = max(abs(placed(pixel + vec2(1.5, 0.5)) - centre),
                         abs(placed(pixel + vec2(0.5, 1.5)) - centre));
    vec2 start = centre - 0.5 * footprint;
#else
    vec2 footprint = texels_per_pixel;
    vec2 start = corner + pixel * footprint;
#endif
    vec2 middle = start + 0.5 * footprint;
    ivec2 texel = clamp(base + ivec2(floor(middle)), ivec2(0), ivec2(size) - 1);
#if MOVED && DIFFERENCE
    if (!holds(original, origin_of(texel)))
        discard;
#endif
    const float sliver = 1.0 / 1024.0;
    vec2 low = clamp(start, -vec2(base), size - vec2(base) - sliver);
    vec2 high = clamp(start + footprint, low + sliver, size - vec2(base));
    float missing;
    vec4 mean = average(low, high, footprint, size, missing);
    if (false_colour)
        mean = in_false_colour(mean);
#if MAPPED
    mean = with_mark(mean, missing, pixel - checker_origin, footprint);
#endif

    vec2 square = floor((pixel - checker_origin) / checker_side);
    float checker = mod(square.x + square.y, 2.0) < 1.0 ? 0.6 : 0.4;
    vec3 shown = mean.rgb + checker * (1.0 - mean.a);
#if DETAIL
    // Judged over the checkerboard's mean, or the ink would change with each square.
    bool light = dot(mean.rgb, LUMA) + 0.5 * (1.0 - mean.a) > 0.48;
    shown = add_detail(shown, light, texel, fract(middle) / footprint, 1.0 / footprint);
#endif
    colour = vec4(shown, 1.0);
}
