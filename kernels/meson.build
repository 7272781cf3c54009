# Tuned CUDA code. FOLDER/tuned.cu takes the place of that folder's definition on 8 bits, and
# FOLDER/deep.cu on other formats.
tuned_cuda = [
  'adaptive_threshold/tuned.cu',
  'arithmetic/deep.cu',
  'arithmetic/tuned.cu',
  'bilateral/tuned.cu',
  'box/deep.cu',
  'box/running_box.cu',
  'box/tuned.cu',
  'canny/tuned.cu',
  'channel/tuned.cu',
  'clahe/deep.cu',
  'clahe/tuned.cu',
  'common/copy_rows.cu',
  'common/counting/frame_histogram.cu',
  'common/separable/kernel.cu',
  'convert/deep.cu',
  'convolve/tuned.cu',
  'copy/tuned.cu',
  'distance/deep.cu',
  'equalize/deep.cu',
  'equalize/tuned.cu',
  'gaussian/deep.cu',
  'gaussian/tuned.cu',
  'hsv_range/tuned.cu',
  'mask_morphology/tuned.cu',
  'masking/deep.cu',
  'masking/tuned.cu',
  'measure/deep.cu',
  'median/bit_planes.cu',
  'median/deep.cu',
  'median/histograms.cu',
  'median/tuned.cu',
  'morphology/deep.cu',
  'morphology/shapes.cu',
  'morphology/tuned.cu',
  'move/deep.cu',
  'move/tuned.cu',
  'normalize/deep.cu',
  'normalize/tuned.cu',
  'objects/tuned.cu',
  'percentiles/deep.cu',
  'resize/deep.cu',
  'resize/tuned.cu',
  'sobel/after_box.cu',
  'sobel/deep.cu',
  'sobel/tuned.cu',
  'threshold/deep.cu',
  'threshold/tuned.cu',
  'unsharp/tuned.cu',
  'warp/deep.cu',
  'warp/tuned.cu',
]

nvcc = find_program('nvcc', '/usr/local/cuda/bin/nvcc', required: get_option('cuda'))
with_cuda = nvcc.found()
if with_cuda
  # A toolkit often refuses a C++ compiler that is newer than itself.
  trial = run_command(nvcc, '-std=c++17', '-x', 'cu', '-ptx', '/dev/null', '-o', '/dev/null', check: false)
  with_cuda = trial.returncode() == 0
  assert(with_cuda or not get_option('cuda').enabled(), 'nvcc does not work: ' + trial.stderr())
  if not with_cuda
    warning('building for the CPU alone, because nvcc does not work: ' + trial.stderr())
  endif
endif
cuda_emulated = get_option('emulator')
assert(with_cuda or not cuda_emulated, 'the emulator needs the CUDA Toolkit for its headers')
if not with_cuda
  subdir_done()
endif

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

# What to compile: for each object, its source and its own flags.
cuda_units = {}
foreach source : tuned_cuda
  cuda_units += {source.split('.')[0].underscorify(): [files(source), []]}
endforeach
foreach folder : definitions
  cuda_units += {folder + '_definition': [files('common/entry.cu'), ['-DFSC_NAME=' + folder]]}
endforeach

if cuda_emulated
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
  '-Xfatbin=-compress-all',
  '-Xcompiler=-fPIC,-fvisibility=hidden,-fno-exceptions,-fno-threadsafe-statics,-Wall',
  '-I' + meson.project_source_root(),
  '-I' + meson.project_source_root() / 'src',
  '-I' + meson.project_source_root() / 'src/include',
  '-I' + meson.current_source_dir() / 'hardware',
]
if get_option('werror')
  nvcc_arguments += ['-Werror=all-warnings', '-Xcompiler=-Werror']
endif

# A newer GPU could run the PTX, but would spend many seconds compiling it at first use.
wanted = get_option('gpu_architectures')
nvidia_smi = find_program('nvidia-smi', required: false)
if nvidia_smi.found()
  query = run_command(nvidia_smi, '--query-gpu=compute_cap', '--format=csv,noheader', check: false)
  foreach capability : query.returncode() == 0 ? query.stdout().split() : []
    if capability.version_compare('>9.0')
      wanted += capability.replace('.', '')
    endif
  endforeach
endif
known = run_command(nvcc, '--list-gpu-code', check: true).stdout().split()
architectures = []
foreach architecture : wanted
  if 'sm_' + architecture in known and architecture not in architectures
    architectures += architecture
  endif
endforeach
assert(architectures.length() > 0, 'this nvcc knows none of gpu_architectures')
message('CUDA architectures:', ' '.join(architectures))
lowest = architectures[0]
highest = architectures[0]
foreach architecture : architectures
  nvcc_arguments += '-gencode=arch=compute_@0@,code=sm_@0@'.format(architecture)
  lowest = architecture.to_int() < lowest.to_int() ? architecture : lowest
  highest = architecture.to_int() > highest.to_int() ? architecture : highest
endforeach
# A GPU with no machine code here compiles the newest PTX that is not newer than itself. The lowest
# serves any that lies between, such as a Jetson's sm_87; the highest keeps the faster instructions
# for later ones.
foreach architecture : lowest == highest ? [lowest] : [lowest, highest]
  nvcc_arguments += '-gencode=arch=compute_@0@,code=compute_@0@'.format(architecture)
endforeach

# Not Meson's cuda language, which misses changed headers and links the runtime dynamically.
nvcc_command = get_option('nvcc_launcher')
nvcc_command += [nvcc, nvcc_arguments, '-MD', '-MF', '@DEPFILE@', '-c', '@INPUT@', '-o', '@OUTPUT@']
foreach name, unit : cuda_units
  library_sources += custom_target(
    name, input: unit[0], output: name + '.o', depfile: name + '.d', command: nvcc_command + unit[1],
  )
endforeach
