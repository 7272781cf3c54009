/* The strip of thumbnails at the left of the image. */
#ifndef VIEWER_PANEL_FILES_STRIP_H
#define VIEWER_PANEL_FILES_STRIP_H

#include "viewer/panel/widgets.h"

/* Zeroed at first. It has a texture for each of the cache's places. */
typedef struct thumbnail_strip {
    unsigned textures[MOST_THUMBNAILS];
    unsigned serials[MOST_THUMBNAILS]; /* of the thumbnails that they hold */
    widget_list list;
    char revealed[IMAGE_PATH_SIZE]; /* the image that it last scrolled to */
    int position;                   /* of that in the list */
} thumbnail_strip;

/* In points; 0 if it is hidden. */
int panel_strip_width(const workbench *bench);
/* Call it for every frame, with an empty box if the strip is not there. It makes no call to GL. */
void panel_strip_build(panel_frame *frame, thumbnail_strip *self, ui_box box);
/* Gives GL the thumbnails that are new. */
void panel_strip_upload(const workbench *bench, thumbnail_strip *self);
void panel_strip_destroy(thumbnail_strip *self);

#endif
