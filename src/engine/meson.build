library_sources += files(
  'buffers.c',
  'context.c',
  'executor.c',
  'fusion.c',
  'measure.c',
  'planner.c',
  'run.c',
  'split.c',
)
