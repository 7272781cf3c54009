#include "backends/cpu/pieces.h"

#include "backends/cpu/streaming.h"

/* The channel that is at `place` in a pixel. */
static int channel_at(fsc_layout layout, int place)
{
    const bool reversed = layout == FSC_LAYOUT_BGR || layout == FSC_LAYOUT_BGRA;
    return reversed && place < 3 ? 2 - place : place;
}

static uint8_t *pixel_at(const fsc_plane *plane, int x, int y)
{
    return plane->pixels + y * plane->stride + x * fsc_pixel_bytes(plane->layout, plane->sample);
}

static bool is_interleaved(const fsc_plane *plane)
{
    return plane->channels > 1 && !fsc_layout_is_planar(plane->layout);
}

/* Moves samples between pixels and channels. The compiler makes shuffles of it, given constants for
 * the last three. */
FSC_INLINE void shuffle(uint8_t *pixels, uint8_t *const by_place[4], int count, bool splitting,
                        int channels, size_t size)
{
    uint8_t *const places[4] = {by_place[0], by_place[1], by_place[2], by_place[3]};
#ifndef __clang__
#pragma GCC ivdep
#endif
    for (ptrdiff_t x = 0; x < count; x++) {
#pragma GCC unroll 4
        for (int place = 0; place < channels; place++) {
            uint8_t *in_pixel = pixels + (x * channels + place) * size;
            uint8_t *in_channel = places[place] + x * size;
            memcpy(splitting ? in_channel : in_pixel, splitting ? in_pixel : in_channel, size);
        }
    }
}

FSC_INLINE void shuffle_samples(const fsc_plane *plane, uint8_t *pixels, uint8_t *const by_place[4],
                                int count, bool splitting, size_t size)
{
    if (plane->channels == 3) {
        shuffle(pixels, by_place, count, splitting, 3, size);
    } else {
        shuffle(pixels, by_place, count, splitting, 4, size);
    }
}

FSC_INLINE void shuffle_pixels(const fsc_plane *plane, uint8_t *pixels,
                               fsc_samples *const channels[4], int count, bool splitting)
{
    uint8_t *by_place[4];
    for (int place = 0; place < 4; place++) {
        by_place[place] = channels[channel_at(plane->layout, place)]->bytes;
    }
    if (plane->sample == FSC_SAMPLE_U8) {
        shuffle_samples(plane, pixels, by_place, count, splitting, 1);
    } else if (plane->sample == FSC_SAMPLE_U16) {
        shuffle_samples(plane, pixels, by_place, count, splitting, 2);
    } else {
        shuffle_samples(plane, pixels, by_place, count, splitting, 4);
    }
}

void fsc_piece_load(const fsc_plane *plane, int x, int y, int count, fsc_samples channels[4])
{
    uint8_t *pixels = pixel_at(plane, x, y);
    if (is_interleaved(plane)) {
        fsc_samples *const each[4] = {channels, channels + 1, channels + 2, channels + 3};
        shuffle_pixels(plane, pixels, each, count, true);
        return;
    }
    for (int channel = 0; channel < plane->channels; channel++) {
        memcpy(channels + channel, pixels + channel * plane->channel_stride,
               (size_t)count * (size_t)fsc_sample_bytes(plane->sample));
    }
}

void fsc_piece_store(const fsc_plane *plane, int x, int y, int count,
                     fsc_samples *const channels[4], bool streaming)
{
    uint8_t *pixels = pixel_at(plane, x, y);
    const size_t bytes = (size_t)count * (size_t)fsc_pixel_bytes(plane->layout, plane->sample);
    if (is_interleaved(plane)) {
        _Alignas(FSC_ALIGNMENT) uint8_t merged[4 * sizeof(fsc_samples)];
        shuffle_pixels(plane, merged, channels, count, false);
        fsc_copy_out(pixels, merged, bytes, streaming);
        return;
    }
    for (int channel = 0; channel < plane->channels; channel++) {
        fsc_copy_out(pixels + channel * plane->channel_stride, channels[channel]->bytes, bytes,
                     streaming);
    }
}

const fsc_samples *fsc_samples_to_floats(const fsc_samples *from, fsc_sample sample, int count,
                                         fsc_samples *room)
{
    for (int x = 0; sample == FSC_SAMPLE_U8 && x < count; x += FSC_LANES_32) {
        fsc_store_floats(room->floats + x, fsc_to_floats(fsc_load_widened(from->bytes + x)));
    }
    for (int x = 0; sample == FSC_SAMPLE_U16 && x < count; x += FSC_LANES_32) {
        fsc_store_floats(room->floats + x, fsc_to_floats(fsc_load_widened_u16(from->words + x)));
    }
    return sample == FSC_SAMPLE_F32 ? from : room;
}

