library_sources += files(
  'backend.c', 'batch/workers.c', 'grid.c', 'histogram.c', 'level.c', 'pool.c',
  'portable/definition.c', 'portable/user_filter.c', 'tasks.c', 'transposed.c',
)

# Compiled once for each level of vectors, with the filters' tuned code.
vector_sources = files('deep_stencil.c', 'pairs.c', 'pieces.c', 'rows.c', 'stencil.c')
vector_levels = {'baseline': []}
if host_machine.cpu_family() == 'x86_64'
  vector_levels += {
    'avx2': ['-DFSC_FOR_AVX2', '-mavx2', '-mfma'],
    'avx512': ['-DFSC_FOR_AVX512', '-mfma', '-mavx512bw', '-mavx512dq', '-mavx512vl'],
  }
endif
