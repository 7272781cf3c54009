/* One open file for all the jobs that are pages of it. A pipe needs that, since it can be read only
 * once, and so does a video, whose frames each depend on those before. The jobs read it in turn,
 * and do the rest of their work side by side. */
#ifndef CLI_BATCH_SHARED_FILE_H
#define CLI_BATCH_SHARED_FILE_H

#include "io/image.h"

typedef struct shared_file shared_file;

/* Takes over `file`. A video's is closed until its first turn, as a folder may hold thousands. NULL
 * if memory ran out. */
shared_file *shared_file_create(image_file *file, bool is_pipe);
/* Takes NULL. */
void shared_file_destroy(shared_file *self);

/* Gives a job its turn. All have theirs before any starts, in the order in which they will. */
int shared_file_add_turn(shared_file *self);

/* Waits until the earlier turns have passed. A job may read again later.
 * Notes that an earlier page had are left out. */
fsc_status shared_file_read(shared_file *self, int turn, const char *path, bool as_stored, int page,
                            image *result, fsc_error *error);
/* Each job calls this once, whether or not it read. */
void shared_file_end_turn(shared_file *self, int turn);

#endif
