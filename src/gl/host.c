#include "gl/host.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

/* A lost context reports an error for ever. */
enum { MAX_ERROR_FLAGS = 16 };

static fsc_status fail_not_current(fsc_error *error)
{
    return fsc_fail(error, FSC_ERROR_GL, "no OpenGL context is current on this thread");
}

fsc_status fsc_gl_host_string(fsc_gl_loader loader, GLenum name, const char **text,
                              fsc_error *error)
{
    if (!loader) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT,
                        "there is no GL loader: pass one such as glfwGetProcAddress");
    }
    /* Some loaders give nothing without a context; others give functions that do nothing. */
    PFNGLGETSTRINGPROC get_string = (PFNGLGETSTRINGPROC)loader("glGetString");
    const GLubyte *answer = get_string ? get_string(name) : NULL;
    if (!answer) {
        return fail_not_current(error);
    }
    *text = (const char *)answer;
    return FSC_OK;
}

/* Desktop OpenGL's version starts "MAJOR.MINOR", and OpenGL ES's with a word. */
static bool is_desktop_3_3(const char *version)
{
    char *rest = NULL;
    long major = strtol(version, &rest, 10);
    long minor = *rest == '.' ? strtol(rest + 1, NULL, 10) : 0;
    return major > 3 || (major == 3 && minor >= 3);
}

static bool has_extension(const fsc_gl_calls *calls, const char *name)
{
    GLint count = 0;
    calls->GetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint index = 0; index < count; index++) {
        if (strcmp((const char *)calls->GetStringi(GL_EXTENSIONS, (GLuint)index), name) == 0) {
            return true;
        }
    }
    return false;
}

static void leave_marker(fsc_gl_host *host)
{
    struct timespec now = {0};
    (void)timespec_get(&now, TIME_UTC);
    uint64_t address = (uintptr_t)host;
    host->token[0] = (GLuint)address;
    host->token[1] = (GLuint)(address >> 32);
    host->token[2] = (GLuint)now.tv_sec;
    host->token[3] = (GLuint)now.tv_nsec;
    host->calls.GenSamplers(1, &host->marker);
    host->calls.SamplerParameterIuiv(host->marker, GL_TEXTURE_BORDER_COLOR, host->token);
}

fsc_status fsc_gl_host_open(fsc_gl_host *host, fsc_gl_loader loader, fsc_error *error)
{
    const char *version = "";
    fsc_status status = fsc_gl_host_string(loader, GL_VERSION, &version, error);
    if (status != FSC_OK) {
        return status;
    }
    if (!is_desktop_3_3(version)) {
        return fsc_fail(error, FSC_ERROR_UNSUPPORTED,
                        "desktop OpenGL 3.3 or later is needed, but the current context is \"%s\"",
                        version);
    }
    if (!fsc_gl_calls_load(&host->calls, loader)) {
        return fsc_fail(error, FSC_ERROR_GL, "the GL loader does not give OpenGL 3.3's functions");
    }
    if (has_extension(&host->calls, "GL_ARB_buffer_storage")) {
        host->buffer_storage = (fsc_gl_buffer_storage)loader("glBufferStorage");
    }
    if (has_extension(&host->calls, "GL_ARB_texture_storage")) {
        host->texture_storage = (fsc_gl_texture_storage)loader("glTexStorage2D");
    }
    host->calls.GetIntegerv(GL_MAX_TEXTURE_SIZE, &host->max_texture_size);
    leave_marker(host);
    return FSC_OK;
}

void fsc_gl_host_close(fsc_gl_host *host)
{
    if (host->marker && fsc_gl_host_check_current(host, NULL) == FSC_OK) {
        host->calls.DeleteSamplers(1, &host->marker);
    }
}

fsc_status fsc_gl_host_check_current(const fsc_gl_host *host, fsc_error *error)
{
    if (!host->calls.GetString(GL_VERSION)) {
        return fail_not_current(error);
    }
    GLuint token[4] = {0};
    if (host->calls.IsSampler(host->marker)) {
        host->calls.GetSamplerParameterIuiv(host->marker, GL_TEXTURE_BORDER_COLOR, token);
    }
    if (memcmp(token, host->token, sizeof token) != 0) {
        return fsc_fail(error, FSC_ERROR_GL,
                        "the current OpenGL context is not the one that this fsc_gl was made for, "
                        "and does not share with it");
    }
    return FSC_OK;
}

GLenum fsc_gl_host_take_error(const fsc_gl_host *host)
{
    GLenum first = host->calls.GetError();
    GLenum next = first;
    for (int count = 0; count < MAX_ERROR_FLAGS && next != GL_NO_ERROR; count++) {
        next = host->calls.GetError();
    }
    return first;
}
