#include "viewer/images/input_list.h"

#include "platform/files/path.h"
#include "platform/wording/spelling.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int named_picture_find(const named_picture *inputs, int count, const char *name)
{
    for (int index = 0; index < count; index++) {
        if (os_same_name(inputs[index].name, name)) {
            return index;
        }
    }
    return -1;
}

static int find(const input_list *list, const char *name)
{
    return named_picture_find(list->inputs, list->count, name);
}

static fsc_status check_room(const input_list *list, const char *name, fsc_error *error)
{
    if (find(list, name) < 0 && list->count == FSC_MAX_INPUTS) {
        return fsc_fail(error, FSC_ERROR_LIMIT, "%d inputs are open, which is the most",
                        FSC_MAX_INPUTS);
    }
    return FSC_OK;
}

fsc_status input_list_keep(input_list *list, const char *name, picture *kept, fsc_error *error)
{
    const fsc_status status = check_room(list, name, error);
    if (status != FSC_OK) {
        return status;
    }
    const int index = find(list, name) >= 0 ? find(list, name) : list->count++;
    snprintf(list->inputs[index].name, sizeof list->inputs[index].name, "%s", name);
    picture_hold(&list->inputs[index].picture, kept);
    free(list->files[index].path);
    list->files[index] = (input_file){0};
    return FSC_OK;
}

static fsc_status run_load(worker_job *job, fsc_error *error)
{
    input_job *load = (input_job *)job;
    const page_request request = {.path = load->path, .page = 1};
    const fsc_status status = loader_read(&load->reader, &request, &load->result, error);
    loader_close(&load->reader);
    return status;
}

fsc_status input_list_open(input_list *list, const char *name, const char *path, fsc_error *error)
{
    input_job *load = &list->load;
    if (worker_busy(list->thread)) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "%s is still being read", load->path);
    }
    fsc_status status = check_room(list, name, error);
    if (status == FSC_OK && !list->thread) {
        status = worker_create(list->wake, &list->thread, error);
    }
    if (status != FSC_OK) {
        return status;
    }
    load->path = strdup(path);
    if (!load->path) {
        return fsc_fail(error, FSC_ERROR_MEMORY, "out of memory");
    }
    snprintf(load->name, sizeof load->name, "%s", name);
    load->job.run = run_load;
    load->reloads = false;
    worker_submit(list->thread, &load->job);
    return FSC_OK;
}

static void clear_job(input_job *load)
{
    picture_hold(&load->result.decoded, NULL);
    free(load->path);
    load->path = NULL;
    load->result = (loaded_page){0};
}

/* After a failure, an input of that name keeps its picture. */
static fsc_status finish_load(input_list *list, notice_set *notices, fsc_error *error)
{
    input_job *load = &list->load;
    if (load->job.status != FSC_OK) {
        return fsc_fail(error, load->job.status, "%s", load->job.error.message);
    }
    const fsc_status status = input_list_keep(list, load->name, load->result.decoded, error);
    if (status != FSC_OK) {
        return status;
    }
    list->files[find(list, load->name)] =
        (input_file){.path = load->path, .watch.loaded = load->result.stamp};
    load->path = NULL;
    if (load->result.notes.text[0]) {
        messages_notice(notices, NOTICE_WARNING, "%s: %s", load->result.decoded->name,
                        load->result.notes.text);
    }
    return FSC_OK;
}

fsc_status input_list_wait(input_list *list, notice_set *notices, fsc_error *error)
{
    const fsc_status status =
        worker_wait(list->thread) ? finish_load(list, notices, error) : FSC_OK;
    clear_job(&list->load);
    return status;
}

/* An input may have been closed or replaced while its file was read again. */
static bool is_wanted(const input_list *list, const input_job *load)
{
    const int index = find(list, load->name);
    return !load->reloads || (index >= 0 && list->files[index].path);
}

int input_list_update(input_list *list, notice_set *notices)
{
    input_job *load = &list->load;
    if (!worker_collect(list->thread)) {
        return -1;
    }
    fsc_error error;
    const fsc_status status = is_wanted(list, load) ? finish_load(list, notices, &error) : FSC_OK;
    if (status != FSC_OK) {
        messages_notice(notices, NOTICE_WARNING, "%s", error.message);
    }
    clear_job(load);
    return status == FSC_OK && !load->reloads ? find(list, load->name) : -1;
}

void input_list_watch(input_list *list)
{
    for (int index = 0; index < list->count && !worker_busy(list->thread); index++) {
        input_file *file = &list->files[index];
        if (file->path && !os_path_is_standard(file->path) &&
            os_watch_changed(&file->watch, file->path)) {
            file->watch.loaded = os_stamp_for_reading(file->path);
            list->load.reloads =
                input_list_open(list, list->inputs[index].name, file->path, NULL) == FSC_OK;
        }
    }
}

void input_list_close(input_list *list, int index)
{
    picture_hold(&list->inputs[index].picture, NULL);
    free(list->files[index].path);
    for (list->count--; index < list->count; index++) {
        list->inputs[index] = list->inputs[index + 1];
        list->files[index] = list->files[index + 1];
    }
    list->inputs[index] = (named_picture){0};
    list->files[index] = (input_file){0};
}

void input_list_destroy(input_list *list)
{
    worker_wait(list->thread);
    worker_destroy(list->thread);
    clear_job(&list->load);
    while (list->count > 0) {
        input_list_close(list, 0);
    }
}
