/* A worker thread with no GL context paints and filters an animation, while the main thread draws
 * the last finished frame. Neither waits for the other. Esc quits.
 *
 *     cc glfw_worker.c $(pkg-config --cflags --libs filterscope glfw3 gl) -pthread -o glfw_worker
 *     ./glfw_worker box=2,sobel=rgb
 */
#include <filterscope/filterscope.h>

#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { WIDTH = 480, HEIGHT = 360 };

/* Both threads may read a chain at once. */
typedef struct shared {
    fsc_chain *chain;
    fsc_handover *handover;
    atomic_bool stop;
} shared;

static void check(fsc_status status, const fsc_error *error)
{
    if (status != FSC_OK) {
        (void)fprintf(stderr, "glfw_worker: %s\n", error->message);
        _Exit(1);
    }
}

/* Rings that spread from above the middle, and repeat every 32 frames. */
static void paint(fsc_frame *frame, unsigned number)
{
    for (int y = 0; y < HEIGHT; y++) {
        uint8_t *pixel = (uint8_t *)frame->pixels + (size_t)y * frame->stride;
        for (int x = 0; x < WIDTH; x++, pixel += 4) {
            int across = x - WIDTH / 2;
            int down = y - HEIGHT / 3;
            unsigned phase = (unsigned)(across * across + down * down) / 64 - number * 8;
            pixel[0] = (uint8_t)phase;
            pixel[1] = (uint8_t)(phase + 85);
            pixel[2] = (uint8_t)(phase + 170);
            pixel[3] = 255;
        }
    }
    frame->opaque = true;
}

static void *produce(void *data)
{
    shared *state = data;
    fsc_error error;
    fsc_context *context = NULL;
    fsc_frame canvas;
    check(fsc_context_create(NULL, &context, &error), &error);
    check(fsc_frame_create(context, WIDTH, HEIGHT, FSC_MEMORY_PINNED, &canvas, &error), &error);
    for (unsigned number = 0; !atomic_load(&state->stop); number++) {
        fsc_frame *result = NULL;
        paint(&canvas, number);
        check(fsc_handover_begin(state->handover, context, WIDTH, HEIGHT, &result, &error), &error);
        check(fsc_run(context, state->chain, &canvas, result, NULL, &error), &error);
        check(fsc_handover_publish(state->handover, number, &error), &error);
        glfwPostEmptyEvent();
        nanosleep(&(struct timespec){.tv_nsec = 16000000}, NULL);
    }
    fsc_frame_destroy(&canvas);
    fsc_context_destroy(context);
    return NULL;
}

/* Copies the texture to the window, whose first row is at the bottom. */
static void draw(GLFWwindow *window, const fsc_gl_tile *tile)
{
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, tile->texture,
                           0);
    glBlitFramebuffer(0, 0, tile->width, tile->height, 0, height, width, 0, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
    glfwSwapBuffers(window);
}

static void present(GLFWwindow *window, fsc_handover *handover)
{
    fsc_error error;
    fsc_context *context = NULL;
    fsc_gl *gl = NULL;
    fsc_gl_image *image = NULL;
    check(fsc_context_create(NULL, &context, &error), &error);
    check(fsc_gl_create(glfwGetProcAddress, context, NULL, &gl, &error), &error);
    check(fsc_gl_image_create(gl, NULL, &image, &error), &error);
    printf("route: %s\n", fsc_route_name(fsc_gl_route(gl)));

    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    while (!glfwWindowShouldClose(window) && glfwGetKey(window, GLFW_KEY_ESCAPE) != GLFW_PRESS) {
        const fsc_frame *frame = fsc_handover_take(handover, NULL);
        if (frame) {
            check(fsc_gl_write(gl, NULL, frame, image, NULL, &error), &error);
            draw(window, fsc_gl_image_tile(image, 0));
        }
        glfwWaitEventsTimeout(0.1);
    }
    fsc_gl_destroy(gl);
    fsc_context_destroy(context);
}

static GLFWwindow *open_window(void)
{
    if (!glfwInit()) {
        return NULL;
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    return glfwCreateWindow(WIDTH, HEIGHT, "glfw_worker", NULL, NULL);
}

int main(int count, char **arguments)
{
    fsc_error error;
    shared state = {0};
    check(fsc_chain_parse(count > 1 ? arguments[1] : "box=2", &state.chain, &error), &error);
    check(fsc_handover_create(&state.handover, &error), &error);
    GLFWwindow *window = open_window();
    pthread_t worker;
    if (!window || pthread_create(&worker, NULL, produce, &state) != 0) {
        (void)fputs("glfw_worker: cannot start an OpenGL 3.3 window and a thread\n", stderr);
        return 1;
    }
    glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE);
    glfwMakeContextCurrent(window);
    present(window, state.handover);

    atomic_store(&state.stop, true);
    pthread_join(worker, NULL);
    fsc_handover_destroy(state.handover);
    fsc_chain_destroy(state.chain);
    glfwTerminate();
    return 0;
}
