#include "cli/batch/measure/plan.h"

#include <stdlib.h>
#include <string.h>

#include "cli/batch/inputs.h"
#include "io/files/file.h"

typedef struct entry {
    const batch_job *job;
    file_identity file;
    bool repeated;
} entry;

/* Links of different names to one file are different inputs, as they are to `apply`. */
static int compare_pages(const entry *left, const entry *right)
{
    int order = file_identity_compare(&left->file, &right->file);
    order = order ? order : strcmp(left->job->name, right->job->name);
    order = order || left->file.exists ? order : strcmp(left->job->input, right->job->input);
    return order ? order : left->job->page - right->job->page;
}

static int by_order(const void *first, const void *second)
{
    const batch_job *left = ((const entry *)first)->job;
    const batch_job *right = ((const entry *)second)->job;
    return (left > right) - (left < right);
}

static int by_page(const void *first, const void *second)
{
    const int order = compare_pages(first, second);
    return order ? order : by_order(first, second);
}

/* A file that is named twice is measured once, so that its objects are not counted twice. */
static void mark_repeats(entry *entries, size_t count)
{
    qsort(entries, count, sizeof *entries, by_page);
    for (size_t index = 1; index < count; index++) {
        entries[index].repeated = compare_pages(&entries[index - 1], &entries[index]) == 0;
    }
    qsort(entries, count, sizeof *entries, by_order);
}

static fsc_status choose(const measure_request *request, entry *entries, batch_plan *plan,
                         fsc_error *error)
{
    const file_identity output = file_identify(request->output, FILE_OUTPUT);
    for (size_t index = 0; index < plan->all.count; index++) {
        const batch_job *job = &plan->all.list[index];
        entries[index] = (entry){.job = job, .file = file_identify(job->input, FILE_INPUT)};
        if (output.exists && file_identity_compare(&output, &entries[index].file) == 0) {
            return fsc_fail(error, FSC_ERROR_CONFIG, "the output %s would replace the input %s",
                            request->output, job->input);
        }
    }
    mark_repeats(entries, plan->all.count);
    for (size_t index = 0; index < plan->all.count; index++) {
        /* A page is in the same shard as it is for `apply`. */
        char *renamed = batch_job_rename(entries[index].job, "png");
        if (!renamed) {
            return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for the list of files");
        }
        if (!entries[index].repeated && batch_shard_has(&request->batch, renamed)) {
            plan->chosen[plan->count++] = index;
        }
        free(renamed);
    }
    return FSC_OK;
}

fsc_status measure_plan_make(const measure_request *request, batch_plan *plan, fsc_error *error)
{
    *plan = (batch_plan){0};
    fsc_status status = batch_inputs_find(&request->batch, NULL, &plan->all, error);
    if (status != FSC_OK) {
        return status;
    }
    entry *entries = calloc(plan->all.count + 1, sizeof *entries);
    plan->chosen = calloc(plan->all.count + 1, sizeof *plan->chosen);
    status = entries && plan->chosen
                 ? choose(request, entries, plan, error)
                 : fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for the list of files");
    free(entries);
    return status;
}
