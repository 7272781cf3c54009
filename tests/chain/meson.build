# A locale with a decimal comma, made here because few machines have one installed.
localedef = find_program('localedef', required: false)
locales = []
if localedef.found() and import('fs').exists('/usr/share/i18n/locales/tr_TR')
  locales = custom_target(
    'turkish',
    output: 'turkish.log',
    capture: true,
    command: [localedef, '-i', 'tr_TR', '-f', 'ISO-8859-9', '@OUTDIR@/tr_TR'],
  )
endif

foreach name : ['chain', 'config', 'branches', 'filter_set']
  test(
    name,
    executable('test_' + name, 'test_@0@.c'.format(name),
               dependencies: [cmocka, maths, filterscope_dependency]),
    env: {'LOCPATH': meson.current_build_dir()},
    depends: locales,
    suite: 'chain',
  )
endforeach

# The parsers again, with coverage; the linker takes the rest from the library's archive.
covered_chain = static_library(
  'covered-chain',
  chain_sources,
  c_args: fuzz_arguments,
  include_directories: private_includes,
  dependencies: cjson,
)
test(
  'config-scaling',
  executable('test_scaling', 'test_scaling.c',
             link_whole: covered_chain, dependencies: [cmocka, internal_dependency]),
  suite: 'chain',
)
test(
  'config-writing',
  executable('test_writing', 'test_writing.c', dependencies: [cmocka, cjson, filterscope_dependency]),
  suite: 'chain',
)
test(
  'filter_files',
  executable('test_filter_files', 'test_filter_files.c', dependencies: [cmocka, internal_dependency]),
  suite: 'chain',
)
test('messages', python, args: [pytest, files('test_messages.py')], kwargs: pytest_options,
     suite: 'chain')

config_seeds = files(
  'seeds/empty.jsonc', 'seeds/remarked.jsonc', 'seeds/tight.jsonc', 'seeds/wide.jsonc',
)
foreach name, seeds : {'spec': files('seeds/spec.txt'), 'config': config_seeds,
                       'config_edit': config_seeds,
                       'filter_file': files('seeds/portable.txt', 'seeds/raw.txt')}
  test(
    'fuzz-' + name,
    executable('fuzz_' + name, 'fuzz_@0@.c'.format(name),
               link_whole: covered_chain, dependencies: [fuzz_driver, internal_dependency]),
    args: ['--runs', '20000', '--seed', '1', seeds],
    suite: 'chain',
    timeout: 300,
  )
endforeach
