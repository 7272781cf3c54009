test('files', executable('test_io_files', 'test_io_files.c', dependencies: [io_dependency, cmocka]),
     suite: 'io')

page_checksums = executable('page_checksums', 'page_checksums.c', dependencies: io_dependency)

foreach name : ['reading', 'samples', 'stacks', 'saving', 'corpus', 'fuzzing',
                'npy', 'fits', 'openexr', 'photo_formats', 'modules', 'video_reading',
                'video_writing']
  test(name, python, args: [pytest, files('test_@0@.py'.format(name))], kwargs: pytest_options,
       depends: [fuzz_images, page_checksums] + modules, suite: 'io')
endforeach
