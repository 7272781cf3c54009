on_display = find_program('on-display')
gl_test_glfw = dependency('glfw3')
keep_drivers = get_option('b_sanitize').contains('address') ? files('keep_drivers.c') : []
gl_test_options = {'suite': 'gl', 'timeout': 600}
if cuda_emulated
  gl_test_options += {
    'suite': ['gl', 'gpu'],
    'env': {'FILTERSCOPE_EMULATED_DEVICES': '2', 'FILTERSCOPE_EXPECT_ROUTE': 'staged'},
  }
endif

# The tests load GL for themselves, as any host does.
gl_test_support = declare_dependency(
  link_with: static_library(
    'gl-test-support',
    'host.c', 'pictures.c',
    include_directories: public_includes,
    dependencies: [cmocka, glad_dependency, gl_test_glfw],
  ),
  sources: keep_drivers,
  dependencies: [cmocka, glad_dependency, gl_test_glfw, threads],
)

foreach name : ['images', 'misuse', 'threads']
  gl_test = executable(
    'test_gl_' + name, 'test_gl_@0@.c'.format(name),
    dependencies: [gl_test_support, filterscope_dependency],
  )
  test('gl-' + name, on_display, args: gl_test, kwargs: gl_test_options)
endforeach

if with_cuda
  # A real host has a CUDA runtime of its own beside the library's; an emulated GPU has one.
  gl_test = executable(
    'test_gl_cuda_host', 'test_gl_cuda_host.c',
    dependencies: [
      gl_test_support, cuda_dependency,
      cuda_emulated ? internal_dependency : filterscope_dependency,
    ],
  )
  foreach order : ['before', 'after']
    test('gl-cuda-' + order, on_display, args: [gl_test, order], kwargs: gl_test_options)
  endforeach
endif

if cuda_emulated
  wrap_interop = []
  foreach name : ['GLGetDevices', 'GraphicsGLRegisterBuffer', 'GraphicsGLRegisterImage',
                  'GraphicsUnregisterResource', 'GraphicsResourceSetMapFlags',
                  'GraphicsMapResources', 'GraphicsUnmapResources',
                  'GraphicsResourceGetMappedPointer', 'GraphicsSubResourceGetMappedArray',
                  'Memcpy2DToArrayAsync', 'Memcpy2DFromArrayAsync']
    wrap_interop += '-Wl,--wrap=cuda' + name
  endforeach
  mocked_options = gl_test_options + {
    'env': {'FILTERSCOPE_EMULATED_DEVICES': '2', 'FILTERSCOPE_EXPECT_ROUTE': 'interop'},
  }
  foreach name : ['interop', 'images', 'misuse', 'threads', 'cuda_host']
    gl_test = executable(
      'test_mocked_' + name, 'test_gl_@0@.c'.format(name), 'mock_interop.c',
      link_args: wrap_interop,
      dependencies: [gl_test_support, internal_dependency],
    )
    test('gl-mocked-' + name, on_display, args: gl_test, kwargs: mocked_options)
  endforeach
endif

test_split = executable(
  'test_split', 'test_split.c',
  dependencies: [gl_test_support, filterscope_dependency],
)
test('split', test_split, kwargs: gl_test_options)

wrap_allocator = []
foreach name : ['malloc', 'calloc', 'aligned_alloc', 'posix_memalign', 'realloc', 'strdup',
                'strndup', 'free', 'pthread_create']
  wrap_allocator += '-Wl,--wrap=' + name
endforeach
gl_test = executable(
  'test_allocation', 'test_allocation.c', 'failing_allocator.c',
  link_args: wrap_allocator,
  dependencies: [gl_test_support, internal_dependency],
)
test('allocation', on_display, args: gl_test, suite: 'gl', timeout: 600)

# Built here too, so that it can be run where only a copy of the build is.
executable(
  'glfw_worker', '../../examples/glfw_worker.c', keep_drivers,
  dependencies: [filterscope_dependency, gl_test_glfw, dependency('gl'), threads],
)

test('abi', python, args: [pytest, files('test_abi.py')], kwargs: pytest_options, suite: 'gl')
test('worker-example', on_display,
     args: [python.full_path(), pytest, files('test_worker_example.py')],
     kwargs: pytest_options, suite: 'gl')
# Nobody installs a build that is instrumented or that emulates its GPU.
if get_option('b_sanitize') == 'none' and not cuda_emulated
  test('install', on_display, args: [python.full_path(), pytest, files('test_install.py')],
       kwargs: pytest_options, suite: 'gl')
endif
