#include "viewer/panel/jobs/reports.h"

#include "viewer/common/text.h"
#include "viewer/input/chains/applying.h"
#include "viewer/input/chains/running.h"
#include "viewer/model/chains.h"

#include <math.h>

enum {
    TITLE = 34,
    ROW = 20,
    FOOT = 6,
    MOST_BARS = 9,
    MOST_MESSAGES = 4,
    BUTTON_WIDTH = 60,
    LABEL_WIDTH = 150,
    FIGURE_WIDTH = 76,
    WIDEST_CHART = 960,
    BAR_HEIGHT = 10,
    PROGRESS_HEIGHT = 3,
    GAP = 8
};

static int height_with(size_t rows, size_t most)
{
    return TITLE + (rows > 0 ? (int)(rows < most ? rows : most) * ROW + FOOT : 0);
}

static int folder_height(const workbench *bench)
{
    const folder_job *job = &bench->folder_job;
    return applying_has_job(bench)
               ? height_with(job->failures.count + job->notes.count, MOST_MESSAGES)
               : 0;
}

/* The chart's room is taken from the start, so that the image moves only once. */
static int benchmark_height(const workbench *bench)
{
    const benchmark_job *job = &bench->benchmark;
    size_t rows = (size_t)job->row_count;
    for (int stage = -2; job->command.is_running && stage < fsc_chain_length(job->chain); stage++) {
        rows += stage < 0 || fsc_chain_enabled(job->chain, stage);
    }
    return running_has_benchmark(bench) ? height_with(rows, MOST_BARS) : 0;
}

int panel_reports_height(const workbench *bench, int room)
{
    return (int)fmin(folder_height(bench) + benchmark_height(bench), fmax(room, 0));
}

/* Returns the rest of the title's line, and leaves what is below it in `box`. */
static ui_box begin_report(const char *title, ui_box *box)
{
    ui_begin(title, *box, UI_FIXED, COLOUR_PANEL);
    ui_fill((ui_box){box->x, box->y, box->width, 1}, COLOUR_RULE, 0);
    *box = box_inset(*box, MARGIN, 0);
    ui_box line = box_centred(box_cut_top(box, TITLE), box->width, CONTROL_HEIGHT - 2);
    box_cut_left(&line, ui_text(line, UI_STRONG, COLOUR_TEXT, 0, title) + MARGIN);
    return line;
}

/* A line that may be too long for its place, with all of it in a tooltip. */
static void build_line(ui_box line, uint32_t colour, char *text)
{
    text_make_printable(text);
    ui_text(line, UI_SMALL, colour, 0, text);
    if (ui_measure(UI_SMALL, text, 0).width > line.width && ui_area("line", line).hovered) {
        ui_tooltip(text);
    }
}

/* `longest` is the time that fills a bar's room. The copy's time is marked on every row. */
static void build_bar(const benchmark_job *job, int index, double longest, ui_box line)
{
    const timed_row *row = &job->rows[index];
    const bool is_whole = index == job->row_count - 1;
    const uint32_t colour = is_whole ? COLOUR_TEXT : COLOUR_QUIET;
    ui_text(box_cut_left(&line, fminf(LABEL_WIDTH, line.width / 4)), UI_SMALL, colour, 0,
            row->label);
    char text[32] = "";
    text_append(text, sizeof text, "%.1f" TIMES " copy", row->times_copy);
    ui_text(box_cut_right(&line, FIGURE_WIDTH + MARGIN), UI_SMALL, colour, 1, text);
    text[0] = '\0';
    text_append_time(text, sizeof text, row->median_ms);
    ui_text(box_cut_right(&line, FIGURE_WIDTH), UI_SMALL, colour, 1, text);
    if (line.width < GAP) {
        return;
    }
    ui_box bar = box_centred(line, line.width, BAR_HEIGHT);
    bar.width = fmaxf(bar.width * (float)(row->median_ms / longest), 2);
    ui_fill(bar, is_whole ? COLOUR_ACCENT : index > 0 ? COLOUR_WARNING : COLOUR_FAINT, 2);
    const float copy = line.x + line.width * (float)(job->rows[0].median_ms / longest);
    ui_fill((ui_box){copy, line.y, 1, line.height}, COLOUR_TEXT, 0);
}

