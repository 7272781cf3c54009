if with_cuda
  library_sources += files('gpu.c', 'runtime.c')
  library_dependencies += cuda_dependency
else
  library_sources += files('absent.c')
endif
