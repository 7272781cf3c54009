/* JPEG XL through libjxl. It decodes to floats, which are rounded here to the file's own depth. */
#include "io/common/module.h"
#include "io/common/pixels.h"
#include "io/decoders/samples.h"
#include "io/modules/threads.h"

#include <jxl/decode.h>
#include <jxl/resizable_parallel_runner.h>
#include <math.h>

/* Until 0.9, the functions that describe colour took a pixel format too. */
#if JPEGXL_NUMERIC_VERSION < JPEGXL_COMPUTE_NUMERIC_VERSION(0, 9, 0)
#define COLOUR_OF(target) NULL, JXL_COLOR_PROFILE_TARGET_##target
#else
#define COLOUR_OF(target) JXL_COLOR_PROFILE_TARGET_##target
#endif

typedef struct reader {
    decoding *job;
    JxlDecoder *library;
    JxlBasicInfo info;
} reader;

static fsc_status expect(const reader *file, JxlDecoderStatus wanted)
{
    JxlDecoderStatus found = JxlDecoderProcessInput(file->library);
    return found == wanted ? FSC_OK
           : found == JXL_DEC_NEED_MORE_INPUT
               ? decoding_truncated(file->job)
               : decoding_corrupt(file->job, "libjxl refuses its data");
}

static int count_channels(const JxlBasicInfo *info)
{
    return (int)info->num_color_channels + (info->alpha_bits > 0);
}

/* Wide enough for both colour and alpha, with the colour's declared depth as its range. */
static number_type choose_type(const JxlBasicInfo *info)
{
    if (info->exponent_bits_per_sample > 0) {
        return (number_type){.kind = NUMBER_FLOAT, .bytes = 4};
    }
    uint32_t bits =
        info->bits_per_sample > info->alpha_bits ? info->bits_per_sample : info->alpha_bits;
    return (number_type){NUMBER_UNSIGNED,
                         bits > 16  ? 4
                         : bits > 8 ? 2
                                    : 1,
                         .white = ldexp(1, (int)info->bits_per_sample) - 1};
}

static fsc_status start_frame(reader *file)
{
    decoding *job = file->job;
    const JxlBasicInfo *info = &file->info;
    JxlDecoderGetBasicInfo(file->library, &file->info);
    for (size_t index = 0; index < info->num_extra_channels; index++) {
        JxlExtraChannelInfo extra;
        if (JxlDecoderGetExtraChannelInfo(file->library, index, &extra) == JXL_DEC_SUCCESS &&
            extra.type == JXL_CHANNEL_BLACK) {
            return decoding_unsupported(job, "CMYK");
        }
    }
    int stored = (int)(info->num_color_channels + info->num_extra_channels);
    if (stored > count_channels(info)) {
        notes_add(&job->result->notes, "only %d of its %d channels were read", count_channels(info),
                  stored);
    }
    job->orientation = (int)info->orientation;
    return samples_start(job, info->xsize, info->ysize, count_channels(info), choose_type(info));
}

/* JPEG XL numbers its spaces as H.273 does, but that P3 has one number for either white. */
static bool find_code_points(const JxlColorEncoding *colour, code_points *space)
{
    bool grey = colour->color_space == JXL_COLOR_SPACE_GRAY;
    enum { DISPLAY_P3 = 12 };
    if (colour->white_point != JXL_WHITE_POINT_D65 ||
        colour->transfer_function == JXL_TRANSFER_FUNCTION_GAMMA ||
        colour->transfer_function == JXL_TRANSFER_FUNCTION_UNKNOWN ||
        (!grey && colour->primaries == JXL_PRIMARIES_CUSTOM)) {
        return false;
    }
    space->transfer = (int)colour->transfer_function;
    space->primaries = grey                                    ? JXL_PRIMARIES_SRGB
                       : colour->primaries == JXL_PRIMARIES_P3 ? DISPLAY_P3
                                                               : (int)colour->primaries;
    return true;
}

/* A lossy file is coded in a space of its own, which libjxl cannot convert to an ICC profile's. It
 * would give linear light instead, for which a few bits are too coarse. */
static void ask_for_srgb(const reader *file)
{
    JxlColorEncoding srgb = {.color_space = file->info.num_color_channels == 1
                                                ? JXL_COLOR_SPACE_GRAY
                                                : JXL_COLOR_SPACE_RGB,
                             .white_point = JXL_WHITE_POINT_D65,
                             .primaries = JXL_PRIMARIES_SRGB,
                             .transfer_function = JXL_TRANSFER_FUNCTION_SRGB,
                             .rendering_intent = JXL_RENDERING_INTENT_RELATIVE};
    JxlDecoderSetPreferredColorProfile(file->library, &srgb);
}

