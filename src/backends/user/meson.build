library_sources += files('advice.c', 'messages.c', 'program.c')

# Text that is compiled around a user's filter, when that is first run.
foreach name : ['prelude', 'cpu_entry']
  library_sources += custom_target(
    'embedded ' + name,
    input: '../../../kernels/user' / name + '.h',
    output: name + '_text.c',
    command: [find_program('../../../scripts/embed'), 'fsc_user_' + name, '@INPUT@', '@OUTPUT@'],
  )
endforeach
