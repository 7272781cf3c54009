/* The check of a portable filter, which cannot touch memory but through `at`. It is run several
 * times to see that it repeats. Then a copy is compiled whose `at` notes how far it reads, and
 * whose result is that distance in place of the pixel. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "backends/user/program.h"
#include "base/arithmetic.h"
#include "base/scratch.h"
#include "engine/check/subject.h"
#include "platform/files/path.h"

enum { REPEATS = 2, PARAMETER_LIST_SIZE = 16 * FSC_USER_PARAMETERS };

/* The user's text goes in the middle. Then come the parameters, with and without their types. The
 * distance is stored in two bytes, so that every type of sample holds it. */
#define WATCHED_TEXT                                                                               \
    "typedef struct fsc_watched {\n"                                                               \
    "    int width, height; float black, white; image fsc_inner; int *fsc_farthest;\n"             \
    "} fsc_watched;\n"                                                                             \
    "FSC_FUNCTION pixel fsc_watched_at(fsc_watched source, int x, int y) {\n"                      \
    "    const int64_t across = (int64_t)x - source.fsc_inner.fsc_x;\n"                            \
    "    const int64_t down = (int64_t)y - source.fsc_inner.fsc_y;\n"                              \
    "    const int64_t wide = across < 0 ? -across : across, high = down < 0 ? -down : down;\n"    \
    "    const int64_t far = wide > high ? wide : high;\n"                                         \
    "    if (far > *source.fsc_farthest) *source.fsc_farthest = far < 65535 ? (int)far : 65535;\n" \
    "    return at(source.fsc_inner, x, y);\n"                                                     \
    "}\n"                                                                                          \
    "#define image fsc_watched\n#define at fsc_watched_at\n#define filter fsc_watched_filter\n"    \
    "%s"                                                                                           \
    "#undef image\n#undef at\n#undef filter\n"                                                     \
    "FSC_FUNCTION pixel filter(image fsc_in, int fsc_x, int fsc_y%s) {\n"                          \
    "    int fsc_far = 0;\n"                                                                       \
    "    const fsc_watched fsc_source =\n"                                                         \
    "        {fsc_in.width, fsc_in.height, fsc_in.black, fsc_in.white, fsc_in, &fsc_far};\n"       \
    "    (void)fsc_watched_filter(fsc_source, fsc_x, fsc_y%s);\n"                                  \
    "    const pixel fsc_bytes = {(float)(fsc_far / 256), (float)(fsc_far %% 256), 0, 0};\n"       \
    "    return fsc_bytes;\n"                                                                      \
    "}\n"

typedef struct experiment {
    const fsc_subject *subject;
    fsc_plane source; /* these two are on the device */
    fsc_plane destination;
    fsc_plane results[2]; /* on the host */
} experiment;

static fsc_status run(const experiment *test, fsc_user_code *code, const fsc_plane *result,
                      fsc_error *error)
{
    fsc_device *device = test->subject->device;
    const fsc_backend *backend = device->backend;
    const fsc_kernel kernel = {.user = code};
    const fsc_job job = {.kernel = &kernel,
                         .source = test->source,
                         .destination = test->destination,
                         .settings = &test->subject->settings};
    const fsc_run_options options = {.size = sizeof options};
    fsc_status status = backend->begin(device, &options, error);
    if (status != FSC_OK) {
        return status;
    }
    status = backend->reserve(device, &job, error);
    if (status == FSC_OK) {
        status = backend->transfer(device, &test->subject->source, &test->source, error);
    }
    if (status == FSC_OK) {
        status = backend->run(device, &job, error);
    }
    if (status == FSC_OK) {
        status = backend->transfer(device, &test->destination, result, error);
    }
    return backend->end(device, status, error);
}

static fsc_status find_changes(const experiment *test, fsc_findings *findings, fsc_error *error)
{
    const fsc_plane *results = test->results;
    const size_t bytes = (size_t)fsc_pixel_bytes(results->layout, results->sample);
    fsc_status status = run(test, test->subject->code, &results[0], error);
    for (int repeat = 0; status == FSC_OK && repeat < REPEATS; repeat++) {
        status = run(test, test->subject->code, &results[1], error);
        if (status == FSC_OK) {
            (void)fsc_findings_mark_differences(findings, results[0].pixels, results[1].pixels,
                                                bytes, FSC_FAULT_UNSTABLE, 0);
        }
    }
    return status;
}

