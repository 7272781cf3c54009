#include "chain/chain.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "chain/values.h"
#include "chain/wiring.h"
#include "filters/branches.h"
#include "filters/user/filter.h"

fsc_status fsc_fail_null(fsc_error *error, const char *call, const char *what)
{
    fsc_fail(error, FSC_ERROR_ARGUMENT, "%s was given NULL for %s", call, what);
    return FSC_ERROR_ARGUMENT;
}

static fsc_status out_of_memory(fsc_error *error)
{
    fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for a chain");
    return FSC_ERROR_MEMORY;
}

fsc_status fsc_chain_create(fsc_chain **chain, fsc_error *error)
{
    if (!chain) {
        return fsc_fail_null(error, __func__, "the result");
    }
    *chain = calloc(1, sizeof **chain);
    return *chain ? FSC_OK : out_of_memory(error);
}

fsc_status fsc_chain_clone(const fsc_chain *chain, fsc_chain **clone, fsc_error *error)
{
    if (!chain || !clone) {
        return fsc_fail_null(error, __func__, chain ? "the result" : "the chain");
    }
    const fsc_status status = fsc_chain_create(clone, error);
    if (status != FSC_OK || chain->length == 0) {
        return status;
    }
    const size_t size = (size_t)chain->length * sizeof *chain->stages;
    fsc_stage *stages = malloc(size);
    if (!stages) {
        fsc_chain_destroy(*clone);
        *clone = NULL;
        return out_of_memory(error);
    }
    **clone = (fsc_chain){chain->length, memcpy(stages, chain->stages, size)};
    fsc_stages_retain(stages, chain->length);
    return FSC_OK;
}

void fsc_chain_truncate(fsc_chain *chain, int length)
{
    while (chain->length > length) {
        fsc_stages_release(&chain->stages[--chain->length], 1);
    }
}

void fsc_chain_destroy(fsc_chain *chain)
{
    if (chain) {
        fsc_chain_truncate(chain, 0);
        free(chain->stages);
        free(chain);
    }
}

int fsc_chain_length(const fsc_chain *chain)
{
    return chain ? chain->length : 0;
}

bool fsc_chain_equal(const fsc_chain *first, const fsc_chain *second)
{
    bool equal = fsc_chain_length(first) == fsc_chain_length(second);
    for (int stage = 0; equal && stage < fsc_chain_length(first); stage++) {
        equal = fsc_stage_equal(&first->stages[stage], &second->stages[stage]);
    }
    return equal;
}

static const fsc_stage *stage_at(const fsc_chain *chain, int stage)
{
    return chain && stage >= 0 && stage < chain->length ? &chain->stages[stage] : NULL;
}

const fsc_filter *fsc_chain_filter(const fsc_chain *chain, int stage)
{
    const fsc_stage *found = stage_at(chain, stage);
    return found ? &found->descriptor->filter : NULL;
}

bool fsc_chain_enabled(const fsc_chain *chain, int stage)
{
    const fsc_stage *found = stage_at(chain, stage);
    return found && found->enabled;
}

/* The parameter's key, or -1 if the stage has none, or if `matrix` is wrong about its type. */
static int key_to_read(const fsc_stage *stage, const char *parameter, bool matrix)
{
    int key = -1;
    if (!stage || !parameter || fsc_stage_find_key(stage, parameter, &key, NULL) != FSC_OK) {
        return -1;
    }
    return (fsc_stage_key(stage, key)->type == FSC_PARAMETER_MATRIX) == matrix ? key : -1;
}

double fsc_chain_get(const fsc_chain *chain, int stage, const char *parameter)
{
    const fsc_stage *found = stage_at(chain, stage);
    const int key = key_to_read(found, parameter, false);
    return key >= 0 ? fsc_stage_value(found, key) : NAN;
}

const fsc_matrix *fsc_chain_get_matrix(const fsc_chain *chain, int stage, const char *parameter)
{
    const fsc_stage *found = stage_at(chain, stage);
    return key_to_read(found, parameter, true) >= 0 ? &found->matrix : NULL;
}

