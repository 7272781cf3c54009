if cc.has_header('CL/cl_layer.h', args: '-DCL_TARGET_OPENCL_VERSION=300') and with_opencl
  shared_module('layer', 'layer.c', name_prefix: '')
endif
foreach name : ['devices', 'own_filters']
  test('opencl-' + name, python, args: [pytest, files('test_@0@.py'.format(name))],
       kwargs: pytest_options, suite: 'opencl')
endforeach

# Two devices, and one compile of each program where PoCL would make two.
pocl = {
  'FILTERSCOPE_GPU': 'opencl',
  'POCL_DEVICES': 'pthread pthread',
  'POCL_WORK_GROUP_SPECIALIZATION': '0',
  'POCL_CACHE_DIR': meson.current_build_dir() / 'cache',
}
on_pocl = pytest_options['env'] + pocl
test('opencl-frames',
     executable('test_frames', 'test_frames.c', dependencies: [cmocka, filterscope_dependency]),
     env: on_pocl, suite: 'opencl')

# The tests that a GPU takes. They compile hundreds of programs, so they run only when asked for.
add_test_setup('usual', exclude_suites: 'opencl-filters', is_default: true)
slow = {'env': on_pocl, 'timeout': 1500, 'suite': 'opencl-filters'}
test('opencl-equals-cpu', test_device, args: ['opencl', '1', '120'], kwargs: slow)
test('opencl-formats', test_formats, args: ['opencl', '1', '100'], kwargs: slow)
test('opencl-split', test_split, args: 'opencl:0,opencl:1', kwargs: slow)
test('opencl-plans', test_plans, args: 'opencl', kwargs: slow)
foreach name : [
  'filter_table', 'filter_depths', 'sample_values', 'branches', 'masks', 'morphology', 'objects',
  'batches', 'user_filters',
]
  test('opencl-' + name, python, depends: [libfilterscope, opencv_script], kwargs: slow,
       args: [pytest, files('../filters/test_@0@.py'.format(name)), '-k', 'opencl'])
endforeach
test('opencl-commands', python, kwargs: slow,
     args: [pytest, files('../cli/test_commands_on_gpu.py', '../batch/test_batch_gpu.py')])
if with_python
  test('opencl-python', python, args: [pytest, files('../python/test_host_arrays_on_gpu.py')],
       depends: python_package, kwargs: slow + {'env': package_options['env'] + pocl})
endif
foreach name, file : {'auto': 'test_auto.py', 'window-compiling': '../viewer/test_window_opencl.py'}
  test('opencl-' + name, python, args: [pytest, files(file)],
       kwargs: slow + {'env': pytest_options['env']})
endforeach
test('opencl-window', python,
     kwargs: slow + {'env': on_pocl + {'DISPLAY': '', 'FILTERSCOPE_TEST_ROUTE': 'staged'}},
     args: [pytest, meson.current_source_dir() / '../viewer', '-k',
            'toggle_resize or every_stage or histogram or wipe or further_image_is_read or picked'])
