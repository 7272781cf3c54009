#include "viewer/input/commands.h"

#include "io/export/export.h"
#include "viewer/common/text.h"
#include "viewer/input/chains/applying.h"
#include "viewer/input/chains/naming.h"
#include "viewer/input/chains/running.h"
#include "viewer/input/editing.h"
#include "viewer/input/filing.h"
#include "viewer/input/measuring.h"
#include "viewer/input/playing.h"
#include "viewer/input/viewing.h"

#include <limits.h>
#include <stdio.h>

/* Flips the workbench's flag at `offset`. */
static fsc_status toggle(workbench *bench, int offset, fsc_error *error)
{
    (void)error;
    bool *flag = (bool *)((char *)bench + offset);
    *flag = !*flag;
    return FSC_OK;
}

static fsc_status change_image(workbench *bench, int direction, fsc_error *error)
{
    if (bench->video && direction > 0) {
        return playing_step(bench, direction, error);
    }
    if (bench->video || browser_count(bench->browser) < 2) {
        return fsc_fail(error, FSC_ERROR_ARGUMENT, "there is no other image");
    }
    browser_step(bench->browser, direction);
    picture_hold(&bench->source, browser_picture(bench->browser));
    return FSC_OK;
}

static fsc_status save_frame(workbench *bench, int unused, fsc_error *error)
{
    (void)unused;
    frame_task task = {0};
    const fsc_status status = workbench_result_task(bench, &task, error);
    if (status == FSC_OK && saver_save_result(bench->saver, &task, workbench_entry(bench)->name,
                                              bench->devices, error) != FSC_OK) {
        saver_report_failure(bench->saver, error);
    }
    task_clear(&task);
    return status;
}

static bool save_entry(workbench *bench, chain_entry *entry)
{
    fsc_error error;
    bool saved = chain_list_save(&bench->chains, entry, &bench->notices, &error) == FSC_OK;
    if (!saved) {
        fsc_fail(&error, error.status, "\"%s\" was not saved: %s", entry->name, error.message);
    }
    messages_problem(&bench->notices, PROBLEM_SAVE, saved ? NULL : error.message);
    if (saved) {
        messages_notice(&bench->notices, NOTICE_HINT, "Saved \"%s\" in %s", entry->name,
                        entry->path);
        messages_print("saved the chain \"%s\" in %s", entry->name, entry->path);
    }
    return saved;
}

static fsc_status save_chain(workbench *bench, int unused, fsc_error *error)
{
    (void)unused, (void)error;
    if (bench->dialog != DIALOG_QUIT) {
        save_entry(bench, workbench_entry(bench));
        return FSC_OK;
    }
    bench->dialog = DIALOG_NONE;
    bench->quit = true;
    for (int i = 0; i < bench->chains.count && bench->quit; i++) {
        if (chain_entry_tuned(bench->chains.entries[i])) {
            bench->quit = save_entry(bench, bench->chains.entries[i]);
        }
    }
    return FSC_OK;
}

static void print_help(const workbench *bench)
{
    help_row row;
    for (int position = 0; keymap_next_help(&bench->keymap, &position, &row);) {
        if (row.heading) {
            fprintf(stderr, "%s\n", row.heading);
        }
        fprintf(stderr, "  %-26s %s\n", row.keys, row.help);
    }
}

static fsc_status show_help(workbench *bench, int unused, fsc_error *error)
{
    (void)unused, (void)error;
    if (bench->has_panel) {
        bench->dialog = bench->dialog == DIALOG_HELP ? DIALOG_NONE : DIALOG_HELP;
    } else {
        print_help(bench);
    }
    return FSC_OK;
}

static fsc_status show_menu(workbench *bench, int unused, fsc_error *error)
{
    (void)unused;
    if (!bench->has_panel) {
        return fsc_fail(error, FSC_ERROR_UNSUPPORTED, "this build has no menu");
    }
    bench->dialog = bench->dialog == DIALOG_MENU ? DIALOG_NONE : DIALOG_MENU;
    return FSC_OK;
}

static fsc_status close_top(workbench *bench, int unused, fsc_error *error)
{
    (void)unused, (void)error;
    if (bench->question.state != QUESTION_NONE) {
        file_question_cancel(&bench->question);
    } else if (bench->dialog != DIALOG_NONE) {
        bench->dialog = DIALOG_NONE;
    } else if (bench->tool != TOOL_NONE) {
        bench->tool = TOOL_NONE;
    } else if (messages_dismiss_all(&bench->notices)) {
        return FSC_OK;
    } else if (bench->compare != COMPARE_NOTHING || bench->viewed_stage != WHOLE_CHAIN) {
        bench->compare = COMPARE_NOTHING;
        bench->viewed_stage = WHOLE_CHAIN;
    } else {
        bench->fullscreen = false;
    }
    return FSC_OK;
}

