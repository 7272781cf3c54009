/* Fails each allocation of the public API in turn. Every call must then either report that memory
 * ran out or give the usual result, and nothing may leak. */
#include "failing_allocator.h"
#include "host.h"

#include <string.h>

/* Everything that a story may make, so that one function can destroy it. */
typedef struct story {
    const char *argument;
    const char *devices;
    fsc_error error;
    uint64_t digest; /* of its results */
    fsc_chain *chains[2];
    fsc_config *configs[2];
    fsc_text texts[3];
    fsc_context *context;
    fsc_frame frames[2];
    fsc_timer *timer;
    fsc_handover *handover;
    fsc_gl *gl;
} story;

#define STEP(call)                                                                                 \
    do {                                                                                           \
        fsc_status step_status = (call);                                                           \
        if (step_status != FSC_OK) {                                                               \
            return step_status;                                                                    \
        }                                                                                          \
    } while (0)

static fsc_frame picture;

static void digest(story *self, const void *bytes, size_t size)
{
    for (size_t index = 0; index < size; index++) {
        self->digest = self->digest * 1099511628211U + ((const uint8_t *)bytes)[index];
    }
}

static void digest_chain(story *self, const fsc_chain *chain)
{
    char spec[1000];
    digest(self, spec, fsc_chain_format(chain, spec, sizeof spec));
}

static void digest_frame(story *self, const fsc_frame *frame)
{
    digest(self, frame->pixels, frame->stride * (size_t)frame->height);
}

static void end_story(story *self)
{
    fsc_gl_destroy(self->gl);
    fsc_handover_destroy(self->handover);
    fsc_timer_destroy(self->timer);
    fsc_context_destroy(self->context);
    for (int index = 0; index < 2; index++) {
        fsc_chain_destroy(self->chains[index]);
        fsc_config_destroy(self->configs[index]);
        fsc_frame_destroy(&self->frames[index]);
    }
    for (int index = 0; index < 3; index++) {
        fsc_text_destroy(&self->texts[index]);
    }
}

typedef fsc_status story_teller(story *self, fsc_error *error);

/* Returns whether the story reached the allocation that fails. */
static bool tell_failing(story_teller *tell, const story *whole, long successes, bool for_good)
{
    story self = {.argument = whole->argument, .devices = whole->devices};
    allocator_arm(successes, for_good);
    fsc_status status = tell(&self, &self.error);
    end_story(&self);
    bool failed = allocator_disarm();
    bool reported = failed && status == FSC_ERROR_MEMORY && self.error.status == status &&
                    self.error.message[0];
    bool unharmed = status == FSC_OK && self.digest == whole->digest;
    if (!(reported || unharmed) || allocator_live_blocks() != 0) {
        fail_msg("failing allocation %ld of \"%s\" gave status %d (%s) and leaked %d blocks",
                 successes, whole->argument, status, self.error.message, allocator_live_blocks());
    }
    return failed;
}

static void fail_each_allocation(story_teller *tell, const char *argument, const char *devices)
{
    story whole = {.argument = argument, .devices = devices};
    assert_ok(tell(&whole, &error));
    end_story(&whole);
    long count = 0;
    while (tell_failing(tell, &whole, count, false)) {
        tell_failing(tell, &whole, count, true);
        /* Only the schema makes over a thousand, and it repeats itself for each filter. */
        count += count < 1000 ? 1 : 37;
    }
    assert_true(count > 0);
}

static fsc_status edit_chains(story *self, fsc_error *error)
{
    const fsc_matrix matrix = {1, 3, {1, 2.5, 1}};
    STEP(fsc_chain_create(&self->chains[0], error));
    fsc_chain *chain = self->chains[0];
    STEP(fsc_chain_append(chain, self->argument, error));
    STEP(fsc_chain_insert(chain, 0, "convolve", error));
    STEP(fsc_chain_set_matrix(chain, 0, "kernel", &matrix, error));
    STEP(fsc_chain_set(chain, 0, "bias", 3, error));
    STEP(fsc_chain_set_text(chain, 0, "divisor", "4.5", error));
    STEP(fsc_chain_move(chain, 0, 2, error));
    STEP(fsc_chain_enable(chain, 1, false, error));
    STEP(fsc_chain_remove(chain, 0, error));
    STEP(fsc_chain_clone(chain, &self->chains[1], error));
    digest_chain(self, self->chains[1]);
    return FSC_OK;
}

