#include "io/common/jpeg_errors.h"
#include "io/encoders/encoding.h"

#include <stdlib.h>

enum { OUTPUT_STEP = 1 << 16 };

static void offer_room(j_compress_ptr codec)
{
    buffer *file = codec->client_data;
    codec->dest->next_output_byte = buffer_reserve(file, OUTPUT_STEP);
    codec->dest->free_in_buffer = OUTPUT_STEP;
    if (file->failed) {
        ERREXIT1(codec, JERR_OUT_OF_MEMORY, 0);
    }
}

static boolean keep_all(j_compress_ptr codec)
{
    ((buffer *)codec->client_data)->size += OUTPUT_STEP;
    offer_room(codec);
    return TRUE;
}

static void keep_rest(j_compress_ptr codec)
{
    ((buffer *)codec->client_data)->size += OUTPUT_STEP - codec->dest->free_in_buffer;
}

/* Whether libjpeg can take the frame's rows as they are. */
static bool is_direct(const encoding *job)
{
    return job->frame->format == FSC_FORMAT_GREY8 ? encoding_channels(job) == 1
                                                  : job->frame->opaque;
}

static void set_resolution(const encoding *job, j_compress_ptr codec)
{
    const image_resolution whole = encoding_whole_resolution(job, 1, UINT16_MAX);
    if (whole.x > 0) {
        codec->density_unit = whole.absolute;
        codec->X_density = (UINT16)whole.x;
        codec->Y_density = (UINT16)whole.y;
    }
}

static void write_rows(const encoding *job, j_compress_ptr codec, uint8_t *packed)
{
    for (int y = 0; y < job->frame->height; y++) {
        JSAMPROW row = (JSAMPROW)encoding_row(job, y);
        if (!is_direct(job)) {
            encoding_pack_row(job, y, 3, packed);
            row = packed;
        }
        jpeg_write_scanlines(codec, &row, 1);
    }
}

static fsc_status run(const encoding *job, j_compress_ptr codec, struct jpeg_destination_mgr *sink,
                      uint8_t *packed)
{
    jpeg_errors *errors = (jpeg_errors *)codec->err;
    if (setjmp(errors->escape)) {
        return fsc_fail(job->error, FSC_ERROR_IO, "%s", errors->message);
    }
    jpeg_create_compress(codec);
    codec->dest = sink;
    codec->image_width = (JDIMENSION)job->frame->width;
    codec->image_height = (JDIMENSION)job->frame->height;
    bool grey = encoding_channels(job) == 1;
    codec->input_components = grey ? 1 : is_direct(job) ? 4 : 3;
    codec->in_color_space = grey ? JCS_GRAYSCALE : is_direct(job) ? JCS_EXT_RGBX : JCS_RGB;
    jpeg_set_defaults(codec);
    set_resolution(job, codec);
    jpeg_set_quality(codec, job->options.quality ? job->options.quality : SAVE_JPEG_QUALITY, TRUE);
    jpeg_start_compress(codec, TRUE);
    write_rows(job, codec, packed);
    jpeg_finish_compress(codec);
    return FSC_OK;
}

fsc_status jpeg_file_encode(encoding *job)
{
    uint8_t *packed = malloc((size_t)job->frame->width * 3);
    if (!packed) {
        return encoding_out_of_memory(job);
    }
    jpeg_errors errors;
    struct jpeg_destination_mgr sink = {.init_destination = offer_room,
                                        .empty_output_buffer = keep_all,
                                        .term_destination = keep_rest};
    struct jpeg_compress_struct codec = {.err = jpeg_errors_start(&errors),
                                         .client_data = job->file};
    fsc_status status = run(job, &codec, &sink, packed);
    jpeg_destroy_compress(&codec);
    free(packed);
    return status;
}