/* Asks first if a folder is being filtered, or a chain has unsaved changes. Switching stages on and
 * off does not count as one, nor do changes that are about to be printed. */
static fsc_status quit(workbench *bench, int unused, fsc_error *error)
{
    (void)unused, (void)error;
    const bool asks = chain_list_has_tuned(&bench->chains, workbench_printed_entry(bench)) ||
                      bench->folder_job.command.is_running;
    bench->quit = !asks || bench->dialog == DIALOG_QUIT;
    if (!bench->quit) {
        file_question_cancel(&bench->question);
        bench->dialog = DIALOG_QUIT;
    }
    return FSC_OK;
}

static bool has_inputs(const workbench *bench)
{
    return bench->inputs.count > 0;
}

static bool has_other_images(const workbench *bench)
{
    return !bench->video && browser_count(bench->browser) > 1;
}

static bool has_recent_files(const workbench *bench)
{
    return bench->recent.count > 0;
}

static bool plots_line(const workbench *bench)
{
    return bench->tool == TOOL_LINE;
}

static bool stops_at_stage(const workbench *bench)
{
    return bench->viewed_stage != WHOLE_CHAIN;
}

#define FLAG(name) toggle, offsetof(workbench, name)
#define ONCE .trigger = COMMAND_ONCE
#define REPEATS .trigger = COMMAND_REPEATS
#define HELD .trigger = COMMAND_HELD

