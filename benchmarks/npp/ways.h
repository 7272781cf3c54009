/* What the ways of every format share. */
#ifndef BENCHMARKS_WAYS_H
#define BENCHMARKS_WAYS_H

#include <nppi.h>

#include "rivals.h"

enum { MOST_WAYS = 7 };
#define BORDER NPP_BORDER_REPLICATE

struct rivals {
    NppStreamContext context;
    NppiSize size;
    fsc_format format;
    bool opaque;
    bool skips_alpha; /* as the way that is running asks */
    int step;         /* of the frames, which are packed as filterscope's are */
    int middle_step;  /* of NPP's own intermediate frames, which are aligned as it likes */
    void *middle;
    uint8_t *grey[2];
    int16_t *magnitude;
    uint8_t *scratch;
    float *taps;
    uint8_t *ones;
    uint8_t *table;
    int radius;
    NppiSize mask;
    NppiPoint anchor;
    int setting; /* how to interpolate */
    fsc_result result;
};

static const NppiPoint origin = {0, 0};

typedef bool (*way_function)(const rivals *npp, const void *in, void *out);

/* The arguments with which nearly every bordered function starts. */
#define FROM_TO(in, in_step, out, out_step) in, in_step, npp->size, origin, out, out_step, npp->size
#define FRAMES FROM_TO(in, npp->step, out, npp->step)
#define TO_MIDDLE FROM_TO(in, npp->step, npp->middle, npp->middle_step)
#define FROM_MIDDLE FROM_TO(npp->middle, npp->middle_step, out, npp->step)

/* A row and then a column. For a box this rounds twice, so it does a little less than we do. */
#define ONE_ROW                                                                                    \
    (NppiSize){npp->mask.width, 1}, (NppiPoint)                                                    \
    {                                                                                              \
        npp->radius, 0                                                                             \
    }
#define ONE_COLUMN                                                                                 \
    (NppiSize){1, npp->mask.height}, (NppiPoint)                                                   \
    {                                                                                              \
        0, npp->radius                                                                             \
    }

/* Whether the function of that name succeeds on one channel of the frames' own type. */
#define ON_GREY(name, ...)                                                                         \
    (!(npp->format == FSC_FORMAT_GREY16 ? nppi##name##_16u_C1R_Ctx(__VA_ARGS__, npp->context)      \
                                        : nppi##name##_32f_C1R_Ctx(__VA_ARGS__, npp->context)))

typedef struct way {
    const char *name;
    way_function run;
    /* Brings the result to the destination, if `run` leaves it elsewhere or in another form. It is
     * not timed. */
    way_function deliver;
    bool skips_alpha; /* so it is only for opaque frames */
} way;

/* Each job's list ends with an empty way. */
extern const way rgba_ways[JOBS][MOST_WAYS + 1];
extern const way grey_ways[JOBS][MOST_WAYS + 1];
extern const way job_ways[JOBS][MOST_WAYS + 1];

#endif
