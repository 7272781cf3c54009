test('check-layout', python, args: [pytest, files('test_check_layout.py')], kwargs: pytest_options,
     suite: 'layout')
