data_folder = get_option('datadir')

install_subdir('../src/include/filterscope', install_dir: get_option('includedir'))
# Hosts link the shared library, so they need none of its own dependencies.
import('pkgconfig').generate(
  name: 'filterscope',
  description: 'Image-filter chains on CUDA and the CPU, into and out of OpenGL',
  libraries: ['-L${libdir}', '-lfilterscope'],
)
install_data('filterscope.desktop', install_dir: data_folder / 'applications')
install_data('filterscope.svg', install_dir: data_folder / 'icons/hicolor/scalable/apps')
