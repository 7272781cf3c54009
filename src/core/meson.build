library_sources += files(
  'context.c',
  'device_list.c',
  'error.c',
  'execute.c',
  'frame.c',
  'measure.c',
  'memory.c',
  'options.c',
  'plan.c',
  'run.c',
  'split.c',
  'version.c',
)