/* clang-format off */
static const key_command table[] = {
    {"open", {"ctrl+shift+o"}, filing_open, ASK_FILE, ONCE, "Open a file, a folder", "File",
     .label = "Open..."},
    {"open-folder", {"ctrl+shift+f"}, filing_open, ASK_FOLDER, ONCE, .label = "Open a folder..."},
    {"camera", {"ctrl+k"}, playing_toggle_camera, 0, ONCE, "Open or close the camera",
     .label = "Camera", .is_on = workbench_shows_camera},
    {"save-as", {"ctrl+shift+s"}, filing_save_as, 0, ONCE, "Save the result as you choose",
     .label = "Save the result as..."},
    {"save-video", {"ctrl+shift+v"}, applying_save_video, 0, ONCE, "Save the whole video",
     .label = "Save the video as...", .applies = applying_has_video},
    {"save-image", {"s"}, save_frame, 0, ONCE, "Save it under the next number",
     .label = "Save a numbered picture"},
    {"save-window", {"shift+s"}, FLAG(capture_window), ONCE, "Save the window as it looks",
     .label = "Save the window as it looks"},
    {"save-objects", {"ctrl+e"}, measuring_save_objects, 0, ONCE, "Save the objects, as CSV",
     .label = "Save the objects as CSV"},
    {"save-chain", {"ctrl+s"}, save_chain, 0, ONCE, "Save the chain", .label = "Save the chain"},
    {"copy-result", {"ctrl+c"}, filing_copy_result, 0, ONCE, "Copy the result, the chain",
     .label = "Copy the result"},
    {"copy-chain", {"ctrl+shift+c"}, filing_copy_chain, 0, ONCE, .label = "Copy the chain"},

    {"open-last", {"ctrl+r"}, filing_open_last, 0, ONCE, "Open the last file again", "Recent",
     .label = "Open the last one again", .applies = has_recent_files},
    {"forget-recent", {"ctrl+shift+r"}, filing_forget_recent, 0, ONCE, "Clear the list",
     .label = "Clear the list", .applies = has_recent_files},

    {"new-chain", {"ctrl+n"}, naming_name_chain, DIALOG_NEW_CHAIN, ONCE, "New, duplicate", "Chain",
     .label = "New chain..."},
    {"duplicate-chain", {"ctrl+d"}, naming_name_chain, DIALOG_DUPLICATE, ONCE,
     .label = "Duplicate..."},
    {"rename-chain", {"f2"}, naming_name_chain, DIALOG_RENAME, ONCE, "Rename, delete",
     .label = "Rename...", .applies = naming_is_users_chain},
    {"delete-chain", {"ctrl+delete"}, naming_delete_chain, 0, ONCE,
     .label = "Delete...", .applies = naming_is_users_chain},
    {"export-python", {"alt+p"}, running_export, EXPORT_PYTHON, ONCE, "Export Python, OpenCV",
     .label = "Export as Python..."},
    {"export-opencv", {"alt+o"}, running_export, EXPORT_OPENCV, ONCE,
     .label = "Export as OpenCV..."},
    {"export-json", {"alt+j"}, running_export, EXPORT_JSON, ONCE, "Export JSON, a command",
     .label = "Export as JSON..."},
    {"export-command", {"alt+c"}, running_export, EXPORT_COMMAND, ONCE,
     .label = "Copy as a command line"},
    {"benchmark", {"ctrl+b"}, running_benchmark, 0, ONCE, "Benchmark; close that",
     .label = "Benchmark"},
    {"close-benchmark", {"alt+b"}, running_close_benchmark, 0, ONCE},
    {"apply-folder", {"ctrl+a"}, applying_to_folder, 0, ONCE, "Apply to a folder; stop that",
     .label = "Apply to a folder..."},
    {"stop-folder", {"alt+a"}, applying_stop, 0, ONCE},
    {"next-chain", {"tab"}, editing_change_chain, 1, ONCE, "Next, previous chain"},
    {"previous-chain", {"shift+tab"}, editing_change_chain, -1, ONCE},

    {"toggle-stage-1", {"1"}, editing_toggle_stage, 0, ONCE, "Switch that stage", "Tune"},
    {"toggle-stage-2", {"2"}, editing_toggle_stage, 1, ONCE},
    {"toggle-stage-3", {"3"}, editing_toggle_stage, 2, ONCE},
    {"toggle-stage-4", {"4"}, editing_toggle_stage, 3, ONCE},
    {"toggle-stage-5", {"5"}, editing_toggle_stage, 4, ONCE},
    {"toggle-stage-6", {"6"}, editing_toggle_stage, 5, ONCE},
    {"toggle-stage-7", {"7"}, editing_toggle_stage, 6, ONCE},
    {"toggle-stage-8", {"8"}, editing_toggle_stage, 7, ONCE},
    {"toggle-stage-9", {"9"}, editing_toggle_stage, 8, ONCE},
    {"toggle-all", {"0"}, editing_toggle_all, 0, ONCE, "All stages off, or back on",
     .label = "All stages off, or back on"},
    {"previous-stage", {"up"}, editing_select_stage, -1, REPEATS, "Select a stage"},
    {"next-stage", {"down"}, editing_select_stage, 1, REPEATS},
    {"next-parameter", {"e"}, editing_select_parameter, 1, ONCE, "Select its next parameter"},
    {"decrease", {"["}, editing_step_parameter, -1, REPEATS, "Step the parameter"},
    {"increase", {"]"}, editing_step_parameter, 1, REPEATS},
    {"decrease-tenfold", {"{"}, editing_step_parameter, -10, REPEATS, "Ten steps at once"},
    {"increase-tenfold", {"}"}, editing_step_parameter, 10, REPEATS},
    {"stage-tool", {"x", "enter"}, editing_toggle_tool, 0, ONCE, "Crop, warp or pick on the image",
     .label = "Set the stage on the image"},
    {"undo", {"ctrl+z"}, editing_step_history, -1, REPEATS, "Undo, redo", .label = "Undo"},
    {"redo", {"ctrl+y", "ctrl+shift+z"}, editing_step_history, 1, REPEATS, .label = "Redo"},

    {"add-stage", {"a"}, editing_add_stage, 0, ONCE, "Add a stage", "Build",
     .label = "Add a stage..."},
    {"next-filter", {"t"}, editing_change_filter, 1, ONCE, "Try another filter in its place",
     .label = "Try the next filter in its place"},
    {"previous-filter", {"shift+t"}, editing_change_filter, -1, ONCE},
    {"move-stage-up", {"shift+up"}, editing_move_stage, -1, REPEATS, "Move the stage",
     .label = "Move the stage up"},
    {"move-stage-down", {"shift+down"}, editing_move_stage, 1, REPEATS,
     .label = "Move the stage down"},
    {"remove-stage", {"delete"}, editing_remove_stage, 0, ONCE, "Remove the stage",
     .label = "Remove the stage"},
    {"next-input", {"j"}, editing_change_input, FSC_PORT_FROM, ONCE, "Its input, its second input"},
    {"next-second-input", {"shift+j"}, editing_change_input, FSC_PORT_WITH, ONCE},
    {"fold-stage", {"y"}, editing_fold_stage, 0, ONCE, "Fold its card, all cards",
     .label = "Fold or unfold its card"},
    {"fold-all", {"shift+y"}, editing_fold_all, 0, ONCE, .label = "Fold or unfold all cards"},

    {"original", {"space"}, viewing_show_original, 1, HELD, "The original, while held", "Compare"},
    {"wipe", {"w"}, viewing_compare, COMPARE_WIPE, ONCE, "Wipe; drag its line", .label = "Wipe"},
    {"difference", {"d"}, viewing_compare, COMPARE_DIFFERENCE, ONCE,
     "Difference", .label = "Difference"},
    {"difference-gain", {"shift+d"}, viewing_change_gain, 0, ONCE, "Double the difference's gain"},
    {"view-stage", {"v"}, viewing_stop_at_stage, 0, ONCE, "Stop after the selected stage",
     .label = "Stop after the selected stage", .is_on = stops_at_stage},
    {"open-input", {"ctrl+o"}, measuring_open_input, 0, ONCE, "Open a second image",
     .label = "Open a second image..."},
    {"keep-input", {"shift+k"}, measuring_keep_input, 0, ONCE, "Keep this image as one",
     .label = "Keep this image as a second"},
    {"next-reference", {"shift+w"}, measuring_change_reference, 0, ONCE,
     "Compare with the next one", .label = "Compare with the next image", .applies = has_inputs},
    {"close-input", {"shift+delete"}, measuring_close_input, 0, ONCE, "Close it",
     .label = "Close the second image", .applies = has_inputs},

    {"objects", {"shift+o"}, viewing_compare, COMPARE_OBJECTS, ONCE, "Objects", "Measure",
     .label = "Objects"},
    {"previous-object", {"ctrl+up"}, measuring_step_object, -1, REPEATS, "Select an object"},
    {"next-object", {"ctrl+down"}, measuring_step_object, 1, REPEATS},
    {"sort-objects", {"z"}, measuring_sort_by_next, 0, ONCE, "Sort by the next column; reverse"},
    {"reverse-objects", {"shift+z"}, measuring_reverse_order, 0, ONCE},
    {"line", {"shift+l"}, measuring_toggle_line, 0, ONCE, "Plot along a line",
     .label = "Plot along a line", .is_on = plots_line},
    {"paint-faults", {"shift+f"}, FLAG(paint_faults), ONCE, "Paint your filter's faults",
     .label = "Paint your filter's faults"},

    {"zoom-in", {"+", "="}, viewing_zoom, 1, REPEATS, "Zoom, as the wheel does", "Look",
     .label = "Zoom in"},
    {"zoom-out", {"-"}, viewing_zoom, -1, REPEATS, .label = "Zoom out"},
    {"fit", {"r"}, viewing_reset_zoom, true, ONCE, "Fit, 100%", .label = "Fit"},
    {"actual-size", {"ctrl+0"}, viewing_reset_zoom, false, ONCE, .label = "100%"},
    {"grid", {"g"}, FLAG(grid), ONCE, "Grid and values at high zoom",
     .label = "Grid and values at high zoom"},
    {"previous-image", {"left"}, change_image, -1, REPEATS, "Previous, next image",
     .label = "Previous image", .applies = has_other_images},
    {"next-image", {"right"}, change_image, 1, REPEATS,
     .label = "Next image", .applies = has_other_images},
    {"continuous", {"c"}, FLAG(continuous), ONCE, "Run the chain on every frame",
     .label = "Run the chain on every frame"},

    {"pause", {"k"}, playing_pause, 0, ONCE, "Play or pause", "Video and pages",
     .label = "Play or pause", .applies = playing_has_frames},
    {"loop", {"ctrl+l"}, playing_loop, 0, ONCE, "Loop",
     .label = "Loop", .applies = playing_has_pages, .is_on = playing_loops},
    {"previous-page", {"pageup", ","}, playing_step, -1, REPEATS, "Previous, next frame or page",
     .label = "Previous frame or page", .applies = playing_has_pages},
    {"next-page", {"pagedown", "."}, playing_step, 1, REPEATS,
     .label = "Next frame or page", .applies = playing_has_frames},
    {"skip-back", {"shift+left"}, playing_skip, -1, REPEATS, "A second back, on",
     .label = "A second back", .applies = playing_has_pages},
    {"skip-on", {"shift+right"}, playing_skip, 1, REPEATS,
     .label = "A second on", .applies = playing_has_pages},
    {"first-page", {"home"}, playing_go_to_end, -1, ONCE, "First, last",
     .label = "First", .applies = playing_has_pages},
    {"last-page", {"end"}, playing_go_to_end, 1, ONCE,
     .label = "Last", .applies = playing_has_pages},

    {"auto-range", {"u"}, viewing_set_range_mode, RANGE_AUTOMATIC, ONCE,
     "Automatic, nominal range", "Display", .label = "Automatic range"},
    {"reset-range", {"shift+u"}, viewing_set_range_mode, RANGE_NOMINAL, ONCE,
     .label = "Nominal range"},
    {"stretch-range", {"n"}, viewing_set_range_mode, RANGE_EXTREMES, ONCE,
     "From least to greatest value", .label = "From least to greatest value"},
    {"hold-range", {"l"}, viewing_hold_range, 0, ONCE, "Hold the range as it is",
     .label = "Hold the range"},
    {"brighter", {"b"}, viewing_brighten, 1, REPEATS, "Brighter, darker", .label = "Brighter"},
    {"darker", {"shift+b"}, viewing_brighten, -1, REPEATS, .label = "Darker"},
    {"adjust-original", {"o"}, FLAG(adjust_original), ONCE, "Adjust the original's range",
     .label = "Adjust the original's range"},
    {"next-colour-map", {"m"}, viewing_change_colour_map, 1, ONCE, "False colour",
     .label = "Next false colour"},
    {"previous-colour-map", {"shift+m"}, viewing_change_colour_map, -1, ONCE},
    {"next-channel", {"i"}, viewing_change_channel, 1, ONCE, "A single channel",
     .label = "Next single channel"},
    {"previous-channel", {"shift+i"}, viewing_change_channel, -1, ONCE},

    {"menu", {"f10"}, show_menu, 0, ONCE, "The menu; or right-click", "Window"},
    {"panel", {"p"}, FLAG(panel), ONCE, "Panel", .label = "Panel"},
    {"only-cards", {"alt+y"}, FLAG(only_cards), ONCE, "Hide the histogram and pixel",
     .label = "Hide the histogram and the pixel"},
    {"widen-panel", {"alt+left"}, viewing_widen_panel, 1, REPEATS, "A wider, narrower panel",
     .label = "Wider panel"},
    {"narrow-panel", {"alt+right"}, viewing_widen_panel, -1, REPEATS, .label = "Narrower panel"},
    {"thumbnails", {"shift+p"}, FLAG(strip), ONCE, "Thumbnails", .label = "Thumbnails",
     .applies = has_other_images},
    {"fullscreen", {"f", "f11"}, FLAG(fullscreen), ONCE, "Fullscreen", .label = "Fullscreen"},
    {"help", {"h", "?"}, show_help, 0, ONCE, "These keys", .label = "List the keys"},
    {"close", {"esc"}, close_top, 0, ONCE, "Close what is open"},
    {"quit", {"q", "ctrl+q"}, quit, 0, ONCE, "Quit", .label = "Quit"},
    {0},
};
/* clang-format on */

