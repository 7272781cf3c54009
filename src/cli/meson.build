built_in_config = custom_target(
  'built-in config',
  input: '../../config.json',
  output: 'built_in_config.c',
  command: [find_program('../../scripts/embed'), 'built_in_config', '@INPUT@', '@OUTPUT@'],
)
export_opencv_source = custom_target(
  'filters in OpenCV',
  input: 'export_opencv.py',
  output: 'export_opencv_source.c',
  command: [find_program('../../scripts/embed'), 'export_opencv_source', '@INPUT@', '@OUTPUT@'],
)

program_sources = files(
  '../io/chain_source.c',
  'arguments.c',
  'bench.c',
  'bench_plot.c',
  'bench_report.c',
  'bench_rig.c',
  'chain_text.c',
  'chains.c',
  'command.c',
  'doctor.c',
  'export.c',
  'export_opencv.c',
  'filters.c',
  'help.c',
  'json_output.c',
  'main.c',
  'self_check.c',
  'terminal.c',
  'utf8.c',
  'view.c',
) + [built_in_config, export_opencv_source]
program_dependencies = [filterscope_dependency, io_dependency, viewer_dependency, maths, threads]
