/* The images that are open besides the source, under the names by which a chain reads them. A
 * thread decodes them, and again when their files change. */
#ifndef VIEWER_IMAGES_INPUT_LIST_H
#define VIEWER_IMAGES_INPUT_LIST_H

#include "viewer/common/messages.h"
#include "viewer/common/worker.h"
#include "viewer/images/loader.h"

typedef struct named_picture {
    char name[FSC_MAX_NAME_LENGTH + 1];
    picture *picture;
} named_picture;

typedef struct input_file {
    char *path; /* NULL for a picture that was kept as it was on show */
    os_watch watch;
} input_file;

typedef struct input_job {
    worker_job job;
    page_loader reader;
    char name[FSC_MAX_NAME_LENGTH + 1];
    char *path;
    bool reloads;
    loaded_page result;
} input_job;

/* Zeroed at first, but for `wake` and the reader's options. */
typedef struct input_list {
    named_picture inputs[FSC_MAX_INPUTS];
    input_file files[FSC_MAX_INPUTS];
    int count;
    worker_wake wake;
    worker *thread;
    input_job load;
} input_list;

/* -1 if there is none. */
int named_picture_find(const named_picture *inputs, int count, const char *name);

/* These two take the place of any input of that name. The first only starts to read the file. */
fsc_status input_list_open(input_list *list, const char *name, const char *path, fsc_error *error);
fsc_status input_list_keep(input_list *list, const char *name, picture *kept, fsc_error *error);
/* Waits for the file that is being read, and fails if it cannot be. */
fsc_status input_list_wait(input_list *list, notice_set *notices, fsc_error *error);
void input_list_close(input_list *list, int index);
void input_list_destroy(input_list *list);

/* Takes what the thread has finished. Returns the index of an input that has been opened, or -1. */
int input_list_update(input_list *list, notice_set *notices);
/* Reloads the files that have changed. Call every OS_WATCH_SECONDS. */
void input_list_watch(input_list *list);

#endif
