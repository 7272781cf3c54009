/* The flattened picture in a Photoshop file. stb_image decodes its pixels. */
#include "io/common/bytes.h"
#include "io/common/pixels.h"
#include "io/decoders/stb_formats.h"

bool psd_recognises(const uint8_t *bytes, size_t size)
{
    return BYTES_MATCH(bytes, size, 0, "8BPS\0\1");
}

/* The resources follow the header and the palette. */
static void read_psd_resources(decoding *job, uint64_t offset)
{
    enum { RESOLUTION = 1005, PROFILE = 1039, SMALLEST_RESOURCE = 12 };
    while (offset + SMALLEST_RESOURCE <= job->size && memcmp(job->bytes + offset, "8BIM", 4) == 0) {
        uint32_t kind = bytes_big16(job->bytes + offset + 4);
        offset += 6 + ((job->bytes[offset + 6] + 2U) & ~1U) + 4;
        uint64_t size = offset <= job->size ? bytes_big32(job->bytes + offset - 4) : 0;
        if (offset + size > job->size) {
            return;
        }
        const uint8_t *data = job->bytes + offset;
        if (kind == PROFILE && job->profile.size == 0) {
            buffer_append(&job->profile, data, size);
        } else if (kind == RESOLUTION && size >= 16) { /* in 65,536ths of a pixel an inch */
            job->result->resolution =
                resolution_from(bytes_big32(data), bytes_big32(data + 8), 65536);
        }
        offset += size + size % 2;
    }
}

enum { PSD_HEADER_BYTES = 26, PSD_GREY = 1, PSD_RGB = 3 };

/* The flattened picture follows three sections, each after its size. */
static bool psd_is_compressed(const decoding *job)
{
    uint64_t offset = PSD_HEADER_BYTES;
    for (int section = 0; section < 3 && offset + 4 <= job->size; section++) {
        offset += 4 + (uint64_t)bytes_big32(job->bytes + offset);
    }
    return offset + 2 <= job->size && bytes_big16(job->bytes + offset) != 0;
}

/* stb_image takes only RGB, but puts a file's first channel in red however few it has. */
static fsc_status decode_grey_psd(decoding *job)
{
    enum { MODE_OFFSET = 25 };
    buffer copy = {0};
    buffer_append(&copy, job->bytes, job->size);
    if (!copy.failed) {
        copy.bytes[MODE_OFFSET] = PSD_RGB;
    }
    fsc_status status = decoding_from_copy(job, &copy, stb_decode_pixels);
    buffer_destroy(&copy);
    const fsc_frame *frame = &job->result->frame;
    fsc_sample sample = fsc_format_sample(frame->format);
    for (size_t first = 0; status == FSC_OK && first < 4 * pixels_count(frame); first += 4) {
        pixels_set(frame->pixels, sample, first + 1, pixels_get(frame->pixels, sample, first));
        pixels_set(frame->pixels, sample, first + 2, pixels_get(frame->pixels, sample, first));
    }
    job->grey = true;
    return status;
}

fsc_status psd_decode(decoding *job)
{
    if (job->size < PSD_HEADER_BYTES + 4) {
        return decoding_truncated(job);
    }
    const uint8_t *header = job->bytes;
    uint32_t channels = bytes_big16(header + 12);
    uint32_t bits = bytes_big16(header + 22);
    uint32_t mode = bytes_big16(header + 24);
    if ((bits != 8 && bits != 16) || (mode != PSD_RGB && (mode != PSD_GREY || channels > 3))) {
        return decoding_unsupported(job, "other than grey or RGB of 8 or 16 bits,");
    }
    fsc_status status = decoding_start_as(job, bytes_big32(header + 18), bytes_big32(header + 14),
                                          bits == 8 ? FSC_FORMAT_RGBA8 : FSC_FORMAT_RGBA16);
    if (status != FSC_OK) {
        return status;
    }
    if (bits == 16 && psd_is_compressed(job)) {
        return decoding_unsupported(job, "compressed 16-bit");
    }
    /* Run-length coding packs at most 64 samples into a byte. */
    if (pixels_count(&job->result->frame) / 64 > job->size) {
        return decoding_truncated(job);
    }
    read_psd_resources(job,
                       (uint64_t)bytes_big32(header + PSD_HEADER_BYTES) + PSD_HEADER_BYTES + 8);
    if (mode == PSD_GREY && channels > 1) {
        notes_add(&job->result->notes, "only 1 of its %u channels was read", channels);
    }
    return mode == PSD_GREY ? decode_grey_psd(job) : stb_decode_pixels(job);
}
