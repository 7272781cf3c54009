/* An fsc_gl: a GL context joined to an fsc_context by the best route between them. */
#ifndef FSC_GL_HANDLE_H
#define FSC_GL_HANDLE_H

#include "gl/host.h"

struct fsc_gl {
    fsc_gl_host host;
    fsc_context *context;
    fsc_route route;
    bool route_forced;
    fsc_error reason;
    int display_device; /* on the interop route, the GPU that GL and the context both use */
    int tile_side;
    uint64_t registrations;
    fsc_gl_image *images;
};

/* What every call that touches GL checks first. */
fsc_status fsc_gl_check(const fsc_gl *gl, fsc_error *error);

#endif
