#include "io/common/jpeg_errors.h"
#include "io/decoders/decoding.h"

#include <string.h>

enum { ROWS_AT_ONCE = 16, MOST_PADDING_BYTES = 8 };

/* Cameras leave a few bytes, or zeros, after the coded data. More than that may be data that the
 * decoder did not use because damage made it lose its place; jpeg_repair finds out which. */
static bool is_padding(j_decompress_ptr codec, size_t count)
{
    const decoding *job = codec->client_data;
    if (codec->input_scan_number == 0 || count <= MOST_PADDING_BYTES) {
        return true;
    }
    const uint8_t *marker = codec->src->next_input_byte;
    if (marker < job->bytes + count || marker > job->bytes + job->size) {
        return false;
    }
    for (const uint8_t *byte = marker - count + MOST_PADDING_BYTES; byte < marker; byte++) {
        if (*byte != 0 && *byte != 0xFF) {
            return false;
        }
    }
    return true;
}

/* libjpeg only warns of damage, and goes on with made-up pixels. The file's end is harmless in
 * itself: if data is missing there, another warning follows. */
static void handle_warning(j_common_ptr codec, int level)
{
    int code = codec->err->msg_code;
    bool harmless = level >= 0 || code == JWRN_ADOBE_XFORM || code == JWRN_JFIF_MAJOR ||
                    code == JWRN_NOT_SEQUENTIAL || code == JWRN_JPEG_EOF ||
                    (code == JWRN_EXTRANEOUS_DATA &&
                     is_padding((j_decompress_ptr)codec, (size_t)codec->err->msg_parm.i[0]));
    if (!harmless) {
        codec->err->error_exit(codec);
    }
}

static void read_rows(decoding *job, j_decompress_ptr codec)
{
    while (codec->output_scanline < codec->output_height) {
        JSAMPROW rows[ROWS_AT_ONCE];
        JDIMENSION count = 0;
        for (JDIMENSION y = codec->output_scanline;
             count < ROWS_AT_ONCE && y < codec->output_height; y++) {
            rows[count++] = decoding_row(job, (int)y);
        }
        count = jpeg_read_scanlines(codec, rows, count);
        /* JPEG files hold inks inverted, as Photoshop wrote them. */
        size_t inks = job->cmyk ? (size_t)count * codec->output_width * 4 : 0;
        for (size_t index = 0; index < inks; index++) {
            rows[0][index] ^= 0xFF;
        }
    }
}

static fsc_status run(decoding *job, j_decompress_ptr codec, jpeg_errors *errors)
{
    if (setjmp(errors->escape)) {
        static const char preamble[] = "Corrupt JPEG data: ";
        bool repeats = strncmp(errors->message, preamble, sizeof preamble - 1) == 0;
        return errors->manager.msg_code == JERR_OUT_OF_MEMORY
                   ? decoding_out_of_memory(job)
                   : decoding_corrupt(job, errors->message + (repeats ? sizeof preamble - 1 : 0));
    }
    jpeg_create_decompress(codec);
    jpeg_mem_src(codec, job->bytes, job->size);
    jpeg_read_header(codec, TRUE);
    job->cmyk = codec->out_color_space == JCS_CMYK;
    if (!job->cmyk) {
        codec->out_color_space =
            job->result->frame.format == FSC_FORMAT_GREY8 ? JCS_GRAYSCALE : JCS_EXT_RGBA;
    }
    jpeg_start_decompress(codec);
    if ((int)codec->output_width != job->result->frame.width ||
        (int)codec->output_height != job->result->frame.height) {
        return decoding_corrupt(job, "its frame header is wrong");
    }
    read_rows(job, codec);
    jpeg_finish_decompress(codec);
    return FSC_OK;
}

fsc_status jpeg_file_decode_pixels(decoding *job)
{
    jpeg_errors errors;
    struct jpeg_decompress_struct codec = {.err = jpeg_errors_start(&errors), .client_data = job};
    errors.manager.emit_message = handle_warning;
    fsc_status status = run(job, &codec, &errors);
    jpeg_destroy_decompress(&codec);
    return status;
}
