#include "backends/cuda/user_job.h"

#include <string.h>

#include "backends/cuda/copy_rows.h"
#include "backends/cuda/memory.h"
#include "backends/cuda/runtime.h"
#include "backends/cuda/user_module.h"
#include "base/arithmetic.h"
#include "base/guard_bands.h"

enum {
    RAW_BLOCK_SIDE = 16,
    BLOCK_CLASSES = 9, /* as fsc_class_of_block in kernels/user/raw_prelude.cuh gives them */
    MOST_SHARED_BYTES = 48 << 10,
    DYNAMIC_SHARED_BYTES = 32 << 10
};

/* As fsc_work in kernels/user/portable_entry.cuh. */
typedef struct portable_work {
    const uint8_t *source;
    uint8_t *destination;
    int64_t source_stride;
    int64_t destination_stride;
    int64_t source_frame_stride;
    int64_t destination_frame_stride;
    int width;
    int rows;
    fsc_user_settings settings;
} portable_work;

/* As fsc_work in kernels/user/raw_prelude.cuh. */
typedef struct raw_work {
    uint8_t *source;
    uint8_t *destination;
    int width;
    int height;
    int order;
    int block_class;
    int shared_bytes;
    fsc_user_value values[FSC_USER_PARAMETERS];
} raw_work;

static unsigned blocks_over(int length, int side)
{
    return (unsigned)((length + side - 1) / side);
}

static bool has_aligned_pixels(const fsc_plane *plane)
{
    const size_t places =
        (uintptr_t)plane->pixels | (size_t)plane->stride | (size_t)plane->frame_stride;
    return places % (size_t)fsc_pixel_bytes(plane->layout, plane->sample) == 0;
}

static bool is_raw(const fsc_job *job)
{
    return job->kernel->user->form == FSC_FORM_RAW;
}

static fsc_module_variant variant_for(const fsc_job *job)
{
    return is_raw(job) ||
                   (has_aligned_pixels(&job->source) && has_aligned_pixels(&job->destination))
               ? FSC_MODULE_USUAL
               : FSC_MODULE_UNALIGNED;
}

static fsc_status get_module(const fsc_user_job *user, fsc_module_variant variant,
                             const fsc_module **module, fsc_error *error)
{
    const fsc_module_request request = {.device = user->device,
                                        .architecture = user->architecture,
                                        .code = user->job->kernel->user,
                                        .source = fsc_pixel_type_of(&user->job->source),
                                        .variant = variant};
    return fsc_user_module_get(&request, module, NULL, error);
}

static fsc_guard_bands bands_for(const fsc_job *job)
{
    return fsc_guard_bands_for(&job->kernel->user->raw, job->source.width, job->source.height);
}

fsc_status fsc_user_job_prepare(const fsc_user_job *user, size_t *workspace, fsc_error *error)
{
    const fsc_module *module = NULL;
    *workspace = is_raw(user->job) ? bands_for(user->job).size : 0;
    return get_module(user, variant_for(user->job), &module, error);
}

static fsc_status launch(const fsc_user_job *user, const fsc_module *module,
                         const fsc_launch_shape *shape, void *work, fsc_error *error)
{
    return fsc_cuda_check(fsc_driver_launch(module, shape, user->stream, work), "run a filter",
                          error);
}

static fsc_status run_portable(const fsc_user_job *user, const fsc_module *module, fsc_error *error)
{
    const fsc_job *job = user->job;
    portable_work work = {.source = job->source.pixels,
                          .destination = job->destination.pixels,
                          .source_stride = job->source.stride,
                          .destination_stride = job->destination.stride,
                          .source_frame_stride =
                              job->source.frames > 1 ? job->source.frame_stride : 0,
                          .destination_frame_stride = job->destination.frame_stride,
                          .width = job->source.width,
                          .rows = job->source.height,
                          .settings = *(const fsc_user_settings *)job->settings};
    const fsc_launch_shape shape = {
        .grid = {blocks_over(work.width, FSC_PORTABLE_BLOCK_WIDTH),
                 blocks_over(work.rows, FSC_PORTABLE_BLOCK_HEIGHT * FSC_PORTABLE_ROWS),
                 (unsigned)job->destination.frames},
        .block = {FSC_PORTABLE_BLOCK_WIDTH, FSC_PORTABLE_BLOCK_HEIGHT}};
    return launch(user, module, &shape, &work, error);
}

