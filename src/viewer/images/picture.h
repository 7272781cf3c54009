/* A decoded image or a frame of video, with a reference count. Its pixels never change while
 * it is shared, so two equal pointers mean equal pixels. */
#ifndef VIEWER_IMAGES_PICTURE_H
#define VIEWER_IMAGES_PICTURE_H

#include "io/common/resolution.h"
#include "io/common/video_frame.h"
#include "viewer/display/values.h"
#include "viewer/display/view.h"

#include <filterscope/context.h>

#include <stdatomic.h>

typedef struct picture {
    fsc_frame frame;      /* host or pinned memory, top row first; grey or RGBA */
    value_summary values; /* measured if they are deeper than 8 bits */
    image_resolution resolution;
    bool as_stored; /* it was read so, and is saved so */
    int page;       /* from 1 */
    int page_count;
    bool is_video;
    video_frame timing; /* of a video file's frame; it refers to no open file */
    atomic_int references;
    char name[];
} picture;

/* Takes over `frame`, even on failure. */
fsc_status picture_create(fsc_frame *frame, const char *name, picture **result, fsc_error *error);
/* The width and height, by the picture's resolution, of a pixel of a frame that was made from it.
 * The shorter is 1. */
view_point picture_pixel_shape(const picture *self, const frame_geometry *frame);
/* Gives a reference that may be held for any time: to the picture itself or, since frames of video
 * may be used again, to a copy of one. `*kept` starts as NULL. */
fsc_status picture_keep(picture *self, picture **kept, fsc_error *error);
/* Points `*holder` at `next`, adding a reference to that and dropping the old one. Either may be
 * NULL. */
void picture_hold(picture **holder, picture *next);

#endif
