/* usage: user_filter [FILE.cu...]
 *
 * Loaded filters on a GPU, at 3840x2160 in RGBA8: the time to compile each, to run it, and to check
 * it. Two portable 3x3 filters are built in. It exits 1 if their bytes are not the CPU's. A file's
 * need not be, since functions such as sinf differ from device to device. */
#include <filterscope/filterscope.h>

#include <stdio.h>
#include <string.h>

#include "platform/clock.h"

/* The frames take turns, so that none stays in the GPU's cache. */
enum { WIDTH = 3840, HEIGHT = 2160, PAIRS = 8, RUNS = 200 };

static const char *const built_in[][2] = {
    {"edges.cu", "// reach: 1\n"
                 "pixel filter(image source, int x, int y) {\n"
                 "    float across = 0, down = 0;\n"
                 "    for (int dy = -1; dy <= 1; dy++) for (int dx = -1; dx <= 1; dx++) {\n"
                 "        float level = luma(at(source, x + dx, y + dy));\n"
                 "        across += dx * (2 - abs(dy)) * level;\n"
                 "        down += dy * (2 - abs(dx)) * level;\n"
                 "    }\n"
                 "    pixel made = at(source, x, y);\n"
                 "    made.r = made.g = made.b = sqrtf(across * across + down * down);\n"
                 "    return made;\n}\n"},
    {"mean.cu", "// reach: 1\n"
                "pixel filter(image source, int x, int y) {\n"
                "    pixel sum = {0, 0, 0, 0};\n"
                "    for (int dy = -1; dy <= 1; dy++) for (int dx = -1; dx <= 1; dx++) {\n"
                "        pixel p = at(source, x + dx, y + dy);\n"
                "        sum.r += p.r; sum.g += p.g; sum.b += p.b; sum.a += p.a;\n"
                "    }\n"
                "    sum.r /= 9; sum.g /= 9; sum.b /= 9; sum.a /= 9;\n"
                "    return sum;\n}\n"},
};

static fsc_error error;
static fsc_filter_set *set;
static fsc_context *gpu;
static fsc_context *cpu;
static fsc_timer *timer;
static fsc_frame on_host[3]; /* the source, and its result from each device */
static fsc_frame on_gpu[PAIRS][2];

static bool prepare(void)
{
    const fsc_context_options on[] = {{.size = sizeof *on, .devices = "cuda"},
                                      {.size = sizeof *on, .devices = "cpu"}};
    bool well =
        !fsc_context_create(&on[0], &gpu, &error) && !fsc_context_create(&on[1], &cpu, &error) &&
        !fsc_filter_set_create(NULL, &set, &error) && !fsc_timer_create(gpu, 2, &timer, &error);
    for (int index = 0; well && index < 3; index++) {
        well = !fsc_frame_create(NULL, WIDTH, HEIGHT, FSC_MEMORY_HOST, &on_host[index], &error);
    }
    for (uint32_t index = 0; well && index < WIDTH * HEIGHT; index++) {
        const uint32_t ramp = (index % WIDTH + index / WIDTH) / 32 * 0x010101U;
        const uint32_t grain = index * index * 2654435761U >> 8 & 0x1F1F1FU;
        ((uint32_t *)on_host[0].pixels)[index] = 0xFF000000U | (ramp + grain);
    }
    for (int index = 0; well && index < 2 * PAIRS; index++) {
        fsc_frame *frame = &on_gpu[index / 2][index % 2];
        well = !fsc_frame_create(gpu, WIDTH, HEIGHT, FSC_MEMORY_CUDA, frame, &error) &&
               !fsc_run(gpu, NULL, on_host, frame, NULL, &error);
    }
    return well;
}

/* The first round warms up. A NULL chain is the copy. */
static bool time_runs(const fsc_chain *chain, double *microseconds)
{
    const fsc_run_options queued = {.size = sizeof queued, .asynchronous = true};
    bool well = true;
    for (int run = 0; well && run < 2 * RUNS; run++) {
        fsc_frame *pair = on_gpu[run % PAIRS];
        well = (run != RUNS || !fsc_timer_mark(timer, 0, &error)) &&
               !fsc_run(gpu, chain, &pair[0], &pair[1], &queued, &error);
    }
    double milliseconds = 0;
    well = well && !fsc_timer_mark(timer, 1, &error) &&
           !fsc_timer_read(timer, 0, 1, &milliseconds, &error);
    *microseconds = 1000 * milliseconds / RUNS;
    return well;
}

static bool equals_the_cpu(const fsc_chain *chain, const char *file)
{
    return !fsc_run(gpu, NULL, &on_gpu[0][1], &on_host[1], NULL, &error) &&
           !fsc_run(cpu, chain, on_host, &on_host[2], NULL, &error) &&
           (memcmp(on_host[1].pixels, on_host[2].pixels, on_host->stride * HEIGHT) == 0 ||
            !fsc_fail(&error, FSC_ERROR_DEVICE, "%s differs from the CPU", file));
}

static bool measure(const char *file, const char *text, size_t size, double copy, bool compared)
{
    const fsc_filter *filter = NULL;
    fsc_chain *chain = NULL;
    fsc_findings *findings = NULL;
    double run = 0;
    const double start = os_clock_seconds();
    bool well = !fsc_filter_set_load(set, file, text, size, &filter, &error) &&
                !fsc_filter_compile(gpu, filter, FSC_SAMPLE_U8, false, NULL, &error);
    const double compiled = os_clock_seconds();
    well = well && !fsc_chain_parse_with(set, filter->name, &chain, &error) &&
           time_runs(chain, &run) && (!compared || equals_the_cpu(chain, file));
    const double timed = os_clock_seconds();
    well = well && !fsc_filter_check(gpu, chain, 0, on_host, NULL, &findings, &error);
    if (well) {
        printf("%s\t%.0f\t%.1f\t%.2f\t%.0f\t", filter->name, 1000 * (compiled - start), run,
               run / copy, 1000 * (os_clock_seconds() - timed));
        for (int index = 0; index < fsc_findings_count(findings); index++) {
            printf("%s ", fsc_fault_name(fsc_findings_at(findings, index)->fault));
        }
        printf("\n");
    }
    fsc_findings_destroy(findings);
    fsc_chain_destroy(chain);
    return well;
}

static bool measure_file(const char *path, double copy)
{
    static char text[FSC_MAX_FILTER_BYTES + 1];
    FILE *file = fopen(path, "rb");
    if (!file) {
        return !fsc_fail(&error, FSC_ERROR_IO, "cannot open %s", path);
    }
    const size_t size = fread(text, 1, sizeof text, file);
    (void)fclose(file);
    return measure(path, text, size, copy, false);
}

int main(int count, char **arguments)
{
    double copy = 0;
    bool well = prepare() && time_runs(NULL, &copy);
    if (well) {
        printf("# %s; a copy takes %.1f us\n", fsc_context_name(gpu), copy);
        printf("filter\tcompile_ms\trun_us\tcopies\tcheck_ms\tfindings\n");
    }
    for (size_t index = 0; well && index < sizeof built_in / sizeof *built_in; index++) {
        well =
            measure(built_in[index][0], built_in[index][1], strlen(built_in[index][1]), copy, true);
    }
    for (int index = 1; well && index < count; index++) {
        well = measure_file(arguments[index], copy);
    }
    if (!well) {
        (void)fprintf(stderr, "user_filter: %s\n", error.message);
    }
    return !well;
}
