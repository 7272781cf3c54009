library_sources += files('devices.c')
subdir('cpu')
subdir('cuda')
