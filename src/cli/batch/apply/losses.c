#include "cli/batch/apply/losses.h"

#include <filterscope/measure.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "cli/common/samples.h"

enum { FEW_LEVELS = 32, SET_SLOTS = 256 };

/* Gives a frame's colour samples one by one, but for NaN, infinity and the no-data value. */
typedef struct sample_reader {
    const void *samples;
    fsc_sample type;
    bool has_alpha;
    float no_data; /* NaN if there is none */
    size_t next;
    size_t count;
} sample_reader;

static sample_reader start_reading(const fsc_frame *frame, const fsc_units *units)
{
    const bool has_alpha = fsc_format_layout(frame->format) == FSC_LAYOUT_RGBA;
    return (sample_reader){.samples = frame->pixels,
                           .type = fsc_format_sample(frame->format),
                           .has_alpha = has_alpha,
                           .no_data = units && units->has_no_data ? units->no_data : NAN,
                           .count =
                               (size_t)frame->width * (size_t)frame->height * (has_alpha ? 4 : 1)};
}

static inline bool read_next(sample_reader *reader, float *value)
{
    while (reader->next < reader->count) {
        *value = samples_read(reader->samples, reader->type, reader->next++);
        reader->next += reader->has_alpha && reader->next % 4 == 3;
        if (isfinite(*value) && *value != reader->no_data) {
            return true;
        }
    }
    return false;
}

/* Counts different values, up to `most`, which is well below SET_SLOTS. */
static int count_values(sample_reader reader, int most)
{
    float set[SET_SLOTS];
    for (int slot = 0; slot < SET_SLOTS; slot++) {
        set[slot] = NAN;
    }
    int count = 0;
    for (float value; count < most && read_next(&reader, &value);) {
        uint32_t bits;
        memcpy(&bits, &value, sizeof bits);
        uint32_t slot = bits * 2654435761U >> 24;
        while (set[slot] != value && !isnan(set[slot])) {
            slot = (slot + 1) % SET_SLOTS;
        }
        if (set[slot] != value) {
            set[slot] = value;
            count++;
        }
    }
    return count;
}

/* A value within half a level of the range rounds into it. */
static bool clips(const fsc_frame *deep, const fsc_units *units, fsc_format saved)
{
    const fsc_range range = units->range;
    const float margin = (range.white - range.black) / fsc_format_range(saved, NULL).white / 2;
    sample_reader reader = start_reading(deep, units);
    if (reader.type == FSC_SAMPLE_U16 && range.black == 0 && range.white == UINT16_MAX) {
        return false;
    }
    for (float value; read_next(&reader, &value);) {
        if (value < range.black - margin || value > range.white + margin) {
            return true;
        }
    }
    return false;
}

static bool has_nan_or_infinity(const fsc_frame *frame)
{
    const sample_reader reader = start_reading(frame, NULL);
    for (size_t index = 0; reader.type == FSC_SAMPLE_F32 && index < reader.count; index++) {
        if (!isfinite(((const float *)reader.samples)[index])) {
            return true;
        }
    }
    return false;
}

/* How many levels are left if they are few, and at most half of those that there were. Else 0. */
static int few_levels_left(const fsc_frame *deep, const fsc_units *units, const fsc_frame *saved)
{
    if (fsc_format_sample(saved->format) != FSC_SAMPLE_U8) {
        return 0;
    }
    const int left = count_values(start_reading(saved, NULL), FEW_LEVELS);
    return left < FEW_LEVELS && count_values(start_reading(deep, units), 2 * left) == 2 * left
               ? left
               : 0;
}

fsc_status apply_losses_of_depth(fsc_context *context, const fsc_frame *deep,
                                 const fsc_units *units, const fsc_frame *saved, notes *found,
                                 fsc_error *error)
{
    const size_t bits = 8 * samples_bytes(fsc_format_sample(saved->format));
    if (has_nan_or_infinity(deep)) {
        notes_add(found, "%zu bits cannot hold the result's NaN or infinity, but --depth same can",
                  bits);
    }
    char loss[48] = "clip the result's values";
    if (!clips(deep, units, saved->format)) {
        const int left = few_levels_left(deep, units, saved);
        if (left == 0) {
            return FSC_OK;
        }
        snprintf(loss, sizeof loss, "leave %d level%s of the result's values", left,
                 left == 1 ? "" : "s");
    }
    fsc_range values;
    const fsc_status status = fsc_frame_percentiles(context, deep, units, 0, 100, &values, error);
    if (status == FSC_OK) {
        notes_add(found,
                  "%zu bits %s, %g to %g in a range of %g to %g; --depth same keeps them, and the "
                  "filter normalize fits them to the range",
                  bits, loss, (double)values.black, (double)values.white,
                  (double)units->range.black, (double)units->range.white);
    }
    return status;
}

void apply_losses_of_one_bit(const fsc_frame *frame, notes *found)
{
    sample_reader reader = start_reading(frame, NULL);
    for (float value; read_next(&reader, &value);) {
        if (value != 0 && value != UINT8_MAX) {
            notes_add(found, "the result is not only black and white, so --depth 1 cut it at half "
                             "of its range; end the chain with threshold to choose where");
            return;
        }
    }
}
