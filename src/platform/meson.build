platform_sources = files(
  'c_locale.c',
  'clock.c',
  'linux/cgroup.c',
  'machine.c',
  'memory.c',
  'process.c',
  'terminal.c',
  'text.c',
  'thread.c',
  'wording/message.c',
  'wording/spelling.c',
)
platform_needs = [threads, maths]

# The library and the program each link this, and each takes only the files that it calls.
platform_library = static_library(
  'filterscope-platform',
  platform_sources,
  include_directories: private_includes,
  implicit_include_directories: false,
  dependencies: platform_needs,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
platform_dependency = declare_dependency(
  link_with: platform_library,
  include_directories: private_includes,
  dependencies: threads,
)
library_dependencies += platform_dependency
