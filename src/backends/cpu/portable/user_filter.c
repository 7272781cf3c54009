#include "backends/cpu/portable/user_filter.h"

#include <stdio.h>
#include <string.h>

#include "backends/user/program.h"
#include "platform/compiler.h"

extern const unsigned char fsc_user_cpu_entry[]; /* kernels/user/cpu_entry.h */

/* Contraction is off, so that the bytes are CUDA's. The errors are what C forgives and CUDA does
 * not, and gnu89-inline lets a helper be `inline` without `static`, as it may there. */
#define MEANING                                                                                    \
    "-std=c11 -ffp-contract=off -fno-strict-aliasing -fgnu89-inline -fdiagnostics-color=never "    \
    "-Wuninitialized -Werror=implicit-function-declaration -Werror=implicit-int "                  \
    "-Werror=return-type -Wl,-z,defs "
/* The limits let gcc unroll a 3x3 loop and lift `at`'s test out of a row, and so use vectors. */
#define SPEED                                                                                      \
    "-O3 -fno-math-errno -fno-trapping-math -fvisibility=hidden --param=max-unswitch-insns=1000 "  \
    "--param=max-completely-peeled-insns=1000 --param=max-peel-branches=128 "                      \
    "--param=vect-epilogues-nomask=0"
#define OPTIONS MEANING SPEED

static const char *const options[FSC_LEVEL_COUNT] = {
    [FSC_LEVEL_BASELINE] = OPTIONS,
    [FSC_LEVEL_AVX2] = OPTIONS " -mavx2 -mfma",
    [FSC_LEVEL_AVX512] = OPTIONS " -mfma -mavx512bw -mavx512dq -mavx512vl",
};

typedef struct cpu_program {
    os_compiled *compiled;
    /* fsc_make_row, in kernels/user/cpu_entry.h */
    void (*make_row)(const void *pixels, int64_t stride, int width, int rows, const void *settings,
                     int index, void *row);
} cpu_program;

static fsc_status identify(const void *flags, char identity[FSC_COMPILER_IDENTITY_SIZE],
                           fsc_error *error)
{
    const size_t used =
        (size_t)snprintf(identity, FSC_COMPILER_IDENTITY_SIZE, "%s ", (const char *)flags);
    return os_compiler_identify(identity + used, FSC_COMPILER_IDENTITY_SIZE - used, error);
}

static fsc_status compile(const void *flags, const char *source, fsc_text *binary, fsc_text *log,
                          fsc_error *error)
{
    return os_compile_library(source, flags, binary, log, error);
}

static fsc_status load(const void *flags, const fsc_text *binary, void **program, fsc_error *error)
{
    (void)flags;
    cpu_program *made = calloc(1, sizeof *made);
    const fsc_status status =
        made ? os_compiled_load(binary, "fsc_make_row", &made->make_row, &made->compiled, error)
             : fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for compiled code");
    if (status != FSC_OK) {
        free(made);
        return status;
    }
    *program = made;
    return FSC_OK;
}

static void unload(void *program)
{
    os_compiled_unload(((cpu_program *)program)->compiled);
    free(program);
}

static fsc_status get_program(const fsc_cpu *cpu, fsc_user_code *code, fsc_pixel_type source,
                              void **program, fsc_text *messages, fsc_error *error)
{
    static const fsc_compiler compiler = {identify, compile, load, unload};
    const fsc_user_target target = {.code = code,
                                    .compiler = &compiler,
                                    .variant = (int)fsc_cpu_level(cpu),
                                    .source = source,
                                    .after = (const char *)fsc_user_cpu_entry,
                                    .data = options[fsc_cpu_level(cpu)]};
    return code->form == FSC_FORM_RAW ? fsc_user_needs_cuda(code, error)
                                      : fsc_user_program_get(&target, program, messages, error);
}

fsc_status fsc_cpu_compile_user(fsc_cpu *cpu, fsc_user_code *code, fsc_pixel_type source,
                                fsc_text *messages, fsc_error *error)
{
    void *program = NULL;
    return get_program(cpu, code, source, &program, messages, error);
}

typedef struct user_work {
    const fsc_job *job;
    void *program;
} user_work;

static void run_band(const fsc_task *task)
{
    const user_work *work = task->data;
    const cpu_program *program = work->program;
    const fsc_plane *from = &work->job->source;
    const fsc_plane *to = &work->job->destination;
    const int bottom = fsc_part_start(to->height, task->index + 1, task->count);
    for (int y = fsc_part_start(to->height, task->index, task->count);
         y < bottom && !fsc_cpu_cancelled(task->cpu); y++) {
        program->make_row(from->pixels, from->stride, from->width, from->height,
                          work->job->settings, y, to->pixels + y * to->stride);
    }
}

fsc_status fsc_cpu_run_user(const fsc_job *job, fsc_cpu *cpu, fsc_error *error)
{
    user_work work = {.job = job};
    const fsc_status status = get_program(cpu, job->kernel->user, fsc_pixel_type_of(&job->source),
                                          &work.program, NULL, error);
    const int bands = fsc_cpu_band_count(cpu, job->destination.width, job->destination.height);
    return status == FSC_OK ? fsc_cpu_run(cpu, bands, 0, run_band, &work, error) : status;
}
