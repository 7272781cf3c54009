/* OpenCL's entry point to a user's portable filter, with a work item for each pixel. It is compiled
 * after prelude.h and the user's text, so its names start with fsc_. */
__kernel void fsc_run(__global const unsigned char *fsc_from, const long fsc_from_start,
                      const long fsc_from_stride, __global unsigned char *fsc_to,
                      const long fsc_to_start, const long fsc_to_stride, const int fsc_width,
                      const int fsc_rows, const fsc_settings fsc_shared)
{
    const int fsc_x = (int)get_global_id(0);
    const int fsc_row = (int)get_global_id(1);
    if (fsc_x >= fsc_width || fsc_row >= fsc_rows) {
        return;
    }
    const fsc_settings fsc_given = fsc_shared;
    const int fsc_y = fsc_row + fsc_given.fsc_top;
    const image fsc_source =
        fsc_image(fsc_from + fsc_from_start, fsc_from_stride, fsc_width, fsc_rows, &fsc_given);
    __global fsc_result *fsc_place =
        (__global fsc_result *)(fsc_to + fsc_to_start + fsc_row * fsc_to_stride) + fsc_x;
    fsc_write(fsc_place,
              FSC_CALL_FILTER(fsc_centred(fsc_source, fsc_x, fsc_y, -1), fsc_x, fsc_y, &fsc_given));
}
