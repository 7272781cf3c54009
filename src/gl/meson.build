# The library's loader keeps its pointers in a struct, so that it has no global state.
glad = find_program('glad')
library_glad = custom_target(
  'library-glad',
  output: 'fsc_glad.h',
  command: [
    'sh', '-c',
    '"$1" --quiet --reproducible --api gl:core=3.3 --extensions= --out-path "$2" c --mx ' +
    '--header-only && cp "$2/include/glad/gl.h" "$3"',
    'generate', glad, '@PRIVATE_DIR@', '@OUTPUT@',
  ],
)
glad_implementation = files('glad.c')
library_sources += [library_glad, glad_implementation]
library_sources += files(
  'handle.c', 'handover.c', 'host.c', 'image.c', 'objects.c', 'staging.c', 'state.c',
  'transfer.c',
)
library_sources += files(with_cuda ? 'interop.c' : 'interop_absent.c')
