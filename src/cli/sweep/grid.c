#include "cli/sweep/grid.h"

#include "platform/wording/spelling.h"

#include <filterscope/config.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "platform/text.h"

static fsc_status out_of_memory(fsc_error *error)
{
    return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for the sweep");
}

/* The next stage from `start` on whose filter has this name, or -1. */
static int next_stage(const fsc_chain *chain, const char *name, int start)
{
    for (int stage = start; stage < fsc_chain_length(chain); stage++) {
        if (os_same_name(fsc_chain_filter(chain, stage)->name, name)) {
            return stage;
        }
    }
    return -1;
}

static fsc_status find_stage(const fsc_chain *chain, const char *name, int *stage, fsc_error *error)
{
    const int length = fsc_chain_length(chain);
    for (*stage = 0; *name && *stage < length; ++*stage) {
        if (os_same_name(fsc_chain_get_name(chain, *stage, "as"), name)) {
            return FSC_OK;
        }
    }
    long long number;
    if (arguments_match(name, "", &number)) {
        if (number < 1 || number > length) {
            return fsc_fail(error, FSC_ERROR_CONFIG, "the chain's stages are numbered 1 to %d",
                            length);
        }
        *stage = (int)number - 1;
        return FSC_OK;
    }
    *stage = next_stage(chain, name, 0);
    if (*stage < 0) {
        const char *names[FSC_MAX_STAGES + 1] = {NULL};
        for (int index = 0; index < length; index++) {
            names[index] = fsc_chain_filter(chain, index)->name;
        }
        const char *similar = os_similar_name(name, names);
        if (!similar) {
            return fsc_fail(error, FSC_ERROR_CONFIG, "the chain has no stage \"%s\"", name);
        }
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "the chain has no stage \"%s\"; did you mean \"%s\"?", name, similar);
    }
    const int second = next_stage(chain, name, *stage + 1);
    if (second >= 0) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "stages %d and %d are both %s; give the number in place of the name",
                        *stage + 1, second + 1, fsc_chain_filter(chain, second)->name);
    }
    return FSC_OK;
}

static void name_axis(const fsc_chain *chain, sweep_axis *axis)
{
    const fsc_filter *filter = fsc_chain_filter(chain, axis->stage);
    const int index = fsc_filter_find_parameter(filter, axis->parameter);
    if (index >= 0) {
        axis->parameter = fsc_filter_parameter(filter, index)->name;
    }
    if (next_stage(chain, filter->name, next_stage(chain, filter->name, 0) + 1) >= 0) {
        snprintf(axis->label, sizeof axis->label, "%d.%s", axis->stage + 1, axis->parameter);
    } else {
        snprintf(axis->label, sizeof axis->label, "%s.%s", filter->name, axis->parameter);
    }
}

/* Cuts the text before `separator` off `*rest`, which becomes NULL if there is none, and returns
 * that text without the spaces around it. */
static char *cut_field(char **rest, char separator)
{
    char *text = *rest;
    char *end = strchr(text, separator);
    *rest = end ? end + 1 : NULL;
    if (end) {
        *end = '\0';
    }
    for (size_t length = strlen(text); length > 0 && text[length - 1] == ' ';) {
        text[--length] = '\0';
    }
    return text + strspn(text, " ");
}

static fsc_status read_axis(const fsc_chain *chain, const char *text, sweep_axis *axis,
                            fsc_error *error)
{
    axis->text = strdup(text);
    axis->values = calloc(strlen(text) + 1, sizeof *axis->values);
    if (!axis->text || !axis->values) {
        return out_of_memory(error);
    }
    char *values = axis->text;
    char *parameter = cut_field(&values, '=');
    const char *stage = cut_field(&parameter, '.');
    if (!values || !parameter) {
        return fsc_fail(error, FSC_ERROR_CONFIG,
                        "expected STAGE.PARAMETER=VALUES, as in gaussian.sigma=1,2,4");
    }
    axis->parameter = parameter;
    while (values) {
        axis->values[axis->count++] = cut_field(&values, ',');
    }
    const fsc_status status = find_stage(chain, stage, &axis->stage, error);
    if (status == FSC_OK) {
        name_axis(chain, axis);
    }
    return status;
}

static fsc_status add_axis(sweep_grid *grid, const char *text, fsc_error *error)
{
    if (grid->axis_count == SWEEP_MOST_AXES) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "at most %d parameters may vary", SWEEP_MOST_AXES);
    }
    sweep_axis *axis = &grid->axes[grid->axis_count++];
    const fsc_status status = read_axis(grid->base, text, axis, error);
    if (status != FSC_OK) {
        return status;
    }
    for (const sweep_axis *earlier = grid->axes; earlier < axis; earlier++) {
        if (os_same_name(earlier->label, axis->label)) {
            return fsc_fail(error, FSC_ERROR_CONFIG, "%s already varies", axis->label);
        }
    }
    if (axis->count > SWEEP_MOST_SETTINGS / grid->count) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "a sweep may have at most %d settings",
                        SWEEP_MOST_SETTINGS);
    }
    grid->count *= axis->count;
    return FSC_OK;
}

