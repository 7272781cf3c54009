foreach name : [
  'command_line', 'config_files', 'bench', 'sweep', 'scripts', 'guards', 'recipes', 'own_filters',
  'check',
]
  test(name, python, args: [pytest, files('test_@0@.py'.format(name))], kwargs: pytest_options,
       suite: 'cli')
endforeach
foreach name : ['commands_on_gpu', 'own_filters_on_gpu']
  test(name, python, args: [pytest, files('test_@0@.py'.format(name))], kwargs: pytest_options,
       suite: 'gpu')
endforeach
