#include "cli/common/self_check.h"

#include <math.h>
#include <string.h>

#include "cli/common/samples.h"
#include "cli/common/trial_specs.h"

/* Odd, and more than one block of any kernel. */
enum { CHECK_WIDTH = 517, CHECK_HEIGHT = 131 };

fsc_status self_check_open_cpu(fsc_context **cpu, fsc_error *error)
{
    const fsc_context_options options = {.size = sizeof options, .devices = "cpu"};
    return fsc_context_create(&options, cpu, error);
}

static size_t samples_in_row(const fsc_frame *frame)
{
    return (size_t)frame->width * fsc_format_pixel_bytes(frame->format) /
           samples_bytes(fsc_format_sample(frame->format));
}

static int rows_in_memory(const fsc_frame *frame)
{
    return frame->height * samples_plane_count(frame->format);
}

/* Devices round differently in `box` on floats, and in exp and pow. */
static float tolerance_of(const fsc_frame *frame)
{
    if (fsc_format_sample(frame->format) != FSC_SAMPLE_F32) {
        return 0;
    }
    const size_t count = samples_in_row(frame);
    float largest = 0;
    for (int y = 0; y < rows_in_memory(frame); y++) {
        const float *row = samples_row(frame, y);
        for (size_t at = 0; at < count; at++) {
            largest = isfinite(row[at]) && fabsf(row[at]) > largest ? fabsf(row[at]) : largest;
        }
    }
    return largest * 1e-6F;
}

static fsc_status compare(const fsc_frame *result, const fsc_frame *wanted, fsc_error *error)
{
    const fsc_sample sample = fsc_format_sample(wanted->format);
    const size_t count = samples_in_row(wanted);
    const size_t channels = count / (size_t)wanted->width;
    const float tolerance = tolerance_of(wanted);
    for (int y = 0; y < rows_in_memory(wanted); y++) {
        const void *got_row = samples_row(result, y);
        const void *wanted_row = samples_row(wanted, y);
        if (memcmp(got_row, wanted_row, count * samples_bytes(sample)) == 0) {
            continue;
        }
        for (size_t at = 0; at < count; at++) {
            const float got = samples_read(got_row, sample, at);
            const float right = samples_read(wanted_row, sample, at);
            if (!(got == right || fabsf(got - right) <= tolerance ||
                  (isnan(got) && isnan(right)))) {
                return fsc_fail(error, FSC_ERROR_DEVICE,
                                "pixel %zu, %d has %.9g in channel %zu of %s, and should have %.9g",
                                at / channels, y % wanted->height, (double)got,
                                at % channels + (size_t)(y / wanted->height),
                                fsc_format_name(wanted->format), (double)right);
            }
        }
    }
    return FSC_OK;
}

fsc_status self_check_result(fsc_context *reference, const fsc_chain *chain,
                             const fsc_frame *source, const fsc_run_options *options,
                             const fsc_frame *result, fsc_error *error)
{
    fsc_run_options unfused = *options;
    unfused.unfused = true;
    fsc_frame wanted = {0};
    fsc_status status = fsc_frame_create_as(NULL, result->width, result->height, result->format,
                                            FSC_MEMORY_HOST, &wanted, error);
    if (status == FSC_OK) {
        status = fsc_run(reference, chain, source, &wanted, &unfused, error);
    }
    if (status == FSC_OK) {
        status = compare(result, &wanted, error);
    }
    fsc_frame_destroy(&wanted);
    return status;
}

/* Ramps and steps under noise, so that every filter has something to find. The frame is RGBA16. */
static void draw_pattern(fsc_frame *frame, bool opaque)
{
    uint16_t *samples = frame->pixels;
    uint32_t noise = 1;
    for (int y = 0; y < frame->height; y++) {
        for (int at = 0; at < frame->width * 4; at++) {
            noise = noise * 1664525U + 1013904223U;
            const int level = at / 16 + y + (at / 148 + y / 29 + at % 4) % 2 * 90;
            *samples++ =
                opaque && at % 4 == 3 ? UINT16_MAX : (uint16_t)(level * 256 + (int)(noise >> 19));
        }
    }
    frame->opaque = opaque;
}

/* `result` is given the result's size, and keeps the source's format. */
static fsc_status check_filter(fsc_context *context, fsc_context *cpu, const fsc_filter *filter,
                               const fsc_frame *source, fsc_frame *result, fsc_error *error)
{
    const fsc_run_options usual = {.size = sizeof usual};
    fsc_result described = {.size = sizeof described};
    fsc_chain *chain = NULL;
    const bool failed = fsc_chain_parse(trial_spec_for(filter, source).text, &chain, error) ||
                        fsc_describe_result(chain, source, &usual, &described, error) ||
                        samples_remake_frame(NULL, described.width, described.height,
                                             source->format, FSC_MEMORY_HOST, result, error) ||
                        fsc_run(context, chain, source, result, &usual, error) ||
                        self_check_result(cpu, chain, source, &usual, result, error);
    fsc_chain_destroy(chain);
    return failed ? fsc_fail(error, error->status, "%s: %s", filter->name, error->message) : FSC_OK;
}

static fsc_status check_format(fsc_context *context, fsc_context *cpu, const fsc_frame *pattern,
                               fsc_format format, fsc_error *error)
{
    fsc_frame frames[2] = {{0}};
    fsc_status status = fsc_frame_create_as(NULL, CHECK_WIDTH, CHECK_HEIGHT, format,
                                            FSC_MEMORY_HOST, &frames[0], error);
    if (status == FSC_OK) {
        status = fsc_run(cpu, NULL, pattern, &frames[0], NULL, error);
    }
    for (int index = 0; index < fsc_filter_count() && status == FSC_OK; index++) {
        status = check_filter(context, cpu, fsc_filter_at(index), &frames[0], &frames[1], error);
    }
    fsc_frame_destroy(&frames[0]);
    fsc_frame_destroy(&frames[1]);
    return status;
}

fsc_status self_check_filters(fsc_context *context, fsc_error *error)
{
    static const struct {
        fsc_layout layout;
        bool opaque;
    } kinds[] = {{FSC_LAYOUT_RGBA, false}, {FSC_LAYOUT_RGBA, true}, {FSC_LAYOUT_GREY, true}};
    fsc_context *cpu = NULL;
    fsc_frame pattern = {0};
    fsc_status status = self_check_open_cpu(&cpu, error);
    if (status == FSC_OK) {
        status = fsc_frame_create_as(NULL, CHECK_WIDTH, CHECK_HEIGHT, FSC_FORMAT_RGBA16,
                                     FSC_MEMORY_HOST, &pattern, error);
    }
    for (size_t kind = 0; kind < sizeof kinds / sizeof *kinds && status == FSC_OK; kind++) {
        draw_pattern(&pattern, kinds[kind].opaque);
        for (int sample = FSC_SAMPLE_U8; sample <= FSC_SAMPLE_F32 && status == FSC_OK; sample++) {
            status = check_format(context, cpu, &pattern,
                                  fsc_format_of(kinds[kind].layout, (fsc_sample)sample), error);
        }
    }
    fsc_frame_destroy(&pattern);
    fsc_context_destroy(cpu);
    return status;
}
