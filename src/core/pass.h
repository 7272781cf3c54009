/* A pass is one read and one write of a frame: the unit that the CPU and CUDA both run. */
#ifndef FSC_CORE_PASS_H
#define FSC_CORE_PASS_H

#include <filterscope/error.h>

FSC_BEGIN_DECLARATIONS

/* Upright pixels: row y is at pixels + y * stride, and the stride may be negative. */
typedef struct fsc_plane {
    uint8_t *pixels;
    ptrdiff_t stride;
    int width;
    int height;
    int channels; /* 4 is RGBA; 1 is grey and opaque. Rows start on a multiple of 4 in both. */
} fsc_plane;

/* Any run of per-pixel stages, in the form that they all compose to. Alpha is untouched. */
typedef struct fsc_point {
    uint8_t colour_table[256]; /* first, on R, G and B */
    uint8_t grey_table[256];   /* last, on the luma */
    bool has_colour_table;
    bool has_luma;
    bool has_grey_table; /* only with has_luma */
} fsc_point;

/* What a pass computes: destination = after(operation(before(source))).
 * The planes never overlap, unless the operation is `in_place` and they are the same. A grey
 * destination is given only where the result is grey, so any of R, G and B may be stored. */
typedef struct fsc_job {
    fsc_plane source;
    fsc_plane destination;
    const fsc_point *before;
    const fsc_point *after;
    const void *settings; /* the operation's own struct, aligned to 16 */
    bool opaque;          /* every alpha is 255 */
    bool grey;            /* opaque, and R = G = B once `before` is applied */
} fsc_job;

typedef struct fsc_cpu fsc_cpu;
typedef struct fsc_cuda_job fsc_cuda_job;

typedef struct fsc_operation {
    bool on_luma;  /* reads only the luma (and the alpha, to pass it on), and writes grey */
    bool in_place; /* reads no pixel that another thread may have written */
    fsc_status (*cpu)(const fsc_job *job, fsc_cpu *cpu, fsc_error *error);
    const struct fsc_kernel *cuda; /* FSC_KERNEL(name), from cuda/kernels.h */
} fsc_operation;

static inline bool fsc_point_is_identity(const fsc_point *point)
{
    return !point->has_colour_table && !point->has_luma;
}

FSC_END_DECLARATIONS
#endif
