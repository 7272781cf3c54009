#include "viewer/images/browser.h"

#include "io/files/folder.h"
#include "platform/files/path.h"

#include <stdlib.h>
#include <string.h>

enum { NO_IMAGE = -1 };

/* A decoded file, or why it could not be decoded. */
typedef struct loaded_image {
    int index;
    int page; /* the last that was asked for, even if it could not be read */
    loaded_page content;
    fsc_error error;
} loaded_image;

typedef struct load_job {
    worker_job job;
    page_loader reader;
    page_request request;
    loaded_image result;
} load_job;

struct image_browser {
    notice_set *notices;
    worker *loader;
    load_job load;
    path_list files;
    loaded_image shown;
    loaded_image previous; /* kept, so that stepping back is instant */
    loaded_image prefetched;
    int wanted;
    int wanted_page; /* of the image on show */
    int direction;
    int failures; /* since the user last moved */
    fsc_error last_failure;
    os_watch watch;
    bool stale; /* the shown image's file has changed */
};

static void forget(loaded_image *entry)
{
    picture_hold(&entry->content.decoded, NULL);
    entry->index = NO_IMAGE;
}

static void move_image(loaded_image *to, loaded_image *from)
{
    forget(to);
    *to = *from;
    *from = (loaded_image){.index = NO_IMAGE};
}

static fsc_status run_load(worker_job *job, fsc_error *error)
{
    load_job *load = (load_job *)job;
    return loader_read(&load->reader, &load->request, &load->result.content, error);
}

static const char *path_at(const image_browser *self, int index)
{
    return index == NO_IMAGE ? NULL : self->files.paths[index];
}

static void start_load(image_browser *self, int index)
{
    const int page = index == self->shown.index ? self->wanted_page : 1;
    self->load.request = (page_request){path_at(self, index), page, index != self->wanted};
    self->load.result = (loaded_image){.index = index, .page = page};
    worker_submit(self->loader, &self->load.job);
}

fsc_status browser_create(load_options options, worker_wake wake, notice_set *notices,
                          image_browser **result, fsc_error *error)
{
    image_browser *self = calloc(1, sizeof *self);
    if (!self) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    self->notices = notices;
    self->load = (load_job){.job.run = run_load, .reader.options = options};
    self->wanted = self->shown.index = self->previous.index = self->prefetched.index = NO_IMAGE;
    self->wanted_page = self->shown.page = self->direction = 1;
    *result = self;
    return worker_create(wake, &self->loader, error);
}

void browser_destroy(image_browser *self)
{
    if (!self) {
        return;
    }
    worker_wait(self->loader);
    worker_destroy(self->loader);
    loader_close(&self->load.reader);
    forget(&self->load.result);
    forget(&self->shown);
    forget(&self->previous);
    forget(&self->prefetched);
    path_list_destroy(&self->files);
    free(self);
}

static int neighbour(const image_browser *self, int index)
{
    int count = browser_count(self);
    return (index + self->direction + count) % count;
}

static void show(image_browser *self, loaded_image *entry)
{
    loaded_image next = {.index = NO_IMAGE};
    move_image(&next, entry);
    const bool same_file = next.index == self->shown.index;
    const bool noted = same_file && !self->stale &&
                       strcmp(next.content.notes.text, self->shown.content.notes.text) == 0;
    /* A file that has changed may have lost pages. */
    if (!same_file || self->wanted_page > next.content.decoded->page_count) {
        self->wanted_page = next.page = next.content.decoded->page;
    }
    if (!same_file) {
        move_image(&self->previous, &self->shown);
    }
    move_image(&self->shown, &next);
    self->watch.loaded = self->shown.content.stamp;
    self->stale = false;
    messages_problem(self->notices, PROBLEM_IMAGE, NULL);
    if (self->shown.content.notes.text[0] && !noted) {
        messages_notice(self->notices, NOTICE_WARNING, "%s: %s", self->shown.content.decoded->name,
                        self->shown.content.notes.text);
    }
}

