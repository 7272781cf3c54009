// The grid, and each pixel's values printed inside it.
#if DETAIL

uniform sampler2D digits;
uniform float grid_strength;
uniform float line_height; // in window pixels; 0 leaves the values out
uniform vec2 to_original;  // a factor and an offset from the picture's units to the original's

// As in digits.c.
const vec2 DIGIT_CELL = vec2(14.0, 24.0);
const float DIGIT_RANGE = 8.0;
const float STROKE_RADIUS = 1.05;
const int MINUS = 10, POINT = 11, LETTER_E = 12, LETTER_N = 13, LETTER_A = 14, LETTER_I = 15,
          LETTER_F = 16, GLYPHS = 17;

const int FIGURES = 5;
const int POWERS[9] = int[](1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000);

// Text is written into two numbers, six glyphs of five bits to each.
struct text {
    ivec2 glyphs;
    int count;
};

void put(inout text line, int glyph)
{
    int bits = glyph << (line.count % 6 * 5);
    line.glyphs |= line.count < 6 ? ivec2(bits, 0) : ivec2(0, bits);
    line.count++;
}

// Writes `number` with its last `decimals` digits after a point, less any zeros at their end.
void put_fixed(inout text line, int number, int decimals)
{
    for (; decimals > 0 && number % 10 == 0; decimals--)
        number /= 10;
    int place = decimals;
    while (place < 7 && number >= POWERS[place + 1])
        place++;
    for (; place >= 0; place--) {
        put(line, number / POWERS[place] % 10);
        if (place == decimals && decimals > 0)
            put(line, POINT);
    }
}

// Five figures, as printf's %g gives them.
void put_real(inout text line, float size)
{
    int exponent = int(floor(log2(size) * 0.30103 - 0.01)); // right, or one too few
    int shift = FIGURES - 1 - exponent;
    for (; shift != 0; shift -= clamp(shift, -8, 8)) {
        float power = float(POWERS[min(abs(shift), 8)]);
        size = shift > 0 ? size * power : size / power;
    }
    if (size >= float(POWERS[FIGURES]) - 0.5) {
        size /= 10.0;
        exponent++;
    }
    bool plain = exponent >= -4 && exponent < FIGURES;
    put_fixed(line, int(round(size)), FIGURES - 1 - (plain ? exponent : 0));
    if (plain)
        return;
    put(line, LETTER_E);
    if (exponent < 0)
        put(line, MINUS);
    put_fixed(line, abs(exponent), 0);
}

text format(float value)
{
    text line = text(ivec2(0), 0);
    float size = abs(value);
    bool infinite = floatBitsToUint(size) == 0x7f800000u;
    if (!is_nan(value) && value < 0.0)
        put(line, MINUS);
    if (infinite || is_nan(value)) {
        put(line, infinite ? LETTER_I : LETTER_N);
        put(line, infinite ? LETTER_N : LETTER_A);
        put(line, infinite ? LETTER_F : LETTER_N);
    } else if (size < 1e8 && (size == floor(size) || size < 1.1754944e-38)) {
        put_fixed(line, int(size), 0);
    } else {
        put_real(line, size);
    }
    return line;
}

// How much ink a number puts at `place`, in digit cells from the middle of its top edge.
float ink(float number, vec2 place)
{
    text line = format(number);
    float across = place.x + 0.5 * float(line.count);
    if (across < 0.0 || across >= float(line.count))
        return 0.0;
    int index = int(across);
    int glyph = (index < 6 ? line.glyphs.x : line.glyphs.y) >> (index % 6 * 5) & 31;
    vec2 position = vec2((float(glyph) + fract(across)) / float(GLYPHS), place.y);
    float away = textureLod(digits, position, 0.0).r * DIGIT_RANGE - STROKE_RADIUS;
    return clamp(0.5 - away * line_height / DIGIT_CELL.y, 0.0, 1.0);
}

vec4 printed_values(ivec2 texel)
{
    vec4 value = own_values(picture, picture_mapping, texel);
#if DIFFERENCE
    value = vec4(value.rgb * to_original.x + to_original.y,
                 value.a == picture_mapping.unit
                     ? original_mapping.unit
                     : value.a * (original_mapping.unit / picture_mapping.unit));
    value = abs(value - own_values(original, original_mapping, in_original(texel)));
#endif
    return value;
}

// `inside` is in window pixels from the texel's middle.
vec3 add_values(vec3 under, vec4 value, vec2 inside, bool light)
{
    uvec3 bits = floatBitsToUint(value.rgb);
    bool plain_alpha = value.a == (DIFFERENCE == 1 ? 0.0 : picture_mapping.unit);
    int lines = !plain_alpha ? 4 : bits.r == bits.g && bits.g == bits.b ? 1 : 3;
    vec2 place = inside / (line_height * DIGIT_CELL / DIGIT_CELL.y) + vec2(0.0, 0.5 * float(lines));
    if (place.y < 0.0 || place.y >= float(lines))
        return under;
    int line = int(place.y);
    vec3 hue = lines == 1 || line == 3 ? vec3(1.0) : vec3(equal(ivec3(0, 1, 2), ivec3(line)));
    vec3 tint = light ? (hue == vec3(1.0) ? vec3(0.0) : hue * vec3(0.4, 0.22, 0.5))
                      : mix(vec3(0.72, 0.78, 0.72), vec3(1.0), hue);
    return mix(under, tint, ink(value[line], vec2(place.x, fract(place.y))));
}

// `inside` is in window pixels from the corner of the texel, whose size is `cell`.
vec3 add_detail(vec3 under, bool light, ivec2 texel, vec2 inside, vec2 cell)
{
    if (min(inside.x, inside.y) < 1.0)
        return mix(under, vec3(light ? 0.0 : 1.0), grid_strength);
    if (line_height == 0.0)
        return under;
    return add_values(under, printed_values(texel), inside - 0.5 * cell, light);
}

#endif
