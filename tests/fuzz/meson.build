# A target links fuzz_driver, and compiles the code under test with fuzz_arguments.
fuzz_driver = declare_dependency(
  link_with: static_library('fuzz-driver', 'driver.c'),
  include_directories: include_directories('.'),
)
fuzz_arguments = ['-fsanitize-coverage=trace-pc']

fuzz_images = executable(
  'fuzz_images',
  'fuzz_images.c',
  decoder_sources,
  # With no modules: their parsers are other projects' code.
  c_args: io_arguments + fuzz_arguments + ['-DIO_MODULES=""'],
  dependencies: [fuzz_driver, io_dependency, io_needs],
)
