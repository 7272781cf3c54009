/* An fsc_gl: a GL context joined to an fsc_context by the best route between them. */
#ifndef FSC_GL_HANDLE_H
#define FSC_GL_HANDLE_H

#include "base/gl_sharing.h"
#include "gl/host.h"

struct fsc_gl {
    fsc_gl_host host;
    fsc_context *context;
    fsc_route route;
    bool route_forced;
    fsc_error reason;
    /* The context's device that GL uses too on the interop route, and otherwise its first. */
    fsc_device *device;
    const fsc_gl_sharing *sharing; /* that device's; may be NULL off the interop route */
    int tile_side;
    uint64_t registrations;
    fsc_gl_image *images;
};

/* What every call that touches GL checks first. */
fsc_status fsc_gl_check(const fsc_gl *gl, fsc_error *error);

#endif
