project(
  'filterscope',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'cpp_std=c++17', 'buildtype=release', 'warning_level=2'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  # The CPU and CUDA give the same bytes only if neither fuses a multiply and an add unasked.
  '-ffp-contract=off',
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wmissing-prototypes',
  '-Wvla',
  '-Wformat=2',
  language: 'c',
)

threads = dependency('threads')
maths = cc.find_library('m', required: false)
cjson = dependency('libcjson')
public_includes = include_directories('src/include')
private_includes = include_directories('src/include', 'src', '.')

# Each folder adds its own files and needs to these lists.
library_sources = []
library_dependencies = [threads, maths, cjson]
library_parts = []

filter_names = []
filter_folders = []
foreach line : import('fs').read('src/filters/list.txt').strip().split('\n')
  if not line.startswith('#')
    parts = line.strip().split('/')
    filter_names += parts[-1]
    filter_folders += parts[0] in filter_folders ? [] : parts[0]
  endif
endforeach
definitions = filter_folders + ['copy', 'foreground', 'histogram', 'mask_morphology', 'measure', 'percentiles']

subdir('kernels')
if cuda_emulated
  subdir('tests/emulator')
endif
library_arguments = [
  '-DFSC_VERSION="@0@"'.format(meson.project_version()),
  '-DFSC_WITH_CUDA=@0@'.format(with_cuda.to_int()),
]
subdir('src/platform')
subdir('src/base')
subdir('src/backends')
subdir('src/filters')
subdir('src/chain')
subdir('src/engine')
subdir('src/gl')

library_archive = static_library(
  'filterscope-internal',
  library_sources,
  c_args: library_arguments,
  include_directories: private_includes,
  dependencies: library_dependencies,
  link_whole: library_parts,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
# For tests that reach inside the library.
internal_dependency = declare_dependency(
  link_with: library_archive,
  compile_args: library_arguments,
  include_directories: private_includes,
  dependencies: library_dependencies,
)
libfilterscope = shared_library(
  'filterscope',
  link_whole: library_archive,
  dependencies: library_dependencies,
  link_args: '-Wl,--version-script=' + meson.current_source_dir() / 'packaging/exports.map',
  link_depends: 'packaging/exports.map',
  version: meson.project_version(),
  install: true,
)
filterscope_dependency = declare_dependency(
  link_with: libfilterscope,
  include_directories: public_includes,
)

subdir('assets')
subdir('src/python')
if get_option('wheel')
  subdir_done()
endif

subdir('src/io')
subdir('src/viewer')
subdir('src/cli')

# Made here so that they lie beside libfilterscope, in the build folder as they do when installed.
modules = []
foreach name, parts : format_modules
  modules += shared_library(
    'filterscope-' + name,
    parts[0],
    name_prefix: '',
    dependencies: [io_dependency, parts[1]],
    gnu_symbol_visibility: 'hidden',
    link_args: '-Wl,--exclude-libs,ALL',
    install: true,
  )
endforeach

program = executable(
  'filterscope',
  program_sources,
  include_directories: private_includes,
  dependencies: program_dependencies,
  link_depends: modules,
  # So that any prefix works without ldconfig.
  install_rpath: get_option('prefix') == '/usr' ? '' : '$ORIGIN' / '..' / get_option('libdir'),
  install: true,
)

subdir('packaging')
if get_option('tests')
  subdir('tests')
endif
subdir('benchmarks')
