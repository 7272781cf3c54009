# The command of a custom target that embeds a definition or a form. The symbol's name follows it.
scripts = meson.project_source_root() / 'scripts'
embed_for_opencl = [find_program(scripts / 'embed-opencl'), '@INPUT@', '@OUTPUT@', '@DEPFILE@']

with_opencl = cc.has_header('CL/cl.h', args: '-DCL_TARGET_OPENCL_VERSION=120', required: get_option('opencl'))
if with_opencl
  library_sources += files(
    'backend.c', 'built_in_job.c', 'built_in_programs.c', 'copies.c', 'discovery.c', 'events.c',
    'loader.c', 'memory.c', 'program.c', 'user_job.c',
  )
  # The texts that go around a user's own.
  texts = meson.project_source_root() / 'kernels/user'
  names = custom_target(output: 'names.cl', command: find_program(scripts / 'opencl-names'), capture: true)
  foreach symbol, parts : {
    'fsc_user_opencl_maths': [texts / 'maths.cl', names],
    'fsc_user_opencl_entry': [texts / 'opencl_entry.cl'],
  }
    library_sources += custom_target(
      symbol, input: parts, output: symbol + '.c',
      command: [find_program(scripts / 'embed'), symbol, '@INPUT@', '@OUTPUT@'],
    )
  endforeach
else
  library_sources += files('absent.c')
endif
