stb = dependency('stb', required: false)
if not stb.found()
  stb = declare_dependency()
  cc.has_header('stb_image.h', required: true)
endif
stb = stb.partial_dependency(compile_args: true, includes: true).as_system()

jpeg = dependency('libjpeg', required: get_option('jpeg'))
spng = dependency('spng', required: get_option('spng'))
tiff = dependency('libtiff-4', required: get_option('tiff'))
webp = dependency('libwebp', required: get_option('webp'))
isal = dependency('libisal', required: get_option('isal'))
# giflib itself installs no pkg-config file.
gif = cc.find_library('gif', has_headers: 'gif_lib.h', required: get_option('gif'))
lcms = dependency('lcms2', required: get_option('lcms'))

# IJG's libjpeg has the same name, but not libjpeg-turbo's RGBA.
with_jpeg = jpeg.found() and cc.has_header_symbol(
  'jpeglib.h', 'JCS_ALPHA_EXTENSIONS', prefix: '#include <stdio.h>', dependencies: jpeg,
  required: get_option('jpeg'))

# Only the header is needed here: the library is loaded at run time.
nvjpeg_option = get_option('nvjpeg').require(with_cuda, error_message: 'nvJPEG needs CUDA')
nvjpeg_headers = with_cuda ? [cuda_headers] : []
if get_option('nvjpeg_include') != ''
  nvjpeg_headers += declare_dependency(compile_args: ['-isystem', get_option('nvjpeg_include')])
endif
with_nvjpeg = cc.has_header('nvjpeg.h', dependencies: nvjpeg_headers, required: nvjpeg_option)

subdir('modules')

# The fuzz targets compile these again, with coverage.
decoder_sources = files(
  'common/buffer.c',
  'common/crc32.c',
  'common/module.c',
  'common/notes.c',
  'common/png_chain.c',
  'common/png_chunk.c',
  'decoders/animation.c',
  'decoders/bmp.c',
  'decoders/colour/code_points.c',
  'decoders/colour/colour.c',
  'decoders/colour/light.c',
  'decoders/decoding.c',
  'decoders/exif.c',
  'decoders/finish.c',
  'decoders/gif/gif_file.c',
  'decoders/jpeg/jpeg_file.c',
  'decoders/jpeg/jpeg_huffman.c',
  'decoders/jpeg/jpeg_plain.c',
  'decoders/jpeg/jpeg_repair.c',
  'decoders/jpeg/jpeg_segment.c',
  'decoders/npy/npy.c',
  'decoders/npy/npy_header.c',
  'decoders/orientation.c',
  'decoders/png/png_file.c',
  'decoders/pnm.c',
  'decoders/psd.c',
  'decoders/radiance.c',
  'decoders/samples.c',
  'decoders/stb_formats.c',
  'decoders/table.c',
  'decoders/tga.c',
  'decoders/unsupported_formats.c',
  'decoders/video_container.c',
  'image.c',
)
io_sources = files(
  'codecs.c',
  'common/chain_text.c',
  'devices/cached_context.c',
  'devices/device_choice.c',
  'devices/device_opening.c',
  'devices/opencl_check.c',
  'devices/opencl_survey.c',
  'devices/opencl_verdict.c',
  'encoders/encoding.c',
  'encoders/npy.c',
  'encoders/png_file.c',
  'encoders/png_filter.c',
  'encoders/pnm.c',
  'encoders/table.c',
  'export/command_line.c',
  'export/export.c',
  'export/opencv.c',
  'export/python.c',
  'export/python_values.c',
  'files/file.c',
  'files/folder.c',
  'files/source.c',
  'files/user_folders.c',
  'named_images.c',
  'sample.c',
  'save.c',
  'tables/fields.c',
  'tables/object_table.c',
  'user_filters/filter_files.c',
  'user_filters/transparency.c',
  'user_filters/trial.c',
  'user_filters/trial_child.c',
  'user_filters/trial_link.c',
  'video/camera.c',
  'video/raw_reader.c',
)
io_sources += custom_target(
  'embedded OpenCV script',
  input: opencv_script,
  output: 'export_opencv_source.c',
  command: [find_program('../../scripts/embed'), 'export_opencv_source', '@INPUT@', '@OUTPUT@'],
)
if with_jpeg
  decoder_sources += files('decoders/jpeg/jpeg_turbo.c')
  io_sources += files('encoders/jpeg_turbo.c', 'common/jpeg_errors.c')
else
  io_sources += files('encoders/jpeg_stb.c')
endif
if spng.found()
  decoder_sources += files('decoders/png/png_spng.c')
endif
decoder_sources += files(gif.found() ? 'decoders/gif/gif_giflib.c' : 'decoders/gif/gif_stb.c')
decoder_sources += files(lcms.found() ? 'decoders/colour/icc_lcms.c' : 'decoders/colour/icc_none.c')
io_sources += files(isal.found() ? 'encoders/png_isal.c' : 'encoders/png_stb.c')
if tiff.found()
  decoder_sources += files(
    'decoders/tiff/tiff.c',
    'decoders/tiff/tiff_layout.c',
    'decoders/tiff/tiff_metadata.c',
    'decoders/tiff/tiff_pages.c',
    'decoders/tiff/tiff_samples.c',
  )
  io_sources += files('encoders/tiff.c', 'files/tiff_stream.c')
endif
if webp.found()
  decoder_sources += files('decoders/webp.c')
  io_sources += files('encoders/webp.c')
endif
if with_nvjpeg
  io_sources += files('nvjpeg/functions.c', 'nvjpeg/gpu_jpeg.c', 'nvjpeg/hardware_decoder.c')
else
  io_sources += files('nvjpeg/absent.c')
endif

io_arguments = []
foreach name, found : {'JPEG': with_jpeg, 'SPNG': spng.found(), 'TIFF': tiff.found(),
                       'WEBP': webp.found(), 'LCMS': lcms.found(), 'GIF': gif.found(),
                       'ISAL': isal.found()}
  io_arguments += '-DIO_WITH_@0@=@1@'.format(name, found.to_int())
endforeach
io_needs = [cjson, filterscope_dependency, platform_dependency, maths, stb, jpeg, spng, tiff, webp, lcms]
io_needs += [gif, isal] + (with_nvjpeg ? nvjpeg_headers : [])

stb_library = static_library(
  'filterscope-stb',
  'common/stb.c',
  # stb's JPEG writer shifts bits out of a signed number on purpose.
  c_args: io_arguments + ['-w', '-fno-sanitize=shift'],
  include_directories: private_includes,
  dependencies: stb,
)
io_library = static_library(
  'filterscope-io',
  decoder_sources + io_sources + sample_source,
  c_args: io_arguments + ['-DIO_MODULES="@0@"'.format(' '.join(format_modules.keys()))],
  include_directories: private_includes,
  implicit_include_directories: false,
  dependencies: io_needs,
  link_with: stb_library,
)
io_dependency = declare_dependency(
  link_with: io_library,
  include_directories: private_includes,
  dependencies: [filterscope_dependency, platform_dependency],
)
