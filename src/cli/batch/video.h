/* Filters a stream of raw video frames, keeping their order. */
#ifndef CLI_BATCH_VIDEO_H
#define CLI_BATCH_VIDEO_H

#include "cli/batch/request.h"

fsc_status batch_filter_video(const batch_request *request, fsc_error *error);

#endif
