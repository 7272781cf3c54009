sample_source = custom_target(
  'sample',
  input: 'sample.jpg',
  output: 'sample_jpeg.c',
  command: [find_program('../scripts/embed'), 'sample_jpeg', '@INPUT@', '@OUTPUT@'],
)
built_in_config = custom_target(
  'built-in config',
  input: '../config.json',
  output: 'built_in_config.c',
  command: [find_program('../scripts/embed'), 'built_in_config', '@INPUT@', '@OUTPUT@'],
)
