#include "io/sample.h"

/* assets/sample.jpg, which the build turns into an array. */
extern const unsigned char sample_jpeg[];
extern const size_t sample_jpeg_size;

fsc_status sample_load(image *result, fsc_error *error)
{
    return image_decode(SAMPLE_NAME, sample_jpeg, sample_jpeg_size, NULL, result, error);
}
