/* Pixels into and out of the library's images and the host's textures and buffers. */
#include "host.h"

#include <stdlib.h>
#include <string.h>

static void an_image_is_registered_once_for_each_size(void **state)
{
    host *self = *state;
    fsc_gl_image *image = image_own(self->gl);
    assert_int_equal(fsc_gl_image_tile_count(image), 0);
    const int sizes[][2] = {{1, 1}, {64, 3}, {3, 64}, {257, 130}};
    for (unsigned size = 0; size < sizeof sizes / sizeof *sizes; size++) {
        for (unsigned seed = 0; seed < 3; seed++) {
            fsc_frame source = picture_random(sizes[size][0], sizes[size][1], seed, seed == 1);
            fsc_frame expected = picture_filtered(self->chain, &source);
            assert_ok(fsc_gl_write(self->gl, self->chain, &source, image, NULL, &error));
            assert_true(image_shows(image, FSC_ORIGIN_TOP, &expected));
            fsc_frame_destroy(&source);
            fsc_frame_destroy(&expected);
        }
        assert_int_equal(fsc_gl_registrations(self->gl), size + 1);
        assert_int_equal(fsc_gl_image_width(image), sizes[size][0]);
        assert_int_equal(fsc_gl_image_height(image), sizes[size][1]);
    }
}

static void frames_come_from_and_go_to_every_memory(void **state)
{
    host *self = *state;
    fsc_gl_image *image = image_own(self->gl);
    const fsc_memory memories[] = {FSC_MEMORY_HOST, FSC_MEMORY_PINNED,
                                   fsc_context_memory(self->context)};
    for (int index = 0; index < 3; index++) {
        fsc_frame frame;
        assert_ok(fsc_frame_create(self->context, 61, 47, memories[index], &frame, &error));
        assert_ok(fsc_run(self->context, NULL, &self->source, &frame, NULL, &error));
        assert_ok(fsc_gl_write(self->gl, NULL, &frame, image, NULL, &error));
        assert_true(image_shows(image, FSC_ORIGIN_TOP, &self->source));
        assert_ok(fsc_gl_read(self->gl, self->chain, image, &frame, NULL, &error));
        assert_ok(fsc_gl_write(self->gl, NULL, &frame, image, NULL, &error));
        assert_true(image_shows(image, FSC_ORIGIN_TOP, &self->expected));
        fsc_frame_destroy(&frame);
    }
}

static void check_tiles(host *self, fsc_gl *gl, fsc_origin origin)
{
    fsc_gl_image_options options = {.size = sizeof options, .origin = origin, .mipmaps = true};
    fsc_gl_image *image = NULL;
    assert_ok(fsc_gl_image_create(gl, &options, &image, &error));
    assert_ok(fsc_gl_write(gl, NULL, &self->source, image, NULL, &error));
    assert_int_equal(fsc_gl_image_tile_count(image), 4 * 3);
    assert_null(fsc_gl_image_tile(image, 4 * 3));
    const fsc_gl_tile *last = fsc_gl_image_tile(image, 4 * 3 - 1);
    assert_true(last->x == 48 && last->y == 32 && last->width == 13 && last->height == 15);
    assert_true(image_shows(image, origin, &self->source));

    fsc_gl_image *other = image_own(gl);
    assert_ok(fsc_gl_run(gl, self->chain, image, other, NULL, &error));
    assert_true(image_shows(other, FSC_ORIGIN_TOP, &self->expected));
    assert_ok(fsc_gl_run(gl, self->chain, image, image, NULL, &error));
    assert_true(image_shows(image, origin, &self->expected));
}

static void check_tiles_with(host *self, fsc_gl_loader loader, fsc_context *context,
                             fsc_route route)
{
    fsc_gl_options options = {.size = sizeof options, .route = route, .max_texture_size = 16};
    fsc_gl *gl = NULL;
    assert_ok(fsc_gl_create(loader, context, &options, &gl, &error));
    check_tiles(self, gl, FSC_ORIGIN_TOP);
    check_tiles(self, gl, FSC_ORIGIN_BOTTOM);
    fsc_gl_destroy(gl);
}

