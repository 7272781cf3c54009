#include "io/modules/heif_picture.h"

#include "io/common/pixels.h"
#include "io/decoders/samples.h"

#include <math.h>
#include <string.h>

fsc_status libheif_report(const decoding *job, struct heif_error failure)
{
    const char *format = job->result->format;
    if (failure.code == heif_error_Ok) {
        return FSC_OK;
    }
    if (failure.subcode == heif_suberror_End_of_data) {
        return decoding_truncated(job);
    }
    if (failure.subcode == heif_suberror_Security_limit_exceeded) {
        return fsc_fail(job->error, FSC_ERROR_LIMIT, "the %s file is past a limit: %s", format,
                        failure.message);
    }
    if (failure.code == heif_error_Unsupported_feature ||
        failure.code == heif_error_Unsupported_filetype ||
        failure.code == heif_error_Plugin_loading_error) {
        return fsc_fail(job->error, FSC_ERROR_UNSUPPORTED,
                        "libheif %s cannot read this %s file: %s", heif_get_version(), format,
                        failure.message);
    }
    return failure.code == heif_error_Memory_allocation_error
               ? decoding_out_of_memory(job)
               : decoding_corrupt(job, failure.message);
}

/* The container's colour description, or else the codec's. Returns whether samples use their whole
 * range, and not video's 16 to 235. */
static bool read_code_points(const struct heif_image_handle *handle,
                             const struct heif_image *picture, code_points *space)
{
    struct heif_color_profile_nclx *found = NULL;
    if (heif_image_handle_get_nclx_color_profile(handle, &found).code != heif_error_Ok &&
        heif_image_get_nclx_color_profile(picture, &found).code != heif_error_Ok) {
        return true;
    }
    *space = (code_points){(int)found->color_primaries, (int)found->transfer_characteristics};
    bool full_range = found->full_range_flag;
    heif_nclx_color_profile_free(found);
    return full_range;
}

static number_type type_of(const struct heif_image *picture, enum heif_channel channel)
{
    int bits = heif_image_get_bits_per_pixel_range(picture, channel);
    return (number_type){NUMBER_UNSIGNED, bits > 8 ? 2 : 1, .white = ldexp(1, bits) - 1};
}

static bool is_cropped(const struct heif_image_handle *handle)
{
    return (int64_t)heif_image_handle_get_width(handle) * heif_image_handle_get_height(handle) !=
           (int64_t)heif_image_handle_get_ispe_width(handle) *
               heif_image_handle_get_ispe_height(handle);
}

static struct heif_error decode_as(const decoding *job, const struct heif_image_handle *handle,
                                   enum heif_colorspace space, enum heif_chroma chroma,
                                   struct heif_image **picture)
{
    struct heif_decoding_options *options = heif_decoding_options_alloc();
    /* libheif leaves out the crop along with the turn, which would show the codec's padding. */
    options->ignore_transformations =
        job->orientation > 1 || (job->options.as_stored && !is_cropped(handle));
#if LIBHEIF_HAVE_VERSION(1, 23, 0)
    options->output_image_nclx_profile_passthrough = true;
#endif
    struct heif_error failure = heif_decode_image(handle, picture, space, chroma, options);
    heif_decoding_options_free(options);
    return failure;
}

/* Stretches video's 16 to 235, at any depth, over the whole range. */
static void expand_range(const decoding *job, number_type type)
{
    const fsc_frame *frame = &job->result->frame;
    fsc_sample sample = fsc_format_sample(frame->format);
    size_t channels = pixels_are_grey(frame) ? 1 : 4;
    double level = (type.white + 1) / 256;
    for (size_t index = 0; index < pixels_count(frame) * channels; index++) {
        if (index % channels != 3) {
            double share = (pixels_get(frame->pixels, sample, index) / level - 16) / (235 - 16);
            pixels_set(frame->pixels, sample, index, fmin(share, 1) * type.white);
        }
    }
}

/* One channel of a decoded picture. */
typedef struct plane {
    const struct heif_image *picture;
    enum heif_channel channel;
} plane;

static bool planes_match(plane one, plane other)
{
    return one.picture && heif_image_has_channel(one.picture, one.channel) &&
           heif_image_get_width(one.picture, one.channel) ==
               heif_image_get_width(other.picture, other.channel) &&
           heif_image_get_height(one.picture, one.channel) ==
               heif_image_get_height(other.picture, other.channel) &&
           type_of(one.picture, one.channel).bytes == type_of(other.picture, other.channel).bytes;
}

