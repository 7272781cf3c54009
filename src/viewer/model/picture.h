/* A decoded image or a frame of video, with a reference count. Its pixels never change while
 * it is shared, so two equal pointers mean equal pixels. */
#ifndef VIEWER_MODEL_PICTURE_H
#define VIEWER_MODEL_PICTURE_H

#include <filterscope/context.h>

#include <stdatomic.h>

typedef struct picture {
    fsc_frame frame; /* host or pinned memory, top row first */
    bool is_video;
    atomic_int references;
    char name[];
} picture;

/* Takes over `frame`, even on failure. */
fsc_status picture_create(fsc_frame *frame, const char *name, picture **result, fsc_error *error);
/* Points `*holder` at `next`, adding a reference to that and dropping the old one. Either may be
 * NULL. */
void picture_hold(picture **holder, picture *next);

#endif
