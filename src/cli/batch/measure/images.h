/* Measures the objects of image files on several threads, into one table. */
#ifndef CLI_BATCH_MEASURE_IMAGES_H
#define CLI_BATCH_MEASURE_IMAGES_H

#include "cli/batch/measure/request.h"

/* A bad file among several is reported and has no rows. The rest are still written, and then the
 * run fails. */
fsc_status measure_images(const measure_request *request, fsc_error *error);

#endif