static void tiles_cover_an_image_with_no_seam(void **state)
{
    host *self = *state;
    check_tiles_with(self, glfwGetProcAddress, self->context, FSC_ROUTE_AUTO);
}

static void an_image_past_the_real_texture_limit_is_whole(void **state)
{
    host *self = *state;
    GLint limit = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    fsc_gl_image *image = image_own(self->gl);
    for (int tall = 0; tall < 2; tall++) {
        fsc_frame source = picture_random(tall ? 2 : limit + 3, tall ? limit + 3 : 2, 5, true);
        assert_ok(fsc_gl_write(self->gl, NULL, &source, image, NULL, &error));
        assert_int_equal(fsc_gl_image_tile_count(image), 2);
        assert_true(image_shows(image, FSC_ORIGIN_TOP, &source));
        fsc_frame_destroy(&source);
    }
}

static void an_image_takes_the_size_of_the_result(void **state)
{
    host *self = *state;
    fsc_chain *chain = chain_from("crop=3:2,rotate=90");
    fsc_frame expected = picture_filtered(chain, &self->source);
    fsc_gl_image *image = NULL;
    assert_ok(fsc_gl_image_create(self->gl, NULL, &image, &error));
    assert_ok(fsc_gl_write(self->gl, chain, &self->source, image, NULL, &error));
    assert_int_equal(fsc_gl_image_width(image), self->source.height - 2);
    assert_true(image_shows(image, FSC_ORIGIN_TOP, &expected));
    assert_refused(fsc_gl_run(self->gl, chain, image, image, NULL, &error), FSC_ERROR_ARGUMENT,
                   "but the destination");
    fsc_frame_destroy(&expected);
    fsc_chain_destroy(chain);
}

static void mipmaps_follow_each_write(void **state)
{
    host *self = *state;
    fsc_gl_image_options options = {.size = sizeof options, .mipmaps = true};
    fsc_gl_image *image = NULL;
    assert_ok(fsc_gl_image_create(self->gl, &options, &image, &error));
    fsc_frame flat = picture_blank(64, 16);
    for (int level = 40; level < 250; level += 100) {
        memset(flat.pixels, level, flat.stride * 16);
        assert_ok(fsc_gl_write(self->gl, NULL, &flat, image, NULL, &error));
        uint8_t smallest[4] = {0};
        glBindTexture(GL_TEXTURE_2D, fsc_gl_image_tile(image, 0)->texture);
        glGenerateMipmap(GL_TEXTURE_2D);
        glGetTexImage(GL_TEXTURE_2D, 6, GL_RGBA, GL_UNSIGNED_BYTE, smallest);
        assert_int_equal(smallest[0], level);
        assert_true(image_shows(image, FSC_ORIGIN_TOP, &flat));
    }
    fsc_frame_destroy(&flat);
}

static void a_texture_is_filtered_upright_in_place(void **state)
{
    host *self = *state;
    const GLint formats[] = {GL_RGBA8, GL_RGBA, GL_SRGB8_ALPHA8};
    for (int index = 0; index < 6; index++) {
        fsc_frame source = self->source;
        source.origin = (fsc_origin)(index % 2);
        fsc_frame once = picture_filtered(self->chain, &source);
        fsc_frame twice = picture_filtered(self->chain, &once);
        GLuint texture = texture_from(&source, formats[index / 2]);
        fsc_gl_image *image = image_of_texture(self->gl, texture, source.origin);
        assert_ok(fsc_gl_run(self->gl, self->chain, image, image, NULL, &error));
        assert_ok(fsc_gl_run(self->gl, self->chain, image, image, NULL, &error));
        assert_true(image_shows(image, source.origin, &twice));
        assert_int_equal(fsc_gl_registrations(self->gl), index + 1);
        fsc_gl_image_destroy(image);
        assert_true(glIsTexture(texture));
        fsc_frame_destroy(&once);
        fsc_frame_destroy(&twice);
    }
}

