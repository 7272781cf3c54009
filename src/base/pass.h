/* The unit of work. An operation is what to compute, a pass is its place in a plan, and a job is
 * that pass with memory to run on. */
#ifndef FSC_BASE_PASS_H
#define FSC_BASE_PASS_H

#include "base/plane.h"
#include "base/schedule.h"

FSC_BEGIN_DECLARATIONS

typedef struct fsc_job fsc_job;

/* One portable definition, with all the code that was built from it or tuned to equal it. */
typedef struct fsc_kernel {
    /* The definition, as the host's compiler built it. */
    fsc_schedule (*schedule)(const fsc_job *job);
    void (*run_row)(const fsc_job *job, void *workspace, int step, int y, int width);
    /* What each back end has besides. Only that back end looks inside. */
    const struct fsc_cpu_code *cpu;
    const struct fsc_cuda_code *cuda;
} fsc_kernel;

/* A kernel, and what the planner may assume about it. Unless its filter says otherwise, the result
 * has the input's size and format, and is grey or opaque if the inputs are. */
typedef struct fsc_operation {
    const fsc_kernel *kernel;
    bool two_inputs;
    bool reads_luma;  /* only that, and the alpha to pass it on; so it writes grey */
    bool writes_grey; /* whatever it reads */
    bool in_place;    /* a pixel's `filter` reads no other, so the output may be the input */
    bool any_sample;  /* its definition holds for 16 bits and floats, and not only for 8 bits */
    /* Each colour of the result follows from that colour alone, or from the luma alone, by one rule
     * for the whole frame. On 8 bits the planner makes that rule a table. */
    bool maps_levels;
} fsc_operation;

enum { FSC_NO_VALUE = -1 };

/* output = after(operation(before(input), second)) */
typedef struct fsc_pass {
    fsc_operation operation;
    /* Indexes into the plan's values. */
    int input;
    int second; /* or FSC_NO_VALUE */
    int output;
    /* Offsets into the plan's constants. */
    size_t before;
    size_t after;
    size_t settings;
    uint64_t stages; /* bit N is set if it does some of stage N's work */
    bool grey;       /* these two are as in fsc_job */
    bool tuned;
} fsc_pass;

/* The destination overlaps no input, unless the operation is `in_place` and they are the same. It
 * has one channel only where the result is grey, so any of R, G and B may be stored. */
struct fsc_job {
    const fsc_kernel *kernel;
    fsc_plane source;
    fsc_plane second; /* zeroed unless the operation has two inputs */
    fsc_plane destination;
    const uint8_t *constants; /* the plan's block, which holds the next three */
    const fsc_point *before;
    const fsc_point *after;
    const void *settings; /* the definition's own struct, aligned to 16 */
    bool opaque;          /* every alpha is white */
    bool grey;            /* opaque, and R = G = B once `before` is applied */
    bool tuned;           /* tuned code may take the definition's place */
};

/* The part of a job that is one frame of its batch. Kernels are given these. */
static inline fsc_job fsc_job_frame(const fsc_job *job, int frame)
{
    fsc_job part = *job;
    part.source = fsc_plane_frame(&job->source, frame);
    part.second = fsc_plane_frame(&job->second, frame);
    part.destination = fsc_plane_frame(&job->destination, frame);
    return part;
}

FSC_END_DECLARATIONS
#endif
