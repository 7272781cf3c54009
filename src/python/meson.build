interpreter = import('python').find_installation(required: get_option('python'))
with_python = interpreter.found()
if with_python
  python_headers = interpreter.dependency(required: get_option('python')).as_system()
  with_python = (
    python_headers.found()
    and cc.has_header('Python.h', dependencies: python_headers, required: get_option('python'))
    and cc.has_header('dlpack/dlpack.h', required: get_option('python'))
  )
endif
if not with_python
  subdir_done()
endif

native_sources = files(
  'native/crc32.c',
  'native/dlpack.c',
  'native/loading.c',
  'native/module.c',
  'native/native.c',
  'native/runs.c',
  'native/stages.c',
)
# The part of the program that finds chains, filters and the cache. It needs no other library.
native_sources += files(
  '../io/chain_source.c',
  '../io/common/buffer.c',
  '../io/common/chain_text.c',
  '../io/common/notes.c',
  '../io/common/png_chain.c',
  '../io/common/png_chunk.c',
  '../io/config_file.c',
  '../io/devices/cached_context.c',
  '../io/files/file.c',
  '../io/files/folder.c',
  '../io/files/user_folders.c',
  '../io/user_filters/filter_files.c',
) + [built_in_config]

subdir('filterscope')
