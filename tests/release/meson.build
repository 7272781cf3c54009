test('released-files', python, args: [pytest, files('test_released_files.py')],
     kwargs: pytest_options, suite: 'release')
test('cuda-fallback', python, args: [pytest, files('test_cuda_fallback.py')],
     kwargs: pytest_options, suite: 'scripts')
