// Any run of per-pixel stages. The planner has composed them, and the load applies them.
#include "kernels/common/strip.cuh"

namespace
{

constexpr int ROWS = 4;

__global__ __launch_bounds__(STRIP_THREADS) void map_pixels(const Frames frames)
{
    const Strip strip(ROWS, 0);
    if (!in_frame(frames, strip.x, strip.y)) {
        return;
    }
    Quad quads[ROWS];
    load_quads<ROWS>(frames.source, strip.x, strip.y, quads);
#pragma unroll
    for (int row = 0; row < ROWS; row++) {
        store_quad<Alpha::Given>(frames, strip.x, strip.y + row, quads[row]);
    }
}

int launch_copy(const fsc_cuda_job *job)
{
    return launch_strips(map_pixels, job, ROWS, 0, frames_of(job));
}

} // namespace

extern "C" const fsc_cuda_tuned fsc_copy_cuda = {launch_copy};

extern "C" int fsc_kernels_probe(void)
{
    return can_run(map_pixels);
}
