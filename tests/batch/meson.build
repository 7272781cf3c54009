foreach name : ['batch', 'raw_video', 'batch_gpu']
  test(name, python, args: [pytest, files('test_@0@.py'.format(name))], kwargs: pytest_options,
       suite: 'batch')
endforeach
