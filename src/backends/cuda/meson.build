if with_cuda
  library_sources += files(
    'backend.c', 'discovery.c', 'events.c', 'gl_sharing.c', 'memory.c', 'runtime.c',
  )
  library_dependencies += cuda_dependency
  # The emulator is its own driver.
  library_sources += cuda_emulated ? [] : files('driver.c')
else
  library_sources += files('absent.c')
endif
