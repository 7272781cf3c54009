#include "viewer/panel/cards/loaded_stage.h"

#include "platform/files/path.h"
#include "viewer/common/text.h"

#include <stdio.h>

enum { PAINT_WIDTH = 52, PARAGRAPH_GAP = 4, STATE_HEIGHT = 22 };

static const live_file *file_of(const workbench *bench, int stage)
{
    return live_filters_file(&bench->filters, fsc_chain_filter(workbench_chain(bench), stage));
}

/* A finding, or why there are none. NULL after the last. */
static const char *paragraph_at(const check_report *report, int index)
{
    if (report && index < report->found.count) {
        return report->found.list[index].summary;
    }
    return report && index == 0 && report->failure.status != FSC_OK ? report->failure.message
                                                                    : NULL;
}

static float paragraph_height(const char *text, float width)
{
    return ui_measure(UI_SMALL, text, width).height + PARAGRAPH_GAP;
}

float panel_loaded_stage_height(const workbench *bench, int stage, float width)
{
    if (!file_of(bench, stage)) {
        return 0;
    }
    const check_report *report = checker_report(&bench->checker, workbench_chain(bench), stage);
    float height = 2 * STATE_HEIGHT;
    const char *text;
    for (int i = 0; (text = paragraph_at(report, i)); i++) {
        height += paragraph_height(text, width);
    }
    return height;
}

static void build_file(const panel_frame *frame, int stage, const live_file *file, ui_box line)
{
    const inspection_findings *found = frame->status->output->findings;
    char text[320] = "";
    if (found->filters[stage] == file->passed && found->copy_milliseconds[stage] > 0) {
        text_append(text, sizeof text, "%.1f" TIMES " a copy",
                    found->milliseconds[stage] / found->copy_milliseconds[stage]);
        const uint32_t colour = found->current ? COLOUR_QUIET : COLOUR_FAINT;
        const ui_box figure = box_cut_right(&line, ui_text(line, UI_SMALL, colour, 1, text));
        if (ui_area("copy", figure).hovered) {
            ui_tooltip("Its time against that of copying its input to its output. Near 1, memory "
                       "sets its speed.");
        }
    }
    const bool faulty = file->fault.status != FSC_OK && !file->candidate;
    const char *state = file->passed ? DOT "last good version" : DOT "not running";
    snprintf(text, sizeof text, "%.200s%s", os_path_name(file->path),
             file->candidate ? DOT "compiling..."
             : faulty        ? state
                             : "");
    text_make_printable(text);
    ui_text(line, UI_SMALL, faulty ? COLOUR_RED : COLOUR_QUIET, 0, text);
}

static void build_verdict(panel_frame *frame, int stage, const check_report *report, ui_box line)
{
    const workbench *bench = frame->bench;
    if (report && report->found.count > 0) {
        widget_button(frame, box_inset(box_cut_right(&line, PAINT_WIDTH), 0, 1), "Paint",
                      widget_on_if(bench->paint_faults), "paint-faults", "Show these pixels");
    }
    if (stage != workbench_checked_stage(bench)) {
        ui_text(line, UI_SMALL, COLOUR_FAINT, 0, "not checked");
    } else if (!report || !bench->checker.current) {
        ui_text(line, UI_SMALL, COLOUR_FAINT, 0, "checking...");
    } else {
        char text[256] = "";
        title_append_check(report, text, sizeof text);
        ui_text(line, UI_SMALL, paragraph_at(report, 0) ? COLOUR_WARNING : COLOUR_GREEN, 0, text);
    }
}

void panel_loaded_stage_build(panel_frame *frame, int stage, ui_box box)
{
    const workbench *bench = frame->bench;
    const live_file *file = file_of(bench, stage);
    if (!file) {
        return;
    }
    const check_report *report = checker_report(&bench->checker, workbench_chain(bench), stage);
    build_file(frame, stage, file, box_cut_top(&box, STATE_HEIGHT));
    build_verdict(frame, stage, report, box_cut_top(&box, STATE_HEIGHT));
    const char *text;
    for (int i = 0; (text = paragraph_at(report, i)); i++) {
        const ui_box paragraph = box_cut_top(&box, paragraph_height(text, box.width));
        ui_paragraph(paragraph, UI_SMALL, bench->checker.current ? COLOUR_TEXT : COLOUR_FAINT,
                     text);
        if (i < report->found.count &&
            ui_area(fsc_fault_name(report->found.list[i].fault), paragraph).hovered) {
            ui_tooltip(report->found.list[i].advice);
        }
    }
}
