// Reading a grey frame as it is stored, four pixels to a word, where no stage is fused in the load.
#ifndef FSC_KERNELS_COMMON_GREY_WORDS_CUH
#define FSC_KERNELS_COMMON_GREY_WORDS_CUH

#include "kernels/common/frames.cuh"

inline bool has_grey_words(const fsc_cuda_job *job)
{
    return job->job.source.channels == 1 && fsc_point_is_identity(job->job.before);
}

// From x, a multiple of 4, and y, neither of them negative. Pixels past the frame are arbitrary.
template <int Rows>
FSC_DEVICE void load_grey_words(const Source &source, int x, int y, uint32_t (&words)[Rows])
{
    const uint8_t *address = source.pixels + y * source.stride + x;
    const int rows = x < source.width ? source.height - y : 0;
#pragma unroll
    for (int row = 0; row < Rows; row++, address += source.stride) {
        words[row] = row < rows ? read<uint32_t>(address) : 0;
    }
}

#endif
