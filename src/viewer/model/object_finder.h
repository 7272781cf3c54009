/* Keeps a sorted list of the objects in the result. It searches and sorts on a thread, with a
 * context of its own, so the window answers meanwhile. Only the newest request is ever next. */
#ifndef VIEWER_MODEL_OBJECT_FINDER_H
#define VIEWER_MODEL_OBJECT_FINDER_H

#include "viewer/model/object_index.h"
#include "viewer/model/task.h"

typedef struct search_job {
    worker_job job;
    char devices[256];
    fsc_context *context;
    frame_task task;
    bool searches; /* into `index`; otherwise it only sorts `sorted` */
    object_index index;
    const fsc_objects *sorted;
    object_order order;
    int *rows;
    double started;
    atomic_bool unwanted; /* cancels it, once it is slow */
} search_job;

/* Zeroed at first, but for `wake`. */
typedef struct object_finder {
    worker_wake wake;
    worker *thread;
    search_job search;
    char devices[256];  /* the last that were given, which the search may have left for the CPU */
    object_order order; /* the user's to change */

    object_index found;
    int *rows;    /* the objects in the table's order; NULL unless a search has succeeded */
    bool current; /* they are of the last request */
    bool has_selection;
    int selected;
    int selected_row;
    fsc_position selected_pixel; /* what is there stays selected after the next search */
    unsigned revision;           /* grows with any change here */
} object_finder;

/* Takes what the thread has finished, and gives it more to do. With a NULL task it forgets the
 * objects, and frees their memory. */
void finder_update(object_finder *self, const frame_task *task, const char *devices,
                   notice_set *notices);
void finder_destroy(object_finder *self);

/* Each selects nothing if there is no such object. */
void finder_select_row(object_finder *self, int row);
void finder_select_at(object_finder *self, int x, int y);
/* The rectangle round the selected object. False if there is none. */
bool finder_selected_area(const object_finder *self, view_area *area);

#endif
