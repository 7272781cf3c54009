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
    const struct fsc_opencl_code *opencl;
    /* A user's filter has this and none of the above: see base/user_code.h. */
    struct fsc_user_code *user;
} fsc_kernel;

/* A kernel, and what the planner may assume about it. Unless its filter says otherwise, the result
 * has the input's size and format, and is grey or opaque if the inputs are. */
typedef struct fsc_operation {
    const fsc_kernel *kernel;
    bool two_inputs;
    bool onto_second;   /* the first input only chooses pixels; colour and alpha are the second's */
    bool reads_luma;    /* only that, and the alpha to pass it on; so it writes grey */
    bool writes_grey;   /* whatever it reads */
    bool in_place;      /* a pixel's `filter` reads no other, so the output may be the input */
    bool writes_mask;   /* 8-bit grey, black or white, whatever it reads */
    bool keeps_mask;    /* the result is a mask if its inputs are */
    bool per_channel;   /* each colour follows from that channel alone, and alpha is passed on */
    bool keeps_no_data; /* an area of no data stays one, as flat areas do through a blur */
    bool counts; /* it gathers statistics, or otherwise must know the range and what is no data */
    /* Each colour of the result follows from that colour alone, or from the luma alone, by one rule
     * for the whole frame. On 8 bits the planner makes that rule a table. */
    bool maps_levels;
    /* For a kernel whose settings are a list of things to do in turn: appends those of the pass
     * that follows, if there is room, so that one pass does the work of both. May be NULL. */
    bool (*append)(void *settings, const void *next);
} fsc_operation;

/* Which of a kernel's tuned code may take its definition's place. */
typedef enum fsc_tuning {
    FSC_UNTUNED,
    /* For 8-bit grey or RGBA at both ends, with points. It moves whole words, so rows start and end
     * on multiples of 4 bytes, padding included. It takes every such job. */
    FSC_TUNED_BYTES,
    /* For every other job, which is mostly one with deep samples, and has no points. It may decline
       one, and the definition then runs. */
    FSC_TUNED_DEEP,
    FSC_TUNINGS
} fsc_tuning;

enum { FSC_NO_VALUE = -1 };

/* output = after(operation(before(input), before_second(second))) */
typedef struct fsc_pass {
    fsc_operation operation;
    /* Indexes into the plan's values. */
    int input;
    int second; /* or FSC_NO_VALUE */
    int output;
    /* Offsets into the plan's constants. */
    size_t before;
    size_t before_second;
    size_t after;
    size_t settings;
    uint64_t stages; /* bit N is set if it does some of stage N's work */
    bool by_channel; /* its values are planar, and each channel is a grey job of its own */
    bool grey;       /* these two are as in fsc_job */
    fsc_tuning tuning;
} fsc_pass;

/* The destination overlaps no input, unless the operation is `in_place` and they are the same. It
 * has one channel only where the result is grey, so any of R, G and B may be stored. */
struct fsc_job {
    const fsc_kernel *kernel;
    fsc_plane source;
    fsc_plane second; /* zeroed unless the operation has two inputs */
    fsc_plane destination;
    const uint8_t *constants; /* the plan's block, which holds the next four */
    const fsc_point *before;
    const fsc_point *before_second;
    const fsc_point *after;
    const void *settings; /* the definition's own struct, aligned to 16 */
    bool opaque;          /* every alpha is full */
    bool grey;            /* opaque, and R = G = B once `before` is applied */
    fsc_tuning tuning;
};

/* Whether both ends are one channel, of the same type: 16 bits or floats. */
static inline bool fsc_job_is_deep_grey(const fsc_job *job)
{
    return job->source.layout == FSC_LAYOUT_GREY && job->destination.layout == FSC_LAYOUT_GREY &&
           job->source.sample == job->destination.sample && job->source.sample != FSC_SAMPLE_U8;
}

/* The part of a job that is `count` frames of its batch. */
static inline fsc_job fsc_job_frames(const fsc_job *job, int first, int count)
{
    fsc_job part = *job;
    part.source = fsc_plane_frames(&job->source, first, count);
    part.second = fsc_plane_frames(&job->second, first, count);
    part.destination = fsc_plane_frames(&job->destination, first, count);
    return part;
}

/* CPU code is given these. */
static inline fsc_job fsc_job_frame(const fsc_job *job, int frame)
{
    return fsc_job_frames(job, frame, 1);
}

FSC_END_DECLARATIONS
#endif
