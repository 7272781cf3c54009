if with_cuda
  library_sources += files(
    'backend.c', 'discovery.c', 'events.c', 'gl_sharing.c', 'memory.c', 'nvrtc.c', 'runtime.c',
    'user_job.c', 'user_module.c',
  )
  foreach name : ['portable_entry.cuh', 'portable_loads.cuh', 'raw_entry.cuh', 'raw_prelude.cuh']
    library_sources += custom_target(
      name,
      input: meson.project_source_root() / 'kernels/user' / name,
      output: name.underscorify() + '.c',
      command: [
        find_program('../../../scripts/embed'), 'fsc_' + name.underscorify(), '@INPUT@', '@OUTPUT@',
      ],
    )
  endforeach
  library_dependencies += cuda_dependency
  # The emulator is its own driver.
  library_sources += cuda_emulated ? [] : files('driver.c')
else
  library_sources += files('absent.c')
endif
