library_sources += files('devices.c')
subdir('user')
subdir('cpu')
subdir('cuda')
