program_sources = files('main.c')
program_dependencies = [filterscope_dependency]
