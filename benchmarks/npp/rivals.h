/* The ways in which NPP can do each row's job, with replicated borders. */
#ifndef BENCHMARKS_RIVALS_H
#define BENCHMARKS_RIVALS_H

#include <stdbool.h>
#include <stdint.h>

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
    JOB_EDGE_CHAIN
} job;

/* Device memory and settings for one size of frame. All work goes to the default stream. */
typedef struct rivals rivals;

rivals *rivals_create(int width, int height);
void rivals_destroy(rivals *npp);
/* The radius, or for a Gaussian the sigma. */
bool rivals_prepare(rivals *npp, job kind, int size);

/* The name of a job's `way`th way, or NULL past the last. */
const char *rivals_name(job kind, int way);
/* False if NPP refuses, as some functions do for some sizes of window. */
bool rivals_run(const rivals *npp, job kind, int way, const uint8_t *source, uint8_t *destination);

#endif
