foreach name : ['workbench', 'new_version']
  test(
    name.replace('_', '-'),
    executable(
      'test_' + name,
      'test_@0@.c'.format(name), '../../src/io/chain_source.c', '../../src/io/config_file.c',
      built_in_config,
      link_with: viewer_library,
      dependencies: [cmocka, io_dependency, maths, threads],
    ),
    suite: 'viewer',
  )
endforeach

shared_module('mock-camera', 'mock_camera.c', name_prefix: '',
              override_options: ['b_sanitize=none'], # xdotool inherits it
              dependencies: cc.find_library('dl', required: false))

# The program as it is without Dear ImGui. The tests take its presence to mean that the real one
# has the panel.
if with_panel
  executable('filterscope-keys-only', program_sources,
             dependencies: [keys_only_dependency, font_dependency, cjson, stb])
endif

foreach name : [
  'basics', 'panel', 'compare', 'deep', 'geometry', 'branches', 'measure', 'files', 'load', 'work',
  'live', 'wayland', 'video', 'chains', 'opening', 'screen', 'mouse', 'python',
]
  test('window-' + name, python, args: [pytest, files('test_window_@0@.py'.format(name))],
       kwargs: pytest_options, suite: 'viewer')
endforeach

if cuda_emulated
  emulated_window_options = pytest_options + {
    'env': pytest_options['env'] + {
      'DISPLAY': '',
      'FILTERSCOPE_TEST_ROUTE': 'staged',
      'FILTERSCOPE_TEST_EMULATED': '1',
    },
  }
  test('window-emulated', python, kwargs: emulated_window_options, suite: ['viewer', 'gpu'],
       args: [pytest, meson.current_source_dir(), '-k',
              'emulated or toggle_resize or every_stage or histogram or wipe or live_video'
              + ' or each_side or images_units or moved_result or through_geometry'
              + ' or further_image_is_read or picked or raw_kernel'])
endif
