/* A GLFW program that embeds the library, for the tests to act as.
 *
 * FILTERSCOPE_EXPECT_ROUTE=interop|staged|cpu fails every test whose automatic route is another. */
#ifndef TESTS_GL_HOST_H
#define TESTS_GL_HOST_H

#include "fsc_glad.h"
#include "pictures.h"

#include <GLFW/glfw3.h>

/* It shifts the picture, so a frame that was filtered upside down shows. */
#define LOPSIDED_CHAIN "convolve=kernel=1 0 0/0 2 0/0 0 0:divisor=3,box=1"
#define HOST_TEST(test) cmocka_unit_test_setup_teardown(test, host_setup, host_teardown)
#define HOST_RUN(tests) (host_start() ? host_stop(cmocka_run_group_tests(tests, NULL, NULL)) : 77)

typedef struct host {
    GLFWwindow *window;
    fsc_context *context;
    fsc_gl *gl;
    fsc_chain *chain; /* LOPSIDED_CHAIN */
    fsc_frame source; /* 61x47, with transparency */
    fsc_frame expected;
} host;

/* False if there is no display. */
bool host_start(void);
int host_stop(int failures);
int host_setup(void **state);
/* Fails the test if it left a GL error. */
int host_teardown(void **state);

/* A hidden window, whose context is made current. */
GLFWwindow *host_window(GLFWwindow *share);
fsc_gl *host_connect(fsc_context *context);

/* These go to GL directly. The rows go in as they lie in memory. */
GLuint texture_from(const fsc_frame *frame, GLint format);
GLuint buffer_from(const void *bytes, size_t size);
void buffer_read(GLuint buffer, void *bytes, size_t size);
/* Whether the image's textures, put together, show `expected`. */
bool image_shows(const fsc_gl_image *image, fsc_origin origin, const fsc_frame *expected);

fsc_gl_image *image_own(fsc_gl *gl);
fsc_gl_image *image_of_texture(fsc_gl *gl, GLuint texture, fsc_origin origin);

#endif