static void a_run_sees_what_gl_has_just_drawn(void **state)
{
    host *self = *state;
    GLuint texture = texture_from(&self->source, GL_RGBA8);
    fsc_gl_image *image = image_of_texture(self->gl, texture, FSC_ORIGIN_BOTTOM);
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    fsc_chain *invert = chain_from("invert");
    fsc_run_options options = {.size = sizeof options, .asynchronous = true};
    for (int level = 0; level < 255; level += 17) {
        glClearColor((float)level / 255, 0, 1, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        assert_ok(fsc_gl_run(self->gl, invert, image, image, &options, &error));
        uint8_t pixel[4];
        glReadPixels(60, 46, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
        assert_memory_equal(pixel, ((uint8_t[]){(uint8_t)(255 - level), 255, 0, 255}), 4);
    }
    fsc_chain_destroy(invert);
}

/* The buffer holds a wider picture, of which only the left part is wrapped. */
static void check_buffer(host *self, fsc_gl *gl, int wide)
{
    fsc_frame bytes = picture_random(wide, 48, 7, false);
    fsc_frame wanted = picture_random(wide, 48, 7, false);
    size_t size = bytes.stride * 48;
    GLuint buffer = buffer_from(bytes.pixels, size);
    fsc_gl_image *image = NULL;
    assert_ok(fsc_gl_image_wrap_buffer(gl, buffer, 61, 47, bytes.stride, NULL, &image, &error));

    fsc_frame part;
    assert_ok(fsc_frame_crop(&wanted, 0, 0, 61, 47, &part, &error));
    assert_ok(fsc_run(self->context, NULL, &self->expected, &part, NULL, &error));
    assert_ok(fsc_gl_write(gl, NULL, &self->source, image, NULL, &error));
    assert_ok(fsc_gl_run(gl, self->chain, image, image, NULL, &error));
    buffer_read(buffer, bytes.pixels, size);
    assert_true(pictures_equal(&bytes, &wanted));

    fsc_gl_image *texture = image_of_texture(gl, texture_from(&self->source, GL_RGBA8), 0);
    assert_ok(fsc_gl_run(gl, NULL, image, texture, NULL, &error));
    assert_true(image_shows(texture, FSC_ORIGIN_TOP, &self->expected));
    fsc_gl_image_destroy(image);
    assert_true(glIsBuffer(buffer));
    fsc_frame_destroy(&bytes);
    fsc_frame_destroy(&wanted);
}

static void a_buffer_keeps_what_is_not_the_picture(void **state)
{
    host *self = *state;
    check_buffer(self, self->gl, 61);
    check_buffer(self, self->gl, 70);
    assert_int_equal(fsc_gl_registrations(self->gl), 4);
}

static void a_mapped_image_is_filled_in_parts(void **state)
{
    host *self = *state;
    fsc_gl_image *image = image_own(self->gl);
    fsc_frame mapped;
    assert_ok(fsc_gl_map(self->gl, image, 61, 47, &mapped, &error));
    assert_int_equal(mapped.memory == FSC_MEMORY_CUDA, fsc_gl_route(self->gl) == FSC_ROUTE_INTEROP);
    fsc_run_options options = {.size = sizeof options, .stage_count = 1, .asynchronous = true};
    assert_ok(fsc_run(self->context, self->chain, &self->source, &mapped, &options, &error));
    options.first_stage = 1;
    assert_ok(fsc_run(self->context, self->chain, &mapped, &mapped, &options, &error));
    assert_ok(fsc_gl_unmap(self->gl, image, &error));
    assert_true(image_shows(image, FSC_ORIGIN_TOP, &self->expected));
}

static const struct {
    fsc_format format;
    GLint internal;
} formats[] = {
    {FSC_FORMAT_GREY8, GL_R8},    {FSC_FORMAT_GREY16, GL_R16},    {FSC_FORMAT_GREY32F, GL_R32F},
    {FSC_FORMAT_RGBA8, GL_RGBA8}, {FSC_FORMAT_RGBA16, GL_RGBA16}, {FSC_FORMAT_RGBA32F, GL_RGBA32F},
};
enum { FORMATS = sizeof formats / sizeof *formats };

/* Blurred at its own depth, so that the two bytes of a 16-bit sample differ. */
static fsc_frame picture_in(const host *self, fsc_format format)
{
    fsc_frame converted = picture_filtered_as(NULL, &self->source, format);
    fsc_frame blurred = picture_filtered_as(self->chain, &converted, format);
    fsc_frame_destroy(&converted);
    return blurred;
}

static GLint internal_format(const fsc_gl_image *image)
{
    GLint internal = 0;
    glBindTexture(GL_TEXTURE_2D, fsc_gl_image_tile(image, 0)->texture);
    glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_INTERNAL_FORMAT, &internal);
    return internal;
}

/* An odd width passes through the library's image, a texture and a buffer with a gap between rows.
 */
static void check_format(const host *self, fsc_gl *gl, fsc_format format, GLint internal)
{
    /* With no box, whose floats may differ a little between devices. */
    fsc_chain *chain = chain_from("convolve=kernel=1 0 0/0 2 0/0 0 0:divisor=3,gaussian=0.6");
    fsc_frame source = picture_in(self, format);
    fsc_frame once = picture_filtered_as(chain, &source, format);
    fsc_frame twice = picture_filtered_as(chain, &once, format);
    fsc_gl_image_options options = {.size = sizeof options, .format = format};
    fsc_gl_image *own = NULL;
    assert_ok(fsc_gl_image_create(gl, &options, &own, &error));
    assert_ok(fsc_gl_write(gl, chain, &source, own, NULL, &error));
    assert_int_equal(internal_format(own), internal);
    assert_true(image_shows(own, FSC_ORIGIN_TOP, &once));

    fsc_gl_image *texture = image_of_texture(gl, texture_from(&source, internal), FSC_ORIGIN_TOP);
    assert_int_equal(fsc_gl_image_format(texture), format);
    assert_ok(fsc_gl_run(gl, chain, texture, texture, NULL, &error));
    assert_true(image_shows(texture, FSC_ORIGIN_TOP, &once));

    fsc_frame wide = picture_blank_as(63, 47, format);
    GLuint name = buffer_from(wide.pixels, wide.stride * 47);
    fsc_gl_image *buffer = NULL;
    assert_ok(fsc_gl_image_wrap_buffer(gl, name, 61, 47, wide.stride, &options, &buffer, &error));
    assert_ok(fsc_gl_run(gl, chain, own, buffer, NULL, &error));
    buffer_read(name, wide.pixels, wide.stride * 47);
    wide.width = 61;
    assert_true(pictures_equal(&wide, &twice));
    assert_ok(fsc_gl_run(gl, NULL, buffer, texture, NULL, &error));
    assert_ok(fsc_gl_read(gl, NULL, texture, &source, NULL, &error));
    assert_true(pictures_equal(&source, &twice));
    fsc_frame_destroy(&wide);
    fsc_frame_destroy(&source);
    fsc_frame_destroy(&once);
    fsc_frame_destroy(&twice);
    fsc_chain_destroy(chain);
}

static void check_formats(const host *self, fsc_gl_loader loader, fsc_context *context,
                          fsc_route route, int tile_side)
{
    fsc_gl_options options = {
        .size = sizeof options, .route = route, .max_texture_size = tile_side};
    fsc_gl *gl = NULL;
    assert_ok(fsc_gl_create(loader, context, &options, &gl, &error));
    for (int index = 0; index < FORMATS; index++) {
        check_format(self, gl, formats[index].format, formats[index].internal);
    }
    fsc_gl_destroy(gl);
}

static void every_format_is_held_exactly(void **state)
{
    host *self = *state;
    check_formats(self, glfwGetProcAddress, self->context, FSC_ROUTE_AUTO, 0);
}

static void an_image_is_rgba8_unless_it_follows_the_result(void **state)
{
    host *self = *state;
    /* As a program built against the first header passes them: its padding may hold anything. */
    const size_t first_size = offsetof(fsc_gl_image_options, format);
    assert_int_equal(first_size, sizeof(size_t) + 8);
    fsc_gl_image_options options;
    memset(&options, 1, sizeof options);
    options.size = first_size;
    options.origin = FSC_ORIGIN_TOP;
    fsc_gl_image *plain = NULL;
    assert_ok(fsc_gl_image_create(self->gl, &options, &plain, &error));
    options = (fsc_gl_image_options){.size = sizeof options, .follows_result = true};
    fsc_gl_image *follower = NULL;
    assert_ok(fsc_gl_image_create(self->gl, &options, &follower, &error));

    for (int index = 0; index < FORMATS; index++) {
        fsc_frame source = picture_in(self, formats[index].format);
        fsc_frame rounded = picture_filtered(NULL, &source);
        assert_ok(fsc_gl_write(self->gl, NULL, &source, follower, NULL, &error));
        assert_int_equal(internal_format(follower), formats[index].internal);
        assert_true(image_shows(follower, FSC_ORIGIN_TOP, &source));
        assert_ok(fsc_gl_run(self->gl, NULL, follower, plain, NULL, &error));
        assert_int_equal(internal_format(plain), GL_RGBA8);
        assert_true(image_shows(plain, FSC_ORIGIN_TOP, &rounded));
        fsc_frame_destroy(&source);
        fsc_frame_destroy(&rounded);
    }
    assert_int_equal(fsc_gl_registrations(self->gl), 1 + FORMATS);
}

static void a_mapping_and_a_handover_take_a_format(void **state)
{
    host *self = *state;
    fsc_gl_image *image = image_own(self->gl);
    fsc_handover *handover = NULL;
    assert_ok(fsc_handover_create(&handover, &error));
    for (int index = 0; index < FORMATS; index++) {
        const fsc_format format = formats[index].format;
        fsc_frame source = picture_in(self, format);
        fsc_frame *handed = NULL;
        assert_ok(fsc_handover_begin_as(handover, self->context, 61, 47, format, &handed, &error));
        assert_ok(fsc_run(self->context, NULL, &source, handed, NULL, &error));
        assert_ok(fsc_handover_publish(handover, 0, &error));
        fsc_frame mapped;
        assert_ok(fsc_gl_map_as(self->gl, image, 61, 47, format, &mapped, &error));
        assert_ok(
            fsc_run(self->context, NULL, fsc_handover_take(handover, NULL), &mapped, NULL, &error));
        assert_ok(fsc_gl_unmap(self->gl, image, &error));
        assert_true(image_shows(image, FSC_ORIGIN_TOP, &source));

        GLint blue = 0;
        glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_B, &blue);
        assert_int_equal(blue, fsc_format_layout(format) == FSC_LAYOUT_GREY ? GL_RED : GL_BLUE);
        fsc_frame_destroy(&source);
    }
    fsc_handover_destroy(handover);

    fsc_frame mapped;
    assert_refused(fsc_gl_map_as(self->gl, image, 61, 47, FSC_FORMAT_BGR8, &mapped, &error),
                   FSC_ERROR_UNSUPPORTED, "grey or RGBA");
    image = image_of_texture(self->gl, texture_from(&self->source, GL_RGBA8), FSC_ORIGIN_TOP);
    assert_refused(fsc_gl_map_as(self->gl, image, 61, 47, FSC_FORMAT_GREY16, &mapped, &error),
                   FSC_ERROR_ARGUMENT, "the wrapped texture is rgba8");
}

