#include "io/common/bytes.h"
#include "io/decoders/decoding.h"
#include "io/decoders/exif.h"

#include <webp/decode.h>
#include <webp/demux.h>

static void read_metadata(decoding *job, const WebPDemuxer *file)
{
    WebPChunkIterator found;
    if (WebPDemuxGetChunk(file, "EXIF", 1, &found)) {
        job->orientation = exif_orientation(found.chunk.bytes, found.chunk.size);
        WebPDemuxReleaseChunkIterator(&found);
    }
    if (WebPDemuxGetChunk(file, "ICCP", 1, &found)) {
        buffer_append(&job->profile, found.chunk.bytes, found.chunk.size);
        WebPDemuxReleaseChunkIterator(&found);
    }
}

/* An animation's first frame may cover only part of the canvas. */
static fsc_status read_first_frame(decoding *job, const WebPDemuxer *file)
{
    const fsc_frame *canvas = &job->result->frame;
    WebPIterator first;
    if (!WebPDemuxGetFrame(file, 1, &first)) {
        return decoding_corrupt(job, "it has no image data");
    }
    job->more_frames = first.num_frames > 1;
    bool decoded = first.x_offset + first.width <= canvas->width &&
                   first.y_offset + first.height <= canvas->height;
    if (decoded) {
        if (first.width < canvas->width || first.height < canvas->height) {
            decoding_clear(job, NULL);
        }
        size_t size = canvas->stride * (size_t)(first.height - 1) + (size_t)first.width * 4;
        decoded = WebPDecodeRGBAInto(first.fragment.bytes, first.fragment.size,
                                     decoding_row(job, first.y_offset) + (size_t)first.x_offset * 4,
                                     size, (int)canvas->stride) != NULL;
    }
    WebPDemuxReleaseIterator(&first);
    return decoded ? FSC_OK : decoding_corrupt(job, "its image data is wrong");
}

fsc_status webp_decode(decoding *job)
{
    int width = 0;
    int height = 0;
    bool has_size = WebPGetInfo(job->bytes, job->size, &width, &height);
    fsc_status status = has_size ? decoding_start(job, width, height) : FSC_OK;
    if (status != FSC_OK) {
        return status;
    }
    if (bytes_little32(job->bytes + 4) > job->size - 8) {
        return decoding_truncated(job);
    }
    WebPDemuxer *file = has_size ? WebPDemux(&(WebPData){job->bytes, job->size}) : NULL;
    if (!file) {
        return decoding_corrupt(job, "its chunks are wrong");
    }
    job->end = (size_t)bytes_little32(job->bytes + 4) + 8;
    read_metadata(job, file);
    status = read_first_frame(job, file);
    WebPDemuxDelete(file);
    return status;
}
