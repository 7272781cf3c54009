// The kernel around a portable filter. NVRTC is given this after the user's text, whose macros are
// still in force, so every name starts with fsc_.
//
// A thread makes a column of FSC_ROWS pixels. Away from the borders `at` tests nothing within
// FSC_MARGIN, and any read beyond that is reflected as usual, whatever the filter's reach claims.
// FSC_TOGETHER rows are unrolled, so the compiler shares what they all load and work out.

struct fsc_work {
    const unsigned char *fsc_source;
    unsigned char *fsc_destination;
    int64_t fsc_source_stride;
    int64_t fsc_destination_stride;
    int fsc_width;
    int fsc_rows;
    fsc_settings fsc_given;
};

FSC_FUNCTION fsc_result fsc_make(const fsc_work &fsc_job, int fsc_x, int fsc_row, int fsc_margin)
{
    const fsc_settings *fsc_given = &fsc_job.fsc_given;
    const int fsc_y = fsc_row + fsc_given->fsc_top;
    const image fsc_whole = fsc_image(fsc_job.fsc_source, fsc_job.fsc_source_stride,
                                      fsc_job.fsc_width, fsc_job.fsc_rows, fsc_given);
    const image fsc_source = fsc_centred(fsc_whole, fsc_x, fsc_y, fsc_margin);
    return fsc_storable(FSC_CALL_FILTER(fsc_source, fsc_x, fsc_y, fsc_given));
}

FSC_FUNCTION void fsc_put(const fsc_work &fsc_job, int fsc_x, int fsc_row, fsc_result fsc_made)
{
    unsigned char *fsc_start = fsc_job.fsc_destination + fsc_row * fsc_job.fsc_destination_stride;
    fsc_store(reinterpret_cast<fsc_result *>(fsc_start) + fsc_x, fsc_made);
}

// No store comes between the calls, since for all the compiler knows it would change the source.
FSC_FUNCTION void fsc_make_together(const fsc_work &fsc_job, int fsc_x, int fsc_first)
{
    fsc_result fsc_made[FSC_TOGETHER];
#pragma unroll
    for (int fsc_step = 0; fsc_step < FSC_TOGETHER; fsc_step++) {
        fsc_made[fsc_step] = fsc_make(fsc_job, fsc_x, fsc_first + fsc_step, FSC_MARGIN);
    }
#pragma unroll
    for (int fsc_step = 0; fsc_step < FSC_TOGETHER; fsc_step++) {
        fsc_put(fsc_job, fsc_x, fsc_first + fsc_step, fsc_made[fsc_step]);
    }
}

extern "C" __global__ void __launch_bounds__(FSC_BLOCK_WIDTH *FSC_BLOCK_HEIGHT)
    fsc_entry(const fsc_work fsc_job)
{
    const int fsc_left = blockIdx.x * FSC_BLOCK_WIDTH;
    const int fsc_x = fsc_left + threadIdx.x;
    const int fsc_first = (blockIdx.y * FSC_BLOCK_HEIGHT + threadIdx.y) * FSC_ROWS;
    if (fsc_left >= FSC_MARGIN && fsc_left + FSC_BLOCK_WIDTH + FSC_MARGIN <= fsc_job.fsc_width &&
        fsc_first >= FSC_MARGIN && fsc_first + FSC_ROWS + FSC_MARGIN <= fsc_job.fsc_rows) {
#pragma unroll 1
        for (int fsc_step = 0; fsc_step < FSC_ROWS; fsc_step += FSC_TOGETHER) {
            fsc_make_together(fsc_job, fsc_x, fsc_first + fsc_step);
        }
    } else if (fsc_x < fsc_job.fsc_width) {
#pragma unroll 1
        for (int fsc_row = fsc_first; fsc_row < fsc_first + FSC_ROWS && fsc_row < fsc_job.fsc_rows;
             fsc_row++) {
            fsc_put(fsc_job, fsc_x, fsc_row, fsc_make(fsc_job, fsc_x, fsc_row, -1));
        }
    }
}
