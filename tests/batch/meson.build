foreach name : ['batch', 'depths', 'pages', 'raw_video', 'branches', 'measure', 'batch_gpu']
  test(name, python, args: [pytest, files('test_@0@.py'.format(name))], kwargs: pytest_options,
       suite: 'batch')
endforeach

test(
  'fuzz-file-list',
  executable('fuzz_file_list', 'fuzz_file_list.c', '../../src/cli/batch/file_list.c',
             c_args: fuzz_arguments,
             dependencies: [fuzz_driver, filterscope_dependency, platform_dependency]),
  args: ['--runs', '20000', '--seed', '1', files('file_list_seed.txt')],
  suite: 'batch',
)
