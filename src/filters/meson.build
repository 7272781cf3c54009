vector_sources += files(
  'bilateral.c',
  'box.c',
  'canny.c',
  'convolve.c',
  'gaussian.c',
  'histogram.c',
  'hysteresis.c',
  'median.c',
  'morphology.c',
  'point.c',
  'sobel.c',
)
library_sources += files('registry.c')

vector_levels = {'baseline': []}
if host_machine.cpu_family() == 'x86_64'
  vector_levels += {
    'avx2': ['-DFSC_FOR_AVX2', '-mavx2', '-mfma'],
    'avx512': ['-DFSC_FOR_AVX512', '-mfma', '-mavx512bw', '-mavx512dq', '-mavx512vl'],
  }
endif

foreach level, flags : vector_levels
  library_parts += static_library(
    'filters-' + level,
    vector_sources,
    c_args: library_arguments + flags + ['-fno-math-errno'],
    include_directories: private_includes,
    gnu_symbol_visibility: 'hidden',
    pic: true,
  )
endforeach
