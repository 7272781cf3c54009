/* What the interop route asks of CUDA, and what it does when CUDA refuses. It needs the mock, and
 * two emulated GPUs. */
#include "host.h"
#include "mock_interop.h"

#include <string.h>

static void a_frame_costs_one_map_and_no_registration(void **state)
{
    host *self = *state;
    fsc_gl_image *own = image_own(self->gl);
    fsc_gl_image *wrapped = image_of_texture(self->gl, texture_from(&self->source, GL_RGBA8), 0);
    assert_ok(fsc_gl_write(self->gl, NULL, &self->source, own, NULL, &error));
    mock_interop before = mock;
    for (int frame = 0; frame < 3; frame++) {
        assert_ok(fsc_gl_write(self->gl, self->chain, &self->source, own, NULL, &error));
        assert_ok(fsc_gl_run(self->gl, self->chain, wrapped, own, NULL, &error));
    }
    assert_int_equal(mock.map_calls, before.map_calls + 6);
    assert_int_equal(mock.registrations, before.registrations);
    assert_int_equal(mock.mapped, 0);
    fsc_gl_image_destroy(own);
    fsc_gl_image_destroy(wrapped);
    assert_int_equal(mock.registered, 0);
}

static void an_object_that_cuda_refuses_is_staged_alone(void **state)
{
    host *self = *state;
    fsc_gl_options options = {.size = sizeof options, .route = FSC_ROUTE_INTEROP};
    fsc_gl *insistent = NULL;
    assert_ok(fsc_gl_create(glfwGetProcAddress, self->context, &options, &insistent, &error));
    GLuint texture = texture_from(&self->source, GL_RGBA8);
    fsc_gl_image *refused = NULL;
    mock.refuse_textures = true;
    assert_refused(fsc_gl_image_wrap_texture(insistent, texture, NULL, &refused, &error),
                   FSC_ERROR_DEVICE, "register an OpenGL texture");
    refused = image_of_texture(self->gl, texture, FSC_ORIGIN_TOP);
    mock.refuse_textures = false;
    assert_int_equal(mock.registered, 0);

    fsc_gl_image *own = image_own(self->gl);
    assert_ok(fsc_gl_run(self->gl, self->chain, refused, own, NULL, &error));
    assert_ok(fsc_gl_run(self->gl, NULL, own, refused, NULL, &error));
    assert_true(image_shows(refused, FSC_ORIGIN_TOP, &self->expected));
    fsc_gl_destroy(insistent);
}

static void check_route(host *self, const char *devices, fsc_route route, const char *reason)
{
    fsc_context *context = context_on(devices);
    fsc_gl *gl = NULL;
    assert_ok(fsc_gl_create(glfwGetProcAddress, context, NULL, &gl, &error));
    assert_int_equal(fsc_gl_route(gl), route);
    if (reason) {
        assert_non_null(strstr(fsc_gl_route_reason(gl), reason));
    }
    fsc_gl_image *image = image_of_texture(gl, texture_from(&self->source, GL_RGBA8), 0);
    assert_ok(fsc_gl_run(gl, self->chain, image, image, NULL, &error));
    assert_true(image_shows(image, FSC_ORIGIN_TOP, &self->expected));
    fsc_gl_destroy(gl);
    fsc_context_destroy(context);
    assert_int_equal(mock.registered, 0);
}

static void a_driver_that_names_a_device_but_shares_nothing_is_staged(void **state)
{
    mock.refuse_textures = true;
    check_route(*state, "cuda", FSC_ROUTE_STAGED, "could not register");
    mock.refuse_textures = false;
    mock.refuse_maps = true;
    check_route(*state, "cuda", FSC_ROUTE_STAGED, "could not map");
    mock.refuse_maps = false;
}

static void the_display_may_be_on_any_gpu(void **state)
{
    mock.display_device = 1;
    check_route(*state, "cuda:0", FSC_ROUTE_STAGED,
                "runs on cuda:1, but the filters run on cuda:0");
    check_route(*state, "cuda:1", FSC_ROUTE_INTEROP, NULL);
    check_route(*state, "cuda:0,cuda:1", FSC_ROUTE_INTEROP, NULL);
    mock.display_device = 0;
}

static void a_mapping_that_is_too_small_is_not_written(void **state)
{
    host *self = *state;
    fsc_gl_image *image = image_own(self->gl);
    mock.missing_bytes = 4;
    assert_refused(fsc_gl_write(self->gl, NULL, &self->source, image, NULL, &error),
                   FSC_ERROR_ARGUMENT, "holds 11464 bytes, but an image of 61x47 needs 11468");
    mock.missing_bytes = 0;
    assert_int_equal(mock.mapped, 0);
    assert_ok(fsc_gl_write(self->gl, NULL, &self->source, image, NULL, &error));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(a_frame_costs_one_map_and_no_registration),
        HOST_TEST(an_object_that_cuda_refuses_is_staged_alone),
        HOST_TEST(a_driver_that_names_a_device_but_shares_nothing_is_staged),
        HOST_TEST(the_display_may_be_on_any_gpu),
        HOST_TEST(a_mapping_that_is_too_small_is_not_written),
    };
    return HOST_RUN(tests);
}
