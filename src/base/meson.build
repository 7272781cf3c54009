library_sources += files(
  'error.c', 'frame.c', 'frame_format.c', 'guard_bands.c', 'options.c', 'plan.c', 'plane.c',
  'scratch.c', 'version.c',
)
