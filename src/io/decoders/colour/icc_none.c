#include "io/common/bytes.h"
#include "io/decoders/colour/icc.h"

bool icc_is_srgb(const decoding *job)
{
    const buffer *profile = &job->profile;
    return BYTES_FIND(profile->bytes, profile->size, "sRGB") ||
           BYTES_FIND(profile->bytes, profile->size, "s\0R\0G\0B");
}

fsc_status icc_convert(decoding *job, bool *converted)
{
    if (job->cmyk || !icc_is_srgb(job)) {
        notes_add(&job->result->notes,
                  "its ICC profile was ignored, as this build was made without lcms2");
    }
    *converted = false;
    return FSC_OK;
}

bool icc_convert_lab(const uint16_t *lab, fsc_frame *frame)
{
    (void)lab;
    (void)frame;
    return false;
}
