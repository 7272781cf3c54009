// crop, flip, right angles and nearest on 8 bits.
#include "kernels/move/moving.cuh"

static int launch_bytes(const fsc_cuda_job *job)
{
    return with_byte_pixels(job, false,
                            [&](const auto &pixels) { return launch_move(job, pixels); });
}

extern "C" const fsc_cuda_tuned fsc_move_cuda = {launch_bytes};
