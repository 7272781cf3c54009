#include "viewer/images/folder/image_list.h"

#include "platform/clock.h"
#include "viewer/common/messages.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A folder that keeps changing is listed twice a second, or for a tenth of the time. */
static const double SHORTEST_REST = 0.5;
enum { REST_PER_SECOND_OF_LISTING = 9, PARTS_PER_WATCH = 16 };

typedef struct listing_job {
    worker_job job;
    char folder[IMAGE_PATH_SIZE];
    folder_listing result;
    double seconds;
} listing_job;

typedef struct placed_part {
    list_part part;
    int first; /* the index of its first file in the whole list */
} placed_part;

struct image_list {
    placed_part *parts;
    int part_count;
    int capacity;
    int count;
    int trial_count;
    unsigned revision;
    char shown[IMAGE_PATH_SIZE];
    worker *lister;
    listing_job listing;
    int listed_part; /* the job's, or -1 if that has gone */
    int next_watched;
    double rest_ends;
};

static fsc_status run_listing(worker_job *job, fsc_error *error)
{
    listing_job *listing = (listing_job *)job;
    const double start = os_clock_seconds();
    const fsc_status status = folder_listing_read(listing->folder, &listing->result, error);
    listing->seconds = os_clock_seconds() - start;
    return status;
}

fsc_status image_list_create(worker_wake wake, image_list **result, fsc_error *error)
{
    *result = calloc(1, sizeof **result);
    if (!*result) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    (*result)->listing.job.run = run_listing;
    return worker_create(wake, &(*result)->lister, error);
}

void image_list_destroy(image_list *self)
{
    if (!self) {
        return;
    }
    worker_wait(self->lister);
    worker_destroy(self->lister);
    path_list_destroy(&self->listing.result.files);
    for (int i = 0; i < self->part_count; i++) {
        list_part_destroy(&self->parts[i].part);
    }
    free(self->parts);
    free(self);
}

int image_list_count(const image_list *self)
{
    return self->count;
}

unsigned image_list_revision(const image_list *self)
{
    return self->revision;
}

/* The last part that starts at or before the index. */
static int part_at(const image_list *self, int index)
{
    int low = 0;
    for (int high = self->part_count; high - low > 1;) {
        const int middle = (low + high) / 2;
        *(self->parts[middle].first <= index ? &low : &high) = middle;
    }
    return low;
}

const char *image_list_path(const image_list *self, int index)
{
    if (index < 0 || index >= self->count) {
        return NULL;
    }
    const placed_part *holder = &self->parts[part_at(self, index)];
    return holder->part.listing.files.paths[index - holder->first];
}

int image_list_find(const image_list *self, const char *path, int likely)
{
    const char *there = image_list_path(self, likely);
    if (there && strcmp(there, path) == 0) {
        return likely;
    }
    for (int index = 0; index < self->count; index++) {
        if (strcmp(image_list_path(self, index), path) == 0) {
            return index;
        }
    }
    return NO_IMAGE;
}

/* Numbers the files again, from the part `changed` on. */
static void renumber(image_list *self, int changed)
{
    int count = changed > 0 ? self->parts[changed - 1].first : 0;
    for (int i = changed > 0 ? changed - 1 : 0; i < self->part_count; i++) {
        self->parts[i].first = count;
        count += (int)self->parts[i].part.listing.files.count;
    }
    self->count = count;
    self->revision++;
}

fsc_status image_list_add(image_list *self, const char *path, list_addition how, fsc_error *error)
{
    if (self->part_count == self->capacity) {
        const int capacity = 2 * self->capacity + 1;
        placed_part *parts = realloc(self->parts, (size_t)capacity * sizeof *parts);
        if (!parts) {
            return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
        }
        self->parts = parts;
        self->capacity = capacity;
    }
    list_part *part = &self->parts[self->part_count].part;
    const fsc_status status = list_part_create(path, how, part, error);
    if (status == FSC_OK) {
        self->trial_count += part->how.on_trial;
        renumber(self, self->part_count++);
    }
    return status;
}

