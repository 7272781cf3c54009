// How a kernel reads two 8-bit inputs. Where both are the same frame, as in `invert,combine`, it is
// read once, and each input's point is applied to a copy in registers.
#ifndef FSC_KERNELS_COMMON_PAIRS_CUH
#define FSC_KERNELS_COMMON_PAIRS_CUH

#include "kernels/common/strip.cuh"

struct PairFrames {
    Frames frames;
    Source second;
    bool same;
};

inline PairFrames pair_frames_of(const fsc_cuda_job *launch)
{
    const fsc_plane &first = launch->job.source;
    const fsc_plane &second = launch->job.second;
    const Point point = point_of(launch->job.before_second, launch->device_before_second);
    return {frames_of(launch), source_of(second, FSC_BORDER_REPLICATE, point),
            first.pixels == second.pixels && first.stride == second.stride &&
                frame_stride_of(first) == frame_stride_of(second) &&
                first.channels == second.channels};
}

// Points are applied only once both inputs' loads are in flight.
FSC_DEVICE Source without_point(Source source)
{
    source.point = {};
    return source;
}

// Loads `Rows` quads of each input down from x, y.
template <int Rows>
FSC_DEVICE void load_pair(const PairFrames &pair, int x, int y, Quad (&first)[Rows],
                          Quad (&second)[Rows])
{
    load_quads<Rows>(without_point(pair.frames.source), x, y, first);
    if (pair.same) {
#pragma unroll
        for (int row = 0; row < Rows; row++) {
            second[row] = first[row];
        }
    } else {
        load_quads<Rows>(without_point(pair.second), x, y, second);
    }
#pragma unroll
    for (int row = 0; row < Rows; row++) {
        pair.frames.source.point.apply<4>(first[row].at);
        pair.second.point.apply<4>(second[row].at);
    }
}

#endif
