foreach name : ['command_line', 'config_files', 'bench', 'sweep', 'scripts', 'guards', 'recipes']
  test(name, python, args: [pytest, files('test_@0@.py'.format(name))], kwargs: pytest_options,
       suite: 'cli')
endforeach
test('commands_on_gpu', python, args: [pytest, files('test_commands_on_gpu.py')],
     kwargs: pytest_options, suite: 'gpu')
