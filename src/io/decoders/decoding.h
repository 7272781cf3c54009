/* One page being decoded: what every decoder is given, and what it reports. */
#ifndef IO_DECODERS_DECODING_H
#define IO_DECODERS_DECODING_H

#include "io/decoders/decoded.h"
#include "io/files/source.h"

/* A colour space by its numbers in ITU-T H.273, as in PNG's cICP and HEIF's nclx. */
typedef struct code_points {
    int primaries; /* 0 if the file does not say */
    int transfer;
} code_points;

typedef struct decoding {
    const uint8_t *bytes; /* the file; only its start for a decoder that reads in parts */
    size_t size;
    const file_source *source; /* the same file, which lives until the decoder is closed */
    image_options options;
    int page;       /* the one to decode, from 1 */
    int page_count; /* a decoder's `open` sets this, and `state` */
    void *state;
    image *result; /* the decoder sets its `units` and `resolution`, and adds to its `notes` */
    fsc_error *error;
    bool size_only; /* a size that passes the check fails with FSC_ERROR_CANCELLED */

    /* The decoder reports these, and finish_picture acts on them at any depth. */
    int orientation;    /* EXIF's 1 to 8; anything else is upright */
    buffer profile;     /* ICC; empty if there is none */
    code_points space;  /* used if there is no profile */
    bool cmyk;          /* the pixels hold amounts of four inks, not yet RGBA */
    bool premultiplied; /* colour is multiplied by alpha */
    bool grey;          /* an RGBA frame becomes grey if it turns out opaque and colourless */
    bool opaque;        /* known without looking at the pixels */
    bool more_frames;   /* it has further pictures that cannot be read as pages */
    size_t end;         /* where the picture ends and another file may follow; 0 if unknown */
} decoding;

/* Refuses a size past the limits, or one with no pixels. */
fsc_status decoding_check_size(const decoding *job, int64_t width, int64_t height);
/* Does that, and allocates the result's frame, with undefined pixels. The
 * format is grey or RGBA. samples.h chooses one for a type of number, and fills the frame. */
fsc_status decoding_start_as(decoding *job, int64_t width, int64_t height, fsc_format format);
/* The same for RGBA8. */
fsc_status decoding_start(decoding *job, int64_t width, int64_t height);
uint8_t *decoding_row(const decoding *job, int y);
/* Releases the result's frame, and gives it this one to own. */
void decoding_replace_frame(const decoding *job, fsc_frame frame);
/* Reads a part of the file, or fails as decoding_truncated does. */
fsc_status decoding_read(const decoding *job, uint64_t offset, void *bytes, size_t count);
/* Makes every pixel transparent black. */
void decoding_clear(const decoding *job);

/* Runs `decode` on a repaired copy in place of the file. */
fsc_status decoding_from_copy(decoding *job, const buffer *copy, fsc_status (*decode)(decoding *));
/* The outcome for a file with no end marker, given that of decoding its pixels: a note if they
 * were all there, and otherwise an error that calls the file truncated. */
fsc_status decoding_without_end(const decoding *job, fsc_status status);

/* These fail with a sentence that names the format. */
fsc_status decoding_truncated(const decoding *job);
fsc_status decoding_corrupt(const decoding *job, const char *cause);
fsc_status decoding_unsupported(const decoding *job, const char *kind);
fsc_status decoding_out_of_memory(const decoding *job);

/* Scales a sample from 0..`maximum` to 0..255, and rounds it. */
static inline uint8_t decoding_round(uint32_t sample, uint32_t maximum)
{
    return (uint8_t)(((uint64_t)sample * 255 + maximum / 2) / maximum);
}

/* The decoders. Each `recognises` looks only at the start of the file. */
bool bmp_recognises(const uint8_t *bytes, size_t size);
bool jpeg_file_recognises(const uint8_t *bytes, size_t size);
bool npy_recognises(const uint8_t *bytes, size_t size);
bool pnm_recognises(const uint8_t *bytes, size_t size);
bool psd_recognises(const uint8_t *bytes, size_t size);
bool radiance_recognises(const uint8_t *bytes, size_t size);
bool tga_recognises(const uint8_t *bytes, size_t size);

fsc_status bmp_decode(decoding *job);
fsc_status gif_decode(decoding *job);
fsc_status jpeg_file_decode(decoding *job);
fsc_status npy_decode(decoding *job);
fsc_status png_file_decode(decoding *job);
fsc_status pnm_decode(decoding *job);
fsc_status psd_decode(decoding *job);
fsc_status radiance_decode(decoding *job);
fsc_status tga_decode(decoding *job);
fsc_status tiff_decode(decoding *job);
fsc_status webp_decode(decoding *job);

fsc_status gif_open(decoding *job);
fsc_status npy_open(decoding *job);
fsc_status tiff_open(decoding *job);
fsc_status webp_open(decoding *job);
void tiff_close(void *state);

/* The pixels of a JPEG or PNG whose structure has been checked, through this build's library. */
fsc_status jpeg_file_decode_pixels(decoding *job);
fsc_status png_file_decode_pixels(decoding *job);

/* Copies a JPEG file, whose frame has been started, up to the end of `scans` scans. It leaves out
 * stray bytes and adds an end marker. False unless the coded data seems whole. */
bool jpeg_repair(const decoding *job, int scans, buffer *copy);
/* Whether a JPEG file, whose frame has been started, is a plain_jpeg but for its profile. */
bool jpeg_is_plain(const decoding *job);

#endif
