#include "cli/batch/jobs.h"

#include <stdlib.h>
#include <string.h>

static bool make_room(batch_jobs *jobs)
{
    if (jobs->count < jobs->capacity) {
        return true;
    }
    const size_t capacity = jobs->capacity ? 2 * jobs->capacity : 16;
    batch_job *list = realloc(jobs->list, capacity * sizeof *list);
    if (list) {
        jobs->list = list;
        jobs->capacity = capacity;
    }
    return list != NULL;
}

fsc_status batch_jobs_add(batch_jobs *jobs, const char *input, const char *output, int page,
                          image_file *piped, fsc_error *error)
{
    const batch_job job = {strdup(input), strdup(output), page, piped};
    if (!job.input || !job.output || !make_room(jobs)) {
        free(job.input);
        free(job.output);
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for the list of files");
    }
    jobs->list[jobs->count++] = job;
    return FSC_OK;
}

void batch_jobs_destroy(batch_jobs *jobs)
{
    for (size_t index = 0; index < jobs->count; index++) {
        const batch_job *job = &jobs->list[index];
        if (index + 1 == jobs->count || job[1].piped != job->piped) {
            image_file_close(job->piped);
        }
        free(job->input);
        free(job->output);
    }
    free(jobs->list);
    *jobs = (batch_jobs){0};
}
