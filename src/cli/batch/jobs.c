#include "cli/batch/jobs.h"

#include <stdlib.h>
#include <string.h>

#include "io/files/file.h"
#include "platform/files/path.h"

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

/* Jobs that share a file are added one after another, and the last of them owns it. */
static fsc_status add(batch_jobs *jobs, const char *input, const char *name, int page,
                      shared_file *shared, fsc_error *error)
{
    const batch_job job = {
        .input = strdup(input), .name = strdup(name), .page = page, .shared = shared};
    if (!job.input || !job.name || !make_room(jobs)) {
        free(job.input);
        free(job.name);
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for the list of files");
    }
    jobs->list[jobs->count++] = job;
    return FSC_OK;
}

fsc_status batch_jobs_add(batch_jobs *jobs, const char *input, const char *name, fsc_error *error)
{
    return add(jobs, input, name, 0, NULL, error);
}

/* Spares a folder of pictures from being opened twice. */
static bool may_be_video(const char *input)
{
    return !file_is_stream(input) &&
           (image_has_video_extension(input) || !image_has_known_extension(input));
}

fsc_status batch_jobs_add_pages(batch_jobs *jobs, const batch_request *request, const char *input,
                                const char *name, fsc_error *error)
{
    batch_pages pages =
        batch_pages_of(&request->pages, request->every_frame && may_be_video(input));
    if (pages.first == pages.last || request->makes_clips) {
        return batch_jobs_add(jobs, input, name, error);
    }
    const image_options options = {.as_stored = request->call->as_stored};
    const bool stream = file_is_stream(input);
    image_file *file = NULL;
    if (image_file_open(input, &options, &file, error) != FSC_OK) {
        /* A file that cannot be opened, or lacks a page, gets one job, which reports that. */
        return stream ? error->status : batch_jobs_add(jobs, input, name, error);
    }
    const bool video = image_file_is_video(file);
    pages = batch_pages_of(&request->pages, request->every_frame && video);
    int last = 0;
    const bool numbered =
        batch_pages_find_last(&pages, input, image_file_page_count(file), &last, NULL) == FSC_OK &&
        last > pages.first;
    shared_file *shared = NULL;
    if (!stream && !video) {
        image_file_close(file);
    } else if (!(shared = shared_file_create(file, stream))) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for the list of files");
    }
    const size_t earlier = jobs->count;
    fsc_status status = FSC_OK;
    for (int page = numbered ? pages.first : 0; page <= (numbered ? last : 0) && !status; page++) {
        status = add(jobs, input, name, page, shared, error);
    }
    if (jobs->count == earlier) {
        shared_file_destroy(shared);
    }
    return status;
}

void batch_plan_destroy(batch_plan *plan)
{
    const batch_jobs *jobs = &plan->all;
    for (size_t index = 0; index < jobs->count; index++) {
        const batch_job *job = &jobs->list[index];
        if (index + 1 == jobs->count || job[1].shared != job->shared) {
            shared_file_destroy(job->shared);
        }
        free(job->input);
        free(job->name);
        free(job->output);
    }
    free(jobs->list);
    free(plan->chosen);
    *plan = (batch_plan){0};
}

char *batch_job_rename(const batch_job *job, const char *extension)
{
    const size_t own = strlen(os_path_extension(job->name));
    const int stem = (int)(strlen(job->name) - (own ? own + 1 : 0));
    return job->page > 0 ? os_path_format("%.*s-%04d.%s", stem, job->name, job->page, extension)
                         : os_path_format("%.*s.%s", stem, job->name, extension);
}

/* The shard depends only on that name, less the extension. So it is the same in any order, on any
 * machine, and after more files are added. This must never change. */
bool batch_shard_has(const batch_request *request, const char *renamed)
{
    const char *letter = renamed + strspn(renamed, "/");
    const char *end = letter + strlen(letter) - strlen(os_path_extension(letter));
    uint64_t hash = 0xCBF29CE484222325; /* FNV-1a, with its high bits mixed into the low ones */
    for (; letter < end; letter++) {
        hash = (hash ^ (unsigned char)*letter) * 0x100000001B3;
    }
    hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15;
    return (int)((hash >> 32) % (uint64_t)request->shard_count) == request->shard;
}
