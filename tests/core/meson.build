test_device = executable(
  'test_device', 'test_device.c', 'random_case.c',
  include_directories: private_includes,
  dependencies: [cmocka, maths, filterscope_dependency, io_dependency],
)
test('fused-cpu', test_device, args: ['cpu', '4', '300'], suite: 'core', timeout: 600)
test(
  'cuda-equals-cpu', test_device,
  args: cuda_emulated ? ['cuda', '3', '200'] : ['cuda', '6', '1300'],
  suite: 'gpu', timeout: 900,
)
test(
  'cuda-definitions', test_device,
  args: cuda_emulated ? ['cuda', '1', '50'] : ['cuda', '2', '400'],
  env: {'FILTERSCOPE_KERNELS': 'portable'},
  suite: 'gpu', timeout: 900,
)

test_formats = executable(
  'test_formats', 'test_formats.c', 'random_case.c',
  dependencies: [cmocka, maths, filterscope_dependency],
  include_directories: private_includes,
)
test('formats-cpu', test_formats, args: ['cpu', '2', '200'], suite: 'core', timeout: 600)
test('formats-split', test_formats, args: ['cpu,cpu', '1', '60'], suite: 'core', timeout: 600)
test(
  'formats-cuda', test_formats,
  args: cuda_emulated ? ['cuda', '1', '120'] : ['cuda', '3', '1300'],
  suite: 'gpu', timeout: 900,
)

test('units', executable('test_units', 'test_units.c', dependencies: [cmocka, maths, filterscope_dependency]),
     suite: 'core')

test_context = executable('test_context', 'test_context.c', dependencies: [cmocka, internal_dependency])
test('context', test_context, suite: ['core', 'gpu'], timeout: 300)

# A filter of the tests' own, built as the library's are.
probe_flags = ['-DFSC_NAME=probe', '-I' + meson.current_source_dir()]
probe = [files('../../src/filters/kernel.c')]
probe += custom_target('probe text', input: 'kernels/probe/definition.h', output: 'probe_text.c',
                       depfile: 'probe_text.d', command: [embed_for_opencl, 'fsc_probe_text'])
probe_entry = files('../../kernels/common/entry.cu')
if cuda_emulated
  probe += configure_file(input: probe_entry, output: 'probe.cpp', copy: true)
elif with_cuda
  probe += custom_target('probe', input: probe_entry, output: 'probe.o', depfile: 'probe.d',
                         command: nvcc_command + probe_flags)
endif
test_plans = executable(
  'test_plans', 'test_plans.c', probe,
  c_args: probe_flags,
  cpp_args: cuda_emulated ? probe_flags + emulator_arguments : [],
  dependencies: [cmocka, internal_dependency],
)
test('plans', test_plans, args: 'cpu', suite: 'core')
test('plans-cuda', test_plans, args: 'cuda', suite: 'gpu')
