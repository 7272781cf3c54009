cmocka = dependency('cmocka', required: false, disabler: true)
if not cmocka.found()
  warning('cmocka is missing, so the C tests are not built; scripts/test installs it')
endif

# The distribution's Python packages belong to its own interpreter, which may not be first on PATH.
python = find_program('/usr/bin/python3', 'python3', required: false, disabler: true)
if python.found() and run_command(python, '-c', 'import pytest', check: false).returncode() != 0
  warning('pytest is missing, so the tests of the program are left out; scripts/test installs it')
  python = disabler()
endif

# test(NAME, python, args: [pytest, files('test_NAME.py')], kwargs: pytest_options, suite: AREA)
pytest = ['-B', '-m', 'pytest', '-q', '-ra', '-p', 'no:cacheprovider']
pytest_options = {
  'env': {'FILTERSCOPE_BUILD': meson.project_build_root(), 'FILTERSCOPE_MESON_TEST': '1'},
  'timeout': 600,
}

foreach area : [
  'fuzz', 'platform', 'core', 'chain', 'filters', 'user_filters', 'gl',
  'io', 'cli', 'batch', 'viewer', 'python', 'layout', 'release', 'opencl',
]
  subdir(area)
endforeach
