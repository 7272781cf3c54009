// Inks the window pixels that lie on a fault of the check's map, and leaves the rest.
uniform sampler2D faults;
uniform int shift;   // a texel stands for a square of 1 << shift pixels
uniform mat3 to_map; // from window pixels, counted from the top left
uniform float window_height;

out vec4 colour;

const vec3 INK = vec3(1.0, 0.0, 1.0);

void main()
{
    vec3 place = to_map * vec3(gl_FragCoord.x, window_height - gl_FragCoord.y, 1.0);
    vec2 texel = place.xy / (place.z * float(1 << shift));
    bool inside = place.z > 0.0 && all(greaterThanEqual(texel, vec2(0.0))) &&
                  all(lessThan(texel, vec2(textureSize(faults, 0))));
    colour = vec4(INK, inside && texelFetch(faults, ivec2(texel), 0).r > 0.0 ? 1.0 : 0.0);
}
