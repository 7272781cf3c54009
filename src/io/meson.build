io_sources = files('buffer.c', 'notes.c')

io_library = static_library(
  'filterscope-io',
  io_sources,
  include_directories: private_includes,
  dependencies: filterscope_dependency,
)
io_dependency = declare_dependency(
  link_with: io_library,
  include_directories: private_includes,
  dependencies: filterscope_dependency,
)
