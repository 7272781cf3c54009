#include "cli/batch/apply/plan.h"

#include <stdlib.h>
#include <string.h>

#include "cli/batch/apply/depth.h"
#include "cli/batch/apply/names.h"
#include "cli/batch/inputs.h"
#include "cli/common/further_inputs.h"
#include "io/files/file.h"
#include "platform/files/path.h"

typedef struct entry {
    const char *input;
    const char *output;
    size_t order;
    bool wanted;
    apply_claim claim;     /* it is skipped if an input with a better one has its output */
    const char *taken_by;  /* that other input */
    file_identity written; /* the output as it is now, if it is wanted */
} entry;

static bool is_in_shard(const apply_request *request, const char *output)
{
    return batch_shard_has(&request->batch, request->to_folder ? output + strlen(request->output)
                                                               : os_path_name(output));
}

static int by_order(const void *first, const void *second)
{
    size_t left = ((const entry *)first)->order;
    size_t right = ((const entry *)second)->order;
    return (left > right) - (left < right);
}

static int by_output(const void *first, const void *second)
{
    const entry *left = first;
    const entry *right = second;
    int order = strcmp(left->output, right->output);
    order = order ? order : (int)left->claim - (int)right->claim;
    return order ? order : by_order(first, second);
}

static int by_written(const void *first, const void *second)
{
    return file_identity_compare(&((const entry *)first)->written,
                                 &((const entry *)second)->written);
}

static bool is_same_input(const char *first, const char *second)
{
    file_identity one = file_identify(first, FILE_INPUT);
    file_identity other = file_identify(second, FILE_INPUT);
    return strcmp(first, second) == 0 || (one.exists && file_identity_compare(&one, &other) == 0);
}

/* Of two videos in different formats, the first has the name. */
static bool are_equals(const entry *first, const entry *second)
{
    return first->claim == second->claim &&
           (first->claim < APPLY_CLAIM_VIDEO ||
            strcmp(os_path_extension(first->input), os_path_extension(second->input)) == 0);
}

/* Refuses two inputs that share an output. One file that is named twice is done once. */
static fsc_status check_names(entry *entries, size_t count, fsc_error *error)
{
    qsort(entries, count, sizeof *entries, by_output);
    const entry *owner = entries;
    for (entry *later = entries + 1; later < entries + count; later++) {
        if (strcmp(owner->output, later->output) != 0) {
            owner = later;
            continue;
        }
        const bool different = !is_same_input(owner->input, later->input);
        if (different && are_equals(owner, later)) {
            return fsc_fail(error, FSC_ERROR_CONFIG, "%s and %s would both be saved as %s",
                            owner->input, later->input, later->output);
        }
        if (different) {
            later->taken_by = owner->input;
        } else {
            later->wanted = false;
        }
    }
    return FSC_OK;
}

/* An input that yields one output is skipped whole, so that two stacks' pages are never mixed. */
static void skip_yielded_inputs(entry *entries, size_t count)
{
    qsort(entries, count, sizeof *entries, by_order);
    for (entry *first = entries, *end = entries; first < entries + count; first = end) {
        const entry *taken = NULL;
        for (; end < entries + count && strcmp(end->input, first->input) == 0; end++) {
            taken = !taken && end->taken_by ? end : taken;
        }
        if (taken && taken->wanted) {
            command_note("skipped %s: %s is the output of %s", taken->input, taken->output,
                         taken->taken_by);
        }
        for (entry *page = first; taken && page < end; page++) {
            page->wanted = false;
        }
    }
}

/* An empty output is made again: a power cut can leave a new file empty. */
static bool is_done(const apply_request *request, const entry *job)
{
    return request->batch.skip_existing && job->written.size > 0 && !file_is_stream(job->output);
}

