#include "cli/common/self_check.h"

#include <string.h>

/* Odd, and more than one block of any kernel. */
enum { CHECK_WIDTH = 517, CHECK_HEIGHT = 131 };

fsc_status self_check_open_cpu(fsc_context **cpu, fsc_error *error)
{
    const fsc_context_options options = {.size = sizeof options, .devices = "cpu"};
    return fsc_context_create(&options, cpu, error);
}

static fsc_status compare(const fsc_frame *result, const fsc_frame *wanted, fsc_error *error)
{
    for (int y = 0; y < wanted->height; y++) {
        const uint8_t *got = (const uint8_t *)result->pixels + (size_t)y * result->stride;
        const uint8_t *row = (const uint8_t *)wanted->pixels + (size_t)y * wanted->stride;
        if (memcmp(got, row, (size_t)wanted->width * 4) != 0) {
            int at = 0;
            while (got[at] == row[at]) {
                at++;
            }
            return fsc_fail(error, FSC_ERROR_DEVICE,
                            "pixel %d, %d has %c = %d where the CPU gives %d", at / 4, y,
                            "RGBA"[at % 4], got[at], row[at]);
        }
    }
    return FSC_OK;
}

fsc_status self_check_result(fsc_context *cpu, const fsc_chain *chain, const fsc_frame *source,
                             const fsc_frame *result, fsc_error *error)
{
    const fsc_run_options unfused = {.size = sizeof unfused, .unfused = true};
    fsc_frame wanted = {0};
    fsc_status status =
        fsc_frame_create(NULL, source->width, source->height, FSC_MEMORY_HOST, &wanted, error);
    if (status == FSC_OK) {
        status = fsc_run(cpu, chain, source, &wanted, &unfused, error);
    }
    if (status == FSC_OK) {
        status = compare(result, &wanted, error);
    }
    fsc_frame_destroy(&wanted);
    return status;
}

/* Ramps and steps under noise, so that every filter has something to find. */
static void draw_pattern(fsc_frame *frame, bool opaque)
{
    uint8_t *bytes = frame->pixels;
    uint32_t noise = 1;
    for (int y = 0; y < frame->height; y++) {
        for (int at = 0; at < frame->width * 4; at++) {
            noise = noise * 1664525U + 1013904223U;
            const int level = at / 16 + y + (at / 148 + y / 29 + at % 4) % 2 * 90;
            *bytes++ = opaque && at % 4 == 3 ? 255 : (uint8_t)(level + (int)(noise >> 27));
        }
    }
    frame->opaque = opaque;
}

static fsc_status check_filter(fsc_context *context, fsc_context *cpu, const char *name,
                               const fsc_frame *source, fsc_frame *result, fsc_error *error)
{
    fsc_chain *chain = NULL;
    fsc_status status = fsc_chain_parse(name, &chain, error);
    if (status == FSC_OK) {
        status = fsc_run(context, chain, source, result, NULL, error);
    }
    if (status == FSC_OK) {
        status = self_check_result(cpu, chain, source, result, error);
    }
    fsc_chain_destroy(chain);
    return status == FSC_OK ? FSC_OK : fsc_fail(error, status, "%s: %s", name, error->message);
}

fsc_status self_check_filters(fsc_context *context, fsc_error *error)
{
    fsc_context *cpu = NULL;
    fsc_frame frames[2] = {{0}};
    fsc_status status = self_check_open_cpu(&cpu, error);
    for (int index = 0; index < 2 && status == FSC_OK; index++) {
        status = fsc_frame_create(NULL, CHECK_WIDTH, CHECK_HEIGHT, FSC_MEMORY_HOST, &frames[index],
                                  error);
    }
    for (int opaque = 0; opaque < 2 && status == FSC_OK; opaque++) {
        draw_pattern(&frames[0], opaque);
        for (int index = 0; index < fsc_filter_count() && status == FSC_OK; index++) {
            status = check_filter(context, cpu, fsc_filter_at(index)->name, &frames[0], &frames[1],
                                  error);
        }
    }
    fsc_frame_destroy(&frames[0]);
    fsc_frame_destroy(&frames[1]);
    fsc_context_destroy(cpu);
    return status;
}
