// A quad round a line with round ends, as a strip of four vertices with no buffer. Positions are in
// window pixels from the top left.
uniform vec2 window;
uniform vec2 start;
uniform vec2 end;
uniform float radius;

out vec2 place; // along the line from its middle, and across it
flat out float half_length;

void main()
{
    half_length = 0.5 * distance(start, end);
    vec2 along = half_length > 0.0 ? normalize(end - start) : vec2(1.0, 0.0);
    vec2 side = vec2((gl_VertexID & 1) * 2 - 1, (gl_VertexID & 2) - 1);
    place = side * (vec2(half_length, 0.0) + radius + 1.0);
    vec2 position = 0.5 * (start + end) + place.x * along + place.y * vec2(-along.y, along.x);
    gl_Position = vec4((position / window * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
