executable(
  'frame_to_texture', 'frame_to_texture.c', library_glad, glad_implementation,
  dependencies: [filterscope_dependency, dependency('glfw3')],
)
subdir('npp')