/* The caller frees it. NULL if memory runs out. */
static char *watched_text(const fsc_user_code *code)
{
    char declared[PARAMETER_LIST_SIZE] = "";
    char passed[PARAMETER_LIST_SIZE] = "";
    for (int index = 0; index < code->parameter_count; index++) {
        const size_t lengths[] = {strlen(declared), strlen(passed)};
        (void)snprintf(declared + lengths[0], sizeof declared - lengths[0], ", %s fsc_%d",
                       code->parameters[index].type == FSC_PARAMETER_REAL ? "float" : "int", index);
        (void)snprintf(passed + lengths[1], sizeof passed - lengths[1], ", fsc_%d", index);
    }
    return os_path_format(WATCHED_TEXT, code->device_text, declared, passed);
}

static int sample_at(const fsc_plane *plane, size_t index)
{
    const void *samples = plane->pixels;
    return plane->sample == FSC_SAMPLE_U8    ? ((const uint8_t *)samples)[index]
           : plane->sample == FSC_SAMPLE_U16 ? ((const uint16_t *)samples)[index]
                                             : (int)((const float *)samples)[index];
}

static void mark_far_reads(const fsc_plane *distances, fsc_findings *findings)
{
    for (size_t index = 0; index < (size_t)findings->width * (size_t)findings->height; index++) {
        const int distance =
            256 * sample_at(distances, 4 * index) + sample_at(distances, 4 * index + 1);
        if (distance > findings->reach) {
            findings->map[index] |= FSC_FAULT_READS_PAST_REACH;
            findings->distance = fsc_max(findings->distance, distance);
        }
    }
}

static fsc_status find_far_reads(const experiment *test, fsc_findings *findings, fsc_error *error)
{
    const fsc_user_code *code = test->subject->code;
    char *text = watched_text(code);
    if (!text) {
        return fsc_no_memory_to_check(code, error);
    }
    fsc_user_code watched = {.form = code->form,
                             .name = code->name,
                             .file = code->file,
                             .text = text,
                             .device_text = text,
                             .parameters = code->parameters,
                             .parameter_count = code->parameter_count,
                             .margin = code->margin,
                             .cache_folder = code->cache_folder};
    const fsc_status status = run(test, &watched, &test->results[0], error);
    if (status == FSC_OK) {
        findings->reach = test->subject->reach;
        mark_far_reads(&test->results[0], findings);
    }
    fsc_user_programs_free(&watched);
    free(text);
    return status;
}

fsc_status fsc_check_portable(const fsc_subject *subject, fsc_findings *findings, fsc_error *error)
{
    const fsc_value source = fsc_plane_value(&subject->source);
    const fsc_value result = fsc_value_in_layout(source, FSC_LAYOUT_RGBA);
    const ptrdiff_t stride = (ptrdiff_t)fsc_value_row_bytes(&result);
    const size_t size = (size_t)stride * (size_t)result.height;
    uint8_t *on_host = malloc(2 * size);
    if (!on_host) {
        return fsc_no_memory_to_check(subject->code, error);
    }
    fsc_scratch on_device = {0};
    fsc_status status = fsc_scratch_reserve(subject->device, &on_device,
                                            size + fsc_plane_span(&subject->source), error);
    if (status == FSC_OK) {
        const fsc_memory memory = subject->device->backend->memory;
        const experiment test = {
            subject,
            fsc_value_plane(&source, on_device.bytes + size, subject->source.stride, memory),
            fsc_value_plane(&result, on_device.bytes, stride, memory),
            {fsc_value_plane(&result, on_host, stride, FSC_MEMORY_HOST),
             fsc_value_plane(&result, on_host + size, stride, FSC_MEMORY_HOST)}};
        status = find_changes(&test, findings, error);
        if (status == FSC_OK && subject->reach >= 0) {
            status = find_far_reads(&test, findings, error);
        }
    }
    fsc_scratch_release(subject->device, &on_device);
    free(on_host);
    return status;
}
