library_sources += files('cpu.c', 'frame_histogram.c', 'level.c', 'pool.c')

# Compiled once for each level of vectors, in src/filters, which adds its own.
vector_sources = files('rows.c', 'stencil.c')
