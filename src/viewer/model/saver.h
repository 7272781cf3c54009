/* Writes screenshots on a thread, and prints each one's path when it is whole. */
#ifndef VIEWER_MODEL_SAVER_H
#define VIEWER_MODEL_SAVER_H

#include "viewer/common/messages.h"
#include "viewer/common/worker.h"
#include "viewer/images/picture.h"

typedef struct image_saver image_saver;

/* `folder` must outlive the saver; NULL is the current one. */
fsc_status saver_create(const char *folder, worker_wake wake, notice_set *notices,
                        image_saver **result, fsc_error *error);
/* Finishes every save first. */
void saver_destroy(image_saver *self);

/* Saves `source` as `chain` filters it on `devices`, at the result's own depth. A PNG holds the
 * chain as `chain_name`. With a NULL chain it is saved as it is. */
fsc_status saver_save(image_saver *self, picture *source, const fsc_chain *chain,
                      const char *chain_name, const char *devices, fsc_error *error);
/* Reports the saves that have finished. */
void saver_update(image_saver *self);
/* Reports and counts a screenshot that failed before it could be queued. */
void saver_report_failure(image_saver *self, const fsc_error *cause);
/* Waits for every save and reports it. Returns how many have failed since the start. */
int saver_finish(image_saver *self);

#endif
