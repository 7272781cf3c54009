/* Small images of the sizes at which a kernel's arithmetic on places goes wrong. */
#ifndef CLI_CHECK_NOISE_H
#define CLI_CHECK_NOISE_H

#include "io/image.h"

enum { CHECK_NOISE_SIZES = 8 };

/* Makes an opaque frame of noise, in the model's format and range. `index` chooses its size. */
fsc_status check_noise_create(const image *model, int index, fsc_frame *frame, fsc_error *error);

#endif