const fsc_parameter *fsc_chain_parameter(const fsc_chain *chain, int stage, int index)
{
    const fsc_stage *found = stage_at(chain, stage);
    const fsc_parameter *declared = fsc_filter_parameter(fsc_chain_filter(chain, stage), index);
    return declared && found->descriptor->parameter_in_use
               ? found->descriptor->parameter_in_use(found, index)
               : declared;
}

fsc_parameter_use fsc_chain_parameter_use(const fsc_chain *chain, int stage, int index)
{
    const fsc_stage *found = stage_at(chain, stage);
    return fsc_chain_parameter(chain, stage, index) && found->descriptor->use
               ? found->descriptor->use(found, index)
               : FSC_USE_GIVEN;
}

int fsc_chain_halo(const fsc_chain *chain, int stage)
{
    return fsc_chain_halo_on(chain, stage, FSC_SAMPLE_U8);
}

/* Further inputs are taken to have the source's type of sample, and two inputs meet in the deeper.
 */
int fsc_chain_halo_on(const fsc_chain *chain, int stage, fsc_sample sample)
{
    if (!stage_at(chain, stage)) {
        return 0;
    }
    fsc_sample written[FSC_MAX_STAGES];
    fsc_sample read = sample;
    for (int index = 0; index <= stage; index++) {
        read = FSC_SAMPLE_U8;
        for (fsc_port port = FSC_PORT_FROM; fsc_stage_reads(&chain->stages[index], port); port++) {
            const int feeder = fsc_stage_feeder(chain->stages, index, port);
            const fsc_sample given = feeder >= 0 ? written[feeder] : sample;
            read = given > read ? given : read;
        }
        written[index] = fsc_stage_sample(&chain->stages[index], read);
    }
    return fsc_stage_halo(&chain->stages[stage], read);
}

/* With `may_append`, the position after the last stage is valid too. */
static fsc_status check_position(const fsc_chain *chain, int position, bool may_append,
                                 fsc_error *error)
{
    if (!chain) {
        return fsc_fail_null(error, "an edit", "the chain");
    }
    if (position < 0 || position >= chain->length + may_append) {
        fsc_fail(error, FSC_ERROR_ARGUMENT, "index %d is outside a chain of length %d", position,
                 chain->length);
        return FSC_ERROR_ARGUMENT;
    }
    return FSC_OK;
}

static void shift(fsc_chain *chain, int from, int to, int count)
{
    memmove(&chain->stages[to], &chain->stages[from], (size_t)count * sizeof *chain->stages);
}

fsc_status fsc_chain_place(fsc_chain *chain, int position, const fsc_stage *stage, fsc_error *error)
{
    if (chain->length == FSC_MAX_STAGES) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "a chain may have at most %d stages",
                        FSC_MAX_STAGES);
    }
    fsc_stage *stages = realloc(chain->stages, ((size_t)chain->length + 1) * sizeof *stages);
    if (!stages) {
        return out_of_memory(error);
    }
    chain->stages = stages;
    shift(chain, position, position + 1, chain->length++ - position);
    stages[position] = *stage;
    fsc_stages_retain(stage, 1);
    return FSC_OK;
}

fsc_status fsc_chain_insert_with(fsc_filter_set *set, fsc_chain *chain, int position,
                                 const char *filter, fsc_error *error)
{
    if (!filter) {
        return fsc_fail_null(error, "fsc_chain_insert", "the filter");
    }
    fsc_stage stage = {0};
    fsc_status status = check_position(chain, position, true, error);
    if (status == FSC_OK) {
        status = fsc_stage_start(set, &stage, filter, error);
    }
    if (status == FSC_OK) {
        status = fsc_chain_place(chain, position, &stage, error);
    }
    fsc_stages_release(&stage, 1);
    return status;
}

fsc_status fsc_chain_insert(fsc_chain *chain, int position, const char *filter, fsc_error *error)
{
    return fsc_chain_insert_with(NULL, chain, position, filter, error);
}

