library_sources += files('handover.c')
