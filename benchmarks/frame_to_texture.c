/* Wall time from a frame on the filtering device to a texture that GL has finished with, on each
 * route that this machine has. It needs a display.
 *
 *     frame_to_texture [WIDTH HEIGHT [CHAIN]]        (default: 3840 2160 sobel)
 *
 * Exits 1 if a texture is wrong, or if at the defaults a route misses its target. */
#include <filterscope/filterscope.h>

#include "fsc_glad.h"

#include <GLFW/glfw3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Sixteen 4K frames are ten times an H100's cache. */
enum { SOURCES = 16, WARM_UP = 16, RUNS = 208 };

typedef struct benchmark {
    fsc_chain *chain;
    fsc_frame picture;
    fsc_frame expected;
    bool has_targets;
    bool failed;
    fsc_error error;
} benchmark;

static void require(const benchmark *self, fsc_status status)
{
    if (status != FSC_OK) {
        fprintf(stderr, "frame_to_texture: %s\n", self->error.message);
        exit(1);
    }
}

static void paint(fsc_frame *frame)
{
    uint32_t noise = 1;
    for (int y = 0; y < frame->height; y++) {
        uint8_t *row = (uint8_t *)frame->pixels + (size_t)y * frame->stride;
        for (int byte = 0; byte < frame->width * 4; byte++) {
            noise = noise * 1664525 + 1013904223;
            row[byte] = byte % 4 == 3 ? 255 : (uint8_t)(byte / 23 + y / 3 + (int)(noise >> 28));
        }
    }
    frame->opaque = true;
}

static int compare_times(const void *first, const void *second)
{
    double difference = *(const double *)first - *(const double *)second;
    return (difference > 0) - (difference < 0);
}

static bool texture_is_right(benchmark *self, const fsc_gl_image *image)
{
    size_t size = self->expected.stride * (size_t)self->expected.height;
    void *held = fsc_gl_image_tile_count(image) == 1 ? malloc(size) : NULL;
    if (!held) {
        return false;
    }
    glBindTexture(GL_TEXTURE_2D, fsc_gl_image_tile(image, 0)->texture);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, held);
    bool right = memcmp(held, self->expected.pixels, size) == 0;
    free(held);
    return right;
}

static void time_route(benchmark *self, fsc_context *context, fsc_gl *gl, double target)
{
    fsc_error *error = &self->error;
    fsc_frame sources[SOURCES];
    for (int index = 0; index < SOURCES; index++) {
        require(self, fsc_frame_create(context, self->picture.width, self->picture.height,
                                       fsc_context_memory(context), &sources[index], error));
        require(self, fsc_run(context, NULL, &self->picture, &sources[index], NULL, error));
    }
    fsc_gl_image *image = NULL;
    require(self, fsc_gl_image_create(gl, NULL, &image, error));
    double times[WARM_UP + RUNS];
    for (int run = 0; run < WARM_UP + RUNS; run++) {
        double start = glfwGetTime();
        require(self, fsc_gl_write(gl, self->chain, &sources[run % SOURCES], image, NULL, error));
        times[run] = (glfwGetTime() - start) * 1000;
    }
    double *timed = times + WARM_UP;
    qsort(timed, RUNS, sizeof *timed, compare_times);
    bool right = texture_is_right(self, image);
    bool slow = self->has_targets && target > 0 && timed[RUNS / 2] > target;
    printf("%-8s %9.3f %9.3f  %s%s%s\n", fsc_route_name(fsc_gl_route(gl)), timed[RUNS / 2],
           timed[RUNS * 99 / 100], fsc_context_name(context), right ? "" : "  WRONG PIXELS",
           slow ? "  MISSED ITS TARGET" : "");
    self->failed = self->failed || !right || slow;
    for (int index = 0; index < SOURCES; index++) {
        fsc_frame_destroy(&sources[index]);
    }
}

static void try_route(benchmark *self, const char *devices, fsc_route route, double target)
{
    fsc_context_options device = {.size = sizeof device, .devices = devices};
    fsc_gl_options options = {.size = sizeof options, .route = route};
    fsc_context *context = NULL;
    fsc_gl *gl = NULL;
    if (fsc_context_create(&device, &context, &self->error) == FSC_OK &&
        fsc_gl_create(glfwGetProcAddress, context, &options, &gl, &self->error) == FSC_OK) {
        time_route(self, context, gl, target);
    } else {
        printf("%-8s not measured: %s\n", fsc_route_name(route), self->error.message);
    }
    fsc_gl_destroy(gl);
    fsc_context_destroy(context);
}

static void prepare(benchmark *self, int width, int height, const char *spec)
{
    fsc_error *error = &self->error;
    fsc_context_options device = {.size = sizeof device, .devices = "cpu"};
    fsc_context *cpu = NULL;
    require(self, fsc_context_create(&device, &cpu, error));
    require(self, fsc_chain_parse(spec, &self->chain, error));
    require(self, fsc_frame_create(cpu, width, height, FSC_MEMORY_HOST, &self->picture, error));
    require(self, fsc_frame_create(cpu, width, height, FSC_MEMORY_HOST, &self->expected, error));
    paint(&self->picture);
    require(self, fsc_run(cpu, self->chain, &self->picture, &self->expected, NULL, error));
    fsc_context_destroy(cpu);
}

static bool open_window(void)
{
    if (!glfwInit()) {
        return false;
    }
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow *window = glfwCreateWindow(64, 64, "frame_to_texture", NULL, NULL);
    glfwMakeContextCurrent(window);
    return window && gladLoadGL(glfwGetProcAddress);
}

int main(int count, char **arguments)
{
    static benchmark self;
    self.has_targets = count == 1;
    int width = count > 2 ? (int)strtol(arguments[1], NULL, 10) : 3840;
    int height = count > 2 ? (int)strtol(arguments[2], NULL, 10) : 2160;
    const char *spec = count > 3 ? arguments[3] : "sobel";
    if (!open_window()) {
        fputs("frame_to_texture: there is no display with OpenGL 3.3\n", stderr);
        return 77;
    }
    prepare(&self, width, height, spec);
    printf("%s at %dx%d, into %s\n", spec, width, height, glGetString(GL_RENDERER));
    puts("route    median ms    p99 ms  device");
    try_route(&self, "cuda", FSC_ROUTE_INTEROP, 0.55);
    try_route(&self, "cuda", FSC_ROUTE_STAGED, 2.5);
    try_route(&self, "cpu", FSC_ROUTE_CPU, 0);
    glfwTerminate();
    return self.failed;
}
