cmocka = dependency('cmocka', required: false, disabler: true)
if not cmocka.found()
  warning('cmocka is missing, so the C tests are not built; scripts/test installs it')
endif

foreach area : ['core', 'chain', 'filters', 'gpu', 'gl', 'io', 'cli', 'batch', 'viewer']
  subdir(area)
endforeach
