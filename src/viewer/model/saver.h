/* Writes screenshots and tables on a thread, and prints each one's path when it is whole. */
#ifndef VIEWER_MODEL_SAVER_H
#define VIEWER_MODEL_SAVER_H

#include "viewer/common/messages.h"
#include "viewer/common/worker.h"
#include "viewer/model/files/save_choice.h"
#include "viewer/model/object_index.h"
#include "viewer/model/task.h"

typedef struct image_saver image_saver;

/* `folder` must outlive the saver; NULL is the current one. With `lists_paths`, the path of each
 * saved file goes to standard output, and otherwise into a message. */
fsc_status saver_create(const char *folder, bool lists_paths, worker_wake wake, notice_set *notices,
                        image_saver **result, fsc_error *error);
/* Finishes every save first. */
void saver_destroy(image_saver *self);

/* Saves a picture as it is. */
fsc_status saver_save_picture(image_saver *self, picture *source, fsc_error *error);
/* Makes the task's frame on `devices`, and saves it at its own depth. A PNG holds the chain as
 * `chain_name`. */
fsc_status saver_save_result(image_saver *self, const frame_task *task, const char *chain_name,
                             const char *devices, fsc_error *error);

typedef struct save_target {
    const char *path; /* any file there is replaced; NULL is the clipboard */
    result_depth depth;
    int quality;
} save_target;

/* The same, but where and how the user has chosen. */
fsc_status saver_save_result_to(image_saver *self, const frame_task *task, const char *chain_name,
                                const save_target *target, const char *devices, fsc_error *error);
/* Saves that frame's objects as CSV, with `file` in the first column. */
fsc_status saver_save_objects(image_saver *self, const frame_task *task, const char *file,
                              object_order order, const char *devices, fsc_error *error);
/* Reports the saves that have finished. */
void saver_update(image_saver *self);
/* Reports and counts a screenshot that failed before it could be queued. */
void saver_report_failure(image_saver *self, const fsc_error *cause);
/* Waits for every save and reports it. Returns how many have failed since the start. */
int saver_finish(image_saver *self);

/* How the names of a picture's results start. The caller frees it. NULL if there is no memory. */
char *saver_make_stem(const picture *source);

#endif
