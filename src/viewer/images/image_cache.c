#include "viewer/images/image_cache.h"

#include "io/files/file.h"

#include <stdio.h>
#include <string.h>

void loaded_image_forget(loaded_image *entry)
{
    picture_hold(&entry->content.decoded, NULL);
    entry->path[0] = '\0';
}

void loaded_image_move(loaded_image *to, loaded_image *from)
{
    loaded_image_forget(to);
    *to = *from;
    *from = (loaded_image){0};
}

/* Opening a video reads it through, and a stream can be read only once. */
static bool may_open_unasked(const char *path)
{
    return !image_has_video_extension(path) && !file_is_stream(path);
}

static fsc_status try_file(const char *path, fsc_error *error)
{
    if (file_exists(path) && !may_open_unasked(path)) {
        return FSC_OK;
    }
    image_file *file = NULL;
    const fsc_status status = image_file_open(path, NULL, &file, error);
    image_file_close(file);
    return status;
}

static fsc_status run_load(worker_job *job, fsc_error *error)
{
    load_job *load = (load_job *)job;
    loaded_image *result = &load->result;
    const page_request request = {result->path[0] ? result->path : NULL, result->page,
                                  load->purpose == LOAD_AHEAD};
    const fsc_status status = load->purpose == LOAD_TO_TRY
                                  ? try_file(result->path, error)
                                  : loader_read(&load->reader, &request, &result->content, error);
    result->error = *error;
    return status;
}

fsc_status image_cache_open(image_cache *cache, load_options options, worker_wake wake,
                            fsc_error *error)
{
    cache->load.job.run = run_load;
    cache->load.reader.options = options;
    return worker_create(wake, &cache->loader, error);
}

void image_cache_close(image_cache *cache)
{
    worker_wait(cache->loader);
    worker_destroy(cache->loader);
    loader_close(&cache->load.reader);
    loaded_image_forget(&cache->load.result);
    loaded_image_forget(&cache->previous);
    loaded_image_forget(&cache->prefetched);
}

void image_cache_start(image_cache *cache, const char *path, int page, load_purpose purpose)
{
    load_job *load = &cache->load;
    load->purpose = purpose;
    load->result = (loaded_image){.page = page};
    snprintf(load->result.path, sizeof load->result.path, "%s", path ? path : "");
    worker_submit(cache->loader, &load->job);
}

loaded_image *image_cache_find(image_cache *cache, const char *path)
{
    const bool is_previous = strcmp(cache->previous.path, path) == 0;
    loaded_image *entry = is_previous ? &cache->previous : &cache->prefetched;
    if (strcmp(entry->path, path) != 0) {
        return NULL;
    }
    if (os_same_stamp(entry->content.stamp, os_stamp_file(path))) {
        return entry;
    }
    loaded_image_forget(entry);
    return NULL;
}

bool image_cache_may_prefetch(const image_cache *cache, const char *path)
{
    return strcmp(cache->previous.path, path) != 0 && strcmp(cache->prefetched.path, path) != 0 &&
           may_open_unasked(path);
}
