test('files', executable('test_io_files', 'test_io_files.c', dependencies: [io_dependency, cmocka]),
     suite: 'io')

foreach name : ['reading', 'samples', 'stacks', 'saving', 'corpus', 'fuzzing',
                'npy', 'fits', 'openexr', 'photo_formats', 'modules']
  test(name, python, args: [pytest, files('test_@0@.py'.format(name))], kwargs: pytest_options,
       depends: [fuzz_images] + modules, suite: 'io')
endforeach