static void remove_part(image_list *self, int number)
{
    placed_part *gone = &self->parts[number];
    self->trial_count -= gone->part.how.on_trial;
    list_part_destroy(&gone->part);
    memmove(gone, gone + 1, (size_t)(--self->part_count - number) * sizeof *gone);
    if (self->listed_part >= number) {
        self->listed_part = self->listed_part == number ? -1 : self->listed_part - 1;
    }
    renumber(self, number);
}

int image_list_untried(const image_list *self)
{
    for (int i = 0; self->trial_count > 0 && i < self->part_count; i++) {
        const list_part *part = &self->parts[i].part;
        if (part->how.on_trial && part->listing.files.count > 0) {
            return self->parts[i].first + part->refused;
        }
    }
    return NO_IMAGE;
}

void image_list_accept(image_list *self, int index)
{
    list_part *part = &self->parts[part_at(self, index)].part;
    self->trial_count -= part->how.on_trial;
    part->how.on_trial = false;
}

bool image_list_refuse(image_list *self, int index)
{
    const int number = part_at(self, index);
    list_part *part = &self->parts[number].part;
    if (index == NO_IMAGE || !part->how.on_trial ||
        index != self->parts[number].first + part->refused) {
        return false;
    }
    if (++part->refused == (int)part->listing.files.count) {
        remove_part(self, number);
    }
    return true;
}

static void start_listing(image_list *self, int number)
{
    self->listed_part = number;
    snprintf(self->listing.folder, sizeof self->listing.folder, "%s",
             self->parts[number].part.folder);
    worker_submit(self->lister, &self->listing.job);
}

/* Removes the parts that a newly shown one takes the place of, and returns its new number. */
static int remove_replaced(image_list *self, int number)
{
    for (int other = self->part_count - 1; other >= 0; other--) {
        const list_part *part = &self->parts[number].part;
        if (other != number &&
            (part->how.replaces ||
             (part->how.brings_folder && list_part_same_folder(part, &self->parts[other].part)))) {
            remove_part(self, other);
            number -= other < number;
        }
    }
    return number;
}

const char *image_list_note_shown(image_list *self, int index)
{
    if (index == NO_IMAGE) {
        return NULL;
    }
    image_list_accept(self, index);
    const char *path = image_list_path(self, index);
    const bool moved = strcmp(path, self->shown) != 0;
    snprintf(self->shown, sizeof self->shown, "%s", path);
    int number = part_at(self, index);
    for (int i = 0; moved && i < self->part_count; i++) {
        list_part *part = &self->parts[i].part;
        part->how.replaces &= i == number;
        if (part->has_extra) {
            part->listing.stamp.changed = -1; /* as if it had changed, which lets the extra go */
        }
    }
    list_part *part = &self->parts[number].part;
    if (part->was_shown) {
        return NULL;
    }
    part->was_shown = true;
    if (part->how.brings_folder) {
        list_part_bring_folder(part);
    }
    number = remove_replaced(self, number);
    part = &self->parts[number].part;
    self->next_watched = number;
    self->rest_ends = 0;
    image_list_watch(self);
    return part->path;
}

void image_list_update(image_list *self)
{
    listing_job *listing = &self->listing;
    if (!worker_collect(self->lister)) {
        return;
    }
    messages_trace("list %zu files", listing->result.files.count);
    self->rest_ends =
        os_clock_seconds() + fmax(SHORTEST_REST, REST_PER_SECOND_OF_LISTING * listing->seconds);
    if (self->listed_part >= 0 &&
        list_part_take(&self->parts[self->listed_part].part, &listing->result, self->shown)) {
        renumber(self, self->listed_part);
    }
    path_list_destroy(&listing->result.files);
}

void image_list_watch(image_list *self)
{
    if (worker_busy(self->lister) || os_clock_seconds() < self->rest_ends) {
        return;
    }
    for (int looked = 0; looked < self->part_count && looked < PARTS_PER_WATCH; looked++) {
        const int number = self->next_watched % self->part_count;
        self->next_watched = number + 1;
        if (list_part_has_changed(&self->parts[number].part)) {
            start_listing(self, number);
            return;
        }
    }
}
