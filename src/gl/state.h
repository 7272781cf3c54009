/* All of the host's GL state that the library changes. It binds only GL_TEXTURE_2D of the active
 * unit and the two pixel buffer targets, and deletes nothing between a save and its restore. */
#ifndef FSC_GL_STATE_H
#define FSC_GL_STATE_H

#include "gl/host.h"

enum { FSC_GL_PIXEL_SETTINGS = 10 };

typedef struct fsc_gl_state {
    GLint texture;
    GLint pack_buffer;
    GLint unpack_buffer;
    GLint settings[FSC_GL_PIXEL_SETTINGS];
} fsc_gl_state;

/* Leaves no pixel buffer bound, and rows packed with no gap, skip or swapping of bytes. */
void fsc_gl_state_save(const fsc_gl_calls *calls, fsc_gl_state *state);
void fsc_gl_state_restore(const fsc_gl_calls *calls, const fsc_gl_state *state);

#endif
