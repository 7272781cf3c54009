deep_stencil.o: /tmp/w/cpu/src/backends/cpu/deep_stencil.c \
 /tmp/w/cpu/src/backends/cpu/deep_stencil.h \
 /tmp/w/cpu/src/backends/cpu/stencil.h /tmp/w/cpu/src/backends/cpu/code.h \
 /tmp/w/cpu/src/backends/cpu/tasks.h /tmp/w/cpu/src/backends/cpu/level.h \
 o/include/filterscope/error.h o/include/filterscope/api.h \
 o/base/arithmetic.h o/base/dialect.h o/base/plane.h \
 o/include/filterscope/frame.h o/include/filterscope/samples.h \
 o/base/format.h o/base/pass.h o/base/schedule.h \
 /tmp/w/cpu/src/backends/cpu/rows.h /tmp/w/cpu/src/backends/cpu/vector.h \
 /tmp/w/cpu/src/backends/cpu/vector_x86.h \
 /tmp/w/cpu/src/backends/cpu/vector_deep.h \
 /tmp/w/cpu/src/backends/cpu/vector_deep_x86.h \
 /tmp/w/cpu/src/backends/cpu/grid.h \
 /tmp/w/cpu/src/backends/cpu/streaming.h