static fsc_status read_colour(const reader *file)
{
    decoding *job = file->job;
    JxlColorEncoding colour;
    if (!file->info.uses_original_profile &&
        JxlDecoderGetColorAsEncodedProfile(file->library, COLOUR_OF(ORIGINAL), &colour) !=
            JXL_DEC_SUCCESS) {
        ask_for_srgb(file);
    }
    size_t size = 0;
    if ((JxlDecoderGetColorAsEncodedProfile(file->library, COLOUR_OF(DATA), &colour) ==
             JXL_DEC_SUCCESS &&
         find_code_points(&colour, &job->space)) ||
        JxlDecoderGetICCProfileSize(file->library, COLOUR_OF(DATA), &size) != JXL_DEC_SUCCESS) {
        return FSC_OK;
    }
    uint8_t *bytes = buffer_reserve(&job->profile, size);
    if (!bytes) {
        return decoding_out_of_memory(job);
    }
    if (JxlDecoderGetColorAsICCProfile(file->library, COLOUR_OF(DATA), bytes, size) ==
        JXL_DEC_SUCCESS) {
        job->profile.size = size;
    }
    return FSC_OK;
}

/* libjxl calls this from its threads, with one or four floats a pixel. Lossy coding overshoots
 * black and white, which only a file of floats keeps. */
static void store_pixels(void *data, size_t x, size_t y, size_t count, const void *pixels)
{
    const reader *file = data;
    const image *result = file->job->result;
    fsc_format format = result->frame.format;
    fsc_sample sample = fsc_format_sample(format);
    size_t channels = pixels_are_grey(&result->frame) ? 1 : 4;
    uint8_t *samples = decoding_row(file->job, (int)y) + x * fsc_format_pixel_bytes(format);
    bool clipped = file->info.exponent_bits_per_sample == 0;
    const float *values = pixels;
    for (size_t channel = 0; channel < channels; channel++) {
        double white = fsc_format_range(format, channel < 3 ? &result->units : NULL).white;
        for (size_t index = channel; index < count * channels; index += channels) {
            float value = values[index];
            value = !clipped ? value : value > 1 ? 1 : value > 0 ? value : 0;
            pixels_set(samples, sample, index, value * white);
        }
    }
}

static fsc_status read_first_frame(reader *file)
{
    decoding *job = file->job;
    JxlFrameHeader frame;
    const JxlPixelFormat format = {count_channels(&file->info) == 1 ? 1 : 4, JXL_TYPE_FLOAT,
                                   JXL_NATIVE_ENDIAN, 0};
    fsc_status status = expect(file, JXL_DEC_FRAME);
    if (status != FSC_OK || (status = expect(file, JXL_DEC_NEED_IMAGE_OUT_BUFFER)) != FSC_OK) {
        return status;
    }
    job->more_frames =
        JxlDecoderGetFrameHeader(file->library, &frame) == JXL_DEC_SUCCESS && !frame.is_last;
    JxlDecoderSetImageOutCallback(file->library, &format, store_pixels, file);
    return expect(file, JXL_DEC_FULL_IMAGE);
}

static fsc_status read_picture(reader *file, void *runner)
{
    const decoding *job = file->job;
    JxlDecoder *library = file->library;
    JxlDecoderSetParallelRunner(library, JxlResizableParallelRunner, runner);
    JxlDecoderSubscribeEvents(library, JXL_DEC_BASIC_INFO | JXL_DEC_COLOR_ENCODING | JXL_DEC_FRAME |
                                           JXL_DEC_FULL_IMAGE);
    JxlDecoderSetKeepOrientation(library, JXL_TRUE);
    JxlDecoderSetUnpremultiplyAlpha(library, !job->options.as_stored);
    JxlDecoderSetInput(library, job->bytes, job->size);
    fsc_status status = FSC_OK;
    if ((status = expect(file, JXL_DEC_BASIC_INFO)) || (status = start_frame(file)) ||
        (status = expect(file, JXL_DEC_COLOR_ENCODING)) || (status = read_colour(file))) {
        return status;
    }
    size_t useful = JxlResizableParallelRunnerSuggestThreads(file->info.xsize, file->info.ysize);
    size_t allowed = (size_t)module_thread_count();
    JxlResizableParallelRunnerSetThreads(runner, useful < allowed ? useful : allowed);
    return read_first_frame(file);
}

static fsc_status decode(decoding *job)
{
    reader file = {.job = job, .library = JxlDecoderCreate(NULL)};
    void *runner = JxlResizableParallelRunnerCreate(NULL);
    fsc_status status =
        file.library && runner ? read_picture(&file, runner) : decoding_out_of_memory(job);
    JxlDecoderDestroy(file.library);
    JxlResizableParallelRunnerDestroy(runner);
    return status;
}

const module_functions filterscope_module = {.decode = decode};
