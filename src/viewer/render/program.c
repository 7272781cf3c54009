#include "viewer/render/program.h"

#include "fsc_glad.h"

static void attach_shader(GLuint program, GLenum kind, const char *definitions,
                          const unsigned char *const *parts, int most)
{
    const char *sources[2 + MOST_FRAGMENT_SOURCES] = {"#version 330 core\n", definitions};
    int count = 0;
    for (; count < most && parts[count]; count++) {
        sources[2 + count] = (const char *)parts[count];
    }
    GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 2 + count, sources, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

fsc_status program_use(unsigned *program, const program_sources *sources, fsc_error *error)
{
    if (!*program) {
        *program = glCreateProgram();
        attach_shader(*program, GL_VERTEX_SHADER, sources->definitions, &sources->vertex, 1);
        attach_shader(*program, GL_FRAGMENT_SHADER, sources->definitions, sources->fragment,
                      MOST_FRAGMENT_SOURCES);
        glLinkProgram(*program);
    }
    GLint linked = 0;
    glGetProgramiv(*program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[512] = "";
        glGetProgramInfoLog(*program, sizeof log, NULL, log);
        return fsc_fail(error, FSC_ERROR_GL, "OpenGL refused the viewer's shader: %s", log);
    }
    glUseProgram(*program);
    return FSC_OK;
}

void program_set_integer(unsigned program, const char *name, int value)
{
    glUniform1i(glGetUniformLocation(program, name), value);
}

void program_set_number(unsigned program, const char *name, double value)
{
    glUniform1f(glGetUniformLocation(program, name), (float)value);
}

void program_set_pair(unsigned program, const char *name, double x, double y)
{
    glUniform2f(glGetUniformLocation(program, name), (float)x, (float)y);
}

void program_set_transform(unsigned program, const char *name, transform map)
{
    float matrix[9];
    for (int i = 0; i < 9; i++) {
        matrix[i] = (float)map.matrix[i];
    }
    glUniformMatrix3fv(glGetUniformLocation(program, name), 1, GL_TRUE, matrix);
}
