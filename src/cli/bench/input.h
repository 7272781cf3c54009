/* The frames that `bench` times, at the size and in the format asked for. */
#ifndef CLI_BENCH_INPUT_H
#define CLI_BENCH_INPUT_H

#include "cli/bench/operands.h"
#include "cli/common/command.h"

/* Reads the operand, --with, --size and --format. Destroy the images whether this fails or not. */
fsc_status bench_input_load(const invocation *call, fsc_context *cpu, bench_images *images,
                            fsc_error *error);

#endif
