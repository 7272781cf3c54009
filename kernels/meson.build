with_cuda = false
cuda_emulated = false
