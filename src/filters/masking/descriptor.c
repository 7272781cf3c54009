#include "filters/descriptor.h"
#include "kernels/masking/settings.h"

/* A colour is the set of its channels that are white. */
enum { BLACK = 0, RED = 1, GREEN = 2, BLUE = 4, WHITE = RED | GREEN | BLUE };

enum { OUTSIDE_BLACK, OUTSIDE_WHITE, OUTSIDE_TRANSPARENT };
static const char *const outsides[] = {"black", "white", "transparent", NULL};
static const fsc_parameter mask_parameters[] = {
    FSC_CHOICE("outside", "What the rest of the image becomes", outsides),
};

enum { COLOUR, OPACITY, OUTLINE };
static const char *const colour_names[] = {"red",     "green", "blue",  "yellow", "cyan",
                                           "magenta", "white", "black", NULL};
static const int colours[] = {RED,          GREEN,      BLUE,  RED | GREEN,
                              GREEN | BLUE, RED | BLUE, WHITE, BLACK};
static const fsc_parameter overlay_parameters[] = {
    [COLOUR] = FSC_CHOICE("colour", "Of the paint", colour_names),
    [OPACITY] = FSC_REAL("opacity", "How much the paint hides", 1, 0, 1, 0.05),
    [OUTLINE] = FSC_BOOLEAN("outline", "Paint only the rim of each area"),
};

static void lower_painting(const fsc_stage *stage, fsc_masking_settings settings, int colour,
                           double opacity, fsc_lowering *lowering)
{
    fsc_operation operation = stage->descriptor->operation;
    operation.in_place = settings.area != FSC_PAINT_OUTLINE;
    fsc_value output = fsc_lower_pair(lowering, operation);
    output.grey &= colour == BLACK || colour == WHITE;
    output.opaque &= !settings.clears_alpha;
    output.layout = output.grey && output.opaque ? output.layout : FSC_LAYOUT_RGBA;
    const fsc_range range = output.units.range;
    for (int channel = 0; channel < 3; channel++) {
        const float level = colour >> channel & 1 ? range.white : range.black;
        settings.paint[channel] = level * (float)opacity;
    }
    settings.shown = (float)(1 - opacity);
    fsc_lower_pass_to(lowering, operation, &settings, sizeof settings, &output);
}

static void lower_mask(const fsc_stage *stage, fsc_lowering *lowering)
{
    const int outside = (int)stage->values[0];
    const fsc_masking_settings settings = {.area = FSC_PAINT_OUTSIDE,
                                           .clears_alpha = outside == OUTSIDE_TRANSPARENT};
    lower_painting(stage, settings, outside == OUTSIDE_WHITE ? WHITE : BLACK, 1, lowering);
}

static void lower_overlay(const fsc_stage *stage, fsc_lowering *lowering)
{
    const fsc_masking_settings settings = {.area = stage->values[OUTLINE] != 0 ? FSC_PAINT_OUTLINE
                                                                               : FSC_PAINT_INSIDE};
    lower_painting(stage, settings, colours[(int)stage->values[COLOUR]], stage->values[OPACITY],
                   lowering);
}

static int halo_of_overlay(const fsc_stage *stage, fsc_sample sample)
{
    (void)sample;
    return stage->values[OUTLINE] != 0;
}

const fsc_descriptor fsc_mask_filter = {
    .filter = {"mask", "Keep another image where this one is not black", FSC_FILTER_PER_PIXEL,
               FSC_COUNT(mask_parameters), 0},
    .group = FSC_GROUP_PAIRS,
    .keywords = "cut out transparent background",
    .parameters = mask_parameters,
    .operation = {.kernel = &fsc_masking_kernel,
                  .two_inputs = true,
                  .onto_second = true,
                  .keeps_no_data = true},
    .lower = lower_mask,
};

const fsc_descriptor fsc_overlay_filter = {
    .filter = {"overlay", "Paint another image where this one is not black",
               FSC_FILTER_NEIGHBOURHOOD, FSC_COUNT(overlay_parameters), 0},
    .group = FSC_GROUP_PAIRS,
    .keywords = "highlight draw tint",
    .parameters = overlay_parameters,
    .operation = {.kernel = &fsc_masking_kernel,
                  .two_inputs = true,
                  .onto_second = true,
                  .keeps_no_data = true},
    .halo = halo_of_overlay,
    .lower = lower_overlay,
};
