#include "io/modules/video/read/input.h"

#include "io/decoders/colour/code_points.h"
#include "io/decoders/video_container.h"
#include "io/modules/video/read/to_rgb.h"

#include <limits.h>
#include <stdlib.h>

/* Enough packets for the first frame that is shown to be among them. */
enum { FIRST_FRAMES = 32 };

static fsc_status report(const decoding *job, int code)
{
    const video_input *self = job->state;
    switch (code) {
    case AVERROR(ENOMEM):
        return decoding_out_of_memory(job);
    case AVERROR_STREAM_NOT_FOUND:
        return fsc_fail(job->error, FSC_ERROR_IO, "the file has no video in it");
    case AVERROR_DEMUXER_NOT_FOUND:
        return fsc_fail(job->error, FSC_ERROR_UNSUPPORTED, "this FFmpeg cannot read its container");
    case AVERROR_DECODER_NOT_FOUND:
        return fsc_fail(job->error, FSC_ERROR_UNSUPPORTED,
                        "this FFmpeg cannot decode its codec (%s)",
                        avcodec_get_name(frame_reader_stream(&self->reader)->codecpar->codec_id));
    default:
        return decoding_corrupt(job, ffmpeg_explain(code));
    }
}

fsc_status video_input_open(decoding *job)
{
    if (video_container_is_cut(job->source)) {
        return decoding_truncated(job);
    }
    video_input *self = job->state = calloc(1, sizeof *self);
    if (!self) {
        return decoding_out_of_memory(job);
    }
    frame_reader *reader = &self->reader;
    ffmpeg_forget_complaint();
    int code = frame_reader_open(reader, job->source);
    if (code < 0) {
        return report(job, code);
    }
    const AVCodecParameters *video = frame_reader_stream(reader)->codecpar;
    if (video->width > 0 && video->height > 0 &&
        decoding_check_size(job, video->width, video->height) != FSC_OK) {
        return job->error->status;
    }
    code = frame_reader_count(reader, job->options.first_page_only ? FIRST_FRAMES : INT_MAX - 1);
    if (reader->index.cut) {
        return decoding_truncated(job);
    }
    if (code < 0) {
        return report(job, code);
    }
    job->page_count = reader->index.count;
    return job->page_count > 0 ? FSC_OK : decoding_corrupt(job, "it has no frames");
}

void video_input_close(void *state)
{
    video_input *self = state;
    frame_reader_close(&self->reader);
    free(self->tones);
    free(self);
}

/* As EXIF numbers it. A turn that is no multiple of 90 degrees goes to the nearest. */
static int orientation_of(const int32_t *matrix)
{
    static const int by_signs[2][2][2] = {{{1, 4}, {2, 3}}, {{5, 6}, {8, 7}}};
    if (!matrix) {
        return 1;
    }
    const bool transposed = llabs(matrix[1]) > llabs(matrix[0]);
    return by_signs[transposed][matrix[transposed ? 1 : 0] < 0][matrix[transposed ? 3 : 4] < 0];
}

static video_frame describe_frame(const video_input *self, int page)
{
    const frame_index *index = &self->reader.index;
    const double unit = av_q2d(frame_reader_stream(&self->reader)->time_base);
    const int64_t start = frame_index_time(index, 0);
    const int64_t time = frame_index_time(index, page - 1);
    return (video_frame){.input = self,
                         .number = page,
                         .seconds = unit * (double)(time - start),
                         .duration = unit * (double)(frame_index_time(index, page) - time),
                         .length = unit * (double)(frame_index_time(index, index->count) - start)};
}

fsc_status video_input_decode(decoding *job)
{
    video_input *self = job->state;
    frame_reader *reader = &self->reader;
    ffmpeg_forget_complaint();
    const int code = frame_reader_read(reader, job->page - 1, &self->stored);
    const fsc_status status = code < 0 ? report(job, code) : to_rgb_convert(job, self->stored);
    if (status != FSC_OK) {
        return status;
    }
    AVStream *stream = frame_reader_stream(reader);
    const AVRational shape =
        av_guess_sample_aspect_ratio(reader->packets.container, stream, (AVFrame *)self->stored);
    job->orientation = orientation_of(ffmpeg_display_matrix(stream));
    job->result->resolution = resolution_from(shape.den, shape.num, 0);
    job->result->video = describe_frame(self, job->page);

    const code_points space = {(int)self->stored->color_primaries, (int)self->stored->color_trc};
    self->tone_mapped = tone_map_is_needed(space) && !job->options.as_stored;
    if (!self->tone_mapped) {
        return FSC_OK;
    }
    notes_add(&job->result->notes, "its HDR (%s) is tone-mapped; --as-stored keeps it",
              space.transfer == TRANSFER_PQ ? "PQ" : "HLG");
    return tone_map_apply(job, space, &self->tones);
}
