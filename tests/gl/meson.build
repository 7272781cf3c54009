on_display = find_program('on-display')
# The tests load GL for themselves, as any host does, and reach the library by its public API.
gl_test_host = static_library(
  'gl-test-host',
  'host.c', 'pictures.c', library_glad, glad_implementation,
  dependencies: [filterscope_dependency, cmocka, dependency('glfw3')],
)
gl_test_dependencies = [
  declare_dependency(link_with: gl_test_host, sources: library_glad),
  cmocka, dependency('glfw3'), threads,
]

foreach name : ['images', 'misuse', 'threads']
  program_under_test = executable(
    'test_gl_' + name, 'test_gl_@0@.c'.format(name),
    dependencies: [gl_test_dependencies, filterscope_dependency],
  )
  test('gl-' + name, on_display, args: program_under_test, suite: 'gl', timeout: 300)
endforeach

split_test = executable(
  'test_split', 'test_split.c',
  dependencies: [gl_test_dependencies, filterscope_dependency],
)
test('split', split_test, suite: 'gl', timeout: 600)
