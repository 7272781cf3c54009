/* Filters image files on several threads: one file, or any number into a folder. */
#ifndef CLI_BATCH_APPLY_IMAGES_H
#define CLI_BATCH_APPLY_IMAGES_H

#include "cli/batch/apply/request.h"

/* A bad file in a folder run is reported, and the run goes on and fails at the end. */
fsc_status apply_to_images(const apply_request *request, fsc_error *error);

#endif
