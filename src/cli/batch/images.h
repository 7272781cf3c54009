/* Filters image files on several threads: one file, or any number into a folder. */
#ifndef CLI_BATCH_IMAGES_H
#define CLI_BATCH_IMAGES_H

#include "cli/batch/request.h"

/* A bad file in a folder run is reported, and the run goes on and fails at the end. */
fsc_status batch_filter_images(const batch_request *request, fsc_error *error);

#endif
