test(
  'kernels',
  executable('test_kernels', 'test_kernels.c', dependencies: [cmocka, filterscope_dependency]),
  args: meson.current_source_dir() / 'kernels',
  suite: ['user_filters', 'gpu'],
  timeout: 300,
)
