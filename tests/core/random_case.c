#include "random_case.h"

#include <math.h>
#include <string.h>

int dice_roll(dice *random, int low, int high)
{
    random->state = random->state * 6364136223846793005ULL + 1442695040888963407ULL;
    return low + (int)((random->state >> 33) % (uint64_t)(high - low + 1));
}

/* A filter that moves pixels has its positions and sizes drawn from this near, so most suit a
 * frame.
 */
enum { NEAR = 100 };

static double random_value(dice *random, const fsc_parameter *parameter, double reach)
{
    double share = dice_roll(random, 0, 1000) / 1000.0;
    double least = fmax(parameter->minimum, parameter->initial - reach);
    double span = fmin(parameter->maximum, parameter->initial + reach) - least;
    double values[] = {parameter->initial,
                       least,
                       least + span,
                       least + span * share,
                       least + span * share * share * share,
                       least + fmin(span, 9) * share,
                       parameter->initial + fmin(span, 40) * (share - 0.5)};
    double value = values[dice_roll(random, 0, 6)];
    return parameter->type == FSC_PARAMETER_REAL ? value : round(value);
}

static void random_matrix(dice *random, fsc_matrix *matrix)
{
    int most = dice_roll(random, 0, 1) ? 2 : FSC_MAX_MATRIX_SIDE / 2;
    matrix->rows = 2 * dice_roll(random, 0, most) + 1;
    matrix->columns = 2 * dice_roll(random, 0, most) + 1;
    int count = matrix->rows * matrix->columns;
    for (int index = 0; index < count; index++) {
        matrix->values[index] = dice_roll(random, -300, 500) / (100.0 * count);
    }
}

void random_stage(dice *random, fsc_chain *chain, const fsc_filter *filter)
{
    int stage = fsc_chain_length(chain);
    double reach = fsc_filter_moves_pixels(filter) ? NEAR : INFINITY;
    (void)fsc_chain_insert(chain, stage, filter->name, NULL);
    /* A value that a rule across parameters refuses leaves the last one in place. */
    for (int index = 0; index < filter->parameter_count; index++) {
        const fsc_parameter *parameter = fsc_filter_parameter(filter, index);
        if (parameter->type == FSC_PARAMETER_MATRIX) {
            fsc_matrix matrix = {0};
            random_matrix(random, &matrix);
            (void)fsc_chain_set_matrix(chain, stage, parameter->name, &matrix, NULL);
        } else {
            (void)fsc_chain_set(chain, stage, parameter->name,
                                random_value(random, parameter, reach), NULL);
        }
    }
}

void random_branch(dice *random, fsc_chain *chain)
{
    int last = fsc_chain_length(chain) - 1;
    if (dice_roll(random, 0, 6) == 0) {
        (void)fsc_chain_connect(chain, last, FSC_PORT_FROM,
                                dice_roll(random, FSC_FEEDER_SOURCE, last - 1), NULL);
    }
    if (fsc_filter_has_two_inputs(fsc_chain_filter(chain, last))) {
        (void)fsc_chain_connect(chain, last, FSC_PORT_WITH,
                                dice_roll(random, FSC_FEEDER_SOURCE, last - 1), NULL);
    }
    (void)fsc_chain_enable(chain, last, dice_roll(random, 0, 9) > 0, NULL);
}

bool is_usable(const fsc_chain *chain, const fsc_frame *source, fsc_result *result)
{
    *result = (fsc_result){.size = sizeof *result};
    return fsc_describe_result(chain, source, NULL, result, NULL) == FSC_OK &&
           (double)result->width * result->height <=
               fmax(2.5 * source->width * source->height, 2e4);
}

void keep_usable(fsc_chain *chain, const fsc_frame *source)
{
    fsc_result result;
    if (!is_usable(chain, source, &result)) {
        (void)fsc_chain_remove(chain, fsc_chain_length(chain) - 1, NULL);
    }
}

void random_usable_stage(dice *random, fsc_chain *chain, const fsc_filter *filter,
                         const fsc_frame *source)
{
    int length = fsc_chain_length(chain);
    for (int tries = 0; tries < 1000 && fsc_chain_length(chain) == length; tries++) {
        random_stage(random, chain, filter);
        keep_usable(chain, source);
    }
}

static uint32_t scramble(uint32_t value)
{
    value = (value ^ value >> 15) * 0x2C1B3C6DU;
    value = (value ^ value >> 12) * 0x297A2D39U;
    return value ^ value >> 15;
}

static uint32_t block_colour(uint32_t seed, int x, int y)
{
    return scramble(seed + (uint32_t)(x / 11) * 7919U + (uint32_t)(y / 7) * 104729U);
}

void random_paint(dice *random, pattern kind, bool transparent, const fsc_frame *photo,
                  fsc_frame *frame)
{
    uint32_t seed = (uint32_t)dice_roll(random, 0, 1 << 30);
    int left = frame->width < photo->width ? dice_roll(random, 0, photo->width - frame->width) : 0;
    int top =
        frame->height < photo->height ? dice_roll(random, 0, photo->height - frame->height) : 0;
    for (int y = 0; y < frame->height; y++) {
        uint32_t *row = (uint32_t *)((uint8_t *)frame->pixels + (size_t)y * frame->stride);
        const uint32_t *photo_row =
            (const uint32_t *)((const uint8_t *)photo->pixels +
                               (size_t)((top + y) % photo->height) * photo->stride);
        for (int x = 0; x < frame->width; x++) {
            uint32_t noise = scramble(seed + (uint32_t)y * 65537U + (uint32_t)x);
            const uint32_t colours[PATTERN_COUNT] = {noise, photo_row[(left + x) % photo->width],
                                                     block_colour(seed, x, y), ~0U, 0};
            const uint32_t alphas[] = {0, 255, noise >> 24, 255};
            uint32_t alpha = transparent ? alphas[block_colour(~seed, y, x) % 4] : 255;
            row[x] = (colours[kind] & 0xFFFFFF) | alpha << 24;
        }
    }
    frame->opaque = !transparent;
}
