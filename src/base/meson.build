library_sources += files(
  'cache.c', 'compiling.c', 'error.c', 'frame.c', 'frame_format.c', 'grouping.c', 'guard_bands.c', 'options.c', 'plan.c', 'plane.c',
  'scratch.c', 'version.c',
)
