// Inks the part of mark.vert's quad that is within the radius of its line.
uniform float radius;
uniform vec4 ink;

in vec2 place;
flat in float half_length;
out vec4 colour;

void main()
{
    float away = length(vec2(max(abs(place.x) - half_length, 0.0), place.y));
    colour = vec4(ink.rgb, ink.a * clamp(radius + 0.5 - away, 0.0, 1.0));
}
