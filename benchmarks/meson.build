executable(
  'frame_to_texture', 'frame_to_texture.c',
  dependencies: [filterscope_dependency, glad_dependency, dependency('glfw3')],
)
subdir('npp')

# Against the distribution's own build of stb_image_write.
executable(
  'png_saving', 'png_saving.c',
  dependencies: [io_dependency, maths, dependency('stb', required: false, disabler: true)],
)
executable('device_memory', 'device_memory.c', dependencies: filterscope_dependency)
executable('user_filter', 'user_filter.c', dependencies: [filterscope_dependency, platform_dependency])
