/* Compiles a definition for the host, and joins it with the rest of its code as fsc_NAME_kernel.
 * This file is compiled once for each definition, and the build says which tuned code there is. */
#include "backends/cpu/code.h"
#include "backends/cuda/code.h"
#include "backends/opencl/code.h"
#include "kernels/common/entry.h"

static fsc_schedule schedule(const fsc_job *job)
{
#ifdef HAS_STEPS
    const operands in = operands_on_host(job, NULL);
    return plan_steps(&in, job->settings);
#else
    (void)job;
    return no_steps();
#endif
}

static inline void run_items(operands in, const settings *given, int step, int y, int width)
{
    for (int x = 0; x < width; x++) {
        run_item(&in, given, step, x, y);
    }
}

static void run_row(const fsc_job *job, void *workspace, int step, int y, int width)
{
    run_items(operands_on_host(job, workspace), job->settings, step, y, width);
}

#ifdef __x86_64__
/* Restates a grey image's format as constants, for the compiler. */
static inline image as_grey(image known, fsc_sample sample)
{
    known.sample = sample;
    known.full = fsc_sample_full(sample);
    known.pixel_bytes = fsc_sample_bytes(sample);
    known.channels = 1;
    known.offsets[0] = 0;
    known.point = NULL;
    return known;
}

static inline void run_grey_items(operands in, const settings *given, int step, int y, int width,
                                  fsc_sample sample)
{
    in.source = as_grey(in.source, sample);
    in.result = as_grey(in.result, in.result.sample);
    run_items(in, given, step, y, width);
}

/* With a sanitizer's checks in it, inlining everything would take minutes to compile. */
#ifdef __SANITIZE_ADDRESS__
#define INLINE_EVERYTHING
#else
#define INLINE_EVERYTHING __attribute__((flatten))
#endif

/* The same text with fmaf and rint as instructions, and compiled apart for one deep channel, where
 * three quarters of each pixel's work then drops out. */
__attribute__((target("avx2,fma"))) INLINE_EVERYTHING static void
run_row_with_avx2(const fsc_job *job, void *workspace, int step, int y, int width)
{
    const operands in = operands_on_host(job, workspace);
    const bool one_channel =
        in.source.channels == 1 && in.result.channels == 1 && !in.source.point && !in.result.point;
    if (one_channel && in.source.sample == FSC_SAMPLE_U16) {
        run_grey_items(in, job->settings, step, y, width, FSC_SAMPLE_U16);
    } else if (one_channel && in.source.sample == FSC_SAMPLE_F32) {
        run_grey_items(in, job->settings, step, y, width, FSC_SAMPLE_F32);
    } else {
        run_items(in, job->settings, step, y, width);
    }
}
#define RUN_ROWS run_row, run_row_with_avx2, run_row_with_avx2
#else
#define RUN_ROWS run_row
#endif

#define LEVELS_OF(name) FSC_ALL_LEVELS(name)
fsc_cpu_function LEVELS_OF(FSC_SYMBOL(cpu)), LEVELS_OF(FSC_SYMBOL(deep_cpu));
static const fsc_cpu_code cpu = {{RUN_ROWS},
                                 {
                                     [FSC_UNTUNED] = {NULL},
#ifdef FSC_HAS_CPU
                                     [FSC_TUNED_BYTES] = {LEVELS_OF(FSC_SYMBOL(cpu))},
#endif
#ifdef FSC_HAS_DEEP_CPU
                                     [FSC_TUNED_DEEP] = {LEVELS_OF(FSC_SYMBOL(deep_cpu))},
#endif
                                 }};

fsc_cuda_step FSC_SYMBOL(cuda_step);
extern const fsc_cuda_tuned FSC_SYMBOL(cuda), FSC_SYMBOL(deep_cuda);
static const fsc_cuda_code cuda = {
    .tuned[FSC_UNTUNED] = NULL,
#if FSC_WITH_CUDA
    .launch_step = FSC_SYMBOL(cuda_step),
#ifdef FSC_HAS_CUDA
    .tuned[FSC_TUNED_BYTES] = &FSC_SYMBOL(cuda),
#endif
#ifdef FSC_HAS_DEEP_CUDA
    .tuned[FSC_TUNED_DEEP] = &FSC_SYMBOL(deep_cuda),
#endif
#endif
};

#ifndef FSC_EACH_FORM
#define FSC_EACH_FORM(ENTRY)
#endif
#define DECLARE(name) extern const fsc_form name;
#define ADDRESS(name) &(name),
FSC_EACH_FORM(DECLARE)
static const fsc_form *const forms[] = {FSC_EACH_FORM(ADDRESS) NULL};
extern const unsigned char FSC_SYMBOL(text)[];
static const fsc_opencl_code opencl = {FSC_SYMBOL(text), forms};

const fsc_kernel FSC_SYMBOL(kernel) = {schedule, run_row, &cpu, &cuda, &opencl, NULL};
