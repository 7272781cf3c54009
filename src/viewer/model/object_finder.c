#include "viewer/model/object_finder.h"

#include "io/devices/cached_context.h"
#include "platform/clock.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A search that is out of date is cancelled only once it has taken this long. Otherwise the count
 * would stand still while a slider is dragged. */
static const double SLOW_SEARCH_SECONDS = 0.5;

static bool is_cancelled(void *data)
{
    const search_job *search = data;
    return search->unwanted && os_clock_seconds() > search->started + SLOW_SEARCH_SECONDS;
}

static fsc_status search_once(search_job *search, fsc_error *error)
{
    const fsc_object_options options = {.size = sizeof options, .outlines = true};
    prepared_run run;
    task_prepare_run(&search->task, &run);
    run.options.cancelled = is_cancelled;
    run.options.cancel_data = search;
    const fsc_status status =
        search->context ? FSC_OK
                        : cached_context_create(search->devices, 0, &search->context, error);
    return status == FSC_OK ? fsc_find_objects(search->context, search->task.chain, run.source,
                                               &run.options, &options, search->index.objects, error)
                            : status;
}

static fsc_status find_objects(search_job *search, fsc_error *error)
{
    value_summary result;
    fsc_status status = task_describe(&search->task, &result, error);
    if (status == FSC_OK && !search->index.objects) {
        status = fsc_objects_create(&search->index.objects, error);
    }
    if (status != FSC_OK) {
        return status;
    }
    messages_trace("search");
    status = search_once(search, error);
    /* The CPU gives the same numbers, so a GPU that is full or lost costs only time. */
    if (status != FSC_OK && status != FSC_ERROR_CANCELLED && strcmp(search->devices, "cpu") != 0) {
        fsc_context_destroy(search->context);
        search->context = NULL;
        snprintf(search->devices, sizeof search->devices, "cpu");
        status = search_once(search, error);
    }
    return status == FSC_OK ? object_index_build(&search->index, result.geometry.height, error)
                            : status;
}

static fsc_status run_search(worker_job *job, fsc_error *error)
{
    search_job *search = (search_job *)job;
    const fsc_status status = search->searches ? find_objects(search, error) : FSC_OK;
    const fsc_objects *objects = search->searches ? search->index.objects : search->sorted;
    return status == FSC_OK ? objects_sort(objects, search->order, &search->rows, error) : status;
}

static void select_object(object_finder *self, int object)
{
    self->has_selection = object >= 0;
    self->selected = object;
    for (self->selected_row = 0; object >= 0 && self->rows[self->selected_row] != object;) {
        self->selected_row++;
    }
    self->revision++;
}

void finder_select_at(object_finder *self, int x, int y)
{
    self->selected_pixel = (fsc_position){x, y};
    select_object(self, object_index_at(&self->found, x, y));
}

void finder_select_row(object_finder *self, int row)
{
    select_object(self, row >= 0 && row < self->found.count ? self->rows[row] : -1);
    if (self->has_selection) {
        const fsc_object *object = fsc_objects_at(self->found.objects, self->selected);
        self->selected_pixel =
            (fsc_position){(int)(object->centroid_x + 0.5), (int)(object->centroid_y + 0.5)};
    }
}

bool finder_selected_area(const object_finder *self, view_area *area)
{
    if (self->has_selection) {
        const fsc_object *object = fsc_objects_at(self->found.objects, self->selected);
        *area = (view_area){object->x, object->y, object->width, object->height};
    }
    return self->has_selection;
}

static void forget_objects(object_finder *self)
{
    self->revision += self->rows != NULL;
    object_index_destroy(&self->found);
    free(self->rows);
    self->rows = NULL;
    self->has_selection = false;
}

static void finish_search(object_finder *self)
{
    search_job *search = &self->search;
    if (search->job.status == FSC_ERROR_CANCELLED) {
        task_clear(&search->task);
        return;
    }
    if (search->job.status != FSC_OK) {
        forget_objects(self);
        return;
    }
    free(self->rows);
    self->rows = search->rows;
    search->rows = NULL;
    if (search->searches) {
        const object_index earlier = self->found;
        self->found = search->index;
        search->index = earlier;
    }
    if (search->searches && self->has_selection) {
        finder_select_at(self, self->selected_pixel.x, self->selected_pixel.y);
    } else {
        select_object(self, self->has_selection ? self->selected : -1);
    }
}

static fsc_status start_search(object_finder *self, const frame_task *task, const char *devices,
                               fsc_error *error)
{
    search_job *search = &self->search;
    search->searches = !task_same(&search->task, task);
    fsc_status status = task_copy(&search->task, task, error);
    if (strcmp(self->devices, devices) != 0) {
        fsc_context_destroy(search->context);
        search->context = NULL;
        snprintf(self->devices, sizeof self->devices, "%s", devices);
        snprintf(search->devices, sizeof search->devices, "%s", devices);
    }
    if (status == FSC_OK && !self->thread) {
        status = worker_create(self->wake, &self->thread, error);
    }
    if (status == FSC_OK) {
        search->job.run = run_search;
        search->sorted = self->found.objects;
        search->order = self->order;
        search->started = os_clock_seconds();
        search->unwanted = false;
        worker_submit(self->thread, &search->job);
    }
    return status;
}

static void release(object_finder *self)
{
    forget_objects(self);
    task_clear(&self->search.task);
    object_index_destroy(&self->search.index);
    worker_destroy(self->thread);
    fsc_context_destroy(self->search.context);
    self->thread = NULL;
    self->search.context = NULL;
}

void finder_update(object_finder *self, const frame_task *task, const char *devices,
                   notice_set *notices)
{
    search_job *search = &self->search;
    const bool finished = worker_collect(self->thread) != NULL;
    if (finished) {
        finish_search(self);
    }
    const bool same_task = task && task_same(&search->task, task);
    if (finished && same_task && search->job.status != FSC_OK) {
        messages_problem(notices, PROBLEM_FILTER, search->job.error.message);
    }
    const bool same_order = !self->rows || object_order_equal(search->order, self->order);
    const bool busy = worker_busy(self->thread);
    const bool current = same_task && same_order && !busy;
    self->revision += current != self->current;
    self->current = current;
    fsc_error error;
    if (busy) {
        search->unwanted = !same_task;
    } else if (!task) {
        release(self);
    } else if (!current && start_search(self, task, devices, &error) != FSC_OK) {
        messages_problem(notices, PROBLEM_FILTER, error.message);
    }
}

void finder_destroy(object_finder *self)
{
    self->search.unwanted = true;
    worker_wait(self->thread);
    free(self->search.rows);
    release(self);
}