static void chains(void **state)
{
    (void)state;
    fail_each_allocation(edit_chains, "box=4,gaussian=sigma=2.5,convolve=kernel=1 2 1,sobel", NULL);
}

static fsc_status edit_configs(story *self, fsc_error *error)
{
    const char *text = self->argument;
    int index = 0;
    STEP(fsc_chain_parse("gaussian=2.5,convolve=kernel=1 2 1", &self->chains[0], error));
    STEP(fsc_config_create(&self->configs[0], error));
    STEP(fsc_config_put_chain(self->configs[0], "own", "here", self->chains[0], error));
    STEP(fsc_config_parse(text, strlen(text), "text", &self->configs[1], error));
    STEP(fsc_config_overlay(self->configs[0], self->configs[1], error));
    STEP(fsc_config_find_chain(self->configs[0], "soft", &index, error));
    digest_chain(self, fsc_config_chain(self->configs[0], index));
    STEP(fsc_config_format("own", self->chains[0], &self->texts[0], error));
    STEP(fsc_config_edit(text, strlen(text), "text", "soft", self->chains[0], &self->texts[1],
                         error));
    STEP(fsc_config_schema(&self->texts[2], error));
    for (index = 0; index < 3; index++) {
        digest(self, self->texts[index].bytes, self->texts[index].size);
    }
    return FSC_OK;
}

static void configs(void **state)
{
    (void)state;
    fail_each_allocation(
        edit_configs,
        "{\"chains\": {\"soft\": [{\"filter\": \"gaussian\", \"sigma\": 1.5}, // a\n"
        "{\"filter\": \"convolve\", \"kernel\": [[1, 2, 1]]},], \"none\": []},"
        "\"window\": {\"width\": 800}, \"keys\": {\"quit\": [\"x\", \"y\"]}}",
        NULL);
}

static fsc_status start_filtering(story *self, fsc_error *error)
{
    fsc_context_options options = {.size = sizeof options, .devices = self->devices, .threads = 2};
    STEP(fsc_chain_parse(self->argument, &self->chains[0], error));
    STEP(fsc_context_create(&options, &self->context, error));
    return fsc_frame_create(self->context, picture.width, picture.height, FSC_MEMORY_PINNED,
                            &self->frames[0], error);
}

static fsc_status filter(story *self, fsc_error *error)
{
    STEP(start_filtering(self, error));
    fsc_frame *frame = &self->frames[0];
    STEP(fsc_run(self->context, self->chains[0], &picture, frame, NULL, error));
    frame->opaque = fsc_frame_scan_opaque(frame);
    STEP(fsc_run(self->context, self->chains[0], frame, frame, NULL, error));
    digest_frame(self, frame);
    return FSC_OK;
}

static void every_filter(void **state)
{
    (void)state;
    for (int index = 0; index < fsc_filter_count(); index++) {
        /* The result must fit the source's frame, and only a quarter turn's default does not. */
        const char *name = fsc_filter_at(index)->name;
        fail_each_allocation(filter, strcmp(name, "rotate") == 0 ? "rotate=9:false" : name, "cpu");
    }
    fail_each_allocation(filter, "median=5,dilate=9,open=3:shape=ellipse,box=40:iterations=2",
                         "cpu");
    fail_each_allocation(filter, "threshold=otsu=true,gaussian=9,sobel=rgb", "cpu");
}

static void several_devices(void **state)
{
    (void)state;
    fail_each_allocation(filter, "box=2,equalize,sobel", "cpu,cpu,cpu");
    fail_each_allocation(filter, "box:as=a,resize=scale=3,resize=37:70,blend:with=a", "cpu,cpu");
}

