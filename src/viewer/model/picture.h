/* A decoded image or a frame of video, shared by counting. Its pixels never change while more than
 * one holder has it, so two equal pointers mean equal pixels. */
#ifndef VIEWER_MODEL_PICTURE_H
#define VIEWER_MODEL_PICTURE_H

#include <filterscope/context.h>

#include <stdatomic.h>

typedef struct picture {
    fsc_frame frame; /* host or pinned memory, top row first */
    bool moving;     /* a frame of video */
    atomic_int holders;
    char name[];
} picture;

/* Takes over `frame`, even on failure. */
fsc_status picture_create(fsc_frame *frame, const char *name, picture **result, fsc_error *error);
/* Makes `*holder` hold `next` in place of what it held. Either may be NULL. */
void picture_hold(picture **holder, picture *next);

#endif
