/* The values along the line, in the original and in the result. The GL context must be current. */
#ifndef VIEWER_RENDER_PROFILE_H
#define VIEWER_RENDER_PROFILE_H

#include "viewer/model/workbench.h"
#include "viewer/render/preview.h"

typedef struct profile_sample {
    view_point position;      /* in the result */
    float values[SIDE_COUNT]; /* the luma or the channel on show; NaN where there is none */
} profile_sample;

/* Zeroed at first. */
typedef struct line_profile {
    profile_sample *samples; /* one for each of the result's pixels that the line steps through */
    int count;
    view_point ends[2];
    display_channel channel;
    uint64_t texture_revision;
} line_profile;

/* Reads the values again if the line or what is under it has changed. */
void profile_update(line_profile *self, const workbench *bench, const preview_output *output);
void profile_destroy(line_profile *self);

#endif
