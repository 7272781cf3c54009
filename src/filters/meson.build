# Tuned CPU code. FOLDER/cpu.c takes the place of that folder's definition on 8 bits, and
# FOLDER/cpu_deep.c on other formats.
tuned_cpu = [
  'adaptive_threshold/cpu.c',
  'arithmetic/cpu.c',
  'arithmetic/cpu_deep.c',
  'bilateral/cpu.c',
  'box/cpu.c',
  'box/cpu_deep.c',
  'box/cpu_floats.c',
  'canny/cpu.c',
  'canny/hysteresis.c',
  'channel/cpu.c',
  'clahe/cpu.c',
  'common/deep_counts.c',
  'common/histogram.c',
  'common/level_table.c',
  'common/plain_rows.c',
  'convert/cpu_deep.c',
  'convolve/cpu.c',
  'copy/cpu.c',
  'distance/cpu_deep.c',
  'equalize/cpu.c',
  'equalize/cpu_deep.c',
  'gaussian/cpu.c',
  'gaussian/cpu_deep.c',
  'histogram/cpu_deep.c',
  'hsv_range/cpu.c',
  'levels/cpu_deep.c',
  'mask_morphology/cpu.c',
  'masking/cpu.c',
  'masking/cpu_deep.c',
  'measure/cpu_deep.c',
  'median/cpu.c',
  'median/cpu_deep.c',
  'median/cpu_pixels.c',
  'median/cpu_ranks.c',
  'morphology/cpu.c',
  'morphology/cpu_deep.c',
  'move/cpu.c',
  'move/cpu_deep.c',
  'normalize/cpu_deep.c',
  'objects/cpu.c',
  'objects/labelling.c',
  'percentiles/cpu_deep.c',
  'resize/cpu.c',
  'resize/cpu_deep.c',
  'resize/cpu_halves.c',
  'resize/cpu_pairs.c',
  'resize/cpu_taps.c',
  'sobel/cpu.c',
  'sobel/cpu_deep.c',
  'threshold/cpu.c',
  'threshold/cpu_deep.c',
  'unsharp/cpu.c',
  'unsharp/cpu_deep.c',
  'warp/cpu.c',
  'warp/cpu_deep.c',
]
# Fast forms, which OpenCL runs in a definition's place: kernels/FOLDER/NAME.h, in the order in which
# they are tried.
fast_forms = {
  'bilateral': ['form'],
  'box': ['form'],
  'gaussian': ['form'],
  'mask_morphology': ['form'],
  'median': ['sorting_form', 'planes_form'],
  'morphology': ['rectangle_form', 'shape_form'],
  'sobel': ['form'],
  'unsharp': ['form'],
}
# Every definition's functions take the same arguments, and some tuned code includes its definition.
kernel_arguments = ['-fno-math-errno', '-Wno-unused-parameter']
foreach level, flags : vector_levels
  library_parts += static_library(
    'tuned-' + level,
    vector_sources, tuned_cpu,
    c_args: library_arguments + flags + kernel_arguments,
    include_directories: private_includes,
    implicit_include_directories: false,
    gnu_symbol_visibility: 'hidden',
    pic: true,
  )
endforeach

tuned_files = {
  'cpu.c': '-DFSC_HAS_CPU',
  'cpu_deep.c': '-DFSC_HAS_DEEP_CPU',
  'tuned.cu': '-DFSC_HAS_CUDA',
  'deep.cu': '-DFSC_HAS_DEEP_CUDA',
}
foreach folder : definitions
  # For each piece of portable code: its symbol, its file, and the C and flags that describe it.
  pieces = []
  each_form = ''
  foreach name : fast_forms.get(folder, [])
    symbol = 'fsc_@0@_@1@'.format(folder, name)
    path = 'kernels' / folder / name + '.h'
    pieces += [[symbol, path, 'form.c', ['-DFSC_FORM=' + symbol, '-DFSC_FORM_FILE="@0@"'.format(path)]]]
    each_form += 'ENTRY(@0@)'.format(symbol)
  endforeach
  flags = ['-DFSC_NAME=' + folder, '-DFSC_EACH_FORM(ENTRY)=' + each_form]
  foreach file, flag : tuned_files
    flags += folder / file in tuned_cpu + tuned_cuda ? flag : []
  endforeach
  pieces += [['fsc_' + folder, 'kernels' / folder / 'definition.h', 'kernel.c', flags]]

  foreach piece : pieces
    text = custom_target(
      piece[0] + '_text',
      input: meson.project_source_root() / piece[1],
      output: piece[0] + '_text.c',
      depfile: piece[0] + '_text.d',
      command: [embed_for_opencl, piece[0] + '_text'],
    )
    library_parts += static_library(
      'kernel-' + piece[0],
      piece[2], text,
      c_args: library_arguments + kernel_arguments + piece[3],
      include_directories: private_includes,
      implicit_include_directories: false,
      gnu_symbol_visibility: 'hidden',
      pic: true,
    )
  endforeach
endforeach

library_sources += files(
  'branches.c',
  'gaussian/taps.c',
  'lowering.c',
  'mask_morphology/lower.c',
  'registry.c',
  'stage.c',
  'statistics.c',
  'user/filter.c',
)
library_sources += configure_file(
  output: 'filter_list.h',
  configuration: {
    'FSC_EACH_FILTER(ENTRY)': 'ENTRY(' + ') ENTRY('.join(filter_names) + ')',
    'FSC_EACH_FOLDER(ENTRY)': 'ENTRY(' + ') ENTRY('.join(filter_folders) + ')',
  },
)
exports = []
foreach folder : filter_folders
  library_sources += files(folder / 'descriptor.c')
  exports += files(folder / 'export.py')
endforeach

opencv_script = custom_target(
  'filters in OpenCV',
  input: ['opencv_script.py', exports],
  output: 'opencv_script.py',
  command: [find_program('../../scripts/join-exports'), '@OUTPUT@', '@INPUT@'],
  build_by_default: true,
)
