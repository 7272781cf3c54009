#include "cli/batch/plan.h"

#include <stdlib.h>
#include <string.h>

#include "io/files/file.h"
#include "platform/files/path.h"

typedef struct entry {
    const char *input;
    const char *output;
    size_t order;
    bool wanted;
    file_identity written; /* the output as it is now, if it is wanted */
} entry;

/* A file's shard depends only on its name in the output folder, less the extension. So it is the
 * same in any order, on any machine, and after more files are added. This must never change. */
static int shard_of(const batch_request *request, const char *output)
{
    const char *name = request->to_folder ? output + strlen(request->output) : os_path_name(output);
    name += strspn(name, "/");
    const char *end = name + strlen(name) - strlen(os_path_extension(name));
    uint64_t hash = 0xCBF29CE484222325; /* FNV-1a, with its high bits mixed into the low ones */
    for (; name < end; name++) {
        hash = (hash ^ (unsigned char)*name) * 0x100000001B3;
    }
    hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15;
    return (int)((hash >> 32) % (uint64_t)request->shard_count);
}

static int by_order(const void *first, const void *second)
{
    size_t left = ((const entry *)first)->order;
    size_t right = ((const entry *)second)->order;
    return (left > right) - (left < right);
}

static int by_output(const void *first, const void *second)
{
    int order = strcmp(((const entry *)first)->output, ((const entry *)second)->output);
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

/* Refuses two inputs that share an output. One file that is named twice is done once. */
static fsc_status check_names(entry *entries, size_t count, fsc_error *error)
{
    qsort(entries, count, sizeof *entries, by_output);
    for (entry *later = entries + 1; later < entries + count; later++) {
        if (strcmp(later[-1].output, later->output) != 0) {
            continue;
        }
        if (!is_same_input(later[-1].input, later->input)) {
            return fsc_fail(error, FSC_ERROR_CONFIG, "%s and %s would both be saved as %s",
                            later[-1].input, later->input, later->output);
        }
        later->wanted = false;
    }
    return FSC_OK;
}

/* Compares the files themselves and not their names, which catches links and other spellings. */
static fsc_status check_no_input_is_replaced(entry *entries, size_t count, fsc_error *error)
{
    bool any_exists = false;
    for (entry *next = entries; next < entries + count; next++) {
        if (next->wanted) {
            next->written = file_identify(next->output, FILE_OUTPUT);
            any_exists |= next->written.exists;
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

static fsc_status keep_wanted(const batch_request *request, entry *entries, size_t count,
                              batch_plan *plan, fsc_error *error)
{
    fsc_status status = FSC_OK;
    qsort(entries, count, sizeof *entries, by_order);
    for (const entry *next = entries; status == FSC_OK && next < entries + count; next++) {
        /* An empty output is made again: a power cut can leave a new file empty. */
        if (request->skip_existing && next->written.size > 0 && !file_is_stream(next->output)) {
            plan->skipped++;
        } else if (next->wanted) {
            status = batch_files_add(&plan->files, next->input, next->output, error);
        }
    }
    return status;
}

static fsc_status check_and_select(const batch_request *request, const batch_files *all,
                                   batch_plan *plan, fsc_error *error)
{
    size_t count = all->inputs.count;
    entry *entries = calloc(count + 1, sizeof *entries);
    if (!entries) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for the list of files");
    }
    for (size_t index = 0; index < count; index++) {
        const char *output = all->outputs.paths[index];
        entries[index] = (entry){.input = all->inputs.paths[index],
                                 .output = output,
                                 .order = index,
                                 .wanted = shard_of(request, output) == request->shard};
    }
    fsc_status status = check_names(entries, count, error);
    if (status == FSC_OK) {
        status = check_no_input_is_replaced(entries, count, error);
    }
    if (status == FSC_OK) {
        status = keep_wanted(request, entries, count, plan, error);
    }
    free(entries);
    return status;
}

fsc_status batch_plan_make(const batch_request *request, batch_plan *plan, fsc_error *error)
{
    batch_files all = {0};
    fsc_status status = batch_inputs_find(request, &all, error);
    *plan = (batch_plan){.files.unreadable = all.unreadable};
    if (status == FSC_OK) {
        status = check_and_select(request, &all, plan, error);
    }
    batch_files_destroy(&all);
    return status;
}

void batch_plan_destroy(batch_plan *plan)
{
    batch_files_destroy(&plan->files);
}
