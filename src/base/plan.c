#include "base/plan.h"

#include <string.h>

#include "base/arithmetic.h"

enum { CONSTANT_ALIGNMENT = 16 };

/* Returns memory of at least `size` bytes with the old content, or NULL and leaves it alone. */
static void *grow(void *memory, size_t *capacity, size_t size)
{
    if (memory && size <= *capacity) {
        return memory;
    }
    void *grown = realloc(memory, 2 * size);
    if (grown) {
        *capacity = 2 * size;
    }
    return grown;
}

static bool add_value(fsc_plan *plan, const fsc_value *value)
{
    const size_t size = (size_t)(plan->value_count + 1) * sizeof *plan->values;
    fsc_plan_value *values = grow(plan->values, &plan->values_capacity, size);
    if (values) {
        plan->values = values;
        values[plan->value_count++] = (fsc_plan_value){.value = *value};
    }
    return values != NULL;
}

static bool add_constants(fsc_plan *plan, fsc_pass *pass, const void *settings, size_t size)
{
    const size_t point_size = fsc_round_up(sizeof(fsc_point), CONSTANT_ALIGNMENT);
    pass->before = plan->constants_size;
    pass->before_second = pass->before + point_size;
    pass->after = pass->before_second + point_size;
    pass->settings = pass->after + point_size;
    const size_t end = pass->settings + fsc_round_up(size, CONSTANT_ALIGNMENT);
    uint8_t *constants = grow(plan->constants, &plan->constants_capacity, end);
    if (!constants) {
        return false;
    }
    memset(constants + pass->before, 0, end - pass->before);
    if (size > 0) {
        memcpy(constants + pass->settings, settings, size);
    }
    plan->constants = constants;
    plan->constants_size = end;
    return true;
}

bool fsc_plan_start(fsc_plan *plan, const fsc_value *sources, int count)
{
    plan->pass_count = 0;
    plan->value_count = 0;
    plan->constants_size = 0;
    plan->result = FSC_SOURCE_VALUE;
    plan->source_count = count;
    bool added = true;
    for (int index = 0; added && index < count; index++) {
        added = add_value(plan, &sources[index]);
    }
    return added;
}

bool fsc_plan_add(fsc_plan *plan, fsc_pass pass, const fsc_value *output, const void *settings,
                  size_t size)
{
    const size_t needed = (size_t)(plan->pass_count + 1) * sizeof pass;
    fsc_pass *passes = grow(plan->passes, &plan->passes_capacity, needed);
    if (!passes) {
        return false;
    }
    plan->passes = passes;
    pass.output = plan->value_count;
    if (!add_constants(plan, &pass, settings, size) || !add_value(plan, output)) {
        return false;
    }
    passes[plan->pass_count++] = pass;
    return true;
}

void fsc_plan_free(fsc_plan *plan)
{
    free(plan->passes);
    free(plan->values);
    free(plan->constants);
    *plan = (fsc_plan){0};
}

fsc_job fsc_plan_job(const fsc_plan *plan, const fsc_pass *pass)
{
    return (fsc_job){.kernel = pass->operation.kernel,
                     .constants = plan->constants,
                     .before = fsc_plan_point(plan, pass->before),
                     .before_second = fsc_plan_point(plan, pass->before_second),
                     .after = fsc_plan_point(plan, pass->after),
                     .settings = plan->constants + pass->settings,
                     .opaque = plan->values[pass->input].value.opaque &&
                               plan->values[pass->output].value.opaque,
                     .grey = pass->grey,
                     .tuning = pass->tuning};
}
