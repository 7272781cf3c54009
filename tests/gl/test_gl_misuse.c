/* Each mistake is an error that names its cause, after which the handle still works. */
#include "host.h"

#include <string.h>

static void check_still_works(host *self)
{
    fsc_gl_image *image = image_own(self->gl);
    assert_ok(fsc_gl_write(self->gl, self->chain, &self->source, image, NULL, &error));
    assert_true(image_shows(image, FSC_ORIGIN_TOP, &self->expected));
}

static void check_calls_refused(host *self, fsc_gl_image *image, const char *words)
{
    fsc_gl *gl = self->gl;
    fsc_gl_image *other = NULL;
    fsc_frame frame = self->source;
    assert_refused(fsc_gl_image_create(gl, NULL, &other, &error), FSC_ERROR_GL, words);
    assert_refused(fsc_gl_image_wrap_texture(gl, 1, NULL, &other, &error), FSC_ERROR_GL, words);
    assert_refused(fsc_gl_image_wrap_buffer(gl, 1, 1, 1, 0, NULL, &other, &error), FSC_ERROR_GL,
                   words);
    assert_refused(fsc_gl_write(gl, NULL, &frame, image, NULL, &error), FSC_ERROR_GL, words);
    assert_refused(fsc_gl_read(gl, NULL, image, &frame, NULL, &error), FSC_ERROR_GL, words);
    assert_refused(fsc_gl_run(gl, NULL, image, image, NULL, &error), FSC_ERROR_GL, words);
    assert_refused(fsc_gl_map(gl, image, 1, 1, &frame, &error), FSC_ERROR_GL, words);
    assert_refused(fsc_gl_unmap(gl, image, &error), FSC_ERROR_GL, words);
    assert_null(other);
}

static void no_current_context(void **state)
{
    host *self = *state;
    const char *words = "no OpenGL context is current";
    fsc_gl_image *image = image_own(self->gl);
    assert_ok(fsc_gl_write(self->gl, NULL, &self->source, image, NULL, &error));
    glfwMakeContextCurrent(NULL);
    fsc_gl *gl = NULL;
    int device = 0;
    assert_refused(fsc_gl_create(glfwGetProcAddress, self->context, NULL, &gl, &error),
                   FSC_ERROR_GL, words);
    assert_refused(fsc_gl_find_device(glfwGetProcAddress, &device, &error), FSC_ERROR_GL, words);
    check_calls_refused(self, image, words);
    glfwMakeContextCurrent(self->window);
    check_still_works(self);
}

static void a_context_that_does_not_share(void **state)
{
    host *self = *state;
    fsc_gl_image *image = image_own(self->gl);
    assert_ok(fsc_gl_write(self->gl, NULL, &self->source, image, NULL, &error));
    GLFWwindow *stranger = host_window(NULL);
    /* Its objects have the same names as the first handle's. */
    fsc_gl *gl = host_connect(self->context);
    check_calls_refused(self, image, "does not share");
    fsc_gl_destroy(gl);
    glfwDestroyWindow(stranger);
    glfwMakeContextCurrent(self->window);
    check_still_works(self);
}

static void names_that_are_no_texture_or_buffer(void **state)
{
    host *self = *state;
    fsc_gl *gl = self->gl;
    fsc_gl_image *image = NULL;
    assert_refused(fsc_gl_image_wrap_texture(gl, 0, NULL, &image, &error), FSC_ERROR_ARGUMENT,
                   "0 is not the name of a texture");
    assert_refused(fsc_gl_image_wrap_buffer(gl, 4242, 1, 1, 0, NULL, &image, &error),
                   FSC_ERROR_ARGUMENT, "4242 is not the name of a buffer");
    GLuint texture = texture_from(&self->source, GL_RGBA8);
    assert_refused(fsc_gl_image_wrap_buffer(gl, texture, 1, 1, 0, NULL, &image, &error),
                   FSC_ERROR_ARGUMENT, "but a texture has that name");
    glDeleteTextures(1, &texture);
    assert_refused(fsc_gl_image_wrap_texture(gl, buffer_from(NULL, 4), NULL, &image, &error),
                   FSC_ERROR_ARGUMENT, "but a buffer has that name");
    assert_null(image);
    assert_int_equal(fsc_gl_registrations(gl), 0);
}

