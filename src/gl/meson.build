glad_header = custom_target(
  'glad',
  output: 'fsc_glad.h',
  command: [find_program(meson.project_source_root() / 'scripts/generate-glad'),
            find_program('glad'), '@OUTPUT@'],
)
# glad's loader keeps its pointers in globals, so it is for programs and not for the library.
glad_dependency = declare_dependency(
  sources: glad_header,
  link_with: static_library('glad', 'glad.c', glad_header),
)

library_sources += glad_header
library_sources += files(
  'calls.c', 'formats.c', 'handle.c', 'handover.c', 'host.c', 'image.c', 'objects.c', 'staging.c',
  'state.c', 'transfer.c', 'wrapping.c',
)
