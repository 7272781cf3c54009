/* Every image decoder, with the EXIF, ICC and chain readers behind them. */
#include "target.h"

#include "io/common/bytes.h"
#include "io/common/png_chain.h"
#include "io/common/png_chunk.h"
#include "io/image.h"

#include <stdlib.h>

enum { MOST_PIXELS = 1 << 16, MOST_PAGES = 4 };

typedef struct canvas {
    void *pixels;
    int filling;
    bool plain_jpeg;
} canvas;

static fsc_status provide_frame(void *provider, int width, int height, fsc_format format,
                                fsc_frame *frame, fsc_error *error)
{
    canvas *target = provider;
    size_t stride = (size_t)width * fsc_format_pixel_bytes(format);
    size_t size = stride * (size_t)height;
    target->pixels = (int64_t)width * height <= MOST_PIXELS ? malloc(size) : NULL;
    if (!target->pixels) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "too large to try quickly");
    }
    memset(target->pixels, target->filling, size);
    *frame = (fsc_frame){.pixels = target->pixels,
                         .stride = stride,
                         .width = width,
                         .height = height,
                         .format = format};
    return FSC_OK;
}

/* A file that a GPU would be given must be one that the usual decoder takes. */
static fsc_status note_plain_jpeg(void *provider, const plain_jpeg *file, fsc_frame *frame,
                                  fsc_error *error)
{
    (void)file, (void)frame, (void)error;
    ((canvas *)provider)->plain_jpeg = true;
    return FSC_ERROR_UNSUPPORTED;
}

static uint32_t hash(const uint8_t *bytes, size_t count)
{
    uint32_t sum = 1;
    for (size_t index = 0; index < count; index++) {
        sum = (sum ^ sum >> 15 ^ bytes[index]) * 0x9E3779B1U;
    }
    return sum;
}

/* Returns a hash of the page, or 0 if it is refused. */
static uint32_t read_page(image_file *file, int page, canvas *target, int filling)
{
    *target = (canvas){.filling = filling};
    image picture;
    fsc_error error = {0};
    uint32_t sum = 0;
    if (image_file_read(file, page, &picture, &error) == FSC_OK) {
        if (picture.frame.opaque != fsc_frame_scan_opaque(&picture.frame)) {
            abort();
        }
        sum = hash(picture.frame.pixels, picture.frame.stride * picture.frame.height);
    } else if (picture.frame.pixels || target->plain_jpeg ||
               strlen(error.message) <= strlen("input: ")) {
        abort();
    }
    image_destroy(&picture);
    free(target->pixels);
    return sum;
}

/* A page that depends on what the memory held before has pixels that were never decoded. Nor may it
 * depend on the order in which pages are read. */
static void check(const uint8_t *bytes, size_t size)
{
    canvas target;
    const image_options options = {
        .provide_frame = provide_frame, .decode_jpeg = note_plain_jpeg, .provider = &target};
    image_file *file = NULL;
    fsc_error error = {0};
    if (image_file_open_bytes("input", bytes, size, &options, &file, &error) != FSC_OK) {
        if (strlen(error.message) <= strlen("input: ")) {
            abort();
        }
        return;
    }
    uint32_t sums[MOST_PAGES + 1];
    int count = image_file_page_count(file) < MOST_PAGES ? image_file_page_count(file) : MOST_PAGES;
    for (int page = 1; page <= count; page++) {
        sums[page] = read_page(file, page, &target, 0x11);
    }
    for (int page = count; page >= 1; page--) {
        if (sums[page] != 0 && sums[page] != read_page(file, page, &target, 0xEE)) {
            abort();
        }
    }
    image_file_close(file);
}

/* Without right checksums, no mutation would get past them. */
static void check_repaired_png(const uint8_t *bytes, size_t size)
{
    uint8_t *copy = malloc(size);
    if (!copy) {
        abort();
    }
    memcpy(copy, bytes, size);
    png_chunk chunk;
    for (size_t offset = PNG_SIGNATURE_BYTES; png_chunk_next(copy, size, &offset, &chunk);) {
        bytes_put_big32(copy + offset - 4, png_chunk_checksum(&chunk));
    }
    check(copy, size);
    char *json = NULL;
    png_chain_read("input", copy, size, &json, NULL);
    free(json);
    free(copy);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    check(bytes, size);
    if (png_has_signature(bytes, size)) {
        check_repaired_png(bytes, size);
    }
    return 0;
}
