#include "backends/cpu/rows.h"

#include "backends/cpu/streaming.h"
#include "base/arithmetic.h"

enum { BLOCK_BYTES = 4 * FSC_VECTOR_BYTES, CACHE_LINE = 64 };

static uint8_t *pixel_at(const fsc_plane *plane, int x, int y)
{
    return plane->pixels + y * plane->stride + (ptrdiff_t)x * plane->channels;
}

/* `green` holds the green in each lane's low half, and anything in the high. */
FSC_INLINE fsc_u32s luma_of(fsc_u16s red_and_blue, fsc_u16s green)
{
    return (fsc_dot_pairs(red_and_blue, FSC_LUMA_RED | FSC_LUMA_BLUE << 16) +
            fsc_dot_pairs(green, FSC_LUMA_GREEN) + (1U << (FSC_LUMA_SHIFT - 1))) >>
           FSC_LUMA_SHIFT;
}

static void planes_to_luma(uint8_t *planes, size_t pitch, int count)
{
    for (int x = 0; x < count; x += FSC_VECTOR_BYTES) {
        const fsc_u8s red = fsc_load(planes + x);
        const fsc_u8s green = fsc_load(planes + pitch + x);
        const fsc_u8s blue = fsc_load(planes + 2 * pitch + x);
        fsc_u32s luma[4];
        for (int phase = 0; phase < 4; phase++) {
            luma[phase] = luma_of((fsc_u16s)(fsc_phase(red, phase) | fsc_phase(blue, phase) << 16),
                                  (fsc_u16s)fsc_phase(green, phase));
        }
        fsc_store(planes + x, fsc_join_four(luma));
    }
}

/* Fills 1 plane with the luma, or 3 or 4 with the channels. */
FSC_INLINE void split_block(const uint8_t *pixels, uint8_t *planes, size_t pitch, int count)
{
    if (count == 1) {
        fsc_u32s luma[4];
        for (size_t part = 0; part < 4; part++) {
            const fsc_u8s bytes = fsc_load(pixels + part * FSC_VECTOR_BYTES);
            luma[part] = luma_of(fsc_even(bytes), fsc_odd(bytes));
        }
        fsc_store(planes, fsc_narrow(luma));
        return;
    }
    fsc_u8s channels[4];
    fsc_split_channels(pixels, channels);
    for (int channel = 0; channel < count; channel++) {
        fsc_store(planes + channel * pitch, channels[channel]);
    }
}

/* `ahead` is from a pixel to the one that will be wanted a row later. */
FSC_INLINE void split_row(const uint8_t *pixels, ptrdiff_t ahead, uint8_t *planes, size_t pitch,
                          int plane_count, int count)
{
    int x = 0;
    for (; x + FSC_VECTOR_BYTES <= count; x += FSC_VECTOR_BYTES, pixels += BLOCK_BYTES) {
        for (int line = 0; line < BLOCK_BYTES; line += CACHE_LINE) {
            __builtin_prefetch(pixels + ahead + line);
        }
        split_block(pixels, planes + x, pitch, plane_count);
    }
    if (x < count) {
        uint8_t last[BLOCK_BYTES] = {0};
        memcpy(last, pixels, 4 * (size_t)(count - x));
        split_block(last, planes + x, pitch, plane_count);
    }
}

/* A negative and a threshold are common, and cost far less than looking up. */
static void apply_table(const uint8_t table[256], uint8_t *planes, size_t pitch, int plane_count,
                        int count)
{
    uint8_t unlike_negative = 0;
    uint8_t changes = 0;
    uint8_t last_of_first = 0;
    for (int value = 0; value < 255; value++) {
        unlike_negative |= (uint8_t)(table[value] ^ ~value);
        changes += table[value] != table[value + 1];
        last_of_first += table[value + 1] == table[0];
    }
    const uint8_t first = table[0];
    const uint8_t last = table[255];
    for (int plane = 0; plane < plane_count; plane++) {
        uint8_t *row = planes + plane * pitch;
        if (changes <= 1) {
            for (int x = 0; x < count; x += FSC_VECTOR_BYTES) {
                const fsc_u8s above = (fsc_u8s)(fsc_load(row + x) > last_of_first);
                fsc_store(row + x, (above & last) | (~above & first));
            }
        } else if (!unlike_negative && last == 0) {
            for (int x = 0; x < count; x += FSC_VECTOR_BYTES) {
                fsc_store(row + x, ~fsc_load(row + x));
            }
        } else {
            fsc_look_up(table, row, count);
        }
    }
}

