/* Draws the image into the window. It keeps what it drew, so that a change in the panel alone costs
 * one copy. The GL context must be current. */
#ifndef VIEWER_RENDER_RENDERER_H
#define VIEWER_RENDER_RENDERER_H

#include "viewer/model/workbench.h"
#include "viewer/render/preview.h"

typedef struct image_renderer image_renderer;

fsc_status renderer_create(image_renderer **result, fsc_error *error);
void renderer_destroy(image_renderer *self);

fsc_status renderer_draw(image_renderer *self, const workbench *bench, const preview_output *output,
                         window_surface surface, fsc_error *error);
/* Reads what has been drawn since the last swap into a new frame. */
fsc_status renderer_capture(window_surface surface, fsc_frame *frame, fsc_error *error);

#endif
