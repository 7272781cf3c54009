/* A copy on the device that, unlike a transfer, can turn rows over, and take any batch at once. */
#ifndef FSC_BACKENDS_CUDA_COPY_ROWS_H
#define FSC_BACKENDS_CUDA_COPY_ROWS_H

#include "base/plane.h"

FSC_BEGIN_DECLARATIONS

/* For planes of one size and format, which is not planar. It is called as code.h says. */
int fsc_kernels_copy_rows(const fsc_plane *from, const fsc_plane *to, void *stream);

FSC_END_DECLARATIONS
#endif