static void build_benchmark(panel_frame *frame, widget_list *list, ui_box box)
{
    const benchmark_job *job = &frame->bench->benchmark;
    ui_box line = begin_report("Benchmark", &box);
    widget_icon_button(frame, box_cut_right(&line, line.height), ICON_CROSS, WIDGET_PLAIN,
                       "close-benchmark", job->command.is_running ? "Stop" : "Close");
    box_cut_right(&line, GAP);
    const bool is_stale = !chains_same(job->chain, workbench_chain(frame->bench));
    if (!job->command.is_running || is_stale) {
        widget_button(frame, box_cut_right(&line, BUTTON_WIDTH), "Again", widget_on_if(is_stale),
                      "benchmark", is_stale ? "The chain has changed since" : "Time it again");
        box_cut_right(&line, GAP);
    }
    char text[FSC_MESSAGE_SIZE] = "";
    benchmark_job_describe(job, text, sizeof text);
    build_line(line, job->command.failure[0] ? COLOUR_WARNING : COLOUR_QUIET, text);
    double longest = 1e-9;
    for (int index = 0; index < job->row_count; index++) {
        longest = fmax(longest, job->rows[index].median_ms);
    }
    if (job->row_count > 0 && box.height >= ROW) {
        widget_scroll_list(list, &box, job->row_count, ROW, -1);
        box.width = fminf(box.width, WIDEST_CHART);
        ui_begin_dim(is_stale);
        for (int index = list->first; index < list->end; index++) {
            build_bar(job, index, longest, box_cut_top(&box, ROW));
        }
        ui_end_dim();
        if (list->hovered >= 0) {
            text[0] = '\0';
            text_append(text, sizeof text, "The median of many runs; 99%% of them took at most ");
            text_append_time(text, sizeof text, job->rows[list->hovered].p99_ms);
            ui_tooltip(text);
        }
    }
    ui_end(0);
}

/* The failures come first, and then the notes. */
static void build_messages(const folder_job *job, widget_list *list, ui_box box)
{
    const int failures = (int)job->failures.count;
    widget_scroll_list(list, &box, failures + (int)job->notes.count, ROW, -1);
    for (int row = list->first; row < list->end; row++) {
        const char *message =
            row < failures ? job->failures.paths[row] : job->notes.paths[row - failures];
        char text[FSC_MESSAGE_SIZE] = "";
        text_append(text, sizeof text, "%s", folder_job_shorten(job, message));
        text_make_printable(text);
        ui_text(box_cut_top(&box, ROW), UI_SMALL, row < failures ? COLOUR_WARNING : COLOUR_QUIET, 0,
                text);
        if (row == list->hovered) {
            ui_tooltip(text);
        }
    }
}

static void build_folder(panel_frame *frame, widget_list *list, ui_box box)
{
    const folder_job *job = &frame->bench->folder_job;
    ui_box progress = {box.x, box.y, box.width, PROGRESS_HEIGHT};
    ui_box line = begin_report(job->is_one_video ? "Video" : "Folder", &box);
    if (job->command.is_running) {
        const float of_video = (float)job->frames_done / fmaxf((float)job->frames, 1);
        progress.width *=
            ((float)(job->done + job->failures.count) + of_video) / fmaxf((float)job->total, 1);
        ui_fill(progress, COLOUR_ACCENT, 0);
        widget_button(frame, box_cut_right(&line, BUTTON_WIDTH + MARGIN),
                      job->command.was_stopped ? "Stop now" : "Stop", WIDGET_PLAIN, "stop-folder",
                      job->command.was_stopped
                          ? "Give up the images in hand"
                          : "Finish the images in hand, and give up any video");
    } else {
        widget_icon_button(frame, box_cut_right(&line, line.height), ICON_CROSS, WIDGET_PLAIN,
                           "stop-folder", "Close");
    }
    box_cut_right(&line, GAP);
    char text[FSC_MESSAGE_SIZE] = "";
    folder_job_describe(job, text, sizeof text);
    text_append(text, sizeof text, DOT "%s", job->output);
    build_line(line, job->command.failure[0] ? COLOUR_WARNING : COLOUR_QUIET, text);
    if (box.height >= ROW) {
        build_messages(job, list, box);
    }
    ui_end(0);
}

void panel_reports_build(panel_frame *frame, job_reports *self, ui_box box)
{
    const float for_chart = running_has_benchmark(frame->bench) ? TITLE : 0;
    const ui_box folder = box_cut_bottom(
        &box, fminf((float)folder_height(frame->bench), fmaxf(box.height - for_chart, 0)));
    if (folder.height > 0) {
        build_folder(frame, &self->messages, folder);
    }
    if (box.height > 0) {
        build_benchmark(frame, &self->chart, box);
    }
}
