#include "filters/descriptor.h"

const fsc_descriptor fsc_equalize_filter = {
    .filter = {"equalize", "Spread the luma evenly over all levels", FSC_FILTER_WHOLE_FRAME, 0, 0},
    .group = FSC_GROUP_TONES,
    .keywords = "equalise histogram contrast enhance",
    .operation = {.kernel = &fsc_equalize_kernel,
                  .reads_luma = true,
                  .in_place = true,
                  .counts = true},
};
