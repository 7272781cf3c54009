/* What each row of the benchmark reads. A stage is timed alone, on what it really gets: the source,
 * a further input, or the output of an earlier stage. */
#ifndef CLI_BENCH_OPERANDS_H
#define CLI_BENCH_OPERANDS_H

#include "io/named_images.h"

/* The source of a run, and then its further inputs. It does not own their pixels. */
typedef struct bench_operands {
    fsc_input images[1 + FSC_MAX_INPUTS];
    int count;
} bench_operands;

/* The options point into `operands`. */
fsc_run_options bench_operands_options(const bench_operands *operands);

/* The images of a chain, in host memory. It starts zeroed but for `chain`. */
typedef struct bench_images {
    const fsc_chain *chain;
    fsc_input source;
    named_images further;
    fsc_input outputs[FSC_MAX_STAGES]; /* those that a later stage has yet to read */
} bench_images;

void bench_images_destroy(bench_images *images);

bench_operands bench_operands_of_chain(const bench_images *images);
/* For one stage, once the outputs before it are kept. `alone` is a chain of just that stage, and is
 * rewired to read these. */
fsc_status bench_operands_of_stage(const bench_images *images, int stage, fsc_chain *alone,
                                   bench_operands *operands, fsc_error *error);
/* Keeps a copy of a stage's output, and frees the outputs that no later stage reads. */
fsc_status bench_images_keep(bench_images *images, int stage, const fsc_input *output,
                             fsc_context *cpu, fsc_error *error);

#endif
