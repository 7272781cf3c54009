/* Runs a filter that makes each row from the rows around it. The frame is cut into regions, one
 * for each task. A task walks down its region with a ring of planar rows, borders included, that
 * stays in its core's cache, so a filter is one function from rows of bytes to a row of bytes. */
#ifndef FSC_BACKENDS_CPU_STENCIL_H
#define FSC_BACKENDS_CPU_STENCIL_H

#include "backends/cpu/code.h"
#include "backends/cpu/rows.h"
#include "backends/cpu/vector.h"

#define fsc_stencil_run FSC_PER_LEVEL(fsc_stencil_run)

/* Every row is aligned, and may be read and written for 3 * FSC_ALIGNMENT bytes past its end. */
typedef struct fsc_window {
    /* rows[dy][x + dx] is tap (dx, dy) of result[x], both counted from the top left. After the
     * first step, rows[-1] is the row that has just left. The filter may change them. */
    uint8_t *const *rows;
    uint8_t *result;
    uint8_t *state; /* `state_rows` times `pitch` bytes, kept from step to step */
    const void *data;
    size_t pitch;
    size_t colour_gap; /* from R to G to B in the rows and the result; 0 if they are grey */
    int x;             /* of result[0] in the frame */
    int y;
    int width;
    int step; /* rows since the region's top */
} fsc_window;

typedef enum fsc_input {
    FSC_INPUT_COLOURS, /* the filter is called for each of R, G and B, or once if they are equal */
    FSC_INPUT_JOINT,   /* once, for all three */
    FSC_INPUT_RGBA,    /* for each colour, and for the alpha unless the frame is opaque */
    FSC_INPUT_LUMA,    /* once; the result is grey */
    FSC_INPUT_NONE     /* once, with nothing in its rows; the result is grey */
} fsc_input;

typedef struct fsc_stencil {
    void (*filter)(const fsc_window *window); /* NULL passes the rows through */
    const void *data;
    fsc_input input;
    int radius_x;
    int radius_y;
    fsc_border border;
    bool premultiply; /* these two go with FSC_INPUT_RGBA */
    bool unpremultiply;
    bool symmetric;  /* it treats x and y alike, so a narrow frame may be transposed for it */
    bool keeps_rows; /* it changes no row, so those of a short frame are loaded once each */
    int state_rows;
    int widest; /* of a region, for a filter whose state is large; 0 is the usual */
} fsc_stencil;

fsc_status fsc_stencil_run(const fsc_stencil *stencil, const fsc_job *job, fsc_cpu *cpu,
                           fsc_error *error);

#endif