static void textures_that_cannot_be_filtered(void **state)
{
    host *self = *state;
    fsc_gl *gl = self->gl;
    fsc_gl_image *image = NULL;
    assert_refused(fsc_gl_image_wrap_texture(gl, texture_from(&self->source, GL_RGBA16F), NULL,
                                             &image, &error),
                   FSC_ERROR_UNSUPPORTED, "internal format 0x881A");
    assert_refused(
        fsc_gl_image_wrap_texture(gl, texture_from(&self->source, GL_RGB8), NULL, &image, &error),
        FSC_ERROR_UNSUPPORTED, "only GL_RGBA8");
    GLuint textures[2];
    glGenTextures(2, textures);
    glBindTexture(GL_TEXTURE_CUBE_MAP, textures[0]);
    glBindTexture(GL_TEXTURE_2D, textures[1]);
    assert_refused(fsc_gl_image_wrap_texture(gl, textures[0], NULL, &image, &error),
                   FSC_ERROR_UNSUPPORTED, "is not a GL_TEXTURE_2D");
    assert_refused(fsc_gl_image_wrap_texture(gl, textures[1], NULL, &image, &error),
                   FSC_ERROR_ARGUMENT, "has no storage");
    check_still_works(self);
}

static void buffers_that_do_not_hold_the_picture(void **state)
{
    host *self = *state;
    fsc_gl *gl = self->gl;
    fsc_gl_image *image = NULL;
    GLuint buffer = buffer_from(NULL, 399);
    assert_refused(fsc_gl_image_wrap_buffer(gl, buffer, 10, 10, 0, NULL, &image, &error),
                   FSC_ERROR_ARGUMENT, "holds 399 bytes, but an image of 10x10 needs 400");
    assert_refused(fsc_gl_image_wrap_buffer(gl, buffer, 2, 2, 4, NULL, &image, &error),
                   FSC_ERROR_ARGUMENT, "stride of 4");
    assert_refused(fsc_gl_image_wrap_buffer(gl, buffer, 2, 2, 9, NULL, &image, &error),
                   FSC_ERROR_ARGUMENT, "stride of 9");
    assert_refused(
        fsc_gl_image_wrap_buffer(gl, buffer, 2, 3, SIZE_MAX / 2 + 1, NULL, &image, &error),
        FSC_ERROR_ARGUMENT, "stride");
    assert_refused(fsc_gl_image_wrap_buffer(gl, buffer, 70000, 1, 0, NULL, &image, &error),
                   FSC_ERROR_LIMIT, "65,535");
    glMapBuffer(GL_ARRAY_BUFFER, GL_READ_ONLY);
    assert_refused(fsc_gl_image_wrap_buffer(gl, buffer, 2, 2, 0, NULL, &image, &error),
                   FSC_ERROR_ARGUMENT, "is mapped");
    glUnmapBuffer(GL_ARRAY_BUFFER);
    assert_ok(fsc_gl_image_wrap_buffer(gl, buffer, 2, 2, 0, NULL, &image, &error));
    assert_refused(fsc_gl_write(gl, NULL, &self->source, image, NULL, &error), FSC_ERROR_ARGUMENT,
                   "the picture is 61x47, but the wrapped buffer is 2x2");
    check_still_works(self);
}

/* NVIDIA's GL itself refuses new storage for an object that CUDA has registered. */
static void check_new_storage(host *self, fsc_gl_image *image, const char *words)
{
    if (glGetError() == GL_INVALID_OPERATION) {
        assert_int_equal(fsc_gl_route(self->gl), FSC_ROUTE_INTEROP);
        assert_ok(fsc_gl_run(self->gl, NULL, image, image, NULL, &error));
    } else {
        assert_refused(fsc_gl_run(self->gl, NULL, image, image, NULL, &error), FSC_ERROR_ARGUMENT,
                       words);
    }
}