static fsc_gl_function load_only_gl_3_3(const char *name)
{
    return strstr(name, "Storage") && !strstr(name, "Renderbuffer") ? NULL
                                                                    : glfwGetProcAddress(name);
}

static void check_route(host *self, fsc_context *context, fsc_route route)
{
    const fsc_gl_loader loaders[] = {glfwGetProcAddress, load_only_gl_3_3};
    for (int index = 0; index < 2; index++) {
        check_tiles_with(self, loaders[index], context, route);
        check_formats(self, loaders[index], context, route, 35);
        fsc_gl_options options = {.size = sizeof options, .route = route};
        fsc_gl *gl = NULL;
        assert_ok(fsc_gl_create(loaders[index], context, &options, &gl, &error));
        check_buffer(self, gl, 61);
        check_buffer(self, gl, 70);
        fsc_gl_destroy(gl);
    }
}

static void check_devices(host *self, const char *devices, fsc_route route)
{
    fsc_context *context = context_on(devices);
    check_route(self, context, route);
    fsc_context_destroy(context);
}

static void the_cpu_route_gives_the_same_pixels(void **state)
{
    check_devices(*state, "cpu", FSC_ROUTE_CPU);
    check_devices(*state, "cpu,cpu", FSC_ROUTE_CPU);
}

