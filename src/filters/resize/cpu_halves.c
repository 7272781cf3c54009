/* The linear resize to exactly half, which comes to the mean of each square of four. The compiler
 * makes vectors of the loops on whole numbers. */
#include "backends/cpu/vector_deep.h"
#include "filters/resize/cpu.h"

static void halve_grey(const uint16_t *upper, const uint16_t *lower, int width,
                       uint8_t *restrict result)
{
    for (int x = 0; x < width; x++) {
        const uint16_t sum =
            (upper[x] & 255) + (upper[x] >> 8) + (lower[x] & 255) + (lower[x] >> 8) + 2;
        result[x] = (uint8_t)(sum >> 2);
    }
}

/* Alternate channels are summed in the two halves of a word. */
static void halve_colours(const uint32_t *upper, const uint32_t *lower, int width,
                          uint32_t *restrict result)
{
    const uint32_t alternate = 0x00FF00FF;
    for (ptrdiff_t x = 0; x < width; x++) {
        const uint32_t square[4] = {upper[2 * x], upper[2 * x + 1], lower[2 * x], lower[2 * x + 1]};
        uint32_t even = 0x00020002;
        uint32_t odd = even;
        for (int corner = 0; corner < 4; corner++) {
            even += square[corner] & alternate;
            odd += square[corner] >> 8 & alternate;
        }
        result[x] = (even >> 2 & alternate) | (odd >> 2 & alternate) << 8;
    }
}

static void halve_words(const uint16_t *upper, const uint16_t *lower, int width,
                        uint16_t *restrict result)
{
    for (ptrdiff_t x = 0; x < width; x++) {
        result[x] =
            (uint16_t)((upper[2 * x] + upper[2 * x + 1] + lower[2 * x] + lower[2 * x + 1] + 2) >>
                       2);
    }
}

/* fsc_blend at a half, with no branch. */
FSC_INLINE fsc_floats midway(fsc_floats first, fsc_floats second)
{
    return (fsc_floats)fsc_select((fsc_i16s)(first == second), (fsc_u16s)first,
                                  (fsc_u16s)(first * 0.5F + second * 0.5F));
}

FSC_INLINE fsc_floats halve_across(const float *pairs)
{
    fsc_floats left = {0}, right = {0};
    for (int lane = 0; lane < FSC_LANES_32; lane++) {
        left[lane] = pairs[2 * lane];
        right[lane] = pairs[2 * lane + 1];
    }
    return midway(left, right);
}

static void halve_floats(const float *upper, const float *lower, int width, float *restrict result)
{
    ptrdiff_t x = 0;
    for (; x + FSC_LANES_32 <= width; x += FSC_LANES_32) {
        fsc_store_floats(result + x,
                         midway(halve_across(upper + 2 * x), halve_across(lower + 2 * x)));
    }
    for (; x < width; x++) {
        result[x] = fsc_blend_square(upper[2 * x], upper[2 * x + 1], lower[2 * x], lower[2 * x + 1],
                                     0.5F, 0.5F, true);
    }
}

static size_t room_for(const fsc_plain_rows *plain)
{
    return fsc_plain_room(plain->job->source.width, (size_t)plain->pixel_bytes);
}

static void halve_band(const fsc_task *task)
{
    const fsc_plain_rows *plain = task->data;
    const fsc_plane *frame = &plain->job->destination;
    const size_t room = room_for(plain);
    const int bottom = fsc_part_start(frame->height, task->index + 1, task->count);
    for (int y = fsc_part_start(frame->height, task->index, task->count); y < bottom; y++) {
        const void *upper = fsc_plain_read(plain, 2 * y, task->scratch);
        const void *lower = fsc_plain_read(plain, 2 * y + 1, task->scratch + room);
        void *result = fsc_plain_target(plain, y, task->scratch + 2 * room);
        if (frame->sample == FSC_SAMPLE_F32) {
            halve_floats(upper, lower, frame->width, result);
        } else if (frame->sample == FSC_SAMPLE_U16) {
            halve_words(upper, lower, frame->width, result);
        } else if (plain->channels == 1) {
            halve_grey(upper, lower, frame->width, result);
        } else {
            halve_colours(upper, lower, frame->width, result);
        }
        fsc_plain_write(plain, y, result);
    }
    fsc_finish_streaming();
}

fsc_status fsc_resize_by_halves(const fsc_job *job, fsc_cpu *cpu, fsc_error *error)
{
    const fsc_resize_settings *settings = job->settings;
    const fsc_plain_rows plain = fsc_plain_for_mixing(job, settings->weigh);
    return fsc_cpu_run(cpu, fsc_resize_band_count(job, cpu), 3 * room_for(&plain), halve_band,
                       &plain, error);
}
