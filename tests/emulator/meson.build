add_languages('cpp', native: false)

# Meson goes by a file's ending, so each kernel is compiled under a .cpp name.
emulated_kernels = []
foreach kernel : kernel_files
  emulated_kernels += configure_file(input: kernel, output: '@BASENAME@.cpp', copy: true)
endforeach

library_parts += static_library(
  'emulator',
  'interop.cpp', 'runtime.cpp', 'threads.cpp', emulated_kernels,
  cpp_args: [
    '-DFSC_WITH_CUDA=1',
    '-O1',
    '-ffp-contract=off',
    '-fno-strict-aliasing',
    '-Wno-unknown-pragmas',
    '-Wno-missing-field-initializers',
    '-Wno-maybe-uninitialized',
  ],
  include_directories: [private_includes, include_directories('../../kernels')],
  dependencies: cuda_headers,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
cuda_dependency = declare_dependency(dependencies: [cuda_headers, threads])
