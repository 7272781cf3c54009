#include "host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool host_start(void)
{
    if (!glfwInit()) {
        puts("skipped: there is no display");
        return false;
    }
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    return true;
}

int host_stop(int failures)
{
    glfwTerminate();
    return failures != 0;
}

GLFWwindow *host_window(GLFWwindow *share)
{
    GLFWwindow *window = glfwCreateWindow(32, 32, "test", NULL, share);
    assert_non_null(window);
    glfwMakeContextCurrent(window);
    assert_true(GLAD_GL_VERSION_3_3 || gladLoadGL(glfwGetProcAddress));
    return window;
}

fsc_gl *host_connect(fsc_context *context)
{
    fsc_gl *gl = NULL;
    assert_ok(fsc_gl_create(glfwGetProcAddress, context, NULL, &gl, &error));
    const char *expected = getenv("FILTERSCOPE_EXPECT_ROUTE");
    if (expected && strcmp(expected, fsc_route_name(fsc_gl_route(gl))) != 0) {
        fail_msg("the route is %s, not %s (%s)", fsc_route_name(fsc_gl_route(gl)), expected,
                 fsc_gl_route_reason(gl) ? fsc_gl_route_reason(gl) : "interop works");
    }
    return gl;
}

int host_setup(void **state)
{
    host *self = calloc(1, sizeof *self);
    assert_non_null(self);
    *state = self;
    self->window = host_window(NULL);
    self->context = context_on("auto");
    self->gl = host_connect(self->context);
    self->chain = chain_from(LOPSIDED_CHAIN);
    self->source = picture_random(61, 47, 1, false);
    self->expected = picture_filtered(self->chain, &self->source);
    return 0;
}

int host_teardown(void **state)
{
    host *self = *state;
    glfwMakeContextCurrent(self->window);
    fsc_gl_destroy(self->gl);
    GLenum left = glGetError();
    fsc_context_destroy(self->context);
    fsc_chain_destroy(self->chain);
    fsc_frame_destroy(&self->source);
    fsc_frame_destroy(&self->expected);
    glfwDestroyWindow(self->window);
    free(self);
    assert_int_equal(left, GL_NO_ERROR);
    return 0;
}

static GLenum channels_of(const fsc_frame *frame)
{
    return fsc_format_layout(frame->format) == FSC_LAYOUT_GREY ? GL_RED : GL_RGBA;
}

static GLenum type_of(const fsc_frame *frame)
{
    static const GLenum types[] = {GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_FLOAT};
    return types[fsc_format_sample(frame->format)];
}

GLuint texture_from(const fsc_frame *frame, GLint format)
{
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, format, frame->width, frame->height, 0, channels_of(frame),
                 type_of(frame), frame->pixels);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    return texture;
}

GLuint buffer_from(const void *bytes, size_t size)
{
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, bytes, GL_DYNAMIC_DRAW);
    return buffer;
}

void buffer_read(GLuint buffer, void *bytes, size_t size)
{
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glGetBufferSubData(GL_ARRAY_BUFFER, 0, (GLsizeiptr)size, bytes);
}

static bool tile_shows(const fsc_gl_tile *tile, fsc_origin origin, const fsc_frame *expected)
{
    fsc_frame part;
    assert_ok(fsc_frame_crop(expected, tile->x, tile->y, tile->width, tile->height, &part, &error));
    fsc_frame held = picture_blank_as(tile->width, tile->height, expected->format);
    held.origin = origin;
    glBindTexture(GL_TEXTURE_2D, tile->texture);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glGetTexImage(GL_TEXTURE_2D, 0, channels_of(&held), type_of(&held), held.pixels);
    glPixelStorei(GL_PACK_ALIGNMENT, 4);
    bool equal = pictures_equal(&held, &part);
    fsc_frame_destroy(&held);
    return equal;
}

bool image_shows(const fsc_gl_image *image, fsc_origin origin, const fsc_frame *expected)
{
    int covered = 0;
    for (int index = 0; index < fsc_gl_image_tile_count(image); index++) {
        const fsc_gl_tile *tile = fsc_gl_image_tile(image, index);
        covered += tile_shows(tile, origin, expected) ? tile->width * tile->height : 0;
    }
    return covered == expected->width * expected->height;
}

fsc_gl_image *image_own(fsc_gl *gl)
{
    fsc_gl_image *image = NULL;
    assert_ok(fsc_gl_image_create(gl, NULL, &image, &error));
    return image;
}

fsc_gl_image *image_of_texture(fsc_gl *gl, GLuint texture, fsc_origin origin)
{
    fsc_gl_image_options options = {.size = sizeof options, .origin = origin};
    fsc_gl_image *image = NULL;
    assert_ok(fsc_gl_image_wrap_texture(gl, texture, &options, &image, &error));
    return image;
}