/* A kernel cannot say how large its `extern __shared__` array is, so it gets a generous one. */
static unsigned dynamic_shared_bytes(const fsc_user_code *code, const fsc_module *module)
{
    const int room = fsc_max(0, MOST_SHARED_BYTES - module->shared_bytes);
    return strstr(code->device_text, "extern __shared__")
               ? (unsigned)fsc_min(room, DYNAMIC_SHARED_BYTES)
               : 0;
}

/* In a forced order, each class of blocks has a launch of its own. */
static fsc_status launch_raw(const fsc_user_job *user, const fsc_module *module,
                             const fsc_plane *source, const fsc_plane *destination,
                             fsc_thread_order order, fsc_error *error)
{
    const fsc_user_settings *settings = user->job->settings;
    raw_work work = {.source = source->pixels,
                     .destination = destination->pixels,
                     .width = source->width,
                     .height = source->height,
                     .order = (int)order,
                     .shared_bytes = module->shared_bytes};
    memcpy(work.values, settings->values, sizeof work.values);
    const fsc_launch_shape shape = {.grid = {blocks_over(work.width, RAW_BLOCK_SIDE),
                                             blocks_over(work.height, RAW_BLOCK_SIDE), 1},
                                    .block = {RAW_BLOCK_SIDE, RAW_BLOCK_SIDE},
                                    .shared_bytes =
                                        dynamic_shared_bytes(user->job->kernel->user, module)};
    const int launches = order == FSC_ORDER_FREE ? 1 : BLOCK_CLASSES;
    fsc_status status = FSC_OK;
    for (int index = 0; status == FSC_OK && index < launches; index++) {
        work.block_class = order == FSC_ORDER_BACKWARD ? launches - 1 - index : index;
        status = launch(user, module, &shape, &work, error);
    }
    return status;
}

/* A transfer cannot turn rows over, so between planes that run opposite ways a kernel copies. */
static fsc_status copy_upright(const fsc_plane *from, const fsc_plane *to, void *stream,
                               fsc_error *error)
{
    if ((from->stride < 0) == (to->stride < 0)) {
        return fsc_cuda_copy(from, to, stream, error);
    }
    return fsc_cuda_check((cudaError_t)fsc_kernels_copy_rows(from, to, stream), "copy a frame",
                          error);
}

/* The kernel works on copies in the workspace, where all but the source starts as zeros. */
static fsc_status run_raw(const fsc_user_job *user, const fsc_module *module, fsc_error *error)
{
    const fsc_guard_bands bands = bands_for(user->job);
    const fsc_plane source = fsc_guarded_plane(&bands.source, user->workspace, FSC_MEMORY_CUDA);
    const fsc_plane destination =
        fsc_guarded_plane(&bands.destination, user->workspace, FSC_MEMORY_CUDA);
    const size_t rest = bands.source.image_end;
    cudaError_t result = cudaMemsetAsync(user->workspace, 0, bands.source.image, user->stream);
    if (result == cudaSuccess) {
        result = cudaMemsetAsync(user->workspace + rest, 0, bands.size - rest, user->stream);
    }
    fsc_status status = fsc_cuda_check(result, "clear a kernel's buffers", error);
    if (status == FSC_OK) {
        status = copy_upright(&user->job->source, &source, user->stream, error);
    }
    if (status == FSC_OK) {
        status = launch_raw(user, module, &source, &destination, FSC_ORDER_FREE, error);
    }
    return status == FSC_OK
               ? copy_upright(&destination, &user->job->destination, user->stream, error)
               : status;
}

fsc_status fsc_user_job_run(const fsc_user_job *user, fsc_error *error)
{
    const fsc_module *module = NULL;
    const fsc_job *job = user->job;
    fsc_status status = get_module(user, variant_for(job), &module, error);
    /* A raw kernel knows nothing of batches. */
    const int at_once = is_raw(job) ? 1 : FSC_MOST_LAYERS;
    for (int first = 0; status == FSC_OK && first < job->destination.frames; first += at_once) {
        const int count = fsc_min(at_once, job->destination.frames - first);
        fsc_job frames = *job;
        frames.source = fsc_plane_frames(&job->source, first, count);
        frames.destination = fsc_plane_frames(&job->destination, first, count);
        fsc_user_job part = *user;
        part.job = &frames;
        status = is_raw(job) ? run_raw(&part, module, error) : run_portable(&part, module, error);
    }
    return status;
}

fsc_status fsc_user_job_run_in_order(const fsc_user_job *user, fsc_thread_order order,
                                     fsc_error *error)
{
    const fsc_module *module = NULL;
    const fsc_status status = get_module(user, FSC_MODULE_ORDERED, &module, error);
    return status == FSC_OK
               ? launch_raw(user, module, &user->job->source, &user->job->destination, order, error)
               : status;
}
