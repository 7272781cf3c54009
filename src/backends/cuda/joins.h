/* Kernels that do two passes in one launch, so that the value between them stays in registers. */
#ifndef FSC_BACKENDS_CUDA_JOINS_H
#define FSC_BACKENDS_CUDA_JOINS_H

#include "backends/cuda/code.h"

FSC_BEGIN_DECLARATIONS

/* It has no workspace, and takes a batch whole. */
typedef struct fsc_cuda_join {
    /* The tuned code that it stands for. */
    const fsc_cuda_tuned *first;
    const fsc_cuda_tuned *second;
    bool (*takes)(const fsc_job *first, const fsc_job *second);
    int (*launch)(const fsc_cuda_job *first, const fsc_cuda_job *second);
} fsc_cuda_join;

extern const fsc_cuda_join fsc_box_then_sobel;

/* NULL if none takes these jobs. */
const fsc_cuda_join *fsc_cuda_join_for(const fsc_job *first, const fsc_job *second);

FSC_END_DECLARATIONS
#endif
