#include "engine/check/guarded_run.h"

#include <stdlib.h>
#include <string.h>

static size_t pixel_bytes(const fsc_guarded *image)
{
    return (size_t)fsc_pixel_bytes(image->value.layout, image->value.sample);
}

static size_t image_bytes(const fsc_guarded *image)
{
    return image->image_end - image->image;
}

/* Noise differs from place to place, so even a copy from one band to another shows. */
static void fill(uint8_t *block, size_t start, size_t end, fsc_pattern kind)
{
    if (kind != FSC_NOISE) {
        memset(block + start, kind == FSC_ONES ? 0xFF : 0, end - start);
        return;
    }
    uint32_t state = (uint32_t)start + 1;
    for (size_t index = start; index < end; index++) {
        state = state * 1664525U + 1013904223U; /* a linear congruential generator */
        block[index] = (uint8_t)(state >> 24);
    }
}

static void fill_bands(uint8_t *block, const fsc_guarded *image, fsc_pattern kind)
{
    fill(block, image->start, image->image, kind);
    fill(block, image->image_end, image->end, kind);
}

/* The whole block as one plane, for a transfer. */
static fsc_plane as_plane(uint8_t *block, size_t size, fsc_memory memory)
{
    const fsc_value rows = {.width = FSC_GUARD_ALIGNMENT,
                            .height = (int)(size / FSC_GUARD_ALIGNMENT),
                            .frames = 1,
                            .layout = FSC_LAYOUT_GREY,
                            .sample = FSC_SAMPLE_U8};
    return fsc_value_plane(&rows, block, FSC_GUARD_ALIGNMENT, memory);
}

static fsc_status upload_run_and_download(const fsc_guarded_run *test, fsc_thread_order order,
                                          fsc_error *error)
{
    fsc_device *device = test->subject->device;
    const fsc_backend *backend = device->backend;
    uint8_t *block = test->on_device.bytes;
    const fsc_plane whole = as_plane(block, test->layout.size, backend->memory);
    const fsc_plane before = as_plane(test->before, test->layout.size, FSC_MEMORY_HOST);
    const fsc_plane after = as_plane(test->after, test->layout.size, FSC_MEMORY_HOST);
    const fsc_kernel kernel = {.user = test->subject->code};
    const fsc_job job = {.kernel = &kernel,
                         .source = fsc_guarded_plane(&test->layout.source, block, backend->memory),
                         .destination =
                             fsc_guarded_plane(&test->layout.destination, block, backend->memory),
                         .settings = &test->subject->settings};
    const fsc_run_options options = {.size = sizeof options};
    fsc_status status = backend->begin(device, &options, error);
    if (status != FSC_OK) {
        return status;
    }
    status = backend->transfer(device, &before, &whole, error);
    if (status == FSC_OK) {
        status = backend->run_in_order(device, &job, order, error);
    }
    if (status == FSC_OK) {
        status = backend->transfer(device, &whole, &after, error);
    }
    return backend->end(device, status, error);
}

/* A band's pixels have places as if the image's rows went on. */
static void count_writes_in_band(const fsc_guarded_run *test, const fsc_guarded *image,
                                 size_t start, size_t end, fsc_finding *writes)
{
    if (memcmp(test->before + start, test->after + start, end - start) == 0) {
        return;
    }
    fsc_findings *findings = test->findings;
    const int width = findings->width;
    const size_t bytes = pixel_bytes(image);
    for (size_t offset = start; offset < end; offset += bytes) {
        if (memcmp(test->before + offset, test->after + offset, bytes) != 0) {
            const int64_t index = ((int64_t)offset - (int64_t)image->image) / (int64_t)bytes;
            const int x = (int)((index % width + width) % width);
            const int y = (int)((index - x) / width);
            const size_t nearest_row = y < 0 ? 0 : (size_t)findings->height - 1;
            findings->map[nearest_row * (size_t)width + (size_t)x] |= FSC_FAULT_WRITES_OUTSIDE;
            if (writes->count++ == 0) {
                writes->x = x;
                writes->y = y;
            }
        }
    }
}

/* A write of what a band already holds is hidden, so the run that shows the most is believed. */
static void find_stray_writes(const fsc_guarded_run *test)
{
    const fsc_guarded *source = &test->layout.source;
    const fsc_guarded *images[] = {&test->layout.destination, source};
    fsc_finding writes = {0};
    for (int index = 0; index < 2; index++) {
        const fsc_guarded *image = images[index];
        count_writes_in_band(test, image, image->start, image->image, &writes);
        count_writes_in_band(test, image, image->image_end, image->end, &writes);
    }
    if (writes.count > test->findings->outside.count) {
        test->findings->outside = writes;
    }
    (void)fsc_findings_mark_differences(test->findings, test->before + source->image,
                                        test->after + source->image, pixel_bytes(source),
                                        FSC_FAULT_WRITES_SOURCE, 0);
}

fsc_status fsc_guarded_run_once(const fsc_guarded_run *test, fsc_conditions given, fsc_error *error)
{
    const fsc_guarded *destination = &test->layout.destination;
    fill_bands(test->before, &test->layout.source, given.bands);
    fill_bands(test->before, destination, given.bands);
    memset(test->before + destination->image, given.destination, image_bytes(destination));
    const fsc_status status = upload_run_and_download(test, given.order, error);
    if (status == FSC_OK) {
        find_stray_writes(test);
    }
    return status;
}

fsc_status fsc_guarded_run_prepare(fsc_guarded_run *test, const fsc_subject *subject,
                                   const uint8_t *pixels, fsc_findings *findings, fsc_error *error)
{
    const fsc_guard_bands layout =
        fsc_guard_bands_for(&subject->code->raw, findings->width, findings->height);
    *test = (fsc_guarded_run){.subject = subject,
                              .findings = findings,
                              .layout = layout,
                              .before = malloc(layout.size),
                              .after = malloc(layout.size),
                              .kept = malloc(image_bytes(&layout.destination)),
                              .result_bytes = image_bytes(&layout.destination),
                              .result_pixel_bytes = pixel_bytes(&layout.destination)};
    if (!test->before || !test->after || !test->kept) {
        return fsc_no_memory_to_check(subject->code, error);
    }
    test->result = test->after + layout.destination.image;
    if (pixels) {
        memcpy(test->before + layout.source.image, pixels, image_bytes(&layout.source));
    } else {
        fill(test->before, layout.source.image, layout.source.image_end, FSC_NOISE);
    }
    return fsc_scratch_reserve(subject->device, &test->on_device, layout.size, error);
}

void fsc_guarded_run_free(fsc_guarded_run *test)
{
    fsc_scratch_release(test->subject->device, &test->on_device);
    free(test->before);
    free(test->after);
    free(test->kept);
}
