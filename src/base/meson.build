library_sources += files(
  'error.c', 'format.c', 'frame.c', 'options.c', 'plan.c', 'plane.c', 'scratch.c', 'version.c',
)
