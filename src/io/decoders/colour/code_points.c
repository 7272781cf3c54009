#include "io/decoders/colour/code_points.h"

#include "io/decoders/colour/light.h"

#include <math.h>
#include <string.h>

enum { UNSPECIFIED = 2 };

/* Each takes linear light to sRGB's primaries. All have the white of D65. */
static const float from_srgb[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
static const float from_pal[3][3] = {
    {1.044043F, -0.044043F, 0}, {0, 1, 0}, {0, 0.011793F, 0.988207F}};
static const float from_ntsc[3][3] = {{0.939542F, 0.050181F, 0.010277F},
                                      {0.017772F, 0.965793F, 0.016435F},
                                      {-0.001622F, -0.00437F, 1.005992F}};
static const float from_2020[3][3] = {{1.660491F, -0.587641F, -0.07285F},
                                      {-0.12455F, 1.132899F, -0.008349F},
                                      {-0.018151F, -0.100579F, 1.11873F}};
static const float from_p3[3][3] = {
    {1.22494F, -0.22494F, 0}, {-0.042057F, 1.042057F, 0}, {-0.019638F, -0.078636F, 1.098274F}};

const void *code_points_matrix(int primaries)
{
    static const void *const matrices[] = {[0] = from_srgb,           [PRIMARIES_SRGB] = from_srgb,
                                           [UNSPECIFIED] = from_srgb, [5] = from_pal,
                                           [6] = from_ntsc,           [7] = from_ntsc,
                                           [9] = from_2020,           [12] = from_p3};
    return (size_t)primaries < sizeof matrices / sizeof *matrices ? matrices[primaries] : NULL;
}

/* sRGB's own curve, or that of BT.709, BT.601 or BT.2020. */
static bool is_usual_transfer(int transfer)
{
    return transfer <= UNSPECIFIED || transfer == 6 || (transfer >= 13 && transfer <= 15);
}

bool code_points_are_srgb(code_points space)
{
    return code_points_matrix(space.primaries) == from_srgb && is_usual_transfer(space.transfer);
}

/* SMPTE ST 2084 gives light up to 10,000 cd/m2. ITU-R BT.2408 puts the white of paper at 203. */
static double decode_pq(double signal)
{
    double root = pow(fmin(signal, 1), 32.0 / 2523);
    double ratio = fmax(root - 107.0 / 128, 0) / (2413.0 / 128 - 2392.0 / 128 * root);
    return pow(ratio, 8192.0 / 1305) * 10000 / 203;
}

/* The scene's light, by ITU-R BT.2100. */
static double decode_hlg(double signal)
{
    return signal <= 0.5 ? signal * signal / 3
                         : (exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12;
}

float code_points_light(int transfer, float sample)
{
    const double hlg_paper = 0.75;
    double size = fabsf(sample);
    switch (transfer) {
    case TRANSFER_LINEAR:
        return sample;
    case TRANSFER_GAMMA_22:
        return copysignf((float)pow(size, 2.2), sample);
    case TRANSFER_GAMMA_28:
        return copysignf((float)pow(size, 2.8), sample);
    case TRANSFER_PQ:
        return copysignf((float)decode_pq(size), sample);
    case TRANSFER_HLG:
        return copysignf((float)(decode_hlg(size) / decode_hlg(hlg_paper)), sample);
    default:
        return light_from_srgb(sample);
    }
}

static float decode(const void *data, int channel, float sample)
{
    (void)channel;
    return code_points_light(*(const int *)data, sample);
}

fsc_status code_points_convert(const decoding *job)
{
    int transfer = job->space.transfer;
    if (code_points_are_srgb(job->space)) {
        return FSC_OK;
    }
    const void *matrix = code_points_matrix(job->space.primaries);
    bool high_range = transfer == TRANSFER_PQ || transfer == TRANSFER_HLG;
    if (!matrix || !(high_range || is_usual_transfer(transfer) || transfer == TRANSFER_LINEAR ||
                     transfer == TRANSFER_GAMMA_22 || transfer == TRANSFER_GAMMA_28)) {
        notes_add(&job->result->notes,
                  "its colour space (primaries %d, transfer %d) is unknown, and was ignored",
                  job->space.primaries, transfer);
        return FSC_OK;
    }
    light_model model = {decode, &transfer, .to_linear = high_range || job->result->units.linear};
    memcpy(model.matrix, matrix, sizeof model.matrix);
    return light_convert(job, &model);
}
