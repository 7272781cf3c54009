/* A host that uses CUDA itself. Its argument says whether it starts CUDA `before` GL or `after`;
 * the other tests are the host that never does. */
#include "host.h"

#include <cuda_runtime_api.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { WIDTH = 61, HEIGHT = 47, ROW = WIDTH * 4 };

#define assert_cuda(call) assert_int_equal(call, cudaSuccess)

/* Holds the stream back, so that a run which is not ordered in it reads too early. */
static void CUDART_CB dawdle(void *data)
{
    (void)data;
    nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
}

static void check_own_stream(host *self, fsc_context *context)
{
    fsc_frame pinned;
    assert_ok(fsc_frame_create(context, WIDTH, HEIGHT, FSC_MEMORY_PINNED, &pinned, &error));
    memcpy(pinned.pixels, self->source.pixels, (size_t)ROW * HEIGHT);
    cudaStream_t stream = NULL;
    assert_cuda(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    fsc_frame frame = {.width = WIDTH, .height = HEIGHT, .stride = 512, .memory = FSC_MEMORY_CUDA};
    assert_cuda(cudaMalloc(&frame.pixels, frame.stride * HEIGHT));
    fsc_gl *gl = host_connect(context);
    fsc_gl_image *image = image_own(gl);
    fsc_run_options options = {.size = sizeof options, .stream = stream, .asynchronous = true};

    /* The first round allocates, which waits for the device and would hide a lack of order. */
    for (int round = 0; round < 2; round++) {
        assert_cuda(cudaMemsetAsync(frame.pixels, 0, frame.stride * HEIGHT, stream));
        assert_cuda(cudaLaunchHostFunc(stream, dawdle, NULL));
        assert_cuda(cudaMemcpy2DAsync(frame.pixels, frame.stride, pinned.pixels, ROW, ROW, HEIGHT,
                                      cudaMemcpyHostToDevice, stream));
        assert_ok(fsc_gl_write(gl, self->chain, &frame, image, &options, &error));
        assert_true(image_shows(image, FSC_ORIGIN_TOP, &self->expected));
    }

    assert_ok(fsc_run(context, self->chain, &frame, &frame, &options, &error));
    assert_cuda(cudaMemcpy2DAsync(pinned.pixels, ROW, frame.pixels, frame.stride, ROW, HEIGHT,
                                  cudaMemcpyDeviceToHost, stream));
    assert_cuda(cudaStreamSynchronize(stream));
    assert_true(pictures_equal(&pinned, &self->expected));
    fsc_gl_destroy(gl);
    assert_cuda(cudaFree(frame.pixels));
    assert_cuda(cudaStreamDestroy(stream));
    fsc_frame_destroy(&pinned);
}

static void runs_are_ordered_in_the_hosts_stream(void **state)
{
    host *self = *state;
    check_own_stream(self, self->context);
}

static void split_runs_are_ordered_in_it_too(void **state)
{
    fsc_context *context = context_on("cuda:0,cpu,cuda:0");
    check_own_stream(*state, context);
    fsc_context_destroy(context);
}

/* With one GPU this shows only that no error is left behind. */
static void the_current_device_stays_and_no_error_is_left(void **state)
{
    host *self = *state;
    int count = 0;
    assert_cuda(cudaGetDeviceCount(&count));
    assert_cuda(cudaSetDevice(count - 1));
    fsc_context *context = context_on("cuda:0");
    fsc_gl *gl = host_connect(context);
    fsc_gl_image *image = image_of_texture(gl, texture_from(&self->source, GL_RGBA8), 0);
    assert_ok(fsc_gl_run(gl, self->chain, image, image, NULL, &error));
    assert_true(image_shows(image, FSC_ORIGIN_TOP, &self->expected));
    fsc_gl_destroy(gl);
    fsc_context_destroy(context);
    int current = -1;
    assert_cuda(cudaGetDevice(&current));
    assert_int_equal(current, count - 1);
    assert_cuda(cudaGetLastError());
    assert_cuda(cudaSetDevice(0));
}

int main(int count, char **arguments)
{
    bool gl_first = count > 1 && strcmp(arguments[1], "after") == 0;
    if (gl_first) {
        if (!host_start()) {
            return 77;
        }
        host_window(NULL);
    }
    if (cudaFree(NULL) != cudaSuccess) {
        puts("skipped: there is no CUDA device");
        glfwTerminate();
        return 77;
    }
    const struct CMUnitTest tests[] = {
        HOST_TEST(runs_are_ordered_in_the_hosts_stream),
        HOST_TEST(split_runs_are_ordered_in_it_too),
        HOST_TEST(the_current_device_stays_and_no_error_is_left),
    };
    return HOST_RUN(tests);
}
