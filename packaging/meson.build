data_folder = get_option('datadir')

install_subdir('../src/include/filterscope', install_dir: get_option('includedir'))
# Hosts link the shared library, so they need none of its own dependencies.
import('pkgconfig').generate(
  name: 'filterscope',
  description: 'Image-filter chains on CUDA and the CPU, into and out of OpenGL',
  libraries: ['-L${libdir}', '-lfilterscope'],
)
install_data('../config.schema.json', install_dir: data_folder / 'filterscope')
install_data('filterscope.desktop', install_dir: data_folder / 'applications')
install_data('filterscope.svg', install_dir: data_folder / 'icons/hicolor/scalable/apps')
install_subdir('../examples', install_dir: data_folder / 'doc/filterscope')
install_data('../README.md', '../LICENSE', install_dir: data_folder / 'doc/filterscope')
install_subdir('../docs', install_dir: data_folder / 'doc/filterscope')

# Both are made from the program's own help, so neither can fall behind it.
if meson.can_run_host_binaries()
  describe = [find_program('describe'), program, '@INPUT@', '@OUTPUT@']
  custom_target(
    'man-page', input: 'filterscope.1.in', output: 'filterscope.1', command: describe,
    install: true, install_dir: get_option('mandir') / 'man1',
  )
  custom_target(
    'completion', input: 'completion.bash.in', output: 'filterscope.bash', command: describe,
    install: true, install_dir: data_folder / 'bash-completion/completions',
  )
endif
