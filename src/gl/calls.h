/* The OpenGL functions that the library calls, in a table for each host, so that it has no global
 * state. Only types and constants come from glad's header: its loader is not linked in. */
#ifndef FSC_GL_CALLS_H
#define FSC_GL_CALLS_H

#include <filterscope/gl.h>

#include "fsc_glad.h"

#define FSC_GL_EACH_CALL(CALL)                                                                     \
    CALL(PFNGLBINDBUFFERPROC, BindBuffer)                                                          \
    CALL(PFNGLBINDTEXTUREPROC, BindTexture)                                                        \
    CALL(PFNGLBUFFERDATAPROC, BufferData)                                                          \
    CALL(PFNGLBUFFERSUBDATAPROC, BufferSubData)                                                    \
    CALL(PFNGLCLIENTWAITSYNCPROC, ClientWaitSync)                                                  \
    CALL(PFNGLCOPYBUFFERSUBDATAPROC, CopyBufferSubData)                                            \
    CALL(PFNGLDELETEBUFFERSPROC, DeleteBuffers)                                                    \
    CALL(PFNGLDELETESAMPLERSPROC, DeleteSamplers)                                                  \
    CALL(PFNGLDELETESYNCPROC, DeleteSync)                                                          \
    CALL(PFNGLDELETETEXTURESPROC, DeleteTextures)                                                  \
    CALL(PFNGLFENCESYNCPROC, FenceSync)                                                            \
    CALL(PFNGLFINISHPROC, Finish)                                                                  \
    CALL(PFNGLFLUSHPROC, Flush)                                                                    \
    CALL(PFNGLGENBUFFERSPROC, GenBuffers)                                                          \
    CALL(PFNGLGENSAMPLERSPROC, GenSamplers)                                                        \
    CALL(PFNGLGENTEXTURESPROC, GenTextures)                                                        \
    CALL(PFNGLGETBUFFERPARAMETERI64VPROC, GetBufferParameteri64v)                                  \
    CALL(PFNGLGETBUFFERPARAMETERIVPROC, GetBufferParameteriv)                                      \
    CALL(PFNGLGETBUFFERSUBDATAPROC, GetBufferSubData)                                              \
    CALL(PFNGLGETERRORPROC, GetError)                                                              \
    CALL(PFNGLGETINTEGERVPROC, GetIntegerv)                                                        \
    CALL(PFNGLGETSAMPLERPARAMETERIUIVPROC, GetSamplerParameterIuiv)                                \
    CALL(PFNGLGETSTRINGPROC, GetString)                                                            \
    CALL(PFNGLGETSTRINGIPROC, GetStringi)                                                          \
    CALL(PFNGLGETTEXIMAGEPROC, GetTexImage)                                                        \
    CALL(PFNGLGETTEXLEVELPARAMETERIVPROC, GetTexLevelParameteriv)                                  \
    CALL(PFNGLISBUFFERPROC, IsBuffer)                                                              \
    CALL(PFNGLISSAMPLERPROC, IsSampler)                                                            \
    CALL(PFNGLISTEXTUREPROC, IsTexture)                                                            \
    CALL(PFNGLMAPBUFFERRANGEPROC, MapBufferRange)                                                  \
    CALL(PFNGLPIXELSTOREIPROC, PixelStorei)                                                        \
    CALL(PFNGLSAMPLERPARAMETERIUIVPROC, SamplerParameterIuiv)                                      \
    CALL(PFNGLTEXIMAGE2DPROC, TexImage2D)                                                          \
    CALL(PFNGLTEXPARAMETERIPROC, TexParameteri)                                                    \
    CALL(PFNGLTEXSUBIMAGE2DPROC, TexSubImage2D)

typedef struct fsc_gl_calls {
#define FSC_GL_MEMBER(type, name) type name;
    FSC_GL_EACH_CALL(FSC_GL_MEMBER)
#undef FSC_GL_MEMBER
} fsc_gl_calls;

/* Returns false if the loader lacks any of them. */
bool fsc_gl_calls_load(fsc_gl_calls *calls, fsc_gl_loader loader);

#endif
