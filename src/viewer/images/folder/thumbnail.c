#include "viewer/images/folder/thumbnail.h"

#include "io/image.h"
#include "viewer/display/display.h"

#include <math.h>
#include <stdio.h>

enum { MOST_DECODED_BYTES = 512 << 20 };

/* `provider` is the frame to make, which the caller destroys. */
static fsc_status provide_frame(void *provider, int width, int height, fsc_format format,
                                fsc_frame *frame, fsc_error *error)
{
    fsc_frame *owned = provider;
    if ((double)width * height * (double)fsc_format_pixel_bytes(format) > MOST_DECODED_BYTES) {
        return fsc_fail(error, FSC_ERROR_LIMIT, "too large for a thumbnail");
    }
    fsc_frame_destroy(owned);
    const fsc_status status =
        fsc_frame_create_as(NULL, width, height, format, FSC_MEMORY_HOST, owned, error);
    *frame = *owned;
    return status;
}

static fsc_status shrink(fsc_context *context, const image *whole, fsc_frame *small,
                         fsc_error *error)
{
    const fsc_frame *frame = &whole->frame;
    const double scale = fmin(
        1, fmin((double)THUMBNAIL_WIDTH / frame->width, (double)THUMBNAIL_HEIGHT / frame->height));
    const int width = (int)fmax(round(frame->width * scale), 1);
    const int height = (int)fmax(round(frame->height * scale), 1);
    char spec[64];
    snprintf(spec, sizeof spec, "resize=width=%d:height=%d:method=area", width, height);
    const fsc_run_options options = {.size = sizeof options, .source_units = whole->units};
    fsc_chain *chain = NULL;
    fsc_status status = fsc_chain_parse(spec, &chain, error);
    if (status == FSC_OK) {
        status =
            fsc_frame_create_as(NULL, width, height, frame->format, FSC_MEMORY_HOST, small, error);
    }
    if (status == FSC_OK) {
        status = fsc_run(context, chain, frame, small, &options, error);
    }
    fsc_chain_destroy(chain);
    return status;
}

/* Writes the values as the automatic display range shows them. */
static fsc_status convert(fsc_context *context, const fsc_frame *small, const fsc_units *units,
                          fsc_frame *result, fsc_error *error)
{
    value_summary values = values_of_source(small, units);
    fsc_status status = values_sample(&values) == FSC_SAMPLE_U8
                            ? FSC_OK
                            : values_measure(context, small, &values, error);
    fsc_chain *nothing = NULL;
    if (status == FSC_OK) {
        status = fsc_chain_parse("none", &nothing, error);
    }
    if (status == FSC_OK) {
        status = fsc_frame_create_as(NULL, small->width, small->height, FSC_FORMAT_RGBA8,
                                     FSC_MEMORY_HOST, result, error);
    }
    if (status == FSC_OK) {
        fsc_run_options options = {.size = sizeof options, .source_units = values.units};
        options.source_units.range = display_own_range(&values);
        status = fsc_run(context, nothing, small, result, &options, error);
    }
    fsc_chain_destroy(nothing);
    return status;
}

fsc_status thumbnail_make(fsc_context *context, const char *path, bool as_stored, fsc_frame *result,
                          fsc_error *error)
{
    fsc_frame memory = {0};
    fsc_frame small = {0};
    image whole = {0};
    const image_options options = {
        .as_stored = as_stored, .provide_frame = provide_frame, .provider = &memory};
    *result = (fsc_frame){0};
    fsc_status status = image_load(path, &options, &whole, error);
    if (status == FSC_OK) {
        status = shrink(context, &whole, &small, error);
    }
    if (status == FSC_OK) {
        status = convert(context, &small, &whole.units, result, error);
    }
    if (status != FSC_OK) {
        fsc_frame_destroy(result);
    }
    image_destroy(&whole);
    fsc_frame_destroy(&small);
    fsc_frame_destroy(&memory);
    return status;
}
