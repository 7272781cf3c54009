#include "filters/common/plain_rows.h"

#include "backends/cpu/rows.h"
#include "backends/cpu/streaming.h"
#include "backends/cpu/vector_deep.h"

enum { PIECE = 1024 };

static const fsc_point identity;

fsc_plain_rows fsc_plain_for_moving(const fsc_job *job)
{
    const fsc_plane *source = &job->source;
    return (fsc_plain_rows){.job = job,
                            .channels = source->channels,
                            .pixel_bytes = fsc_pixel_bytes(source->layout, source->sample),
                            .reads_in_place = true,
                            .before_too = job->before};
}

fsc_plain_rows fsc_plain_for_mixing(const fsc_job *job, bool weigh)
{
    const bool narrowed = job->source.channels > 1 && job->grey && job->before->has_luma;
    const int channels = narrowed ? 1 : job->source.channels;
    return (fsc_plain_rows){.job = job,
                            .channels = channels,
                            .pixel_bytes = channels * fsc_sample_bytes(job->source.sample),
                            .weigh = weigh,
                            .reads_in_place = !weigh && fsc_point_is_identity(job->before),
                            .before_too = &identity};
}

/* A frame whose every row is this one. */
static fsc_plane frame_of_row(const fsc_plain_rows *plain, const uint8_t *row)
{
    return (fsc_plane){.pixels = (uint8_t *)row, .height = 1, .channels = plain->channels};
}

/* Copies a row as `copy` says, by way of planes. */
static void convert_row(const fsc_plain_rows *plain, const fsc_job *copy, int y, int width,
                        bool premultiply, bool unpremultiply)
{
    _Alignas(FSC_ALIGNMENT) uint8_t planes[4 * PIECE];
    fsc_row row = {planes, PIECE, plain->channels == 1 ? 1 : 3, .alpha = !copy->opaque};
    for (int x = 0; x < width; x += PIECE) {
        row.weigh = premultiply;
        fsc_row_load(copy, &row, x, y, fsc_min(PIECE, width - x));
        row.weigh = unpremultiply;
        fsc_row_store(copy, &row, x, y, fsc_min(PIECE, width - x));
    }
}

const uint8_t *fsc_plain_read(const fsc_plain_rows *plain, int y, uint8_t *room)
{
    const fsc_plane *source = &plain->job->source;
    if (plain->reads_in_place) {
        return source->pixels + y * source->stride;
    }
    fsc_job copy = *plain->job;
    copy.destination = frame_of_row(plain, room);
    copy.after = &identity;
    convert_row(plain, &copy, y, source->width, plain->weigh, false);
    return room;
}

static void write_few(float *to, const float *from, size_t count)
{
    for (size_t index = 0; index < count; index++) {
        to[index] = isnan(from[index]) ? fsc_float_of_bits(FSC_NAN_BITS) : from[index];
    }
}

/* Every NaN gets the same bits. Vectors fill whole cache lines, so that they can be streamed. */
static void write_canonical(float *to, const float *from, size_t count, bool streaming)
{
    enum { LINE = FSC_ALIGNMENT / sizeof(float) };
    const size_t unaligned = -(uintptr_t)to % FSC_ALIGNMENT / sizeof(float);
    size_t done = unaligned < count ? unaligned : count;
    write_few(to, from, done);
    for (const size_t end = count - (count - done) % LINE; done < end; done += FSC_LANES_32) {
        const fsc_u8s stored = fsc_canonical(fsc_load_floats(from + done));
        if (streaming) {
            fsc_stream(to + done, stored);
        } else {
            fsc_store(to + done, stored);
        }
    }
    write_few(to + done, from + done, count - done);
}

static bool is_written_as_it_is(const fsc_plain_rows *plain)
{
    const fsc_plane *frame = &plain->job->destination;
    return frame->sample != FSC_SAMPLE_F32 && !plain->weigh && plain->channels == frame->channels &&
           fsc_point_is_identity(plain->before_too) && fsc_point_is_identity(plain->job->after);
}

uint8_t *fsc_plain_target(const fsc_plain_rows *plain, int y, uint8_t *room)
{
    const fsc_plane *frame = &plain->job->destination;
    return is_written_as_it_is(plain) && !fsc_worth_streaming(frame)
               ? frame->pixels + y * frame->stride
               : room;
}

void fsc_plain_write(const fsc_plain_rows *plain, int y, const uint8_t *row)
{
    const fsc_plane *frame = &plain->job->destination;
    uint8_t *to = frame->pixels + y * frame->stride;
    if (row == to) {
        return;
    }
    if (frame->sample == FSC_SAMPLE_F32) {
        write_canonical((float *)to, (const float *)row, fsc_plane_row_bytes(frame) / sizeof(float),
                        fsc_worth_streaming(frame));
    } else if (is_written_as_it_is(plain)) {
        fsc_copy_out(to, row, fsc_plane_row_bytes(frame), fsc_worth_streaming(frame));
    } else {
        fsc_job copy = *plain->job;
        copy.source = frame_of_row(plain, row);
        copy.before = plain->before_too;
        convert_row(plain, &copy, y, frame->width, false, plain->weigh);
    }
}

void fsc_plain_write_floats(const fsc_plain_rows *plain, int y, float *row)
{
    const fsc_plane *frame = &plain->job->destination;
    const int count = frame->width * plain->channels;
    uint8_t *samples = (uint8_t *)row;
    for (int x = 0; frame->sample == FSC_SAMPLE_U8 && x < count; x += FSC_VECTOR_BYTES) {
        fsc_u32s rounded[4];
        for (int part = 0; part < 4; part++) {
            rounded[part] = fsc_round_to_bytes(fsc_load_floats(row + x + part * FSC_LANES_32));
        }
        fsc_store(samples + x, fsc_narrow(rounded));
    }
    for (int x = 0; frame->sample == FSC_SAMPLE_U16 && x < count; x += FSC_LANES_16) {
        fsc_store_u16(samples + 2 * x,
                      fsc_narrow_to_u16(fsc_round_to_u16(fsc_load_floats(row + x)),
                                        fsc_round_to_u16(fsc_load_floats(row + x + FSC_LANES_32))));
    }
    fsc_plain_write(plain, y, samples);
}
