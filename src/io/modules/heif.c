/* HEIC and AVIF through libheif. Each picture of a file is a page, the primary one first.
 *
 * A picture is turned and cropped as its container says. The EXIF orientation only repeats that, so
 * it is not read. */
#include "io/common/brands.h"
#include "io/common/module.h"
#include "io/modules/heif_picture.h"
#include "platform/thread.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#if LIBHEIF_HAVE_VERSION(1, 17, 0)
#include <libheif/heif_properties.h>
#endif

enum { SHORTEST_FILE_BYTES = 100 };

typedef struct reader {
    struct heif_context *context;
    heif_item_id *pages;
} reader;

static void start_library(void)
{
    heif_init(NULL); /* a plug-in that fails to load shows as a missing codec */
}

static fsc_status prepare(const char *format, fsc_error *error)
{
    static os_once_flag started;
    os_once(&started, start_library);
    bool avif = strcmp(format, "AVIF") == 0;
    if (heif_have_decoder_for_format(avif ? heif_compression_AV1 : heif_compression_HEVC)) {
        return FSC_OK;
    }
    return fsc_fail(error, FSC_ERROR_UNSUPPORTED,
                    "libheif has no %s decoder; install one, as with apt install libheif-plugin-%s",
                    avif ? "AV1" : "HEVC", avif ? "dav1d" : "libde265");
}

/* Whether the file ends within its description or its pixels. libheif has no one error for that,
 * and may decode what there is. A file is a run of boxes, each with its length and name first. */
static bool is_cut_short(const decoding *job)
{
    enum { HEADER_BYTES = 8, LONG_HEADER_BYTES = 16 };
    for (size_t offset = 0; job->size - offset >= LONG_HEADER_BYTES;) {
        const uint8_t *box = job->bytes + offset;
        uint64_t length = bytes_big32(box);
        if (length == 1) {
            length = (uint64_t)bytes_big32(box + 8) << 32 | bytes_big32(box + 12);
        }
        if (length < HEADER_BYTES) {
            return false;
        }
        if (length > job->size - offset) {
            return memcmp(box + 4, "meta", 4) == 0 || memcmp(box + 4, "mdat", 4) == 0;
        }
        offset += (size_t)length;
    }
    return false;
}

typedef struct extent {
    int width;
    int height;
} extent;

/* Before any turning or cropping. Zeros if the picture cannot be found. */
static extent stored_size(const reader *file, int page_index)
{
    struct heif_image_handle *handle = NULL;
    if (heif_context_get_image_handle(file->context, file->pages[page_index], &handle).code) {
        return (extent){0};
    }
    extent size = {heif_image_handle_get_ispe_width(handle),
                   heif_image_handle_get_ispe_height(handle)};
    heif_image_handle_release(handle);
    return size;
}

/* Some programs do not hide the tiles of a grid, and libheif lists those as pictures. They are all
 * of one size, and just cover the first: once, or twice if it has alpha. */
static bool others_are_tiles(const reader *file, int count)
{
    extent whole = stored_size(file, 0);
    extent tile = stored_size(file, 1);
    for (int index = 2; index < count; index++) {
        extent other = stored_size(file, index);
        if (other.width != tile.width || other.height != tile.height) {
            return false;
        }
    }
    double cells =
        ceil((double)whole.width / tile.width) * ceil((double)whole.height / tile.height);
    return cells > 1 && (count - 1 == cells || count - 1 == 2 * cells);
}

static fsc_status list_pages(decoding *job, reader *file)
{
    heif_item_id primary = 0;
    fsc_status status =
        libheif_report(job, heif_context_get_primary_image_ID(file->context, &primary));
    int count = heif_context_get_number_of_top_level_images(file->context);
    if (status != FSC_OK) {
        return status;
    }
    if (!(file->pages = calloc((size_t)count + 1, sizeof *file->pages))) {
        return decoding_out_of_memory(job);
    }
    file->pages[0] = primary;
    heif_context_get_list_of_top_level_image_IDs(file->context, file->pages + 1, count);
    int pages = 1;
    for (int index = 1; index <= count; index++) {
        if (file->pages[index] != primary) {
            file->pages[pages++] = file->pages[index];
        }
    }
    job->page_count = pages > 1 && others_are_tiles(file, pages) ? 1 : pages;
    return FSC_OK;
}

