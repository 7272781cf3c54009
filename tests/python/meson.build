if not with_python
  subdir_done()
endif

# PyTorch, CuPy and Dask are used where this interpreter has them. The wheel's step of CI does.
package_options = binding_options + {
  'env': binding_options['env'] + {'PYTHONPATH': meson.project_build_root() / 'src/python'},
}
foreach name : ['arrays', 'chains', 'parallel', 'streams', 'manual', 'host_arrays_on_gpu']
  test('python-' + name, python, args: [pytest, files('test_@0@.py'.format(name))],
       depends: [python_package, program], kwargs: package_options, suite: 'python')
endforeach