/* Returns the number of colour planes that are left, which is 1 if `to_luma`. */
static int apply_point(const fsc_point *point, const fsc_row *row, int colours, bool to_luma,
                       int count)
{
    if (point->has_colour_table) {
        apply_table(point->colour_table, row->planes, row->pitch, colours, count);
    }
    if (colours == 3 && to_luma) {
        planes_to_luma(row->planes, row->pitch, count);
        colours = 1;
    }
    if (point->has_grey_table) {
        apply_table(point->grey_table, row->planes, row->pitch, 1, count);
    }
    return colours;
}

/* As fsc_premultiply: (n + 1 + n / 256) / 256 is n / 255 for any n below 65535. */
FSC_INLINE fsc_u16s weighted(fsc_u16s colour, fsc_u16s alpha)
{
    const fsc_u16s product = colour * alpha + 127;
    return (product + 1 + (product >> 8)) >> 8;
}

static void premultiply(uint8_t *colours, const uint8_t *alphas, int count)
{
    for (int x = 0; x < count; x += FSC_VECTOR_BYTES) {
        const fsc_u8s colour = fsc_load(colours + x);
        const fsc_u8s alpha = fsc_load(alphas + x);
        fsc_store(colours + x, fsc_join_two(weighted(fsc_even(colour), fsc_even(alpha)),
                                            weighted(fsc_odd(colour), fsc_odd(alpha))));
    }
}

/* As fsc_unpremultiply: a float quotient of numbers this small truncates to the exact one. */
static void unpremultiply(uint8_t *colours, const uint8_t *alphas, int count)
{
    for (int x = 0; x < count; x += FSC_VECTOR_BYTES) {
        const fsc_u8s alpha = fsc_load(alphas + x);
        const fsc_u8s colour = fsc_min_u8(fsc_load(colours + x), alpha);
        const fsc_u8s divisors = fsc_max_u8(alpha, (fsc_u8s){0} + 1);
        fsc_u32s phases[4];
        for (int phase = 0; phase < 4; phase++) {
            const fsc_u32s divisor = fsc_phase(divisors, phase);
            const fsc_floats quotient =
                fsc_to_floats(fsc_phase(colour, phase) * 255 + (divisor >> 1)) /
                fsc_to_floats(divisor);
            phases[phase] = (fsc_u32s) __builtin_convertvector(quotient, fsc_i32s);
        }
        fsc_store(colours + x, fsc_join_four(phases));
    }
}

/* The luma of mapped colours needs three planes for a moment, where the row has room for one. */
static void load_mapped_luma(const fsc_point *point, const uint8_t *pixels, ptrdiff_t ahead,
                             uint8_t *luma, int count)
{
    enum { PIECE = 1024 };
    _Alignas(FSC_VECTOR_BYTES) uint8_t planes[3 * PIECE];
    const fsc_row piece = {.planes = planes, .pitch = PIECE};
    for (int x = 0; x < count; x += PIECE) {
        const int length = count - x < PIECE ? count - x : PIECE;
        split_row(pixels + 4 * (size_t)x, ahead, planes, PIECE, 3, length);
        apply_point(point, &piece, 3, true, length);
        memcpy(luma + x, planes, (size_t)length);
    }
}

