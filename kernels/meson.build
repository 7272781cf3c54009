with_cuda = false
