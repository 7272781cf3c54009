// GL interop, which fails as it does when the display is on another maker's GPU. No argument is
// read, so one shape of function serves for all.
#include <driver_types.h>

#define FAILS(name)                                                                                \
    extern "C" cudaError_t name()                                                                  \
    {                                                                                              \
        return cudaErrorUnknown;                                                                   \
    }

FAILS(cudaGLGetDevices)
FAILS(cudaGraphicsGLRegisterBuffer)
FAILS(cudaGraphicsGLRegisterImage)
FAILS(cudaGraphicsMapResources)
FAILS(cudaGraphicsResourceGetMappedPointer)
FAILS(cudaGraphicsResourceSetMapFlags)
FAILS(cudaGraphicsSubResourceGetMappedArray)
FAILS(cudaGraphicsUnmapResources)
FAILS(cudaGraphicsUnregisterResource)
FAILS(cudaMemcpy2DFromArrayAsync)
FAILS(cudaMemcpy2DToArrayAsync)
