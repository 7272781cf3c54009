# Python loads the library itself here, so AddressSanitizer's runtime must be loaded first.
binding_options = pytest_options
if get_option('b_sanitize').contains('address')
  runtime = 'libasan.so'
  if cc.get_id() == 'clang'
    runtime = 'libclang_rt.asan-@0@.so'.format(host_machine.cpu_family())
  endif
  runtime = run_command(cc.cmd_array(), '-print-file-name=' + runtime, check: true).stdout().strip()
  binding_options += {
    'env': pytest_options['env'] + {
      'LD_PRELOAD': runtime,
      'ASAN_OPTIONS': 'detect_leaks=0',
      # Reports go straight to the log. Left to the run without sanitizers are the table's large
      # frames and its comparisons with OpenCV, and the middle level of vectors.
      'PYTEST_ADDOPTS': '--capture=sys -k "not (filter_table and (large or opencv)) and not avx2"',
    },
  }
endif

foreach name : [
  'filter_table', 'filter_depths', 'filter_properties', 'sample_values', 'frame_formats',
  'branches', 'two_inputs', 'masks', 'geometry', 'large_deep_frames', 'filter_manual',
  'user_compiling', 'descriptions',
]
  test(
    name, python,
    args: [pytest, files('test_@0@.py'.format(name))],
    depends: [libfilterscope, opencv_script],
    kwargs: binding_options,
    suite: 'filters',
  )
endforeach

foreach name : ['objects', 'batches', 'morphology']
  test(
    name, python,
    args: [pytest, files('test_@0@.py'.format(name))],
    depends: [libfilterscope, opencv_script],
    kwargs: binding_options,
    suite: ['filters', 'gpu'],
  )
endforeach

test(
  'portable_filters', python,
  args: [pytest, files('test_user_filters.py')],
  depends: [libfilterscope, opencv_script],
  kwargs: binding_options,
  suite: ['filters', 'gpu'],
)

test(
  'export', python,
  args: [pytest, files('test_export.py')],
  depends: program,
  kwargs: pytest_options,
  suite: 'filters',
)
