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

test_context = executable('test_context', 'test_context.c', dependencies: [cmocka, internal_dependency])
test('context', test_context, suite: ['core', 'gpu'], timeout: 300)
