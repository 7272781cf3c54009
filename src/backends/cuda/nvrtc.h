/* NVRTC, NVIDIA's compiler as a library. It is loaded when it is first needed and never linked, and
 * it needs no GPU. Any thread may call these. */
#ifndef FSC_BACKENDS_CUDA_NVRTC_H
#define FSC_BACKENDS_CUDA_NVRTC_H

#include <filterscope/config.h>

FSC_BEGIN_DECLARATIONS

enum { FSC_NVRTC_MOST_OPTIONS = 12 };

/* Gives 1204 for version 12.4. With no NVRTC, FSC_ERROR_UNSUPPORTED says what to install. */
fsc_status fsc_nvrtc_version(int *version, fsc_error *error);

/* Makes a module for a GPU whose `architecture` is, say, 90: machine code, or PTX if the GPU is
 * newer than the compiler. `options` ends with NULL. The rest is as `compile` in fsc_compiler.
 */
fsc_status fsc_nvrtc_compile(const char *source, int architecture, const char *const *options,
                             fsc_text *binary, fsc_text *log, fsc_error *error);

FSC_END_DECLARATIONS
#endif
