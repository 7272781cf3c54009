/* Compiles a user's filter for a GPU, between the texts in kernels/user/, and loads it there. */
#ifndef FSC_BACKENDS_CUDA_USER_MODULE_H
#define FSC_BACKENDS_CUDA_USER_MODULE_H

#include "backends/cuda/driver.h"
#include "base/backend.h"

/* How the portable form is laid over threads. kernels/user/portable_entry.cuh is given these. */
enum { FSC_PORTABLE_BLOCK_WIDTH = 32, FSC_PORTABLE_BLOCK_HEIGHT = 4, FSC_PORTABLE_ROWS = 6 };

typedef enum fsc_module_variant {
    FSC_MODULE_USUAL,
    FSC_MODULE_UNALIGNED, /* portable, for planes whose pixels cannot be moved whole */
    FSC_MODULE_ORDERED    /* raw, with its threads in an order that the launch chooses */
} fsc_module_variant;

typedef struct fsc_module_request {
    const fsc_device *device; /* which the caller has entered */
    int architecture;         /* such as 90 */
    fsc_user_code *code;
    fsc_pixel_type source;
    fsc_module_variant variant;
} fsc_module_request;

/* As fsc_user_program_get. */
fsc_status fsc_user_module_get(const fsc_module_request *request, const fsc_module **module,
                               fsc_text *messages, fsc_error *error);

#endif