static fsc_status store_planes(decoding *job, const struct heif_image *picture, plane alpha)
{
    bool grey = heif_image_get_chroma_format(picture) == heif_chroma_monochrome;
    plane planes[4] = {{picture, grey ? heif_channel_Y : heif_channel_R},
                       {picture, heif_channel_G},
                       {picture, heif_channel_B}};
    int channels = grey ? 1 : 3;
    if (planes_match(alpha, planes[0])) {
        planes[channels++] = alpha;
    } else if (alpha.picture) {
        notes_add(&job->result->notes,
                  "its transparency was left out, as its size or depth is not the colour's");
    }
    int width = heif_image_get_width(picture, planes[0].channel);
    int height = heif_image_get_height(picture, planes[0].channel);
    fsc_status status =
        samples_start(job, width, height, channels, type_of(picture, planes[0].channel));
    for (int index = 0; status == FSC_OK && index < channels; index++) {
        const plane *part = &planes[index];
        if (!planes_match(*part, planes[0])) {
            return decoding_unsupported(job, "with colours of different depths,");
        }
        int stride = 0;
        const uint8_t *rows = heif_image_get_plane_readonly(part->picture, part->channel, &stride);
        number_type type = type_of(part->picture, part->channel);
        for (int y = 0; y < height; y++) {
            samples_store_channel(job, (sample_run){0, y, width, index, channels}, type,
                                  rows + (size_t)y * (size_t)stride, (size_t)type.bytes);
        }
    }
    return status;
}

/* The picture that is this one's alpha, or NULL. */
static struct heif_image_handle *find_alpha(const struct heif_image_handle *handle)
{
    enum { MOST = 16 };
    heif_item_id ids[MOST];
    int count = heif_image_handle_get_list_of_auxiliary_image_IDs(handle, 0, ids, MOST);
    for (int index = 0; index < count; index++) {
        struct heif_image_handle *found = NULL;
        const char *type = NULL;
        if (heif_image_handle_get_auxiliary_image_handle(handle, ids[index], &found).code) {
            continue;
        }
        bool alpha = !heif_image_handle_get_auxiliary_type(found, &type).code &&
                     (strstr(type, ":alpha") || strstr(type, ":auxid:1"));
        heif_image_handle_free_auxiliary_types(found, &type);
        if (alpha) {
            return found;
        }
        heif_image_handle_release(found);
    }
    return NULL;
}

/* libheif 1.15 turns alpha even when it is asked not to, and silently drops alpha of another size.
 * So in those cases alpha is decoded as a picture of its own. */
static fsc_status store_with_alpha(decoding *job, const struct heif_image_handle *handle,
                                   const struct heif_image *picture)
{
    bool included = heif_image_has_channel(picture, heif_channel_Alpha);
    struct heif_image_handle *apart =
        included && !job->options.as_stored && job->orientation <= 1 ? NULL : find_alpha(handle);
    if (!apart) {
        return store_planes(job, picture, (plane){included ? picture : NULL, heif_channel_Alpha});
    }
    struct heif_image *alpha = NULL;
    fsc_status status = libheif_report(
        job, decode_as(job, apart, heif_colorspace_undefined, heif_chroma_undefined, &alpha));
    if (status == FSC_OK) {
        bool luma = heif_image_has_channel(alpha, heif_channel_Y);
        status = store_planes(job, picture, (plane){alpha, luma ? heif_channel_Y : heif_channel_R});
        heif_image_release(alpha);
    }
    heif_image_handle_release(apart);
    return status;
}

static bool looks_grey(const struct heif_image *picture)
{
    int strides[2] = {0};
    const uint8_t *red = heif_image_get_plane_readonly(picture, heif_channel_R, &strides[0]);
    const uint8_t *blue = heif_image_get_plane_readonly(picture, heif_channel_B, &strides[1]);
    size_t size = (size_t)heif_image_get_width(picture, heif_channel_R) *
                  (size_t)type_of(picture, heif_channel_R).bytes;
    bool same = red && blue;
    for (int y = 0; same && y < heif_image_get_height(picture, heif_channel_R); y++) {
        same = !memcmp(red + (ptrdiff_t)y * strides[0], blue + (ptrdiff_t)y * strides[1], size);
    }
    return same;
}

/* Gives planes of RGB, or of grey for a file with no colour. libheif 1.15 can tell which that is
 * only by decoding it. */
static fsc_status decode_planes(const decoding *job, const struct heif_image_handle *handle,
                                struct heif_image **picture)
{
    fsc_status status =
        libheif_report(job, decode_as(job, handle, heif_colorspace_RGB, heif_chroma_444, picture));
    struct heif_image *own = NULL;
    if (status == FSC_OK && looks_grey(*picture) &&
        !decode_as(job, handle, heif_colorspace_undefined, heif_chroma_undefined, &own).code) {
        bool grey = heif_image_get_chroma_format(own) == heif_chroma_monochrome;
        heif_image_release(grey ? *picture : own);
        *picture = grey ? own : *picture;
    }
    return status;
}

fsc_status libheif_decode_picture(decoding *job, const struct heif_image_handle *handle)
{
    struct heif_image *picture = NULL;
    fsc_status status = decode_planes(job, handle, &picture);
    if (status != FSC_OK) {
        return status;
    }
    bool full_range = read_code_points(handle, picture, &job->space);
    status = store_with_alpha(job, handle, picture);
    if (status == FSC_OK && !full_range && heif_image_has_channel(picture, heif_channel_Y)) {
        expand_range(job, type_of(picture, heif_channel_Y));
    }
    uint32_t pixel_width = 1;
    uint32_t pixel_height = 1;
    heif_image_get_pixel_aspect_ratio(picture, &pixel_width, &pixel_height);
    job->result->resolution = resolution_from(pixel_height, pixel_width, 0);
    heif_image_release(picture);
    return status;
}
