# What needs no window.
workbench_sources = files(
  'bindings.c', 'browser.c', 'chains.c', 'commands.c', 'editing.c', 'history.c', 'input.c',
  'keys.c', 'messages.c', 'picture.c', 'saver.c', 'shelf.c', 'system.c', 'text.c', 'video.c',
  'view.c', 'watch.c', 'workbench.c', 'worker.c',
)
window_sources = files(
  'backend.c', 'digits.c', 'engine.c', 'inspector.c', 'keyboard.c', 'loop.c',
  'renderer.c', 'title.c', 'viewer.c', 'window.c',
)
panel_sources = files(
  'panel.c', 'panel_bars.c', 'panel_dialogs.c', 'panel_findings.c', 'panel_parameters.c',
  'panel_stages.c', 'ui.cpp', 'widgets.c',
)

foreach shader : ['quad.vert', 'image.frag']
  window_sources += custom_target(
    shader,
    input: '../../shaders' / shader,
    output: shader.underscorify() + '.c',
    command: [find_program('../../scripts/embed'), shader.underscorify(), '@INPUT@', '@OUTPUT@'],
  )
endforeach

viewer_needs = [
  io_dependency, platform_dependency, glad_dependency,
  dependency('glfw3', version: '>=3.3'), maths, threads,
]
viewer_library = static_library(
  'filterscope-viewer',
  workbench_sources,
  window_sources,
  c_args: '-DGLFW_INCLUDE_NONE',
  dependencies: viewer_needs,
)
keys_only_dependency = declare_dependency(
  sources: files('panel_absent.c'),
  link_with: viewer_library,
  dependencies: viewer_needs,
)

imgui = dependency('imgui', required: get_option('imgui'), include_type: 'system')
with_panel = imgui.found() and add_languages('cpp', required: get_option('imgui'), native: false)
if with_panel
  # Debian's libimgui.a may need these, which its pkg-config file leaves out.
  imgui_needs = [dependency('freetype2', required: false), cc.find_library('dl', required: false)]
  viewer_dependency = declare_dependency(
    sources: panel_sources,
    link_with: viewer_library,
    dependencies: [viewer_needs, font_dependency, imgui, imgui_needs],
  )
else
  viewer_dependency = keys_only_dependency
endif
if get_option('b_sanitize').contains('address')
  keep_viewer_drivers = files('../../tests/gl/keep_drivers.c')
  keys_only_dependency = declare_dependency(
    sources: keep_viewer_drivers, dependencies: keys_only_dependency)
  viewer_dependency = declare_dependency(
    sources: keep_viewer_drivers, dependencies: viewer_dependency)
endif
