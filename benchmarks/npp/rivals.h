/* The ways in which NPP can do each row's job, with replicated borders. */
#ifndef BENCHMARKS_RIVALS_H
#define BENCHMARKS_RIVALS_H

#include <filterscope/context.h>

/* Some ways leave out this many pixels at each edge, and so do a little less. */
enum { RIVALS_MARGIN = 32 };
/* Of the bilateral filter, as ours are by default. */
enum { RIVALS_SIGMA_COLOUR = 30, RIVALS_SIGMA_SPACE = 3 };

typedef enum job {
    JOB_NONE,
    JOB_SOBEL,
    JOB_BOX,
    JOB_GAUSSIAN,
    JOB_MEDIAN,
    JOB_DILATE,
    JOB_BILATERAL,
    JOB_CANNY,
    JOB_TABLE,
    JOB_THRESHOLD,
    JOB_EDGE_CHAIN,
    JOB_HSV, /* the first of those in job_ways.c */
    JOB_DIFFERENCE,
    JOB_RESIZE,
    JOB_FLIP,
    JOB_ROTATE,
    JOB_WARP,
    JOB_OBJECTS,
    JOB_DISTANCE,
    JOBS
} job;

/* Device memory and settings for one size and format of frame. All work goes to the default stream.
 */
typedef struct rivals rivals;

rivals *rivals_create(const fsc_frame *picture);
void rivals_destroy(rivals *npp);
/* `size` is the radius, a Gaussian's sigma, or one of these for a resize. */
enum { RIVALS_LINEAR, RIVALS_AREA, RIVALS_CUBIC };
bool rivals_prepare(rivals *npp, job kind, int size, const fsc_result *result);

/* The name of one of a job's ways, numbered from 0, or NULL past the last. */
const char *rivals_name(const rivals *npp, job kind, int number);
/* False if NPP refuses, as some functions do for some sizes of window. */
bool rivals_run(rivals *npp, job kind, int number, const void *source, void *destination);
/* After a run, makes sure that its result is in the destination, to be checked. */
bool rivals_deliver(const rivals *npp, job kind, int number, const void *source, void *destination);

#endif
