/* Measuring frames and runs. These calls use a context, under its rule of one thread at a time.
 * To read single pixels, copy a crop of the frame to host memory with fsc_run. */
#ifndef FILTERSCOPE_MEASURE_H
#define FILTERSCOPE_MEASURE_H

#include <filterscope/context.h>

FSC_BEGIN_DECLARATIONS

typedef struct fsc_histogram {
    uint32_t red[256];
    uint32_t green[256];
    uint32_t blue[256];
    uint32_t luma[256];
    uint32_t clipped_low;  /* pixels with 0 in any of R, G and B */
    uint32_t clipped_high; /* pixels with 255 in any of them */
} fsc_histogram;

/* Counts a frame where it is: from a GPU only the counts are read back. */
FSC_API fsc_status fsc_frame_histogram(fsc_context *context, const fsc_frame *frame,
                                       fsc_histogram *histogram, fsc_error *error);
/* The same with the 256 bins spread evenly over the range in `units`, which may be NULL: the first
 * is centred on black and the last on white, and those two take what lies beyond. NaN, infinity and
 * `no_data` are left out. */
FSC_API fsc_status fsc_frame_histogram_in(fsc_context *context, const fsc_frame *frame,
                                          const fsc_units *units, fsc_histogram *histogram,
                                          fsc_error *error);

/* Two percentiles, from 0 to 100, of a frame's colour samples, as `normalize` finds them: 0 and 100
 * give the least and the greatest. NaN, infinity and `no_data` are left out, and if nothing else is
 * there both are 0. `units` may be NULL. */
FSC_API fsc_status fsc_frame_percentiles(fsc_context *context, const fsc_frame *frame,
                                         const fsc_units *units, double low, double high,
                                         fsc_range *found, fsc_error *error);

/* The value that a stage chooses for a parameter that is FSC_USE_CHOSEN, such as Otsu's level,
 * where `frame` is that stage's input. It is in the frame's own units. `units` may be NULL. */
FSC_API fsc_status fsc_frame_chosen_value(fsc_context *context, const fsc_frame *frame,
                                          const fsc_units *units, const fsc_chain *chain, int stage,
                                          int index, double *value, fsc_error *error);

/* Marks in the context's own queue of work. On one GPU they are its own events, so asynchronous
 * runs can be timed back to back; on the CPU and on several devices they read the clock. */
typedef struct fsc_timer fsc_timer;

FSC_API fsc_status fsc_timer_create(fsc_context *context, int marks, fsc_timer **timer,
                                    fsc_error *error);
/* Must come before the context's end. */
FSC_API void fsc_timer_destroy(fsc_timer *timer);
FSC_API fsc_status fsc_timer_mark(fsc_timer *timer, int mark, fsc_error *error);
/* Waits until the device has passed `last`. */
FSC_API fsc_status fsc_timer_read(fsc_timer *timer, int first, int last, double *milliseconds,
                                  fsc_error *error);

FSC_END_DECLARATIONS
#endif
