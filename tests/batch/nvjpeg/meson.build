# One source stands in for both libraries. The tests put this folder in LD_LIBRARY_PATH.
nvjpeg_major = cc.get_define('NVJPEG_VER_MAJOR', prefix: '#include <nvjpeg.h>',
                             dependencies: nvjpeg_headers)
foreach name, version : {'nvjpeg': nvjpeg_major, 'cuda': '1'}
  shared_library(name, 'stand_in.c', soversion: version, c_args: '-Wno-unused-parameter',
                 dependencies: [nvjpeg_headers, jpeg])
endforeach