const key_command *commands_all(void)
{
    return table;
}

const key_command *commands_find(const char *name)
{
    return keymap_command_named(table, name);
}

bool commands_is_on(const workbench *bench, const key_command *command)
{
    if (command->run == toggle) {
        return *(const bool *)((const char *)bench + command->argument);
    }
    if (command->run == viewing_compare) {
        return workbench_comparison(bench) == (comparison)command->argument;
    }
    return command->is_on && command->is_on(bench);
}

void commands_run(workbench *bench, const key_command *command)
{
    bool answers = command->run == quit || command->run == save_chain || command->run == close_top;
    if (bench->dialog == DIALOG_QUIT && !answers) {
        bench->dialog = DIALOG_NONE;
    }
    if (bench->dialog == DIALOG_MENU && command->run != show_menu && command->run != close_top) {
        bench->dialog = DIALOG_NONE;
    }
    if (command->run != close_top) {
        messages_dismiss_hint(&bench->notices);
    }
    const dialog_kind before = bench->dialog;
    fsc_error error;
    const bool failed = command->run(bench, command->argument, &error) != FSC_OK;
    const bool still_asks = bench->dialog == before && workbench_awaits_confirmation(bench);
    if (failed && still_asks && bench->has_panel) {
        snprintf(bench->refusal, sizeof bench->refusal, "%s", error.message);
        text_make_printable(bench->refusal);
    } else if (failed) {
        messages_notice(&bench->notices, NOTICE_HINT, "%s", error.message);
    } else if (still_asks && command->run != close_top) {
        bench->dialog = DIALOG_NONE; /* it was confirmed, or passed over */
    }
    workbench_end_edit(bench);
}

void commands_release(workbench *bench, const key_command *command)
{
    if (command->trigger == COMMAND_HELD) {
        command->run(bench, 0, NULL);
    }
}
