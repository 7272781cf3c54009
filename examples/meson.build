# A project of its own, built against the installed library:
#   meson setup build-examples examples && meson compile -C build-examples
project('filterscope-examples', 'c',
        default_options: ['c_std=gnu11', 'cpp_std=c++17', 'warning_level=2'])

filterscope = dependency('filterscope')
executable('host_memory', 'host_memory.c', dependencies: filterscope)

glfw = dependency('glfw3', required: false, disabler: true)
gl = dependency('gl', required: false, disabler: true)
executable('glfw_worker', 'glfw_worker.c',
           dependencies: [filterscope, glfw, gl, dependency('threads')])

if add_languages('cpp', required: false, native: false)
  qt = dependency('qt6', modules: ['Core', 'Gui', 'Widgets', 'OpenGL', 'OpenGLWidgets'],
                  required: false, disabler: true)
  executable('qt_slider', 'qt_slider.cpp', dependencies: [filterscope, qt])
endif
