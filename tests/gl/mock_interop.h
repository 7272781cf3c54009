/* CUDA's interop calls for the emulated GPU, through the linker's --wrap, so that the interop route
 * runs where there is no NVIDIA driver. A map copies GL's object to new device memory, and an unmap
 * copies it back. The documented rules are enforced; timing and real drivers' faults are not. */
#ifndef TESTS_GL_MOCK_INTEROP_H
#define TESTS_GL_MOCK_INTEROP_H

#include <stdbool.h>
#include <stddef.h>

typedef struct mock_interop {
    int display_device;
    bool refuse_textures;
    bool refuse_maps;
    size_t missing_bytes; /* by which a mapped buffer is reported too small */
    int registrations;
    int registered;
    int map_calls;
    int mapped;
} mock_interop;

extern mock_interop mock;

#endif