void fsc_row_load(const fsc_job *job, const fsc_row *row, int x, int y, int count)
{
    const uint8_t *pixels = pixel_at(&job->source, x, y);
    const ptrdiff_t ahead = y + 1 < job->source.height ? job->source.stride : 0;
    if (job->source.channels == 1) {
        memcpy(row->planes, pixels, (size_t)count);
    } else if (row->alpha) {
        split_row(pixels, ahead, row->planes, row->pitch, 4, count);
    } else if (row->colours == 3) {
        split_row(pixels, ahead, row->planes, row->pitch, 3, count);
    } else if (!job->before->has_colour_table) {
        split_row(pixels, ahead, row->planes, row->pitch, 1, count);
    } else {
        load_mapped_luma(job->before, pixels, ahead, row->planes, count);
        return;
    }
    if (apply_point(job->before, row, row->colours, job->before->has_luma, count) < row->colours) {
        memcpy(row->planes + row->pitch, row->planes, (size_t)count);
        memcpy(row->planes + 2 * row->pitch, row->planes, (size_t)count);
    }
    for (int plane = 0; row->weigh && plane < 3; plane++) {
        premultiply(row->planes + plane * row->pitch, row->planes + 3 * row->pitch, count);
    }
}

typedef struct merging {
    const uint8_t *channels[4]; /* with no alpha plane, the alpha is 255 or the source's */
    const uint8_t *source;
    uint8_t *destination;
    bool keep_alpha;
} merging;

FSC_INLINE void merge_block(const merging *work, int x, const uint8_t *source, fsc_u8s pixels[4])
{
    const fsc_u8s channels[4] = {fsc_load(work->channels[0] + x), fsc_load(work->channels[1] + x),
                                 fsc_load(work->channels[2] + x),
                                 work->channels[3] ? fsc_load(work->channels[3] + x)
                                                   : ~(fsc_u8s){0}};
    fsc_merge_channels(channels, pixels);
    for (size_t part = 0; work->keep_alpha && part < 4; part++) {
        pixels[part] &= (fsc_u8s)((fsc_u32s)fsc_load(source + part * FSC_VECTOR_BYTES) | 0xFFFFFF);
    }
}

/* Less than a block, without touching the frames beyond it. */
static void merge_few(const merging *work, int x, int count)
{
    const size_t offset = 4 * (size_t)x;
    uint8_t source[BLOCK_BYTES] = {0};
    fsc_u8s pixels[4];
    if (work->keep_alpha) {
        memcpy(source, work->source + offset, 4 * (size_t)count);
    }
    merge_block(work, x, source, pixels);
    memcpy(work->destination + offset, pixels, 4 * (size_t)count);
}

/* Streaming starts at the first whole cache line. */
FSC_INLINE void merge_row(merging work, int count, bool streaming)
{
    int x = streaming ? (int)(-(uintptr_t)work.destination % CACHE_LINE / 4) : 0;
    if (x > 0) {
        merge_few(&work, 0, x);
    }
    for (; x + FSC_VECTOR_BYTES <= count; x += FSC_VECTOR_BYTES) {
        const size_t offset = 4 * (size_t)x;
        fsc_u8s pixels[4];
        merge_block(&work, x, work.source + offset, pixels);
        for (size_t part = 0; part < 4; part++) {
            uint8_t *address = work.destination + offset + part * FSC_VECTOR_BYTES;
            if (streaming) {
                fsc_stream(address, pixels[part]);
            } else {
                fsc_store(address, pixels[part]);
            }
        }
    }
    if (x < count) {
        merge_few(&work, x, count - x);
    }
}

void fsc_row_store(const fsc_job *job, const fsc_row *row, int x, int y, int count)
{
    const fsc_plane *frame = &job->destination;
    const uint8_t *alpha = row->alpha ? row->planes + 3 * row->pitch : NULL;
    for (int plane = 0; row->weigh && plane < 3; plane++) {
        unpremultiply(row->planes + plane * row->pitch, row->planes + 3 * row->pitch, count);
    }
    const int colours = apply_point(job->after, row, row->colours, job->after->has_luma, count);
    if (frame->channels == 1) {
        memcpy(pixel_at(frame, x, y), row->planes, (size_t)count);
        return;
    }
    const size_t gap = colours == 3 ? row->pitch : 0;
    const merging work = {
        .channels = {row->planes, row->planes + gap, row->planes + 2 * gap, alpha},
        .source = pixel_at(&job->source, x, y),
        .keep_alpha = !alpha && !job->opaque,
        .destination = pixel_at(frame, x, y),
    };
    if (count >= CACHE_LINE && frame->pixels != job->source.pixels && fsc_worth_streaming(frame)) {
        merge_row(work, count, true);
    } else {
        merge_row(work, count, false);
    }
}