static fsc_status measure_and_hand_over(story *self, fsc_error *error)
{
    STEP(start_filtering(self, error));
    fsc_context *context = self->context;
    fsc_frame *frame = NULL;
    fsc_histogram histogram;
    fsc_pass_summary passes[4];
    int count = 0;
    double milliseconds = 0;
    STEP(fsc_explain(context, self->chains[0], true, passes, 4, &count, error));
    STEP(fsc_timer_create(context, 2, &self->timer, error));
    STEP(fsc_handover_create(&self->handover, error));
    STEP(fsc_handover_begin(self->handover, context, picture.width, picture.height, &frame, error));
    STEP(fsc_timer_mark(self->timer, 0, error));
    STEP(fsc_run(context, self->chains[0], &picture, frame, NULL, error));
    STEP(fsc_timer_mark(self->timer, 1, error));
    STEP(fsc_timer_read(self->timer, 0, 1, &milliseconds, error));
    STEP(fsc_context_wait(context, error));
    STEP(fsc_handover_publish(self->handover, 0, error));
    STEP(fsc_frame_histogram(context, fsc_handover_take(self->handover, NULL), &histogram, error));
    digest(self, &count, sizeof count);
    digest(self, &histogram, sizeof histogram);
    return FSC_OK;
}

static void measuring_and_handing_over(void **state)
{
    (void)state;
    fail_each_allocation(measure_and_hand_over, "box,sobel", "cpu");
}

static GLuint host_texture;
static GLuint host_buffer;

static fsc_status filter_through_gl(story *self, fsc_error *error)
{
    fsc_gl_options options = {.size = sizeof options, .max_texture_size = 16};
    fsc_gl_image *images[3];
    STEP(start_filtering(self, error));
    STEP(fsc_gl_create(glfwGetProcAddress, self->context, &options, &self->gl, error));
    fsc_gl *gl = self->gl;
    fsc_frame mapped;
    STEP(fsc_gl_image_create(gl, NULL, &images[0], error));
    STEP(fsc_gl_image_wrap_texture(gl, host_texture, NULL, &images[1], error));
    STEP(fsc_gl_image_wrap_buffer(gl, host_buffer, picture.width, picture.height, 0, NULL,
                                  &images[2], error));
    STEP(fsc_gl_map(gl, images[0], 3, 3, &mapped, error));
    STEP(fsc_gl_unmap(gl, images[0], error));
    STEP(fsc_gl_write(gl, self->chains[0], &picture, images[0], NULL, error));
    STEP(fsc_gl_run(gl, NULL, images[0], images[1], NULL, error));
    STEP(fsc_gl_run(gl, NULL, images[1], images[2], NULL, error));
    STEP(fsc_gl_read(gl, self->chains[0], images[2], &self->frames[0], NULL, error));
    digest_frame(self, &self->frames[0]);
    return FSC_OK;
}

static void gl_images(void **state)
{
    (void)state;
    if (!host_start()) {
        skip();
    }
    host_window(NULL);
    host_texture = texture_from(&picture, GL_RGBA8);
    host_buffer = buffer_from(NULL, picture.stride * (size_t)picture.height);
    fail_each_allocation(filter_through_gl, "box", "cpu");
    assert_int_equal(glGetError(), GL_NO_ERROR);
    glfwTerminate();
}

static int make_picture(void **state)
{
    (void)state;
    picture = picture_random(37, 70, 1, false);
    return 0;
}

static int destroy_picture(void **state)
{
    (void)state;
    fsc_frame_destroy(&picture);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chains),
        cmocka_unit_test(configs),
        cmocka_unit_test(every_filter),
        cmocka_unit_test(several_devices),
        cmocka_unit_test(measuring_and_handing_over),
        cmocka_unit_test(gl_images),
    };
    return cmocka_run_group_tests(tests, make_picture, destroy_picture) != 0;
}
