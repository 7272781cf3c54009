library_sources += files('error.c', 'frame.c', 'options.c', 'version.c')