static int value_index(const sweep_grid *grid, int setting, int axis)
{
    for (int later = grid->axis_count - 1; later > axis; later--) {
        setting /= grid->axes[later].count;
    }
    return setting % grid->axes[axis].count;
}

/* Sets every value twice, ignoring failures the first time. The chain checks each edit, so it may
 * refuse a value until another is in place: a high `black` is refused until `white` has risen. */
fsc_status sweep_grid_chain(const sweep_grid *grid, int setting, fsc_chain **chain,
                            fsc_error *error)
{
    fsc_status status = fsc_chain_clone(grid->base, chain, error);
    for (int step = 0; step < 2 * grid->axis_count && status == FSC_OK; step++) {
        const int index = step % grid->axis_count;
        const sweep_axis *axis = &grid->axes[index];
        const bool last_try = step >= grid->axis_count;
        const fsc_status outcome = fsc_chain_set_text(
            *chain, axis->stage, axis->parameter, axis->values[value_index(grid, setting, index)],
            last_try ? error : NULL);
        status = last_try ? outcome : FSC_OK;
    }
    if (status != FSC_OK) {
        fsc_chain_destroy(*chain);
        *chain = NULL;
    }
    return status;
}

static fsc_status check_value(const sweep_grid *grid, int axis, int value, fsc_error *error)
{
    int run = 1; /* of settings in which the axis keeps one value */
    for (int later = axis + 1; later < grid->axis_count; later++) {
        run *= grid->axes[later].count;
    }
    fsc_status status = FSC_ERROR_CONFIG;
    const int count = grid->axes[axis].count;
    for (int other = 0; other < grid->count / count && status == FSC_ERROR_CONFIG; other++) {
        fsc_chain *chain = NULL;
        status = sweep_grid_chain(grid, (other / run * count + value) * run + other % run, &chain,
                                  error);
        fsc_chain_destroy(chain);
    }
    return status;
}

/* Varying a stage that is off would draw the same picture again and again. */
static fsc_status check_enabled(const sweep_grid *grid, int stage, fsc_error *error)
{
    bool runs = fsc_chain_enabled(grid->base, stage);
    for (const sweep_axis *axis = grid->axes; axis < grid->axes + grid->axis_count; axis++) {
        runs = runs || (axis->stage == stage && os_same_name(axis->parameter, "enabled"));
    }
    return runs ? FSC_OK
                : fsc_fail(error, FSC_ERROR_CONFIG, "stage %d is off; add --vary %d.enabled=true",
                           stage + 1, stage + 1);
}

fsc_status sweep_grid_read(const arguments *given, const fsc_chain *base, sweep_grid *grid,
                           fsc_error *error)
{
    *grid = (sweep_grid){.base = base, .count = 1};
    if (fsc_chain_length(base) == 0) {
        return fsc_fail(error, FSC_ERROR_CONFIG, "the chain is empty, so nothing can vary");
    }
    fsc_status status = FSC_OK;
    for (const char *text; (text = arguments_text_at(given, "vary", grid->axis_count));) {
        status = add_axis(grid, text, error);
        if (status != FSC_OK) {
            return fsc_fail(error, status, "--vary %.60s: %s", text, error->message);
        }
    }
    for (int axis = 0; axis < grid->axis_count && status == FSC_OK; axis++) {
        status = check_enabled(grid, grid->axes[axis].stage, error);
        for (int value = 0; value < grid->axes[axis].count && status == FSC_OK; value++) {
            status = check_value(grid, axis, value, error);
        }
    }
    return status == FSC_OK ? FSC_OK : fsc_fail(error, status, "--vary: %s", error->message);
}

void sweep_grid_destroy(sweep_grid *grid)
{
    for (int axis = 0; axis < grid->axis_count; axis++) {
        free(grid->axes[axis].text);
        free(grid->axes[axis].values);
    }
    *grid = (sweep_grid){0};
}

sweep_label sweep_grid_label(const sweep_grid *grid, int setting, int axis)
{
    sweep_label label;
    const char *value = grid->axes[axis].values[value_index(grid, setting, axis)];
    if (snprintf(label.text, sizeof label.text, "%s=%s", grid->axes[axis].label, value) >=
        (int)sizeof label.text) {
        memcpy(label.text + sizeof label.text - sizeof "...", "...", sizeof "...");
    }
    os_text_make_printable(label.text);
    return label;
}
