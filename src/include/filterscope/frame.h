/* A frame describes pixels; it does not own them. */
#ifndef FILTERSCOPE_FRAME_H
#define FILTERSCOPE_FRAME_H

#include <filterscope/error.h>
#include <filterscope/samples.h>

FSC_BEGIN_DECLARATIONS

#define FSC_MAX_SIDE 65535
#define FSC_MAX_PIXELS 500000000

/* Each layout in each type of sample. Grey and RGBA are the fastest. */
typedef enum fsc_format {
    FSC_FORMAT_RGBA8 = 0,
    FSC_FORMAT_RGBA16 = 1,
    FSC_FORMAT_RGBA32F = 2,
    FSC_FORMAT_GREY8 = 3,
    FSC_FORMAT_GREY16 = 4,
    FSC_FORMAT_GREY32F = 5,
    FSC_FORMAT_RGB8 = 6,
    FSC_FORMAT_RGB16 = 7,
    FSC_FORMAT_RGB32F = 8,
    FSC_FORMAT_BGR8 = 9,
    FSC_FORMAT_BGR16 = 10,
    FSC_FORMAT_BGR32F = 11,
    FSC_FORMAT_BGRA8 = 12,
    FSC_FORMAT_BGRA16 = 13,
    FSC_FORMAT_BGRA32F = 14,
    FSC_FORMAT_PLANAR_RGB8 = 15,
    FSC_FORMAT_PLANAR_RGB16 = 16,
    FSC_FORMAT_PLANAR_RGB32F = 17,
    FSC_FORMAT_PLANAR_RGBA8 = 18,
    FSC_FORMAT_PLANAR_RGBA16 = 19,
    FSC_FORMAT_PLANAR_RGBA32F = 20
} fsc_format;

FSC_API fsc_format fsc_format_of(fsc_layout layout, fsc_sample sample);
/* Such as "grey16", "rgba8" or "planar-rgb32f"; NULL for a value that is no format. The four
 * functions after it need one that is. */
FSC_API const char *fsc_format_name(fsc_format format);
FSC_API fsc_layout fsc_format_layout(fsc_format format);
FSC_API fsc_sample fsc_format_sample(fsc_format format);
/* Bytes from one pixel of a row to the next. */
FSC_API size_t fsc_format_pixel_bytes(fsc_format format);
/* The range that `units` state, or else the format's usual one. `units` may be NULL. */
FSC_API fsc_range fsc_format_range(fsc_format format, const fsc_units *units);

typedef enum fsc_memory {
    FSC_MEMORY_HOST = 0,
    FSC_MEMORY_PINNED = 1, /* host memory that CUDA has page-locked: faster to transfer */
    FSC_MEMORY_CUDA = 2,
    /* Only from fsc_frame_create. `pixels` is an address that the library alone can follow, and may
     * be moved within the frame as a pointer is. */
    FSC_MEMORY_OPENCL = 3
} fsc_memory;

typedef enum fsc_origin {
    FSC_ORIGIN_TOP = 0,
    FSC_ORIGIN_BOTTOM = 1 /* the first row in memory is the picture's last, as is usual in GL */
} fsc_origin;

/* `pixels` and `stride` are multiples of a sample's size, and of 4 for FSC_FORMAT_RGBA8. */
typedef struct fsc_frame {
    void *pixels;  /* the first row in memory */
    size_t stride; /* bytes from one row to the next */
    int width;
    int height;
    fsc_format format;
    fsc_memory memory;
    fsc_origin origin;
    bool opaque; /* a promise that every alpha is full, which makes filters faster */
} fsc_frame;

/* Refuses a size that is not positive or is past FSC_MAX_SIDE or FSC_MAX_PIXELS. */
FSC_API fsc_status fsc_frame_check_size(int64_t width, int64_t height, fsc_error *error);

/* Describes a rectangle of `frame`, sharing its pixels. `y` counts from the picture's top.
 * A planar frame's must have its whole height. */
FSC_API fsc_status fsc_frame_crop(const fsc_frame *frame, int x, int y, int width, int height,
                                  fsc_frame *part, fsc_error *error);

/* Whether every alpha of a frame in host memory is full. On a GPU, its `opaque` flag. */
FSC_API bool fsc_frame_scan_opaque(const fsc_frame *frame);

FSC_END_DECLARATIONS
#endif
