foreach name : ['machine', 'message', 'text', 'thread']
  test(
    'platform-' + name,
    executable('test_' + name, 'test_@0@.c'.format(name),
               dependencies: [cmocka, maths, platform_dependency, filterscope_dependency]),
    suite: 'platform',
  )
endforeach
