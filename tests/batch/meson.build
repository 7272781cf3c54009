foreach name : ['batch', 'depths', 'pages', 'raw_video', 'branches', 'measure', 'batch_gpu']
  test(name, python, args: [pytest, files('test_@0@.py'.format(name))], kwargs: pytest_options,
       suite: 'batch')
endforeach
foreach name : ['auto', 'fast_jpeg']
  test(name, python, args: [pytest, files('test_@0@.py'.format(name))], kwargs: pytest_options,
       suite: ['batch', 'gpu'])
endforeach
if cuda_emulated and with_nvjpeg and with_jpeg
  subdir('nvjpeg')
endif

test(
  'cpu-first',
  executable('test_cpu_first', 'test_cpu_first.c', '../../src/cli/common/cpu_first.c',
             dependencies: [cmocka, io_dependency]),
  suite: 'batch',
)

test(
  'fuzz-file-list',
  executable('fuzz_file_list', 'fuzz_file_list.c', '../../src/cli/batch/file_list.c',
             c_args: fuzz_arguments,
             dependencies: [fuzz_driver, filterscope_dependency, platform_dependency]),
  args: ['--runs', '20000', '--seed', '1', files('file_list_seed.txt')],
  suite: 'batch',
)