static void skip(image_browser *self, const loaded_image *entry)
{
    self->last_failure = entry->error;
    bool none_left = ++self->failures >= browser_count(self);
    self->wanted = none_left ? self->shown.index : neighbour(self, self->wanted);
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

static void finish_load(image_browser *self)
{
    loaded_image *result = &self->load.result;
    result->error = self->load.job.error;
    if (result->index != self->shown.index) {
        if (result->index == self->wanted) {
            show_or_skip(self, result);
        } else {
            move_image(&self->prefetched, result);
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

/* The previous or the prefetched image, if it is number `index` and its file has not changed. */
static loaded_image *find_cached(image_browser *self, int index)
{
    loaded_image *entry = self->previous.index == index ? &self->previous : &self->prefetched;
    if (entry->index != index) {
        return NULL;
    }
    if (os_same_stamp(entry->content.stamp, os_stamp_file(path_at(self, index)))) {
        return entry;
    }
    forget(entry);
    return NULL;
}

static bool wants_other_file(const image_browser *self)
{
    return self->wanted != self->shown.index && self->wanted != NO_IMAGE;
}

void browser_update(image_browser *self)
{
    if (worker_collect(self->loader)) {
        finish_load(self);
    }
    for (loaded_image *kept; wants_other_file(self) && (kept = find_cached(self, self->wanted));) {
        show_or_skip(self, kept);
    }
    if (worker_busy(self->loader) || self->wanted == NO_IMAGE) {
        return;
    }
    int next = neighbour(self, self->wanted);
    if (browser_loading(self) || self->stale) {
        start_load(self, self->wanted);
    } else if (next != self->shown.index && next != self->previous.index &&
               next != self->prefetched.index) {
        start_load(self, next);
    }
}

static void go_to(image_browser *self, int index)
{
    self->wanted = index;
    self->failures = 0;
    browser_update(self);
}

void browser_step(image_browser *self, int direction)
{
    if (browser_count(self) < 2) {
        return;
    }
    self->direction = direction;
    go_to(self, neighbour(self, self->wanted));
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

static fsc_status add_path(path_list *files, const char *path, fsc_error *error)
{
    if (!folder_exists(path)) {
        return path_list_add(files, path, error);
    }
    size_t before = files->count;
    fsc_status status = image_list_folder(path, files, error);
    if (status == FSC_OK && files->count == before) {
        return fsc_fail(error, FSC_ERROR_IO, "%s: the folder has no images", path);
    }
    return status;
}

fsc_status browser_open(image_browser *self, const char *const *paths, int count, fsc_error *error)
{
    int first = browser_count(self);
    for (int i = 0; i < count; i++) {
        fsc_error cause;
        if (add_path(&self->files, paths[i], &cause) == FSC_OK) {
            continue;
        }
        if (i == count - 1 && browser_count(self) == first) {
            return fsc_fail(error, cause.status, "%s", cause.message);
        }
        messages_notice(self->notices, NOTICE_WARNING, "skipped %s", cause.message);
    }
    self->direction = 1;
    if (count > 0) {
        go_to(self, first);
    } else {
        start_load(self, NO_IMAGE);
    }
    return FSC_OK;
}

fsc_status browser_wait(image_browser *self, fsc_error *error)
{
    while (!self->shown.content.decoded && worker_wait(self->loader)) {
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
    const char *path = path_at(self, self->shown.index);
    if (path && !os_path_is_standard(path) && os_watch_changed(&self->watch, path)) {
        self->stale = true;
    }
}

picture *browser_picture(const image_browser *self)
{
    return self->shown.content.decoded;
}

const char *browser_path(const image_browser *self)
{
    return path_at(self, self->shown.index);
}

bool browser_loading(const image_browser *self)
{
    return wants_other_file(self) || self->wanted_page != self->shown.page;
}

int browser_position(const image_browser *self)
{
    return self->shown.index;
}

int browser_count(const image_browser *self)
{
    return (int)self->files.count;
}
