library_sources += files(
  'buffers.c',
  'context.c',
  'delivery.c',
  'executor.c',
  'fusion.c',
  'planner.c',
  'run.c',
  'sources.c',
  'split.c',
  'statistics.c',
  'timer.c',
)
