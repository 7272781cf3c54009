// The kernel around a portable filter. NVRTC is given this after the user's text, whose macros are
// still in force, so every name starts with fsc_.
//
// A thread makes a column of FSC_ROWS pixels. Away from the borders `at` tests nothing within
// FSC_MARGIN, and any read beyond that is reflected as usual, whatever the filter's reach claims.
// If FSC_WINDOW is 1, all the pixels around the column are first loaded into a window, which stays
// in registers. The rows are then unrolled, so they share each load, each conversion and each luma.

struct fsc_work {
    const unsigned char *fsc_source;
    unsigned char *fsc_destination;
    int64_t fsc_source_stride;
    int64_t fsc_destination_stride;
    int64_t fsc_source_frame_stride; // a batch has a layer of blocks for each frame
    int64_t fsc_destination_frame_stride;
    int fsc_width;
    int fsc_rows;
    fsc_settings fsc_given;
};

FSC_FUNCTION const unsigned char *fsc_source_frame(const fsc_work &fsc_job)
{
    return fsc_job.fsc_source + blockIdx.z * fsc_job.fsc_source_frame_stride;
}

FSC_FUNCTION unsigned char *fsc_destination_frame(const fsc_work &fsc_job)
{
    return fsc_job.fsc_destination + blockIdx.z * fsc_job.fsc_destination_frame_stride;
}

// As fsc_storable. For bytes, one instruction rounds, clamps and packs two of them.
FSC_FUNCTION fsc_result fsc_pack(pixel fsc_value)
{
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 720
    if constexpr (sizeof(fsc_result) == 4) {
        unsigned fsc_high, fsc_all;
        asm("cvt.pack.sat.u8.s32.b32 %0, %1, %2, 0;"
            : "=r"(fsc_high)
            : "r"(__float2int_rn(fsc_value.a)), "r"(__float2int_rn(fsc_value.b)));
        asm("cvt.pack.sat.u8.s32.b32 %0, %1, %2, %3;"
            : "=r"(fsc_all)
            : "r"(__float2int_rn(fsc_value.g)), "r"(__float2int_rn(fsc_value.r)), "r"(fsc_high));
        fsc_result fsc_packed;
        memcpy(&fsc_packed, &fsc_all, sizeof fsc_all);
        return fsc_packed;
    }
#endif
    return fsc_storable(fsc_value);
}

FSC_FUNCTION void fsc_make(const fsc_work &fsc_job, int fsc_x, int fsc_row, int fsc_margin,
                           const fsc_stored *fsc_window)
{
    const fsc_settings *fsc_given = &fsc_job.fsc_given;
    const int fsc_y = fsc_row + fsc_given->fsc_top;
    const image fsc_whole = fsc_image(fsc_source_frame(fsc_job), fsc_job.fsc_source_stride,
                                      fsc_job.fsc_width, fsc_job.fsc_rows, fsc_given);
    image fsc_source = fsc_centred(fsc_whole, fsc_x, fsc_y, fsc_margin);
    fsc_source.fsc_window = (const unsigned char *)fsc_window;
    unsigned char *fsc_start =
        fsc_destination_frame(fsc_job) + fsc_row * fsc_job.fsc_destination_stride;
    fsc_store((fsc_result *)fsc_start + fsc_x,
              fsc_pack(FSC_CALL_FILTER(fsc_source, fsc_x, fsc_y, fsc_given)));
}

#if FSC_WINDOW
enum { FSC_ACROSS = 1 + 2 * FSC_MARGIN, FSC_DOWN = FSC_ROWS + 2 * FSC_MARGIN };

