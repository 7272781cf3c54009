// From window pixels to texels, from those to the image's own values, and from those to
// brightnesses. display/display.c chooses the range.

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

// Positions count from `base`, a texel in or near the window, so that floats stay precise.
uniform ivec2 base;
uniform vec2 corner; // where the window's top left corner is
uniform vec2 texels_per_pixel;
uniform float window_height;

const vec3 LUMA = vec3(0.299, 0.587, 0.114);
const float NUDGE = 1.0 / 1024.0; // as in display/transform.c

vec2 window_pixel()
{
    return floor(vec2(gl_FragCoord.x, window_height - gl_FragCoord.y));
}

#if MOVED
// For the difference, from the picture's positions to the original's, which count from
// `original_base`. Otherwise, from the window's to the picture's.
uniform mat3 placement;
uniform ivec2 original_base;

vec2 placed(vec2 position)
{
    vec3 projected = placement * vec3(position, 1.0);
    return projected.z > 0.0 ? clamp(projected.xy / projected.z, -1e6, 1e6) : vec2(-1e6);
}

ivec2 origin_of(ivec2 texel)
{
    return original_base + ivec2(floor(placed(vec2(texel - base) + 0.5) + NUDGE));
}

bool holds(sampler2D image, ivec2 texel)
{
    return texel == clamp(texel, ivec2(0), textureSize(image, 0) - 1);
}
#endif

// The original's texel that one of the picture's came from.
ivec2 in_original(ivec2 texel)
{
#if MOVED
    return clamp(origin_of(texel), ivec2(0), textureSize(original, 0) - 1);
#else
    return texel;
#endif
}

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
