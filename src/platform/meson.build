platform_sources = files(
  'c_locale.c',
  'child.c',
  'clock.c',
  'compiler.c',
  'crash.c',
  'files/folder.c',
  'files/info.c',
  'files/input.c',
  'files/lock.c',
  'files/output.c',
  'files/path.c',
  'files/private.c',
  'files/watch.c',
  'library.c',
  'linux/cgroup.c',
  'machine.c',
  'memory.c',
  'process.c',
  'program.c',
  'terminal.c',
  'text.c',
  'thread.c',
  'wording/message.c',
  'wording/spelling.c',
)
platform_needs = [threads, maths, cc.find_library('dl', required: false)]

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
  dependencies: platform_needs,
)
library_dependencies += platform_dependency

# Only the program draws text, so only it links fontconfig.
fontconfig = dependency('fontconfig', required: get_option('fontconfig'))
font_dependency = declare_dependency(
  link_with: static_library(
    'filterscope-font',
    'font.c',
    c_args: '-DPLATFORM_WITH_FONTCONFIG=@0@'.format(fontconfig.found().to_int()),
    include_directories: private_includes,
    implicit_include_directories: false,
    dependencies: fontconfig,
  ),
  include_directories: private_includes,
)