/* Compares the files themselves and not their names, which catches links and other spellings. */
static fsc_status check_no_input_is_replaced(const apply_request *request, entry *entries,
                                             size_t count, fsc_error *error)
{
    bool any_exists = false;
    for (entry *next = entries; next < entries + count; next++) {
        if (next->wanted) {
            next->written = file_identify(next->output, FILE_OUTPUT);
            any_exists |= next->written.exists;
        }
        if (next->written.exists && !is_done(request, next) &&
            further_inputs_check_output(request->batch.call, next->output, error)) {
            return FSC_ERROR_CONFIG;
        }
    }
    qsort(entries, count, sizeof *entries, by_written);
    for (const entry *next = entries; any_exists && next < entries + count; next++) {
        entry key = {.written = file_identify(next->input, FILE_INPUT)};
        const entry *clash = bsearch(&key, entries, count, sizeof *entries, by_written);
        if (key.written.exists && clash) {
            return fsc_fail(
                error, FSC_ERROR_CONFIG, "the output %s would replace the input %s", clash->output,
                os_path_is_standard(next->input) ? "that is redirected from it" : next->input);
        }
    }
    return FSC_OK;
}

static bool is_named(const apply_request *request, const char *input)
{
    const arguments *given = &request->batch.call->arguments;
    for (int index = 0; index < given->operand_count; index++) {
        if (strcmp(given->operands[index], input) == 0) {
            return true;
        }
    }
    return false;
}

/* A format that this build does not write fails only its own images. A video that a folder holds
 * among them is passed over if it cannot take their depth. */
static fsc_status check_depths(const apply_request *request, entry *entries, size_t count,
                               fsc_error *error)
{
    for (entry *next = entries; next < entries + count; next++) {
        if (!next->wanted || apply_depth_check(request, next->output, error) != FSC_ERROR_CONFIG) {
            continue;
        }
        if (next->claim < APPLY_CLAIM_VIDEO || is_named(request, next->input)) {
            return FSC_ERROR_CONFIG;
        }
        command_note("skipped %s: %s", next->input, error->message);
        next->wanted = false;
    }
    return FSC_OK;
}

static void keep_wanted(const apply_request *request, entry *entries, size_t count,
                        batch_plan *plan)
{
    qsort(entries, count, sizeof *entries, by_order);
    for (const entry *next = entries; next < entries + count; next++) {
        if (is_done(request, next)) {
            plan->skipped++;
        } else if (next->wanted) {
            plan->chosen[plan->count++] = next->order;
        }
    }
}

static fsc_status check_and_select(const apply_request *request, batch_plan *plan, fsc_error *error)
{
    size_t count = plan->all.count;
    entry *entries = calloc(count + 1, sizeof *entries);
    plan->chosen = calloc(count + 1, sizeof *plan->chosen);
    if (!entries || !plan->chosen) {
        free(entries);
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for the list of files");
    }
    for (size_t index = 0; index < count; index++) {
        const batch_job *job = &plan->all.list[index];
        entries[index] = (entry){.input = job->input,
                                 .output = job->output,
                                 .order = index,
                                 .wanted = is_in_shard(request, job->output),
                                 .claim = apply_names_claim(job->input)};
    }
    bool failed = check_names(entries, count, error) != FSC_OK;
    if (!failed) {
        skip_yielded_inputs(entries, count);
        failed = check_depths(request, entries, count, error) ||
                 check_no_input_is_replaced(request, entries, count, error);
    }
    if (!failed) {
        keep_wanted(request, entries, count, plan);
    }
    free(entries);
    return failed ? FSC_ERROR_CONFIG : FSC_OK;
}

static fsc_status find_jobs(const apply_request *request, batch_jobs *all, fsc_error *error)
{
    const char *first = request->batch.call->arguments.operands[0];
    const fsc_status status = request->to_folder
                                  ? batch_inputs_find(&request->batch, request->output, all, error)
                                  : batch_jobs_add(all, first, os_path_name(first), error);
    for (size_t index = 0; status == FSC_OK && index < all->count; index++) {
        batch_job *job = &all->list[index];
        job->output = apply_names_output(request, job);
        if (!job->output) {
            return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for the list of files");
        }
        job->is_clip = save_is_video(job->output, &request->save);
    }
    return status;
}

fsc_status apply_plan_make(const apply_request *request, batch_plan *plan, fsc_error *error)
{
    *plan = (batch_plan){0};
    const fsc_status status = find_jobs(request, &plan->all, error);
    return status == FSC_OK ? check_and_select(request, plan, error) : status;
}
