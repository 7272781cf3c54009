/* Workers with and without a GL context, and GL contexts that come and go.
 * cmocka's assertions belong to the main thread, so a worker only records how it ended. */
#include "host.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <string.h>

enum { FRAMES_TO_SEE = 40, PICTURES = 5, WIDTH = 96, HEIGHT = 64 };

typedef struct worker {
    const fsc_chain *chain;
    fsc_frame sources[PICTURES];
    fsc_frame results[PICTURES];
    fsc_handover *handover;
    GLFWwindow *window;
    GLuint texture;
    fsc_route route;
    atomic_bool stop;
    fsc_error error;
} worker;

/* The pictures are of two sizes, so that frames are also allocated while others are drawn. */
static void worker_prepare(worker *self, const fsc_chain *chain)
{
    self->chain = chain;
    for (int index = 0; index < PICTURES; index++) {
        self->sources[index] = picture_random(WIDTH + (index == 4), HEIGHT, index + 10, true);
        self->results[index] = picture_filtered(chain, &self->sources[index]);
    }
}

static void worker_finish(worker *self, pthread_t thread)
{
    atomic_store(&self->stop, true);
    assert_int_equal(pthread_join(thread, NULL), 0);
    assert_string_equal(self->error.message, "");
}

static void worker_free(worker *self)
{
    for (int index = 0; index < PICTURES; index++) {
        fsc_frame_destroy(&self->sources[index]);
        fsc_frame_destroy(&self->results[index]);
    }
}

static void *produce(void *data)
{
    worker *self = data;
    fsc_context *context = NULL;
    fsc_status status = fsc_context_create(NULL, &context, &self->error);
    for (uint64_t tag = 1; status == FSC_OK && !atomic_load(&self->stop); tag++) {
        const fsc_frame *source = &self->sources[tag % PICTURES];
        fsc_frame *frame = NULL;
        status = fsc_handover_begin(self->handover, context, source->width, source->height, &frame,
                                    &self->error);
        if (status == FSC_OK) {
            status = fsc_run(context, self->chain, source, frame, NULL, &self->error);
        }
        if (status == FSC_OK) {
            status = fsc_handover_publish(self->handover, tag, &self->error);
        }
    }
    fsc_context_destroy(context);
    atomic_store(&self->stop, true);
    return NULL;
}

static void a_worker_with_no_gl_context_never_tears_a_frame(void **state)
{
    host *self = *state;
    worker producer = {0};
    worker_prepare(&producer, self->chain);
    assert_ok(fsc_handover_create(&producer.handover, &error));
    fsc_gl_image *image = image_own(self->gl);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, produce, &producer), 0);
    int whole = 0;
    uint64_t last = 0;
    for (int seen = 0; seen < FRAMES_TO_SEE && !atomic_load(&producer.stop);) {
        uint64_t tag = 0;
        const fsc_frame *frame = fsc_handover_take(producer.handover, &tag);
        sched_yield();
        if (frame) {
            whole += tag > last &&
                     fsc_gl_write(self->gl, NULL, frame, image, NULL, NULL) == FSC_OK &&
                     image_shows(image, FSC_ORIGIN_TOP, &producer.results[tag % PICTURES]);
            last = tag;
            seen++;
        }
    }
    worker_finish(&producer, thread);
    assert_int_equal(whole, FRAMES_TO_SEE);
    fsc_handover_destroy(producer.handover);
    worker_free(&producer);
}

static void publish_flat(fsc_handover *handover, fsc_context *context, uint8_t level)
{
    fsc_frame *frame = NULL;
    assert_ok(fsc_handover_begin(handover, context, 1, 1, &frame, &error));
    memset(frame->pixels, level, 4);
    assert_ok(fsc_handover_publish(handover, level, &error));
}