static void objects_that_change_behind_their_image(void **state)
{
    host *self = *state;
    fsc_gl *gl = self->gl;
    GLuint texture = texture_from(&self->source, GL_RGBA8);
    fsc_gl_image *image = image_of_texture(gl, texture, FSC_ORIGIN_TOP);
    fsc_gl_image *other = NULL;
    assert_refused(fsc_gl_image_wrap_texture(gl, texture, NULL, &other, &error), FSC_ERROR_ARGUMENT,
                   "already belongs to an image");
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 5, 6, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    check_new_storage(self, image, "was 61x47 when it was wrapped, but is now 5x6");
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R16, 61, 47, 0, GL_RED, GL_UNSIGNED_SHORT, NULL);
    check_new_storage(self, image, "was rgba8 when it was wrapped, but is now grey16");
    glDeleteTextures(1, &texture);
    assert_refused(fsc_gl_run(gl, NULL, image, image, NULL, &error), FSC_ERROR_ARGUMENT,
                   "is not the name of a texture");

    GLuint buffer = buffer_from(NULL, 400);
    assert_ok(fsc_gl_image_wrap_buffer(gl, buffer, 10, 10, 0, NULL, &other, &error));
    glBufferData(GL_ARRAY_BUFFER, 40, NULL, GL_DYNAMIC_DRAW);
    check_new_storage(self, other, "holds 40 bytes, but an image of 10x10 needs 400");
    check_still_works(self);
}

static bool always(void *data)
{
    (void)data;
    return true;
}

static void wrong_arguments(void **state)
{
    host *self = *state;
    fsc_gl *gl = self->gl;
    fsc_gl_image *image = image_own(gl);
    fsc_frame frame = self->source;
    assert_refused(fsc_gl_read(gl, NULL, image, &frame, NULL, &error), FSC_ERROR_ARGUMENT, "empty");
    assert_refused(fsc_gl_write(NULL, NULL, &frame, image, NULL, &error), FSC_ERROR_ARGUMENT,
                   "no fsc_gl");
    assert_refused(fsc_gl_write(gl, NULL, NULL, image, NULL, &error), FSC_ERROR_ARGUMENT, "source");
    assert_refused(fsc_gl_write(gl, NULL, &frame, NULL, NULL, &error), FSC_ERROR_ARGUMENT,
                   "destination");
    assert_refused(fsc_gl_unmap(gl, image, &error), FSC_ERROR_ARGUMENT, "fsc_gl_map");
    assert_refused(fsc_gl_map(gl, image, 0, 0, &frame, &error), FSC_ERROR_ARGUMENT, "no pixels");
    fsc_run_options options = {.size = sizeof options, .first_stage = 9};
    assert_refused(fsc_gl_write(gl, self->chain, &frame, image, &options, &error),
                   FSC_ERROR_ARGUMENT, "stage 9");
    options = (fsc_run_options){.size = sizeof options, .cancelled = always};
    assert_refused(fsc_gl_write(gl, self->chain, &frame, image, &options, &error),
                   FSC_ERROR_CANCELLED, "");
    assert_refused(fsc_gl_read(gl, NULL, image, NULL, NULL, &error), FSC_ERROR_ARGUMENT,
                   "destination");
    frame.width = 60;
    assert_refused(fsc_gl_read(gl, NULL, image, &frame, NULL, &error), FSC_ERROR_ARGUMENT, "60x47");
    frame.format = (fsc_format)77;
    assert_refused(fsc_gl_write(gl, NULL, &frame, image, NULL, &error), FSC_ERROR_UNSUPPORTED,
                   "77");

    fsc_gl *second = host_connect(self->context);
    assert_refused(fsc_gl_run(second, NULL, image, image, NULL, &error), FSC_ERROR_ARGUMENT,
                   "not an image of this fsc_gl");
    fsc_gl_destroy(second);
    assert_ok(fsc_gl_map(gl, image, 61, 47, &frame, &error));
    assert_refused(fsc_gl_map(gl, image, 9, 9, &frame, &error), FSC_ERROR_ARGUMENT, "is mapped");
    check_still_works(self);
}

