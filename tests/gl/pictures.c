#include "pictures.h"

#include <string.h>

void check_status(fsc_status status, const fsc_error *error, fsc_status expected, const char *words,
                  const char *file, int line)
{
    if (status != expected || error->status != expected || !strstr(error->message, words)) {
        print_error("expected status %d and \"%s\", but got %d and \"%s\"\n", expected, words,
                    status, error->message);
        _fail(file, line);
    }
}

bool has_gpu(void)
{
    int count = 0;
    return fsc_device_count(&count, NULL) == FSC_OK;
}

fsc_context *context_on(const char *devices)
{
    fsc_context_options options = {.size = sizeof options, .devices = devices, .threads = 1};
    fsc_context *context = NULL;
    assert_ok(fsc_context_create(&options, &context, &error));
    return context;
}

fsc_chain *chain_from(const char *spec)
{
    fsc_chain *chain = NULL;
    assert_ok(fsc_chain_parse(spec, &chain, &error));
    return chain;
}

fsc_frame picture_blank(int width, int height)
{
    return picture_blank_as(width, height, FSC_FORMAT_RGBA8);
}

fsc_frame picture_blank_as(int width, int height, fsc_format format)
{
    fsc_frame frame = {0};
    assert_ok(fsc_frame_create_as(NULL, width, height, format, FSC_MEMORY_HOST, &frame, &error));
    memset(frame.pixels, 0, frame.stride * (size_t)height);
    return frame;
}

fsc_frame picture_random(int width, int height, unsigned seed, bool opaque)
{
    fsc_frame frame = picture_blank(width, height);
    uint32_t state = seed;
    for (int y = 0; y < height; y++) {
        uint8_t *row = picture_row(&frame, y);
        for (int byte = 0; byte < width * 4; byte++) {
            state = state * 1664525 + 1013904223;
            int x = byte / 4;
            int block = (x / 7 + y / 5) % 2 * 70;
            row[byte] = (uint8_t)(block + (x + 2 * y + byte % 4 * 20) % 120 + (int)(state >> 26));
            row[byte] = opaque && byte % 4 == 3 ? 255 : row[byte];
        }
    }
    frame.opaque = opaque;
    return frame;
}

fsc_frame picture_filtered(const fsc_chain *chain, const fsc_frame *source)
{
    return picture_filtered_as(chain, source, FSC_FORMAT_RGBA8);
}

fsc_frame picture_filtered_as(const fsc_chain *chain, const fsc_frame *source, fsc_format format)
{
    fsc_context *context = context_on("cpu");
    fsc_result described = {.size = sizeof described};
    assert_ok(fsc_describe_result(chain, source, NULL, &described, &error));
    fsc_frame result = picture_blank_as(described.width, described.height, format);
    assert_ok(fsc_run(context, chain, source, &result, NULL, &error));
    fsc_context_destroy(context);
    return result;
}

uint8_t *picture_row(const fsc_frame *frame, int y)
{
    int row = frame->origin == FSC_ORIGIN_TOP ? y : frame->height - 1 - y;
    return (uint8_t *)frame->pixels + (size_t)row * frame->stride;
}

bool pictures_equal(const fsc_frame *first, const fsc_frame *second)
{
    bool equal = first->width == second->width && first->height == second->height &&
                 first->format == second->format;
    size_t row = (size_t)first->width * fsc_format_pixel_bytes(first->format);
    for (int y = 0; equal && y < first->height; y++) {
        equal = memcmp(picture_row(first, y), picture_row(second, y), row) == 0;
    }
    return equal;
}