static void the_newest_frame_wins_and_a_taken_one_stays(void **state)
{
    (void)state;
    fsc_context *context = context_on("cpu");
    fsc_handover *handover = NULL;
    assert_ok(fsc_handover_create(&handover, &error));
    assert_null(fsc_handover_take(handover, NULL));
    assert_refused(fsc_handover_publish(handover, 0, &error), FSC_ERROR_ARGUMENT, "begin");
    for (int first = 1; first < 100; first += 10) {
        publish_flat(handover, context, (uint8_t)first);
        uint64_t tag = 0;
        const fsc_frame *held = fsc_handover_take(handover, &tag);
        assert_null(fsc_handover_take(handover, NULL));
        for (int later = 1; later < 8; later++) {
            publish_flat(handover, context, (uint8_t)(first + later));
            assert_int_equal(*(uint8_t *)held->pixels, first);
        }
        held = fsc_handover_take(handover, &tag);
        assert_int_equal(tag, first + 7);
        assert_int_equal(*(uint8_t *)held->pixels, first + 7);
    }
    fsc_frame *frame = NULL;
    assert_refused(fsc_handover_begin(handover, context, 0, 5, &frame, &error), FSC_ERROR_ARGUMENT,
                   "no pixels");
    assert_refused(fsc_handover_publish(handover, 0, &error), FSC_ERROR_ARGUMENT, "begin");
    fsc_handover_destroy(handover);
    fsc_context_destroy(context);
}

static void *filter_in_shared_context(void *data)
{
    worker *self = data;
    fsc_context *context = NULL;
    fsc_gl *gl = NULL;
    fsc_gl_image *image = NULL;
    glfwMakeContextCurrent(self->window);
    if (fsc_context_create(NULL, &context, &self->error) == FSC_OK &&
        fsc_gl_create(glfwGetProcAddress, context, NULL, &gl, &self->error) == FSC_OK &&
        fsc_gl_image_wrap_texture(gl, self->texture, NULL, &image, &self->error) == FSC_OK) {
        fsc_gl_run(gl, self->chain, image, image, NULL, &self->error);
    }
    self->route = fsc_gl_route(gl);
    fsc_gl_destroy(gl);
    fsc_context_destroy(context);
    glfwMakeContextCurrent(NULL);
    return NULL;
}

static void a_worker_with_a_shared_context_filters_our_texture(void **state)
{
    host *self = *state;
    worker sharer = {.chain = self->chain, .window = host_window(self->window)};
    glfwMakeContextCurrent(self->window);
    sharer.texture = texture_from(&self->source, GL_RGBA8);
    glFinish();
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, filter_in_shared_context, &sharer), 0);
    worker_finish(&sharer, thread);
    assert_int_equal(sharer.route, fsc_gl_route(self->gl));
    fsc_gl_image *image = image_of_texture(self->gl, sharer.texture, FSC_ORIGIN_TOP);
    assert_true(image_shows(image, FSC_ORIGIN_TOP, &self->expected));
    glfwDestroyWindow(sharer.window);
}

static void a_handle_works_in_any_sharing_context(void **state)
{
    host *self = *state;
    fsc_gl_image *image = image_own(self->gl);
    assert_ok(fsc_gl_write(self->gl, NULL, &self->source, image, NULL, &error));
    GLFWwindow *other = host_window(self->window);
    assert_ok(fsc_gl_run(self->gl, self->chain, image, image, NULL, &error));
    glfwMakeContextCurrent(self->window);
    assert_true(image_shows(image, FSC_ORIGIN_TOP, &self->expected));
    glfwDestroyWindow(other);
}

static void recreate_and_filter(host *self, bool destroy_in_time)
{
    if (destroy_in_time) {
        fsc_gl_destroy(self->gl);
    }
    glfwDestroyWindow(self->window);
    self->window = host_window(NULL);
    GLuint bystander = texture_from(&self->source, GL_RGBA8);
    if (!destroy_in_time) {
        fsc_gl_destroy(self->gl);
    }
    assert_true(glIsTexture(bystander));
    self->gl = host_connect(self->context);
    fsc_gl_image *image = image_own(self->gl);
    assert_ok(fsc_gl_write(self->gl, self->chain, &self->source, image, NULL, &error));
    assert_true(image_shows(image, FSC_ORIGIN_TOP, &self->expected));
}

static void the_chain_and_context_outlive_gl_contexts(void **state)
{
    for (int round = 0; round < 3; round++) {
        recreate_and_filter(*state, true);
    }
}

static void a_handle_destroyed_too_late_harms_nothing(void **state)
{
    recreate_and_filter(*state, true);
    recreate_and_filter(*state, false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(a_worker_with_no_gl_context_never_tears_a_frame),
        cmocka_unit_test(the_newest_frame_wins_and_a_taken_one_stays),
        HOST_TEST(a_worker_with_a_shared_context_filters_our_texture),
        HOST_TEST(a_handle_works_in_any_sharing_context),
        HOST_TEST(the_chain_and_context_outlive_gl_contexts),
        HOST_TEST(a_handle_destroyed_too_late_harms_nothing),
    };
    return HOST_RUN(tests);
}