static const GLubyte *GLAD_API_PTR name_embedded(GLenum name)
{
    (void)name;
    return (const GLubyte *)"OpenGL ES 3.2";
}

static const GLubyte *GLAD_API_PTR name_old(GLenum name)
{
    (void)name;
    return (const GLubyte *)"2.1 Mesa";
}

static fsc_gl_function load_embedded(const char *name)
{
    return strcmp(name, "glGetString") ? NULL : (fsc_gl_function)name_embedded;
}

static fsc_gl_function load_old(const char *name)
{
    return strcmp(name, "glGetString") ? NULL : (fsc_gl_function)name_old;
}

static fsc_gl_function load_all_but_one(const char *name)
{
    return strcmp(name, "glFenceSync") ? glfwGetProcAddress(name) : NULL;
}

static void hosts_that_cannot_be_served(void **state)
{
    host *self = *state;
    fsc_gl *gl = NULL;
    assert_refused(fsc_gl_create(NULL, self->context, NULL, &gl, &error), FSC_ERROR_ARGUMENT,
                   "no GL loader");
    assert_refused(fsc_gl_create(glfwGetProcAddress, NULL, NULL, &gl, &error), FSC_ERROR_ARGUMENT,
                   "fsc_context");
    assert_refused(fsc_gl_create(load_embedded, self->context, NULL, &gl, &error),
                   FSC_ERROR_UNSUPPORTED, "\"OpenGL ES 3.2\"");
    assert_refused(fsc_gl_create(load_old, self->context, NULL, &gl, &error), FSC_ERROR_UNSUPPORTED,
                   "3.3 or later");
    assert_refused(fsc_gl_create(load_all_but_one, self->context, NULL, &gl, &error), FSC_ERROR_GL,
                   "does not give OpenGL 3.3's functions");
    assert_null(gl);
}

static void routes_that_are_impossible(void **state)
{
    host *self = *state;
    fsc_context *cpu = context_on("cpu");
    fsc_gl *gl = NULL;
    fsc_gl_options options = {.size = sizeof options, .route = FSC_ROUTE_STAGED};
    assert_refused(fsc_gl_create(glfwGetProcAddress, cpu, &options, &gl, &error),
                   FSC_ERROR_NO_DEVICE, "the staged route cannot be used: the CPU");
    options.route = (fsc_route)9;
    assert_refused(fsc_gl_create(glfwGetProcAddress, cpu, &options, &gl, &error),
                   FSC_ERROR_ARGUMENT, "no route 9");
    fsc_context_destroy(cpu);

    int device = 0;
    if (fsc_gl_route(self->gl) == FSC_ROUTE_INTEROP) {
        assert_null(fsc_gl_route_reason(self->gl));
        assert_ok(fsc_gl_find_device(glfwGetProcAddress, &device, &error));
        assert_int_equal(device, fsc_context_device(self->context, 0));
        return;
    }
    const char *reason = fsc_gl_route_reason(self->gl);
    assert_true(strlen(reason) > 10);
    options.route = FSC_ROUTE_INTEROP;
    assert_refused(fsc_gl_create(glfwGetProcAddress, self->context, &options, &gl, &error),
                   FSC_ERROR_NO_DEVICE, reason);
    check_still_works(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(no_current_context),
        HOST_TEST(a_context_that_does_not_share),
        HOST_TEST(names_that_are_no_texture_or_buffer),
        HOST_TEST(textures_that_cannot_be_filtered),
        HOST_TEST(buffers_that_do_not_hold_the_picture),
        HOST_TEST(objects_that_change_behind_their_image),
        HOST_TEST(wrong_arguments),
        HOST_TEST(hosts_that_cannot_be_served),
        HOST_TEST(routes_that_are_impossible),
    };
    return HOST_RUN(tests);
}
