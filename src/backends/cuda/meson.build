if with_cuda
  library_sources += files(
    'backend.c', 'built_in_job.c', 'compound_literals.c', 'discovery.c', 'events.c', 'gl_sharing.c',
    'joins.c', 'memory.c', 'nvrtc.c', 'ordering.c', 'runtime.c', 'user_job.c', 'user_module.c',
  )
  # The texts that NVRTC is given around a user's own.
  texts = meson.project_source_root() / 'kernels/user'
  foreach symbol, parts : {
    'fsc_before_portable': [texts / 'overloads.cuh', texts / 'portable_loads.cuh'],
    'fsc_after_portable': [texts / 'portable_entry.cuh'],
    'fsc_before_raw': [texts / 'overloads.cuh', texts / 'raw_prelude.cuh'],
    'fsc_after_raw': [texts / 'raw_entry.cuh'],
  }
    library_sources += custom_target(
      symbol, input: parts, output: symbol + '.c',
      command: [find_program('../../../scripts/embed'), symbol, '@INPUT@', '@OUTPUT@'],
    )
  endforeach
  library_dependencies += cuda_dependency
  # The emulator is its own driver.
  library_sources += cuda_emulated ? [] : files('driver.c')
else
  library_sources += files('absent.c')
endif
