// Each window pixel is the mean of the texels under it, weighted by area and by alpha. That one rule
// is exact at 100%, sharp above it and free of aliasing below it. The renderer defines, as 0 or 1:
//   DIFFERENCE  show |picture - original|, taken before averaging so that fine changes survive
//   PAIRS       let the texture unit average two by two, which is right for an opaque picture
//   DETAIL      draw the grid and the values

uniform sampler2D picture;
uniform sampler2D original;
uniform sampler2D digits;

// Positions count from `base`, a texel near the window's corner, so that floats stay precise.
uniform ivec2 base;
uniform vec2 corner; // where the window's top left corner is
uniform float texels_per_pixel;
uniform float window_height;
uniform vec2 checker_origin;
uniform float checker_side;
uniform float gain;
uniform float grid_strength;
uniform float line_height; // of the values, in window pixels; 0 leaves them out

out vec4 colour;

const float MOST_TAPS = 24.0; // along each axis

vec4 fetch(ivec2 texel)
{
    vec4 value = texelFetch(picture, texel, 0);
#if DIFFERENCE
    value = abs(value - texelFetch(original, texel, 0));
#endif
    return value;
}

vec4 premultiplied(vec4 value)
{
#if DIFFERENCE
    return vec4(min(max(value.rgb, value.a) * gain, 1.0), 1.0);
#else
    return vec4(value.rgb * value.a, value.a);
#endif
}

vec4 average(vec2 low, vec2 high, vec2 size)
{
    const float cell = PAIRS == 1 ? 2.0 : 1.0;
    // An odd stride does not fall into step with the commonest patterns.
    float stride = texels_per_pixel > MOST_TAPS * cell
                       ? floor(texels_per_pixel / MOST_TAPS * 0.5) * 2.0 + 3.0
                       : cell;
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (float y = floor(low.y); y < high.y; y += stride) {
        for (float x = floor(low.x); x < high.x; x += stride) {
            vec2 start = vec2(x, y);
            vec2 covered = min(start + cell, high) - max(start, low);
            float weight = covered.x * covered.y;
#if PAIRS
            vec2 second_share = clamp(high - start - 1.0, 0.0, 1.0) / covered;
            sum += weight * textureLod(picture, (vec2(base) + start + 0.5 + second_share) / size, 0.0);
#else
            sum += weight * premultiplied(fetch(base + ivec2(start)));
#endif
            total += weight;
        }
    }
    return sum / total;
}

#if DETAIL
const vec2 DIGIT_CELL = vec2(14.0, 24.0); // as in digits.c
const float DIGIT_RANGE = 8.0;
const float STROKE_RADIUS = 1.05;

// How much ink a number puts at `place`, in digit cells from the middle of its top edge.
float ink(int number, vec2 place)
{
    int count = number >= 100 ? 3 : number >= 10 ? 2 : 1;
    float across = place.x + 0.5 * float(count);
    if (across < 0.0 || across >= float(count))
        return 0.0;
    int power = count - 1 - int(across);
    int digit = number / (power == 2 ? 100 : power == 1 ? 10 : 1) % 10;
    vec2 position = vec2((float(digit) + fract(across)) / 10.0, place.y);
    float away = textureLod(digits, position, 0.0).r * DIGIT_RANGE - STROKE_RADIUS;
    return clamp(0.5 - away * line_height / DIGIT_CELL.y, 0.0, 1.0);
}

// `inside` is in window pixels from the texel's middle.
vec3 add_values(vec3 under, vec4 texel, vec2 inside, bool light)
{
    ivec4 value = ivec4(round(texel * 255.0));
    bool plain_alpha = value.a == (DIFFERENCE == 1 ? 0 : 255);
    int lines = !plain_alpha ? 4 : value.r == value.g && value.g == value.b ? 1 : 3;
    vec2 place = inside / (line_height * DIGIT_CELL / DIGIT_CELL.y) + vec2(0.0, 0.5 * float(lines));
    if (place.y < 0.0 || place.y >= float(lines))
        return under;
    int line = int(place.y);
    vec3 channel = lines == 1 || line == 3 ? vec3(1.0) : vec3(equal(ivec3(0, 1, 2), ivec3(line)));
    vec3 tint = light ? (channel == vec3(1.0) ? vec3(0.0) : channel * vec3(0.4, 0.22, 0.5))
                      : mix(vec3(0.72, 0.78, 0.72), vec3(1.0), channel);
    return mix(under, tint, ink(value[line], vec2(place.x, fract(place.y))));
}

vec3 add_detail(vec3 under, vec4 mean, vec2 position, vec2 size)
{
    // Judged over the checkerboard's mean, or the ink would change with each square.
    bool light = dot(mean.rgb, vec3(0.299, 0.587, 0.114)) + 0.5 * (1.0 - mean.a) > 0.48;
    vec2 inside = fract(position) / texels_per_pixel;
    if (min(inside.x, inside.y) < 1.0)
        return mix(under, vec3(light ? 0.0 : 1.0), grid_strength);
    if (line_height == 0.0)
        return under;
    ivec2 texel = clamp(base + ivec2(floor(position)), ivec2(0), ivec2(size) - 1);
    return add_values(under, fetch(texel), inside - 0.5 / texels_per_pixel, light);
}
#endif

void main()
{
    vec2 pixel = floor(vec2(gl_FragCoord.x, window_height - gl_FragCoord.y));
    vec2 size = vec2(textureSize(picture, 0));
    vec2 start = corner + pixel * texels_per_pixel;
    const float sliver = 1.0 / 1024.0;
    vec2 low = clamp(start, -vec2(base), size - vec2(base) - sliver);
    vec2 high = clamp(start + texels_per_pixel, low + sliver, size - vec2(base));
    vec4 mean = average(low, high, size);

    vec2 square = floor((pixel - checker_origin) / checker_side);
    float checker = mod(square.x + square.y, 2.0) < 1.0 ? 0.6 : 0.4;
    vec3 shown = mean.rgb + checker * (1.0 - mean.a);
#if DETAIL
    shown = add_detail(shown, mean, start + 0.5 * texels_per_pixel, size);
#endif
    colour = vec4(shown, 1.0);
}