fsc_status fsc_chain_replace_filter(fsc_chain *chain, int stage, const fsc_filter *filter,
                                    fsc_error *error)
{
    const fsc_status status = check_position(chain, stage, false, error);
    if (status != FSC_OK) {
        return status;
    }
    fsc_stage *edited = &chain->stages[stage];
    const fsc_stage old = *edited;
    if (!fsc_user_code_of(filter) || !fsc_user_code_of(&old.descriptor->filter)) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "only a loaded filter can be replaced, and only by a loaded one");
    }
    edited->descriptor = (const fsc_descriptor *)fsc_filter_retain(filter);
    for (int key = 0; key < filter->parameter_count; key++) {
        const fsc_parameter *parameter = fsc_filter_parameter(filter, key);
        const int known = fsc_filter_find_parameter(&old.descriptor->filter, parameter->name);
        const double value = known >= 0 ? old.values[known] : parameter->initial;
        const double fitted = parameter->type == FSC_PARAMETER_REAL ? value : round(value) + 0.0;
        edited->values[key] = fmin(fmax(fitted, parameter->minimum), parameter->maximum);
    }
    fsc_stages_release(&old, 1);
    return FSC_OK;
}

fsc_status fsc_chain_remove(fsc_chain *chain, int stage, fsc_error *error)
{
    const fsc_status status = check_position(chain, stage, false, error);
    if (status == FSC_OK) {
        fsc_wiring_bypass(chain, stage);
        fsc_stages_release(&chain->stages[stage], 1);
        shift(chain, stage + 1, stage, --chain->length - stage);
    }
    return status;
}

fsc_status fsc_chain_move(fsc_chain *chain, int stage, int position, fsc_error *error)
{
    fsc_status status = check_position(chain, stage, false, error);
    if (status == FSC_OK) {
        status = check_position(chain, position, false, error);
    }
    if (status == FSC_OK) {
        status = fsc_wiring_check_move(chain, stage, position, error);
    }
    if (status != FSC_OK) {
        return status;
    }
    const fsc_stage moved = chain->stages[stage];
    if (position > stage) {
        shift(chain, stage + 1, stage, position - stage);
    } else {
        shift(chain, position, position + 1, stage - position);
    }
    chain->stages[position] = moved;
    return FSC_OK;
}

/* The first of these that is not NULL is the new value. */
typedef struct new_value {
    const double *number;
    const fsc_matrix *matrix;
    const char *text;
} new_value;

static fsc_status set_key(fsc_stage *stage, int key, new_value value, fsc_error *error)
{
    if (value.number) {
        return fsc_stage_set(stage, key, *value.number, error);
    }
    if (value.matrix) {
        return fsc_stage_set_matrix(stage, key, value.matrix, error);
    }
    return value.text ? fsc_stage_set_text(stage, key, value.text, error)
                      : fsc_fail_null(error, "an edit", "the value");
}

static fsc_status edit(fsc_chain *chain, int stage, const char *parameter, new_value value,
                       fsc_error *error)
{
    fsc_status status = parameter ? check_position(chain, stage, false, error)
                                  : fsc_fail_null(error, "an edit", "the parameter");
    if (status != FSC_OK) {
        return status;
    }
    fsc_stage edited = chain->stages[stage];
    fsc_error cause;
    int key = 0;
    status = fsc_stage_find_key(&edited, parameter, &key, &cause);
    if (status == FSC_OK) {
        status = set_key(&edited, key, value, &cause);
    }
    if (status == FSC_OK) {
        status = fsc_stage_check(&edited, &cause);
    }
    if (status != FSC_OK) {
        return fsc_fail(error, status, "%s: %s", edited.descriptor->filter.name, cause.message);
    }
    return fsc_wiring_replace(chain, stage, &edited, error);
}

fsc_status fsc_chain_enable(fsc_chain *chain, int stage, bool enabled, fsc_error *error)
{
    return fsc_chain_set(chain, stage, "enabled", enabled, error);
}

fsc_status fsc_chain_set(fsc_chain *chain, int stage, const char *parameter, double value,
                         fsc_error *error)
{
    return edit(chain, stage, parameter, (new_value){.number = &value}, error);
}

fsc_status fsc_chain_set_matrix(fsc_chain *chain, int stage, const char *parameter,
                                const fsc_matrix *matrix, fsc_error *error)
{
    return edit(chain, stage, parameter, (new_value){.matrix = matrix}, error);
}

fsc_status fsc_chain_set_text(fsc_chain *chain, int stage, const char *parameter, const char *value,
                              fsc_error *error)
{
    return edit(chain, stage, parameter, (new_value){.text = value}, error);
}
