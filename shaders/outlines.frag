// Outlines the picture's objects and dims its background, to be blended over the original. A window
// pixel is on an outline if some object is under it and some background is near it. That costs the
// same for any number of objects. This follows display.glsl.

uniform float black;
uniform float thickness; // in window pixels

out vec4 colour;

const vec3 INK = vec3(0.0, 0.9, 1.0);
const float DIMMING = 0.25;
const float MOST_TAPS = 6.0; // along each axis

bool is_object(vec2 position)
{
    ivec2 texel = clamp(base + ivec2(position), ivec2(0), textureSize(picture, 0) - 1);
    vec3 value = texelFetch(picture, texel, 0).rgb * picture_mapping.unit;
    float luma = value.r == value.g && value.g == value.b ? value.r : dot(value, LUMA);
    return !is_nan(luma) && (picture_mapping.unit > 1.0 ? round(luma) : luma) != black;
}

// Looks at the texels from `low` to `high`, or at some of them if they are many.
bool finds(bool object, vec2 low, vec2 high)
{
    low = floor(low + NUDGE);
    high = max(floor(high - NUDGE), low);
    vec2 gaps = min(high - low, MOST_TAPS - 1.0);
    vec2 stride = (high - low) / max(gaps, 1.0);
    for (float y = 0.0; y <= gaps.y; y++) {
        for (float x = 0.0; x <= gaps.x; x++) {
            if (is_object(low + round(vec2(x, y) * stride)) == object)
                return true;
        }
    }
    return false;
}

void main()
{
    vec2 low = corner + window_pixel() * texels_per_pixel;
    vec2 high = low + texels_per_pixel;
    vec2 reach = thickness * texels_per_pixel;
    if (finds(true, low, high))
        colour = vec4(INK, finds(false, low - reach, high + reach) ? 1.0 : 0.0);
    else
        colour = vec4(0.0, 0.0, 0.0, DIMMING);
}
