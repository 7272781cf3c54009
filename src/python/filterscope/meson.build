# This folder of the build is the package, so that tests can import it from there.
package_folder = interpreter.get_install_dir(pure: false) / 'filterscope'
installation = {
  'install': get_option('wheel'),
  'install_dir': package_folder,
  'install_tag': 'python-runtime',
}

python_package = [
  shared_module(
    '_native',
    native_sources,
    name_prefix: '',
    name_suffix: 'abi3.so',
    # The stable ABI, so that one wheel serves Python 3.10 and every later one.
    c_args: ['-DPy_LIMITED_API=0x030A0000', '-DPY_SSIZE_T_CLEAN'],
    include_directories: private_includes,
    dependencies: [python_headers.partial_dependency(compile_args: true, includes: true),
                   library_dependencies],
    # It holds the library, and hides it from any other copy in the process.
    link_with: library_archive,
    link_args: '-Wl,--exclude-libs,ALL',
    gnu_symbol_visibility: 'hidden',
    kwargs: installation,
  ),
]
foreach name : [
  '__init__.py', '_chain.py', '_contexts.py', '_images.py', '_layouts.py', '_libraries.py',
  '_measuring.py', '_native.pyi', '_running.py', '_stage.py', '_viewer.py', 'py.typed',
]
  python_package += custom_target(
    'python ' + name, input: name, output: name, command: ['cp', '@INPUT@', '@OUTPUT@'],
    build_by_default: true, kwargs: installation,
  )
endforeach
