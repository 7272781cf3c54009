# Each folder includes only those before it: common, display, images, model, input, render, panel,
# and then the files here.
viewer_sources = files(
  'common/messages.c',
  'common/text.c',
  'common/worker.c',
  'display/colour_map.c',
  'display/display.c',
  'display/transform.c',
  'display/values.c',
  'display/view.c',
  'images/browser.c',
  'images/folder/image_list.c',
  'images/folder/list_part.c',
  'images/folder/thumbnail.c',
  'images/folder/thumbnail_cache.c',
  'images/image_cache.c',
  'images/input_list.c',
  'images/loader.c',
  'images/picture.c',
  'images/video.c',
  'model/chain_list.c',
  'model/chain_list_names.c',
  'model/chains.c',
  'model/files/clipboard.c',
  'model/files/desktop_dialog.c',
  'model/files/file_question.c',
  'model/files/recent_files.c',
  'model/files/save_choice.c',
  'model/files/state_file.c',
  'model/files/workbench_question.c',
  'model/frames.c',
  'model/history.c',
  'model/jobs/benchmark_job.c',
  'model/jobs/child_command.c',
  'model/jobs/folder_job.c',
  'model/jobs/workbench_jobs.c',
  'model/key_chord.c',
  'model/keymap.c',
  'model/live/live_file.c',
  'model/live/live_filters.c',
  'model/live/recovery.c',
  'model/live/stage_checker.c',
  'model/live/trial_job.c',
  'model/object_finder.c',
  'model/object_index.c',
  'model/own_units.c',
  'model/saver.c',
  'model/task.c',
  'model/tools.c',
  'model/video/playback.c',
  'model/workbench.c',
  'model/workbench_filters.c',
  'model/workbench_inputs.c',
  'model/workbench_source.c',
  'model/workbench_state.c',
  'input/chains/applying.c',
  'input/chains/naming.c',
  'input/chains/request.c',
  'input/chains/running.c',
  'input/commands.c',
  'input/dispatch.c',
  'input/editing.c',
  'input/filing.c',
  'input/glfw_keys.c',
  'input/measuring.c',
  'input/playing.c',
  'input/tool_use.c',
  'input/viewing.c',
  'render/device.c',
  'render/digits.c',
  'render/fault_paint.c',
  'render/filter_job.c',
  'render/inspection_job.c',
  'render/inspector.c',
  'render/marks.c',
  'render/preview.c',
  'render/profile.c',
  'render/program.c',
  'render/readback.c',
  'render/renderer.c',
  'render/scene.c',
  'render/shader.c',
  'render/sides.c',
  'render/title.c',
  'frame_meter.c',
  'loop.c',
  'screen.c',
  'viewer.c',
  'window.c',
)
panel_sources = files(
  'panel/bars.c',
  'panel/cards/chain_header.c',
  'panel/cards/loaded_stage.c',
  'panel/cards/parameters.c',
  'panel/cards/reorder.c',
  'panel/cards/stages.c',
  'panel/cards/wiring.c',
  'panel/dialogs.c',
  'panel/dialogs/chain_questions.c',
  'panel/dialogs/filter_list.c',
  'panel/files/file_chooser.c',
  'panel/files/save_dialog.c',
  'panel/files/strip.c',
  'panel/files/typed_path.c',
  'panel/histogram.c',
  'panel/jobs/reports.c',
  'panel/menu.c',
  'panel/objects.c',
  'panel/panel.c',
  'panel/pixel.c',
  'panel/plot.c',
  'panel/scale.c',
  'panel/sheet.c',
  'panel/ui/context.cpp',
  'panel/ui/control_list.c',
  'panel/ui/controls.cpp',
  'panel/ui/drawing.cpp',
  'panel/timeline.c',
  'panel/widgets.c',
)

foreach shader : [
  'quad.vert', 'display.glsl', 'values.glsl', 'image.frag', 'outlines.frag', 'mark.vert',
  'mark.frag', 'faults.frag',
]
  viewer_sources += custom_target(
    shader,
    input: '../../shaders' / shader,
    output: shader.underscorify() + '.c',
    command: [find_program('../../scripts/embed'), shader.underscorify(), '@INPUT@', '@OUTPUT@'],
  )
endforeach

viewer_needs = [
  io_dependency, platform_dependency, glad_dependency, cjson,
  dependency('glfw3', version: '>=3.3'), maths, threads,
]
viewer_library = static_library(
  'filterscope-viewer',
  viewer_sources,
  c_args: '-DGLFW_INCLUDE_NONE',
  dependencies: viewer_needs,
)
keys_only_dependency = declare_dependency(
  sources: files('panel/absent.c'),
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
