/* convert, between any two formats. The definition scales in doubles and divides, which is slow. A
 * whole result is estimated in floats instead, and the definition is asked only about the samples
 * whose estimate is too near a half to round safely. */
#include "backends/cpu/pieces.h"

#define FSC_NAME convert
#include "kernels/common/entry.h"

typedef struct conversion {
    image from;
    image to;
    bool encodes; /* linear light as sRGB */
    float scale;
    float safe; /* an estimate nearer than this to a whole number rounds rightly */
} conversion;

/* Within 1e-6. The power is a Chebyshev polynomial in the fourth root, where it is smooth. */
FSC_INLINE fsc_floats estimate_srgb(fsc_floats light)
{
    static const float factors[] = {-0.06824277F, 0.36008978F, -0.83596516F, 1.1487553F,
                                    -1.1221881F,  1.4507056F,  0.12542024F,  -0.05857514F};
    const fsc_floats root = fsc_square_root(fsc_square_root(light));
    fsc_floats power = fsc_splat(factors[0]);
    for (size_t term = 1; term < sizeof factors / sizeof *factors; term++) {
        power = power * root + factors[term];
    }
    return (fsc_floats)fsc_select((fsc_i16s)(light <= 0.0031308F), (fsc_u16s)(light * 12.92F),
                                  (fsc_u16s)power);
}

FSC_INLINE void round_estimates(const conversion *shared, const float *values, fsc_samples *to,
                                int count, bool encodes)
{
    const conversion work = *shared;
    for (int x = 0; x < count; x += 4 * FSC_LANES_32) {
        fsc_u32s rounded[4];
        fsc_u32s unsafe[4];
        for (int part = 0; part < 4; part++) {
            const fsc_floats scaled =
                (fsc_load_floats(values + x + part * FSC_LANES_32) - work.from.black) * work.scale;
            const fsc_floats estimate =
                fsc_clamp(encodes ? estimate_srgb(fsc_clamp(scaled, 0, 1)) * work.to.white
                                  : scaled + work.to.black,
                          0, work.to.full);
            rounded[part] = fsc_round(estimate);
            const fsc_u32s distance =
                (fsc_u32s)(estimate - fsc_to_floats(rounded[part])) & ~FSC_SIGN_BIT;
            unsafe[part] = (fsc_u32s)((fsc_floats)distance >= work.safe);
        }
        fsc_store_whole(to, work.to.sample, x, rounded);
        if (!fsc_top_bits((fsc_u8s)(unsafe[0] | unsafe[1] | unsafe[2] | unsafe[3]))) {
            continue;
        }
        const fsc_u32s flags[4] = {unsafe[0] & 128, unsafe[1] & 128, unsafe[2] & 128,
                                   unsafe[3] & 128};
        for (uint64_t left = fsc_top_bits(fsc_narrow(flags)); left; left &= left - 1) {
            const int at = x + __builtin_ctzll(left);
            write_sample(&shared->to, to->bytes + at * fsc_sample_bytes(work.to.sample), 0,
                         storable(&shared->to, converted(&shared->from, &shared->to, values[at])));
        }
    }
}

static void to_whole(const void *data, const fsc_samples *from, fsc_samples *to, int count)
{
    const conversion *work = data;
    fsc_samples room;
    const float *values = fsc_samples_to_floats(from, work->from.sample, count, &room)->floats;
    if (work->encodes) {
        round_estimates(work, values, to, count, true);
    } else {
        round_estimates(work, values, to, count, false);
    }
}

static void to_floats(const void *data, const fsc_samples *from, fsc_samples *to, int count)
{
    conversion work = *(const conversion *)data;
    fsc_samples room;
    const float *values = fsc_samples_to_floats(from, work.from.sample, count, &room)->floats;
    /* Known to the compiler, these let it make vectors of the definition. */
    work.to.sample = FSC_SAMPLE_F32;
    work.from.linear = false;
    for (int x = 0; x < count; x++) {
        to->floats[x] = converted(&work.from, &work.to, values[x]);
    }
}

/* An estimate has four roundings. Where its terms might leave the range of floats, or NaN would
 * not come out as 0, none is safe. */
static void plan_estimates(conversion *work)
{
    const double span = (double)work->to.white - work->to.black;
    const double scale = (work->encodes ? 1 : span) / ((double)work->from.white - work->from.black);
    const bool usable = scale > 1e-30 && scale < 1e30 && fabsf(work->from.black) < 1e30F &&
                        !(work->encodes && work->to.black != 0);
    const double error =
        5 * 0x1p-24 * (work->to.full + fabsf(work->to.black)) + (work->encodes ? 1e-6 * span : 0);
    work->scale = usable ? (float)scale : 0;
    work->safe = usable ? (float)(0.5 - error) : 0;
}

FSC_TUNED_CPU(convert_deep)
{
    conversion work = {.from = image_of(&job->source, NULL, NULL),
                       .to = image_of(&job->destination, NULL, NULL)};
    work.to.offsets[0] = 0; /* it is written a channel at a time */
    work.encodes = work.from.linear && !work.to.linear;
    if (!work.encodes && work.from.sample == work.to.sample &&
        fsc_range_equal(job->source.units.range, job->destination.units.range)) {
        return fsc_map_colours(job, NULL, NULL, cpu, error);
    }
    if (!has_whole_samples(&work.to)) {
        return work.encodes ? FSC_ERROR_UNSUPPORTED
                            : fsc_map_colours(job, to_floats, &work, cpu, error);
    }
    plan_estimates(&work);
    return fsc_map_colours(job, to_whole, &work, cpu, error);
}
