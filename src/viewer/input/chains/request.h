/* What another process, or a command line, needs in order to run the chain in use. */
#ifndef VIEWER_INPUT_CHAINS_REQUEST_H
#define VIEWER_INPUT_CHAINS_REQUEST_H

#include "viewer/model/workbench.h"

/* NULL if another process could not read the picture on show from a file. */
const char *request_source_file(const workbench *bench);
/* It borrows from the workbench, and has no input or output yet. */
child_request request_for_chain(const workbench *bench);
/* Fails if the chain could not be read. */
fsc_status request_need_chain(const workbench *bench, fsc_error *error);
/* Also fails if an image that the chain reads is not open. */
fsc_status request_need_inputs(const workbench *bench, const child_request *request,
                               fsc_error *error);

#endif
