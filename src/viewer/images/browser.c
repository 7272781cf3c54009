#include "viewer/images/browser.h"

#include "platform/files/path.h"
#include "viewer/images/image_cache.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct image_browser {
    notice_set *notices;
    image_cache cache;
    image_list *list;
    thumbnail_cache thumbnails;
    loaded_image shown;
    int position; /* of the image on show */
    int wanted;
    char wanted_path[IMAGE_PATH_SIZE];
    int wanted_page; /* of the image on show */
    int direction;
    bool prefetches; /* not while the user has asked for one file alone */
    int failures;    /* since the user last moved */
    fsc_error last_failure;
    os_watch watch;
    bool stale;         /* the shown image's file has changed */
    bool awaits_opened; /* the path that was opened last is not yet on show */
    char *opened;
};

static bool is_at(const image_browser *self, const loaded_image *entry, int index)
{
    return strcmp(entry->path, index == NO_IMAGE ? "" : image_list_path(self->list, index)) == 0;
}

static void want(image_browser *self, int index)
{
    const char *path = image_list_path(self->list, index);
    self->wanted = index;
    snprintf(self->wanted_path, sizeof self->wanted_path, "%s", path ? path : "");
}

/* Finds the places again, after anything that may have changed the list. */
static void follow_list(image_browser *self)
{
    self->position = image_list_find(self->list, self->shown.path, self->position);
    const int wanted = image_list_find(self->list, self->wanted_path, self->wanted);
    want(self, wanted == NO_IMAGE ? self->position : wanted);
}

static void start_load(image_browser *self, int index, load_purpose purpose)
{
    const int page = is_at(self, &self->shown, index) ? self->wanted_page : 1;
    image_cache_start(&self->cache, image_list_path(self->list, index), page, purpose);
}

fsc_status browser_create(load_options options, worker_wake wake, notice_set *notices,
                          image_browser **result, fsc_error *error)
{
    image_browser *self = calloc(1, sizeof *self);
    if (!self) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    self->notices = notices;
    self->thumbnails.wake = wake;
    self->thumbnails.job.as_stored = options.as_stored;
    self->wanted = self->position = NO_IMAGE;
    self->wanted_page = self->shown.page = self->direction = 1;
    *result = self;
    const fsc_status status = image_list_create(wake, &self->list, error);
    return status == FSC_OK ? image_cache_open(&self->cache, options, wake, error) : status;
}

void browser_destroy(image_browser *self)
{
    if (!self) {
        return;
    }
    image_cache_close(&self->cache);
    loaded_image_forget(&self->shown);
    thumbnail_cache_destroy(&self->thumbnails);
    image_list_destroy(self->list);
    free(self->opened);
    free(self);
}

static int neighbour(const image_browser *self, int index)
{
    int count = browser_count(self);
    return (index + self->direction + count) % count;
}

/* The wanted image has become the one on show. */
static void arrive(image_browser *self)
{
    self->position = self->wanted;
    const char *opened = image_list_note_shown(self->list, self->position);
    if (opened && self->awaits_opened) {
        self->awaits_opened = false;
        free(self->opened);
        self->opened = strdup(opened);
    }
    follow_list(self);
}

static void show(image_browser *self, loaded_image *entry)
{
    loaded_image next = {0};
    loaded_image_move(&next, entry);
    const bool same_file = strcmp(next.path, self->shown.path) == 0;
    const bool noted = same_file && !self->stale &&
                       strcmp(next.content.notes.text, self->shown.content.notes.text) == 0;
    /* A file that has changed may have lost pages. */
    if (!same_file || self->wanted_page > next.content.decoded->page_count) {
        self->wanted_page = next.page = next.content.decoded->page;
    }
    if (!same_file) {
        loaded_image_move(&self->cache.previous, &self->shown);
    }
    loaded_image_move(&self->shown, &next);
    if (!same_file) {
        arrive(self);
    }
    self->watch.loaded = self->shown.content.stamp;
    self->stale = false;
    messages_problem(self->notices, PROBLEM_IMAGE, NULL);
    if (self->shown.content.notes.text[0] && !noted) {
        messages_notice(self->notices, NOTICE_WARNING, "%s: %s", self->shown.content.decoded->name,
                        self->shown.content.notes.text);
    }
}

/* For a file that cannot be read. Returns whether it was on trial. */
static bool refuse(image_browser *self, int index, const fsc_error *cause)
{
    const bool was_wanted = index == self->wanted;
    if (!image_list_refuse(self->list, index)) {
        return false;
    }
    messages_notice(self->notices, NOTICE_WARNING, "skipped %s", cause->message);
    if (was_wanted) { /* on to any that came with it */
        want(self, image_list_untried(self->list));
    }
    follow_list(self);
    return true;
}

static void skip(image_browser *self, const loaded_image *entry)
{
    if (refuse(self, self->wanted, &entry->error)) {
        return;
    }
    self->last_failure = entry->error;
    bool none_left = ++self->failures >= browser_count(self);
    want(self, none_left ? self->position : neighbour(self, self->wanted));
    /* With nothing to show at all, browser_wait's caller reports the last failure. */
    if (!none_left || self->shown.content.decoded) {
        messages_notice(self->notices, NOTICE_WARNING, "skipped %s", entry->error.message);
    }
}

static void show_or_skip(image_browser *self, loaded_image *entry)
{
    if (entry->content.decoded) {
        show(self, entry);
    } else {
        skip(self, entry);
    }
}

static void finish_trial(image_browser *self, const loaded_image *result)
{
    const int index = image_list_untried(self->list);
    if (index == NO_IMAGE || !is_at(self, result, index)) {
        return;
    }
    if (self->cache.load.job.status == FSC_OK) {
        image_list_accept(self->list, index);
    } else {
        refuse(self, index, &result->error);
    }
}

