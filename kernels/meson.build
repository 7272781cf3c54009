fs = import('fs')

nvcc = find_program('nvcc', '/usr/local/cuda/bin/nvcc', required: get_option('cuda'))
with_cuda = nvcc.found()
cuda_emulated = get_option('emulator')
assert(with_cuda or not cuda_emulated, 'the emulator needs the CUDA Toolkit for its headers')
if not with_cuda
  subdir_done()
endif

kernel_sources = [
  'bilateral.cu',
  'box.cu',
  'canny.cu',
  'convolve.cu',
  'gaussian.cu',
  'histogram.cu',
  'median.cu',
  'median_histogram.cu',
  'median_planes.cu',
  'morphology.cu',
  'point.cu',
  'running_box.cu',
  'separable.cu',
  'sobel.cu',
]

# nvcc knows where its own toolkit is, however that was packaged. Debian's is in the usual folders.
cuda_includes = []
cuda_library_folders = []
foreach word : run_command(nvcc, '--dryrun', '-x', 'cu', '/dev/null', check: false).stderr().split()
  word = word.split('=')[-1].strip('"')
  if word.startswith('-I/') and cuda_includes.length() == 0
    cuda_includes += ['-isystem', word.substring(2)]
  elif word.startswith('-L/') and not word.endswith('stubs')
    cuda_library_folders += word.substring(2)
  endif
endforeach
cuda_headers = declare_dependency(compile_args: cuda_includes)

if cuda_emulated
  kernel_files = files(kernel_sources)
  subdir_done()
endif

# Linked statically, so that the library needs no CUDA library and starts with no driver.
cuda_dependency = declare_dependency(
  dependencies: [
    cuda_headers,
    cc.find_library('cudart_static', dirs: cuda_library_folders),
    cc.find_library('dl', required: false),
    cc.find_library('rt', required: false),
    threads,
  ],
)

nvcc_arguments = [
  '-std=c++17',
  '-O3',
  '--fmad=false',
  '-lineinfo',
  '-DFSC_WITH_CUDA=1',
  '-Xfatbin=-compress-all',
  '-Xcompiler=-fPIC,-fvisibility=hidden,-fno-exceptions,-fno-threadsafe-statics,-Wall',
  '-I' + meson.project_source_root() / 'src',
  '-I' + meson.project_source_root() / 'src/include',
  '-I' + meson.current_source_dir() / 'hardware',
]
if get_option('werror')
  nvcc_arguments += ['-Werror=all-warnings', '-Xcompiler=-Werror']
endif
architectures = get_option('gpu_architectures')
foreach architecture : architectures
  nvcc_arguments += '-gencode=arch=compute_@0@,code=sm_@0@'.format(architecture)
endforeach
nvcc_arguments += '-gencode=arch=compute_@0@,code=compute_@0@'.format(architectures[-1])

# Not Meson's cuda language, which misses changed headers and links the runtime dynamically.
foreach source : kernel_sources
  library_sources += custom_target(
    source,
    input: source,
    output: fs.stem(source) + '.o',
    depfile: fs.stem(source) + '.d',
    command: [nvcc, nvcc_arguments, '-MD', '-MF', '@DEPFILE@', '-c', '@INPUT@', '-o', '@OUTPUT@'],
  )
endforeach
