sample_source = custom_target(
  'sample',
  input: 'sample.jpg',
  output: 'sample_jpeg.c',
  command: [find_program('../scripts/embed'), 'sample_jpeg', '@INPUT@', '@OUTPUT@'],
)