static void every_gpu_route_gives_the_same_pixels(void **state)
{
    if (!has_gpu()) {
        skip();
    }
    host *self = *state;
    const char *const lists[] = {"cuda", "cuda:0,cuda:0", "cpu,cuda:0", "all"};
    for (int index = 0; index < 4; index++) {
        check_devices(self, lists[index], FSC_ROUTE_STAGED);
        if (fsc_gl_route(self->gl) == FSC_ROUTE_INTEROP) {
            check_devices(self, lists[index], FSC_ROUTE_INTEROP);
        }
    }
}

static const struct {
    GLenum name;
    GLint odd;
} pixel_settings[] = {
    {GL_PACK_ALIGNMENT, 8},     {GL_PACK_ROW_LENGTH, 99}, {GL_PACK_SKIP_ROWS, 3},
    {GL_PACK_SKIP_PIXELS, 5},   {GL_PACK_SWAP_BYTES, 1},  {GL_UNPACK_ALIGNMENT, 8},
    {GL_UNPACK_ROW_LENGTH, 77}, {GL_UNPACK_SKIP_ROWS, 2}, {GL_UNPACK_SKIP_PIXELS, 4},
    {GL_UNPACK_SWAP_BYTES, 1},
};
enum { PIXEL_SETTINGS = sizeof pixel_settings / sizeof *pixel_settings };

