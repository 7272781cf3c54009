// How a kernel takes a whole batch in one launch. The grid has a layer of blocks for each frame,
// and every pointer to pixels or workspace is a PerFrame, which gives a block the address for its
// own layer. So a kernel is written as if for one frame, and leaves blockIdx.z alone.
#ifndef FSC_KERNELS_COMMON_BATCH_CUH
#define FSC_KERNELS_COMMON_BATCH_CUH

#include <hardware.cuh>

#include "backends/cuda/code.h"

// Made on the host, and used on the device as an Item *. The sum is the same for a whole block, so
// it is made once, in the registers that a warp shares.
template <typename Item>
struct PerFrame {
    Item *first;
    ptrdiff_t frame_stride; // in bytes; 0 where one frame serves them all

    FSC_DEVICE Item *get() const
    {
        return static_cast<Item *>(summed_first(first, blockIdx.z * frame_stride));
    }

    FSC_DEVICE operator Item *() const
    {
        return get();
    }

    FSC_DEVICE Item *operator->() const
    {
        return get();
    }
};

inline ptrdiff_t frame_stride_of(const fsc_plane &plane)
{
    return plane.frames > 1 ? plane.frame_stride : 0;
}

template <typename Item = uint8_t>
PerFrame<Item> pixels_of(const fsc_plane &plane)
{
    return {reinterpret_cast<Item *>(plane.pixels), frame_stride_of(plane)};
}

// Whether every row of every frame starts on a multiple of `bytes`, a power of 2.
inline bool has_aligned_rows(const fsc_plane &plane, size_t bytes)
{
    return (reinterpret_cast<uintptr_t>(plane.pixels) | plane.stride | frame_stride_of(plane)) %
               bytes ==
           0;
}

// An array that starts `offset` bytes into each frame's workspace.
template <typename Item>
PerFrame<Item> in_workspace(const fsc_cuda_job *job, size_t offset = 0)
{
    return {reinterpret_cast<Item *>(static_cast<uint8_t *>(job->workspace) + offset),
            static_cast<ptrdiff_t>(job->workspace_stride)};
}

// The same for a plane, which keeps its size, format and stride.
inline fsc_plane in_workspace(const fsc_cuda_job *job, fsc_plane plane, size_t offset = 0)
{
    plane.pixels = static_cast<uint8_t *>(job->workspace) + offset;
    plane.frames = job->job.destination.frames;
    plane.frame_stride = static_cast<ptrdiff_t>(job->workspace_stride);
    return plane;
}

// Zeroes the first `count` items of such an array, for every frame.
template <typename Item>
cudaError_t clear_items(const fsc_cuda_job *job, PerFrame<Item> items, size_t count)
{
    return static_cast<cudaError_t>(
        fsc_cuda_clear_workspace(job, items.first, count * sizeof(Item)));
}

// One frame's share of the blocks that fill the device, if a multiprocessor runs `resident`.
inline int blocks_for_a_frame(const fsc_cuda_job *job, int resident)
{
    const int share = job->multiprocessors * resident / job->job.destination.frames;
    return share > 0 ? share : 1;
}

// `grid` covers one frame.
template <typename Work>
cudaError_t launch_batch(void (*kernel)(Work), const fsc_cuda_job *job, dim3 grid, dim3 block,
                         int shared_bytes, const Work &work)
{
    grid.z = job->job.destination.frames;
    return launch(kernel, grid, block, shared_bytes, job->stream, work);
}

#endif
