/* The frame that `bench` times: an image or the sample, at the size and in the format asked for. */
#ifndef CLI_BENCH_INPUT_H
#define CLI_BENCH_INPUT_H

#include "cli/common/command.h"

/* A frame in host memory, and what its values mean. */
typedef struct bench_input {
    fsc_frame frame;
    fsc_units units;
} bench_input;

/* Reads the operand, --size and --format. Destroy the frame whether this fails or not. */
fsc_status bench_input_load(const invocation *call, fsc_context *cpu, bench_input *input,
                            fsc_error *error);

#endif
