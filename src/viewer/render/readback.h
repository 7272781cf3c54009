/* Reads pixels from the textures that are on show, so that it is the same on every route and runs
 * nothing. The GL context must be current. */
#ifndef VIEWER_RENDER_READBACK_H
#define VIEWER_RENDER_READBACK_H

#include "viewer/display/view.h"

#include <filterscope/gl.h>

/* Gives a rectangle within the image, row by row, as RGBA in its own units. */
void readback_area(const fsc_gl_image *shown, view_area area, float (*pixels)[4]);

#endif
