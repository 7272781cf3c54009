/* Filters a stream of raw video frames, keeping their order. */
#ifndef CLI_BATCH_APPLY_VIDEO_H
#define CLI_BATCH_APPLY_VIDEO_H

#include "cli/batch/apply/request.h"

fsc_status apply_to_video(const apply_request *request, fsc_error *error);

#endif
