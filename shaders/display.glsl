// From texels to the image's own values, and from those to brightnesses. display/display.c chooses
// the range.

struct mapping {
    float unit;     // the value of a texel of 1: 255, 65,535, or 1 for floats
    float prescale; // a power of two that keeps the arithmetic of any range within a float's
    float black;    // prescaled
    float scale;
    float no_data;
    bool has_no_data;
    bool encoded; // linear light, which is shown in sRGB
};

uniform sampler2D picture;
uniform sampler2D original;
uniform mapping picture_mapping;
uniform mapping original_mapping;
uniform int channel; // 0 for all, or from 1 for red to 4 for alpha

// By its bits, since a compiler may assume that isnan is never true.
bool is_nan(float value)
{
    return (floatBitsToUint(value) & 0x7fffffffu) > 0x7f800000u;
}

vec4 own_values(sampler2D image, mapping map, ivec2 texel)
{
    vec4 value = texelFetch(image, texel, 0);
    if (map.unit > 1.0)
        value = round(value * map.unit);
    return channel == 0 ? value : vec4(vec3(value[channel - 1]), map.unit);
}

bool is_missing(vec4 value, mapping map)
{
    return is_nan(value.r) || is_nan(value.g) || is_nan(value.b) || is_nan(value.a) ||
           (map.has_no_data && value.rgb == vec3(map.no_data));
}

// The range becomes 0 to 1, and what lies beyond is kept as far as `reach`.
vec4 brightness(vec4 value, mapping map, float reach)
{
    vec3 share = clamp((value.rgb * map.prescale - map.black) * map.scale, -reach, 1.0 + reach);
    if (map.encoded) {
        vec3 curve = 1.055 * pow(max(share, 0.0031308), vec3(1.0 / 2.4)) - 0.055;
        share = mix(12.92 * share, curve, greaterThan(share, vec3(0.0031308)));
    }
    return vec4(share, clamp(value.a / map.unit, 0.0, 1.0));
}