static GLint integer(GLenum name)
{
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

static void the_hosts_gl_state_neither_matters_nor_changes(void **state)
{
    host *self = *state;
    GLuint texture = texture_from(&self->source, GL_RGBA8);
    GLuint buffer = buffer_from(self->source.pixels, self->source.stride * 47);
    fsc_frame deep = picture_in(self, FSC_FORMAT_GREY16);
    GLuint deep_texture = texture_from(&deep, GL_R16);
    glActiveTexture(GL_TEXTURE3);
    GLuint bystander = texture_from(&self->source, GL_RGBA8);
    GLuint pack = buffer_from(NULL, 4);
    GLuint unpack = buffer_from(NULL, 4);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, pack);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, unpack);
    for (int index = 0; index < PIXEL_SETTINGS; index++) {
        glPixelStorei(pixel_settings[index].name, pixel_settings[index].odd);
    }

    fsc_gl *gl = host_connect(self->context);
    fsc_gl_image *first = image_of_texture(gl, texture, FSC_ORIGIN_TOP);
    fsc_gl_image *second = image_own(gl);
    fsc_gl_image *third = NULL;
    fsc_gl_image *fourth = image_of_texture(gl, deep_texture, FSC_ORIGIN_TOP);
    fsc_frame result = picture_blank(61, 47);
    assert_ok(fsc_gl_image_wrap_buffer(gl, buffer, 61, 47, 0, NULL, &third, &error));
    assert_ok(fsc_gl_run(gl, self->chain, first, second, NULL, &error));
    glEnable(0);
    assert_ok(fsc_gl_run(gl, NULL, second, third, NULL, &error));
    assert_ok(fsc_gl_read(gl, NULL, third, &result, NULL, &error));
    fsc_frame deep_result = picture_blank_as(61, 47, FSC_FORMAT_GREY16);
    fsc_frame deep_expected = picture_filtered_as(self->chain, &deep, FSC_FORMAT_GREY16);
    assert_ok(fsc_gl_run(gl, self->chain, fourth, fourth, NULL, &error));
    assert_ok(fsc_gl_read(gl, NULL, fourth, &deep_result, NULL, &error));
    fsc_gl_destroy(gl);

    assert_true(pictures_equal(&deep_result, &deep_expected));
    assert_true(pictures_equal(&result, &self->expected));
    assert_int_equal(glGetError(), GL_INVALID_ENUM);
    assert_int_equal(integer(GL_ACTIVE_TEXTURE), GL_TEXTURE3);
    assert_int_equal(integer(GL_TEXTURE_BINDING_2D), bystander);
    assert_int_equal(integer(GL_ARRAY_BUFFER_BINDING), unpack);
    assert_int_equal(integer(GL_PIXEL_PACK_BUFFER_BINDING), pack);
    assert_int_equal(integer(GL_PIXEL_UNPACK_BUFFER_BINDING), unpack);
    for (int index = 0; index < PIXEL_SETTINGS; index++) {
        assert_int_equal(integer(pixel_settings[index].name), pixel_settings[index].odd);
    }
    fsc_frame_destroy(&result);
    fsc_frame_destroy(&deep);
    fsc_frame_destroy(&deep_result);
    fsc_frame_destroy(&deep_expected);
}