static fsc_status open_file(decoding *job)
{
    reader *file = job->state = calloc(1, sizeof *file);
    if (!file || !(file->context = heif_context_alloc())) {
        return decoding_out_of_memory(job);
    }
    heif_context_set_maximum_image_size_limit(file->context, FSC_MAX_SIDE);
    fsc_status status = libheif_report(job, heif_context_read_from_memory_without_copy(
                                                file->context, job->bytes, job->size, NULL));
    if (status == FSC_ERROR_IO && (job->size < SHORTEST_FILE_BYTES || is_cut_short(job))) {
        return decoding_truncated(job);
    }
    return status == FSC_OK ? list_pages(job, file) : status;
}

static void close_file(void *state)
{
    reader *file = state;
    if (file->context) {
        heif_context_free(file->context);
    }
    free(file->pages);
    free(file);
}

static fsc_status read_profile(decoding *job, const struct heif_image_handle *handle)
{
    size_t size = heif_image_handle_get_raw_color_profile_size(handle);
    if (size == 0) {
        return FSC_OK;
    }
    uint8_t *bytes = buffer_reserve(&job->profile, size);
    if (!bytes) {
        return decoding_out_of_memory(job);
    }
    job->profile.size = size;
    return libheif_report(job, heif_image_handle_get_raw_color_profile(handle, bytes));
}

/* The picture's rotations and mirrors as one EXIF orientation, or 0 to leave them to libheif. It
 * would not turn alpha that has none of its own, as libavif long wrote it. */
static int find_orientation(const struct heif_context *context, heif_item_id item)
{
#if LIBHEIF_HAVE_VERSION(1, 17, 0)
    static const int turned_left[] = {0, 8, 5, 6, 7, 4, 1, 2, 3};
    static const int mirrored[] = {0, 2, 1, 4, 3, 6, 5, 8, 7};
    enum { MOST = 8 };
    heif_property_id steps[MOST];
    int count = heif_item_get_transformation_properties(context, item, steps, MOST);
    int orientation = 1;
    for (int index = 0; index < count; index++) {
        enum heif_item_property_type type =
            heif_item_get_property_type(context, item, steps[index]);
        int degrees = 0;
        if (type == heif_item_property_type_transform_rotation) {
            degrees = heif_item_get_property_transform_rotation_ccw(context, item, steps[index]);
        } else if (type == heif_item_property_type_transform_mirror) {
            bool upside_down =
                heif_item_get_property_transform_mirror(context, item, steps[index]) ==
                heif_transform_mirror_direction_vertical;
            orientation = mirrored[orientation];
            degrees = upside_down ? 180 : 0;
        } else {
            return 0;
        }
        for (; degrees > 0; degrees -= 90) {
            orientation = turned_left[orientation];
        }
    }
    return orientation;
#else
    (void)context;
    (void)item;
    return 0;
#endif
}

static fsc_status decode(decoding *job)
{
    const reader *file = job->state;
    struct heif_image_handle *handle = NULL;
    extent size = stored_size(file, job->page - 1);
    fsc_status status = decoding_check_size(job, size.width, size.height);
    if (status == FSC_OK && is_cut_short(job)) {
        return decoding_truncated(job);
    }
    if (status == FSC_OK) {
        status = libheif_report(
            job, heif_context_get_image_handle(file->context, file->pages[job->page - 1], &handle));
    }
    if (status != FSC_OK) {
        return status;
    }
    job->orientation = find_orientation(file->context, file->pages[job->page - 1]);
    job->more_frames = brands_include(job->bytes, job->size, "msf1"); /* a sequence */
    job->premultiplied =
        !job->options.as_stored && heif_image_handle_is_premultiplied_alpha(handle);
    if ((status = read_profile(job, handle)) == FSC_OK) {
        status = libheif_decode_picture(job, handle);
    }
    heif_image_handle_release(handle);
    return status;
}

const module_functions filterscope_module = {
    .open = open_file, .close = close_file, .decode = decode, .prepare = prepare};
