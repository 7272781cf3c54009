/* CUDA's interop with OpenGL. */
#ifndef FSC_BACKENDS_CUDA_GL_SHARING_H
#define FSC_BACKENDS_CUDA_GL_SHARING_H

#include "base/gl_sharing.h"

extern const fsc_gl_sharing fsc_cuda_gl_sharing;

#endif
