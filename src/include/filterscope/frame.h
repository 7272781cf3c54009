/* A frame describes pixels; it does not own them. */
#ifndef FILTERSCOPE_FRAME_H
#define FILTERSCOPE_FRAME_H

#include <filterscope/error.h>

FSC_BEGIN_DECLARATIONS

#define FSC_MAX_SIDE 65535
#define FSC_MAX_PIXELS 500000000

typedef enum fsc_format {
    FSC_FORMAT_RGBA8 = 0 /* bytes R, G, B, A; colour is not premultiplied */
} fsc_format;

typedef enum fsc_memory {
    FSC_MEMORY_HOST = 0,
    FSC_MEMORY_PINNED = 1, /* host memory that CUDA has page-locked: faster to transfer */
    FSC_MEMORY_CUDA = 2
} fsc_memory;

typedef enum fsc_origin {
    FSC_ORIGIN_TOP = 0,
    FSC_ORIGIN_BOTTOM = 1 /* the first row in memory is the picture's last, as is usual in GL */
} fsc_origin;

typedef struct fsc_frame {
    void *pixels;  /* the first row in memory; a multiple of 4 */
    size_t stride; /* bytes from one row to the next; a multiple of 4 */
    int width;
    int height;
    fsc_format format;
    fsc_memory memory;
    fsc_origin origin;
    bool opaque; /* a promise that every alpha is 255, which makes filters faster */
} fsc_frame;

/* Refuses a size that is not positive or is past FSC_MAX_SIDE or FSC_MAX_PIXELS. */
FSC_API fsc_status fsc_frame_check_size(int64_t width, int64_t height, fsc_error *error);

/* Describes a rectangle of `frame`, sharing its pixels. `y` counts from the picture's top. */
FSC_API fsc_status fsc_frame_crop(const fsc_frame *frame, int x, int y, int width, int height,
                                  fsc_frame *part, fsc_error *error);

/* Whether every alpha of a frame in host memory is 255. For CUDA memory, its `opaque` flag. */
FSC_API bool fsc_frame_scan_opaque(const fsc_frame *frame);

FSC_END_DECLARATIONS
#endif
