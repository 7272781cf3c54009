/* The viewer's state as text: for the title, which is all that a build with no panel has, and
 * for the panel's bars. Each function adds to `text`. */
#ifndef VIEWER_RENDER_TITLE_H
#define VIEWER_RENDER_TITLE_H

#include "viewer/render/profile.h"

enum { TITLE_SIZE = 2048 };

/* What the title and the status bar show, besides the workbench. */
typedef struct viewer_status {
    const preview_output *output;
    line_profile profile;
    double milliseconds; /* the chain's time; steadied while frames follow one another */
    double frame_rate;   /* 0 unless they do */
    bool working;        /* the result on show has been out of date for a noticeable time */
} viewer_status;

void title_append(const workbench *bench, const viewer_status *status, char *text, size_t size);
/* The device and, for a GPU, its route. */
void title_append_device(const viewer_status *status, char *text, size_t size);
/* Such as "after 2 sobel". Nothing for the whole chain. */
void title_append_viewed_stage(const workbench *bench, char *text, size_t size);
/* Whether what is on show has another size than the source. */
bool title_size_differs(const workbench *bench);
/* Such as "24 objects". */
void title_append_object_count(const workbench *bench, char *text, size_t size);
/* Such as "2 crop: drag a rectangle". A stage's tool must be in use. */
void title_append_tool(const workbench *bench, char *text, size_t size);
/* "check passed", or such as "check: unwritten, unstable". */
void title_append_check(const check_report *report, char *text, size_t size);
bool title_has_video(const workbench *bench);
/* Such as "frame 12 of 300, 3 dropped, paused". */
void title_append_video(const workbench *bench, char *text, size_t size);

#endif
