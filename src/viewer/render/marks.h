/* The lines and handles that lie on the image: a tool's shape, the line that is plotted, and the
 * box round the selected object. They are drawn with GL, so a build with no panel has them too. */
#ifndef VIEWER_RENDER_MARKS_H
#define VIEWER_RENDER_MARKS_H

#include "viewer/model/workbench.h"

/* `*program` is 0 at first, and the caller deletes it. Blending must be on. */
fsc_status marks_draw(unsigned *program, const workbench *bench, window_surface surface,
                      fsc_error *error);

#endif
