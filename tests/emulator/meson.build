add_languages('cpp', native: false)

emulator_options = {
  'include_directories': private_includes,
  'dependencies': cuda_headers,
  'gnu_symbol_visibility': 'hidden',
  'pic': true,
}
emulator_arguments = [
  '-I' + meson.current_source_dir(),
  '-O1',
  '-ffp-contract=off',
  '-fno-strict-aliasing',
  '-Wno-unknown-pragmas',
  '-Wno-missing-field-initializers',
  '-Wno-maybe-uninitialized',
  '-Wno-unused-parameter',
]
library_parts += static_library(
  'emulator', 'interop.cpp', 'modules.cpp', 'runtime.cpp', 'threads.cpp',
  cpp_args: [emulator_arguments, '-DEMULATOR_FOLDER="@0@"'.format(meson.current_source_dir())],
  kwargs: emulator_options,
)

# Meson goes by a file's ending, so each kernel is compiled under a .cpp name.
foreach name, unit : cuda_units
  library_parts += static_library(
    name, configure_file(input: unit[0], output: name + '.cpp', copy: true),
    cpp_args: emulator_arguments + unit[1], kwargs: emulator_options,
  )
endforeach
cuda_dependency = declare_dependency(
  dependencies: [cuda_headers, threads],
  link_args: '-Wl,--wrap=fsc_nvrtc_compile',
)
