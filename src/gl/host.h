/* The host's GL context: its functions, what it can do, and whether it is the current one. */
#ifndef FSC_GL_HOST_H
#define FSC_GL_HOST_H

#include "gl/calls.h"

/* From ARB_buffer_storage, which is newer than glad's OpenGL 3.3. */
enum {
    FSC_GL_MAP_PERSISTENT = 0x0040,
    FSC_GL_MAP_COHERENT = 0x0080,
    FSC_GL_CLIENT_STORAGE = 0x0200
};

typedef void(GLAD_API_PTR *fsc_gl_buffer_storage)(GLenum target, GLsizeiptr size, const void *data,
                                                  GLbitfield flags);
typedef void(GLAD_API_PTR *fsc_gl_texture_storage)(GLenum target, GLsizei levels, GLenum format,
                                                   GLsizei width, GLsizei height);

typedef struct fsc_gl_host {
    fsc_gl_calls calls;
    fsc_gl_buffer_storage buffer_storage; /* these two are NULL where GL lacks them */
    fsc_gl_texture_storage texture_storage;
    int max_texture_size;
    /* A sampler whose border colour is `token`. It can be read without binding anything, and only
     * contexts that share with ours have it. */
    GLuint marker;
    GLuint token[4];
} fsc_gl_host;

/* Reads a GL_VERSION or GL_RENDERER string of the current context, of any version. */
fsc_status fsc_gl_host_string(fsc_gl_loader loader, GLenum name, const char **text,
                              fsc_error *error);

fsc_status fsc_gl_host_open(fsc_gl_host *host, fsc_gl_loader loader, fsc_error *error);
void fsc_gl_host_close(fsc_gl_host *host);
fsc_status fsc_gl_host_check_current(const fsc_gl_host *host, fsc_error *error);

/* Clears GL's error flags, and returns the first that was set. */
GLenum fsc_gl_host_take_error(const fsc_gl_host *host);

#endif
