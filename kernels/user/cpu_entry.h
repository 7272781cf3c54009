/* The CPU's entry point to a user's portable filter. It is compiled after prelude.h and the user's
 * text, so its names start with fsc_, which keeps them clear of the user's macros. */
#ifdef __clang__
#pragma clang attribute pop
#endif

/* Makes some pixels of a row. With a constant margin the filter is inlined for that margin. */
FSC_FUNCTION void fsc_make_pixels(image fsc_source, const fsc_settings *fsc_given, int fsc_y,
                                  int fsc_first, int fsc_end, int fsc_margin,
                                  fsc_result *restrict fsc_row)
{
#pragma GCC ivdep
    for (int fsc_x = fsc_first; fsc_x < fsc_end; fsc_x++) {
        const image fsc_here = fsc_centred(fsc_source, fsc_x, fsc_y, fsc_margin);
        fsc_write(fsc_row + fsc_x, FSC_CALL_FILTER(fsc_here, fsc_x, fsc_y, fsc_given));
    }
}

__attribute__((noinline)) static void fsc_make_border(image fsc_source,
                                                      const fsc_settings *fsc_given, int fsc_y,
                                                      int fsc_first, int fsc_end,
                                                      fsc_result *fsc_row)
{
    fsc_make_pixels(fsc_source, fsc_given, fsc_y, fsc_first, fsc_end, -1, fsc_row);
}

/* Makes one row. Away from the borders `at` has no checks, so the compiler can use vectors. */
__attribute__((visibility("default"), flatten)) void
fsc_make_row(const void *fsc_pixels, int64_t fsc_stride, int fsc_width, int fsc_rows,
             const fsc_settings *fsc_shared, int fsc_index, fsc_result *restrict fsc_row)
{
    const fsc_settings fsc_given = *fsc_shared;
    const image fsc_source = fsc_image(fsc_pixels, fsc_stride, fsc_width, fsc_rows, &fsc_given);
    const int fsc_y = fsc_index + fsc_given.fsc_top;
    if (fsc_index < FSC_MARGIN || fsc_index >= fsc_rows - FSC_MARGIN ||
        fsc_width <= 2 * FSC_MARGIN) {
        fsc_make_border(fsc_source, fsc_shared, fsc_y, 0, fsc_width, fsc_row);
        return;
    }
    fsc_make_border(fsc_source, fsc_shared, fsc_y, 0, FSC_MARGIN, fsc_row);
    fsc_make_pixels(fsc_source, &fsc_given, fsc_y, FSC_MARGIN, fsc_width - FSC_MARGIN, FSC_MARGIN,
                    fsc_row);
    fsc_make_border(fsc_source, fsc_shared, fsc_y, fsc_width - FSC_MARGIN, fsc_width, fsc_row);
}
