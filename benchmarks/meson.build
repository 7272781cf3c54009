executable(
  'frame_to_texture', 'frame_to_texture.c',
  dependencies: [filterscope_dependency, glad_dependency, dependency('glfw3')],
)
stand = declare_dependency(
  link_with: static_library(
    'stand', 'common/pictures.c', 'common/stand.c',
    include_directories: private_includes,
    dependencies: [filterscope_dependency, io_dependency, maths],
  ),
  include_directories: '.',
  dependencies: [filterscope_dependency, io_dependency, maths],
)
executable('radius_walk', 'radius_walk.c', dependencies: stand)
executable('small_frames', 'small_frames.c', dependencies: [stand, platform_dependency])
subdir('npp')

# Against the distribution's own build of stb_image_write.
executable(
  'png_saving', 'png_saving.c',
  dependencies: [io_dependency, maths, dependency('stb', required: false, disabler: true)],
)
executable('device_memory', 'device_memory.c', dependencies: filterscope_dependency)
executable('user_filter', 'user_filter.c', dependencies: [filterscope_dependency, platform_dependency])
