#include "viewer/images/folder/thumbnail_cache.h"

#include "io/files/file.h"
#include "platform/files/path.h"
#include "viewer/common/messages.h"
#include "viewer/images/folder/thumbnail.h"

#include <stdlib.h>
#include <string.h>

static void clear(thumbnail *place)
{
    free(place->path);
    fsc_frame_destroy(&place->frame);
    *place = (thumbnail){0};
}

static fsc_status run_job(worker_job *job, fsc_error *error)
{
    thumbnail_job *work = (thumbnail_job *)job;
    const char *path = work->made.path;
    os_wait_for_stable_stamp(path);
    work->made.watch.loaded = os_stamp_for_reading(path);
    if (file_is_stream(path)) { /* it can be read only once */
        return FSC_OK;
    }
    const fsc_context_options options = {.size = sizeof options, .devices = "cpu", .threads = 1};
    fsc_status status =
        work->context ? FSC_OK : fsc_context_create(&options, &work->context, error);
    if (status == FSC_OK) {
        status = thumbnail_make(work->context, path, work->as_stored, &work->made.frame, error);
    }
    messages_trace("thumbnail %s", os_path_name(path));
    return status;
}

int thumbnail_cache_find(const thumbnail_cache *cache, const char *path)
{
    for (int place = 0; path && place < MOST_THUMBNAILS; place++) {
        if (cache->places[place].path && strcmp(cache->places[place].path, path) == 0) {
            return place;
        }
    }
    return -1;
}

/* It takes the place of its file's last one, or else of the one that was in view longest ago. */
static void keep(thumbnail_cache *cache, thumbnail *made)
{
    int place = thumbnail_cache_find(cache, made->path);
    if (place < 0) {
        place = 0;
        for (int other = 1; other < MOST_THUMBNAILS; other++) {
            if (cache->places[other].last_in_view < cache->places[place].last_in_view) {
                place = other;
            }
        }
    }
    clear(&cache->places[place]);
    made->serial = made->last_in_view = ++cache->revision;
    cache->places[place] = *made;
    *made = (thumbnail){0};
}

static void start(thumbnail_cache *cache, const char *path)
{
    if (!cache->maker && worker_create(cache->wake, &cache->maker, NULL) != FSC_OK) {
        return;
    }
    cache->job.job.run = run_job;
    cache->job.made.path = strdup(path);
    if (cache->job.made.path) {
        worker_submit(cache->maker, &cache->job.job);
    }
}

/* Half of the places at most, so that those in view never push each other out. */
static const char *path_in_view(const thumbnail_cache *cache, const image_list *list, int row)
{
    const bool in_view = cache->first + row < cache->end && row < MOST_THUMBNAILS / 2;
    return in_view ? image_list_path(list, cache->first + row) : NULL;
}

void thumbnail_cache_update(thumbnail_cache *cache, const image_list *list, bool may_start)
{
    if (worker_collect(cache->maker)) {
        keep(cache, &cache->job.made);
    }
    const char *missing = NULL;
    const char *path;
    for (int row = 0; (path = path_in_view(cache, list, row)); row++) {
        const int place = thumbnail_cache_find(cache, path);
        if (place >= 0) {
            cache->places[place].last_in_view = cache->revision;
        }
        if (!missing && (place < 0 || cache->places[place].stale)) {
            missing = path;
        }
    }
    if (missing && may_start && !worker_busy(cache->maker)) {
        start(cache, missing);
    }
}

void thumbnail_cache_watch(thumbnail_cache *cache, const image_list *list)
{
    const char *path;
    for (int row = 0; (path = path_in_view(cache, list, row)); row++) {
        const int place = thumbnail_cache_find(cache, path);
        if (place >= 0 && os_watch_changed(&cache->places[place].watch, path)) {
            cache->places[place].stale = true;
        }
    }
}

void thumbnail_cache_destroy(thumbnail_cache *cache)
{
    worker_wait(cache->maker);
    worker_destroy(cache->maker);
    clear(&cache->job.made);
    fsc_context_destroy(cache->job.context);
    for (int place = 0; place < MOST_THUMBNAILS; place++) {
        clear(&cache->places[place]);
    }
}
