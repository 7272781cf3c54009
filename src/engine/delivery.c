#include "engine/delivery.h"

/* Has the value's own pass write another layout, if that costs it none of its tuned code. A
 * user's code writes only the layout that it was compiled for. */
static bool store_directly(fsc_lowering *lowering, fsc_layout layout)
{
    fsc_plan *plan = lowering->plan;
    if (lowering->value < plan->source_count) {
        return false;
    }
    fsc_value *value = &plan->values[lowering->value].value;
    const fsc_pass *writer = &plan->passes[lowering->value - plan->source_count];
    const fsc_value wanted = fsc_value_in_layout(*value, layout);
    const int second = writer->operation.two_inputs ? writer->second : writer->input;
    const fsc_tuning tuning =
        fsc_lowering_tuning(lowering, writer->operation, &plan->values[writer->input].value,
                            &plan->values[second].value, &wanted);
    const bool costs_nothing =
        layout == value->layout || (tuning == writer->tuning && !writer->operation.kernel->user &&
                                    (tuning != FSC_TUNED_DEEP || writer->operation.in_place));
    if (costs_nothing) {
        *value = wanted;
    }
    return costs_nothing;
}

void fsc_lower_delivery(fsc_lowering *lowering, const fsc_value *destination)
{
    const fsc_value result = fsc_lowering_input(lowering);
    fsc_range range = destination->units.range;
    if (fsc_range_equal(range, (fsc_range){0, 0})) {
        range = destination->sample == result.sample ? result.units.range
                                                     : fsc_usual_units(destination->sample).range;
    }
    lowering->stages = 0;
    if (destination->layout == FSC_LAYOUT_GREY && !result.grey) {
        fsc_lower_luma(lowering);
    }
    fsc_lower_conversion(lowering, destination->sample, range);
    if (!store_directly(lowering, destination->layout)) {
        fsc_lower_layout(lowering, destination->layout);
    }
    fsc_value repeated = fsc_lowering_input(lowering);
    if (repeated.frames == 1 && destination->frames > 1) {
        repeated.frames = destination->frames;
        fsc_lower_pass_to(lowering, fsc_copy_operation, NULL, 0, &repeated);
    }
}
