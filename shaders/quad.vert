// A quad over the whole viewport, as a strip of four vertices with no buffer.
void main()
{
    gl_Position = vec4((gl_VertexID & 1) * 2 - 1, (gl_VertexID & 2) - 1, 0, 1);
}