static int count_objects(void)
{
    int count = 0;
    for (GLuint name = 1; name < 200; name++) {
        count += glIsTexture(name) + glIsBuffer(name) + glIsSampler(name);
    }
    return count;
}

static void destroying_leaves_no_gl_object(void **state)
{
    host *self = *state;
    int before = count_objects();
    fsc_gl *gl = host_connect(self->context);
    fsc_gl_image *image = image_own(gl);
    fsc_frame mapped;
    assert_ok(fsc_gl_write(gl, NULL, &self->source, image, NULL, &error));
    assert_ok(fsc_gl_map(gl, image, 5, 5, &mapped, &error));
    assert_true(count_objects() > before);
    fsc_gl_destroy(gl);
    assert_int_equal(count_objects(), before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(an_image_is_registered_once_for_each_size),
        HOST_TEST(frames_come_from_and_go_to_every_memory),
        HOST_TEST(tiles_cover_an_image_with_no_seam),
        HOST_TEST(an_image_past_the_real_texture_limit_is_whole),
        HOST_TEST(an_image_takes_the_size_of_the_result),
        HOST_TEST(mipmaps_follow_each_write),
        HOST_TEST(a_texture_is_filtered_upright_in_place),
        HOST_TEST(a_run_sees_what_gl_has_just_drawn),
        HOST_TEST(a_buffer_keeps_what_is_not_the_picture),
        HOST_TEST(a_mapped_image_is_filled_in_parts),
        HOST_TEST(every_format_is_held_exactly),
        HOST_TEST(an_image_is_rgba8_unless_it_follows_the_result),
        HOST_TEST(a_mapping_and_a_handover_take_a_format),
        HOST_TEST(the_cpu_route_gives_the_same_pixels),
        HOST_TEST(every_gpu_route_gives_the_same_pixels),
        HOST_TEST(the_hosts_gl_state_neither_matters_nor_changes),
        HOST_TEST(destroying_leaves_no_gl_object),
    };
    return HOST_RUN(tests);
}
