# Each module's sources and libraries, by its name; common/module.h says what a module is.
format_modules = {}

# FFmpeg 5.1 brought these versions. libavdevice is loaded only for a camera, so it is not linked.
ffmpeg = []
foreach name, version : {'libavformat': '>=59.27', 'libavcodec': '>=59.37', 'libavutil': '>=57.28',
                         'libswresample': '>=4.7', 'libavdevice': '>=59.7'}
  part = dependency(name, version: version, required: get_option('ffmpeg'), include_type: 'system')
  if part.found()
    ffmpeg += name == 'libavdevice' ? part.partial_dependency(compile_args: true) : part
  endif
endforeach
if ffmpeg.length() == 5
  subdir('video')
  format_modules += {'ffmpeg': [video_sources, ffmpeg]}
endif

cfitsio = dependency('cfitsio', version: '>=4', required: get_option('fits'), include_type: 'system')
if cfitsio.found()
  format_modules += {'fits': [files('fits_read.c', 'fits_stream.c', 'fits_write.c'), cfitsio]}
endif

heif = dependency('libheif', version: '>=1.15', required: get_option('heif'), include_type: 'system')
if heif.found()
  format_modules += {'heif': [files('heif.c', 'heif_picture.c'), heif]}
endif

jxl = dependency('libjxl', version: '>=0.7', required: get_option('jxl'), include_type: 'system')
jxl_threads = dependency('libjxl_threads', required: get_option('jxl'))
if jxl.found() and jxl_threads.found()
  format_modules += {'jxl': [files('jxl.c'), [jxl, jxl_threads]]}
endif

openexr = dependency('OpenEXR', version: '>=3.1', required: get_option('openexr'),
                     include_type: 'system')
if openexr.found() and add_languages('cpp', required: get_option('openexr'), native: false)
  format_modules += {
    'openexr': [files('openexr_pages.cpp', 'openexr_read.cpp', 'openexr_write.cpp'), openexr],
  }
endif