FSC_FUNCTION void fsc_make_column(const fsc_work &fsc_job, int fsc_x, int fsc_first,
                                  bool fsc_inside)
{
    const fsc_settings &fsc_given = fsc_job.fsc_given;
    const int64_t fsc_stride = fsc_job.fsc_source_stride;
    alignas(16) fsc_stored fsc_window[FSC_DOWN][FSC_ACROSS];
    if (fsc_inside) {
        const unsigned char *fsc_start = fsc_source_frame(fsc_job) +
                                         (fsc_first - FSC_MARGIN) * fsc_stride +
                                         (fsc_x - FSC_MARGIN) * (int64_t)sizeof(fsc_stored);
#pragma unroll
        for (int fsc_down = 0; fsc_down < FSC_DOWN; fsc_down++, fsc_start += fsc_stride) {
#pragma unroll
            for (int fsc_across = 0; fsc_across < FSC_ACROSS; fsc_across++) {
                fsc_store(&fsc_window[fsc_down][fsc_across],
                          fsc_load((const fsc_stored *)fsc_start + fsc_across));
            }
        }
    } else {
        int64_t fsc_offsets[FSC_DOWN];
#pragma unroll
        for (int fsc_down = 0; fsc_down < FSC_DOWN; fsc_down++) {
            fsc_offsets[fsc_down] = fsc_reflected_offset(
                0, fsc_given.fsc_top + fsc_first - FSC_MARGIN + fsc_down, fsc_job.fsc_width,
                fsc_given.fsc_image_height, fsc_given.fsc_top, fsc_job.fsc_rows, fsc_stride);
        }
#pragma unroll
        for (int fsc_across = 0; fsc_across < FSC_ACROSS; fsc_across++) {
            const int fsc_column = fsc_reflect(fsc_x - FSC_MARGIN + fsc_across, fsc_job.fsc_width);
#pragma unroll
            for (int fsc_down = 0; fsc_down < FSC_DOWN; fsc_down++) {
                const unsigned char *fsc_start = fsc_source_frame(fsc_job) + fsc_offsets[fsc_down];
                fsc_store(&fsc_window[fsc_down][fsc_across],
                          fsc_load((const fsc_stored *)fsc_start + fsc_column));
            }
        }
    }
#pragma unroll
    for (int fsc_step = 0; fsc_step < FSC_ROWS; fsc_step++) {
        if (fsc_first + fsc_step >= fsc_job.fsc_rows) {
            return;
        }
        fsc_make(fsc_job, fsc_x, fsc_first + fsc_step, FSC_MARGIN,
                 &fsc_window[fsc_step + FSC_MARGIN][FSC_MARGIN]);
    }
}
#else
FSC_FUNCTION void fsc_make_column(const fsc_work &fsc_job, int fsc_x, int fsc_first,
                                  bool fsc_inside)
{
    const int fsc_end = fsc_first + FSC_ROWS;
#pragma unroll 1
    for (int fsc_row = fsc_first; fsc_row < fsc_end && fsc_row < fsc_job.fsc_rows; fsc_row++) {
        if (fsc_inside) {
            fsc_make(fsc_job, fsc_x, fsc_row, FSC_MARGIN, nullptr);
        } else {
            fsc_make(fsc_job, fsc_x, fsc_row, -1, nullptr);
        }
    }
}
#endif

extern "C" __global__ void __launch_bounds__(FSC_BLOCK_WIDTH *FSC_BLOCK_HEIGHT)
    fsc_entry(const fsc_work fsc_job)
{
    const int fsc_left = blockIdx.x * FSC_BLOCK_WIDTH;
    const int fsc_x = fsc_left + threadIdx.x;
    const int fsc_first = (blockIdx.y * FSC_BLOCK_HEIGHT + threadIdx.y) * FSC_ROWS;
    // The same for a whole warp.
    const bool fsc_inside =
        fsc_left >= FSC_MARGIN && fsc_left + FSC_BLOCK_WIDTH + FSC_MARGIN <= fsc_job.fsc_width &&
        fsc_first >= FSC_MARGIN && fsc_first + FSC_ROWS + FSC_MARGIN <= fsc_job.fsc_rows;
    if (fsc_x < fsc_job.fsc_width && fsc_first < fsc_job.fsc_rows) {
        fsc_make_column(fsc_job, fsc_x, fsc_first, fsc_inside);
    }
}