static void finish_load(image_browser *self)
{
    loaded_image *result = &self->cache.load.result;
    if (self->cache.load.purpose == LOAD_TO_TRY) {
        finish_trial(self, result);
    } else if (strcmp(result->path, self->shown.path) != 0) {
        if (is_at(self, result, self->wanted)) {
            show_or_skip(self, result);
        } else {
            loaded_image_move(&self->cache.prefetched, result);
        }
    } else if (result->content.decoded) {
        show(self, result);
    } else {
        self->last_failure = result->error;
        self->shown.page = result->page;
        self->watch.loaded = result->content.stamp;
        self->stale = false;
        messages_problem(self->notices, PROBLEM_IMAGE, result->error.message);
    }
}

static bool wants_other_file(const image_browser *self)
{
    return self->wanted != NO_IMAGE && !is_at(self, &self->shown, self->wanted);
}

static void start_next_load(image_browser *self)
{
    const int next = neighbour(self, self->wanted);
    const int untried = image_list_untried(self->list);
    if (browser_loading(self) || self->stale) {
        start_load(self, self->wanted, LOAD_TO_SHOW);
    } else if (untried != NO_IMAGE) {
        start_load(self, untried, LOAD_TO_TRY);
    } else if (self->prefetches && !is_at(self, &self->shown, next) &&
               image_cache_may_prefetch(&self->cache, image_list_path(self->list, next))) {
        start_load(self, next, LOAD_AHEAD);
    }
}

void browser_update(image_browser *self)
{
    const unsigned revision = image_list_revision(self->list);
    image_list_update(self->list);
    if (image_list_revision(self->list) != revision) {
        follow_list(self);
    }
    if (worker_collect(self->cache.loader)) {
        finish_load(self);
    }
    for (loaded_image *kept;
         wants_other_file(self) && (kept = image_cache_find(&self->cache, self->wanted_path));) {
        show_or_skip(self, kept);
    }
    if (self->wanted != self->position && is_at(self, &self->shown, self->wanted)) {
        arrive(self); /* the same file, listed again */
    }
    if (!worker_busy(self->cache.loader) && self->wanted != NO_IMAGE) {
        start_next_load(self);
    }
    thumbnail_cache_update(&self->thumbnails, self->list, !wants_other_file(self));
}

void browser_go_to(image_browser *self, int index)
{
    want(self, index);
    self->failures = 0;
    browser_update(self);
}

void browser_step(image_browser *self, int direction)
{
    if (browser_count(self) < 2) {
        return;
    }
    self->direction = direction;
    self->prefetches = true;
    browser_go_to(self, neighbour(self, self->wanted));
}

void browser_go_to_page(image_browser *self, int page)
{
    self->wanted_page = page;
    browser_update(self);
}

int browser_wanted_page(const image_browser *self)
{
    return self->wanted_page;
}

static fsc_status add_paths(image_browser *self, const char *const *paths, int count, bool replaces,
                            fsc_error *error)
{
    const int first = browser_count(self);
    const list_addition how = {.on_trial = self->shown.content.decoded != NULL,
                               .brings_folder = count == 1,
                               .replaces = replaces};
    for (int i = 0; i < count; i++) {
        fsc_error cause;
        if (image_list_add(self->list, paths[i], how, &cause) == FSC_OK) {
            continue;
        }
        if (i == count - 1 && browser_count(self) == first) {
            return fsc_fail(error, cause.status, "%s", cause.message);
        }
        messages_notice(self->notices, NOTICE_WARNING, "skipped %s", cause.message);
    }
    self->direction = 1;
    self->prefetches = browser_count(self) > first + 1;
    self->awaits_opened = true;
    browser_go_to(self, first);
    return FSC_OK;
}

fsc_status browser_open(image_browser *self, const char *const *paths, int count, fsc_error *error)
{
    if (count == 0) {
        start_load(self, NO_IMAGE, LOAD_TO_SHOW);
        return FSC_OK;
    }
    return add_paths(self, paths, count, false, error);
}

fsc_status browser_open_instead(image_browser *self, const char *path, fsc_error *error)
{
    return add_paths(self, &path, 1, true, error);
}

char *browser_take_opened(image_browser *self)
{
    char *opened = self->opened;
    self->opened = NULL;
    return opened;
}

fsc_status browser_wait(image_browser *self, fsc_error *error)
{
    while (!self->shown.content.decoded && worker_wait(self->cache.loader)) {
        finish_load(self);
        browser_update(self);
    }
    if (self->shown.content.decoded) {
        return FSC_OK;
    }
    return fsc_fail(error, self->last_failure.status, "%s", self->last_failure.message);
}

void browser_watch(image_browser *self)
{
    const char *path = browser_path(self);
    if (path && !os_path_is_standard(path) && os_watch_changed(&self->watch, path)) {
        self->stale = true;
    }
    image_list_watch(self->list);
    thumbnail_cache_watch(&self->thumbnails, self->list);
}

picture *browser_picture(const image_browser *self)
{
    return self->shown.content.decoded;
}

const char *browser_path(const image_browser *self)
{
    return self->shown.path[0] ? self->shown.path : NULL;
}

bool browser_loading(const image_browser *self)
{
    return wants_other_file(self) || self->wanted_page != self->shown.page;
}

int browser_position(const image_browser *self)
{
    return self->position;
}

int browser_count(const image_browser *self)
{
    return image_list_count(self->list);
}

const image_list *browser_list(const image_browser *self)
{
    return self->list;
}

thumbnail_cache *browser_thumbnails(image_browser *self)
{
    return &self->thumbnails;
}

unsigned browser_revision(const image_browser *self)
{
    return image_list_revision(self->list) + self->thumbnails.revision;
}