/* To another type of sample. */
static void scale_alpha(const fsc_job *job, const fsc_samples *from, fsc_samples *to, int count)
{
    const fsc_sample sample = job->destination.sample;
    const float old_full = fsc_sample_full(job->source.sample);
    const float full = fsc_sample_full(sample);
    fsc_samples room;
    const float *alphas = fsc_samples_to_floats(from, job->source.sample, count, &room)->floats;
    for (int x = 0; x < count; x += 4 * FSC_LANES_32) {
        fsc_u32s rounded[4];
        for (int part = 0; part < 4; part++) {
            const int at = x + part * FSC_LANES_32;
            const fsc_floats alpha = fsc_load_floats(alphas + at) * full / old_full;
            if (sample == FSC_SAMPLE_F32) {
                fsc_store_floats(to->floats + at, alpha);
            }
            rounded[part] = fsc_round(fsc_clamp(alpha, 0, full));
        }
        if (sample != FSC_SAMPLE_F32) {
            fsc_store_whole(to, sample, x, rounded);
        }
    }
}

fsc_samples *fsc_as_stored(fsc_samples *samples, fsc_sample sample, int count)
{
    for (int x = 0; sample == FSC_SAMPLE_F32 && x < count; x += FSC_LANES_32) {
        fsc_store(samples->floats + x, fsc_canonical(fsc_load_floats(samples->floats + x)));
    }
    return samples;
}

void fsc_fill_opaque(fsc_samples *alphas, fsc_sample sample)
{
    for (int x = 0; x < FSC_PIECE; x++) {
        alphas->bits[x] = sample == FSC_SAMPLE_F32 ? (fsc_float_bits){1.0F}.bits : ~0U;
    }
}

typedef struct mapping {
    const fsc_job *job;
    fsc_colour_map *map;
    const void *data;
    bool streaming;
} mapping;

typedef struct buffers {
    fsc_samples loaded[4];
    fsc_samples mapped[4]; /* the last is a full alpha unless the source has one */
} buffers;

static void map_piece(const mapping *work, buffers *own, int x, int y, int count)
{
    const fsc_plane *source = &work->job->source;
    const fsc_plane *destination = &work->job->destination;
    const int colours = fsc_min(3, fsc_min(source->channels, destination->channels));
    fsc_samples *channels[4] = {[3] = &own->mapped[3]};
    fsc_piece_load(source, x, y, count, own->loaded);
    for (int colour = 0; colour < 3; colour++) {
        fsc_samples *samples = &own->loaded[colour];
        if (colour < colours && work->map) {
            samples = &own->mapped[colour];
            work->map(work->data, &own->loaded[colour], samples, count);
        }
        channels[colour] =
            colour < colours ? fsc_as_stored(samples, destination->sample, count) : channels[0];
    }
    if (source->channels == 4 && destination->channels == 4) {
        if (source->sample == destination->sample) {
            channels[3] = fsc_as_stored(&own->loaded[3], source->sample, count);
        } else {
            scale_alpha(work->job, &own->loaded[3], channels[3], count);
        }
    }
    fsc_piece_store(destination, x, y, count, channels, work->streaming);
}

int fsc_first_piece(const fsc_plane *plane, int y)
{
    int count = FSC_PIECE;
    const uintptr_t start = (uintptr_t)pixel_at(plane, 0, y);
    const int pixel_bytes = fsc_pixel_bytes(plane->layout, plane->sample);
    while (count > FSC_PIECE - FSC_ALIGNMENT && (start + count * pixel_bytes) % FSC_ALIGNMENT) {
        count--;
    }
    return count;
}

static void map_band(const fsc_task *task)
{
    const mapping *work = task->data;
    const fsc_plane *frame = &work->job->destination;
    buffers *own = memset(task->scratch, 0, sizeof *own);
    fsc_fill_opaque(&own->mapped[3], frame->sample);
    const int bottom = fsc_part_start(frame->height, task->index + 1, task->count);
    for (int y = fsc_part_start(frame->height, task->index, task->count); y < bottom; y++) {
        for (int x = 0, count = fsc_first_piece(frame, y); x < frame->width;
             x += count, count = FSC_PIECE) {
            map_piece(work, own, x, y, fsc_min(count, frame->width - x));
        }
    }
    fsc_finish_streaming();
}

fsc_status fsc_map_colours(const fsc_job *job, fsc_colour_map *map, const void *data, fsc_cpu *cpu,
                           fsc_error *error)
{
    const fsc_plane *frame = &job->destination;
    const mapping work = {job, map, data,
                          frame->pixels != job->source.pixels && fsc_worth_streaming(frame)};
    return fsc_cpu_run(cpu, fsc_cpu_band_count(cpu, frame->width, frame->height), sizeof(buffers),
                       map_band, &work, error);
}
