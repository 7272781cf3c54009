#include "cli/batch/progress.h"

#include <stdio.h>
#include <string.h>

#include "cli/common/command.h"
#include "cli/common/json.h"
#include "platform/clock.h"
#include "platform/terminal.h"

enum { WIDEST_BAR = 30, USUAL_COLUMNS = 80 };

static const double seconds_between_draws = 0.1;
static const char erase_line[] = "\r\033[K";

/* Such as "12/300  29.5 frames/s  0:00:10 left". `timed` of those done took `seconds`. */
static int describe(char *text, size_t size, size_t done, size_t total, size_t timed,
                    double seconds, const char *unit)
{
    if (timed == 0) {
        return snprintf(text, size, "%zu/%zu", done, total);
    }
    const double rate = (double)timed / seconds;
    const long left = (long)((double)(total - done) / rate + 0.5);
    return snprintf(text, size, "%zu/%zu  %.1f %s/s  %ld:%02ld:%02ld left", done, total, rate, unit,
                    left / 3600, left / 60 % 60, left % 60);
}

/* The cursor goes back to the start, so that any other message writes over the bar. */
static void draw(batch_progress *progress)
{
    const bool video = progress->frame_count > 0;
    const size_t files = progress->done + progress->failed;
    const size_t done = video ? progress->frames_done : files;
    const size_t total = video ? progress->frame_count : progress->total;
    progress->drawn = os_clock_seconds();
    char figures[200];
    int length = describe(figures, sizeof figures, done, total, done - video,
                          progress->drawn - (video ? progress->first_frame : progress->started),
                          video ? "frames" : "images");
    if (video && progress->total > 1) {
        length += snprintf(figures + length, sizeof figures - (size_t)length, "  %zu/%zu files",
                           files, progress->total);
    }
    int known_columns = os_terminal_columns(stderr);
    int columns = (known_columns ? known_columns : USUAL_COLUMNS) - 1;
    int width = columns - length - 3 < WIDEST_BAR ? columns - length - 3 : WIDEST_BAR;
    char bar[WIDEST_BAR + 4] = "";
    if (width > 0) {
        snprintf(bar, sizeof bar, "[%*s] ", width, "");
        memset(bar + 1, '#', (size_t)width * done / total);
    }
    fprintf(stderr, "%s%s%.*s\r", erase_line, bar, columns, figures);
}

static void print_json(const batch_progress *progress, const char *failure)
{
    cJSON *json = progress->as_json ? cJSON_CreateObject() : NULL;
    if (!json) {
        return;
    }
    cJSON_AddNumberToObject(json, "total", (double)progress->total);
    cJSON_AddNumberToObject(json, "done", (double)progress->done);
    cJSON_AddNumberToObject(json, "failed", (double)progress->failed);
    cJSON_AddNumberToObject(json, "skipped", (double)progress->skipped);
    if (progress->frame_count > 0) {
        cJSON_AddNumberToObject(json, "frames", (double)progress->frame_count);
        cJSON_AddNumberToObject(json, "frames_done", (double)progress->frames_done);
    }
    if (failure) {
        json_add_text(json, "error", failure);
    }
    json_print_line(json);
}

void batch_progress_start(batch_progress *progress, size_t total, size_t skipped, const char *verb,
                          bool as_json)
{
    *progress = (batch_progress){.shown = verb && os_terminal_can_erase(stderr),
                                 .as_json = as_json,
                                 .verb = verb,
                                 .total = total,
                                 .skipped = skipped,
                                 .started = os_clock_seconds()};
    print_json(progress, NULL);
    if (progress->shown && total > 0) {
        draw(progress);
        progress->drawn = 0; /* the first image's rate is shown however soon it comes */
    }
}

void batch_progress_count(batch_progress *progress, const char *failure)
{
    os_mutex_lock(&progress->lock);
    progress->done += !failure;
    progress->failed += failure != NULL;
    print_json(progress, failure);
    if (progress->shown && os_clock_seconds() - progress->drawn >= seconds_between_draws) {
        draw(progress);
    }
    os_mutex_unlock(&progress->lock);
}

void batch_progress_frame(batch_progress *progress, int done, int count)
{
    os_mutex_lock(&progress->lock);
    progress->frames_done = (size_t)done;
    progress->frame_count = (size_t)count;
    if (done == 1) {
        progress->first_frame = os_clock_seconds();
        progress->shown = os_terminal_can_erase(stderr);
    }
    if (count > 0 && os_clock_seconds() - progress->printed >= seconds_between_draws) {
        progress->printed = os_clock_seconds();
        print_json(progress, NULL);
    }
    if (progress->shown && count == 0 && !progress->verb) {
        fputs(erase_line, stderr);
        progress->shown = false;
    } else if (progress->shown && os_clock_seconds() - progress->drawn >= seconds_between_draws) {
        draw(progress);
    }
    os_mutex_unlock(&progress->lock);
}

void batch_progress_note(batch_progress *progress, const char *subject, const char *text)
{
    os_mutex_lock(&progress->lock);
    fputs(progress->shown ? erase_line : "", stderr);
    command_note("%s%s%s", subject ? subject : "", subject ? ": " : "", text);
    if (progress->shown) {
        draw(progress);
    }
    os_mutex_unlock(&progress->lock);
}

void batch_progress_remark(batch_progress *progress, batch_remark kind, const char *subject,
                           const char *text)
{
    os_mutex_lock(&progress->lock);
    const bool first = progress->remarks[kind]++ == 0;
    os_mutex_unlock(&progress->lock);
    if (first) {
        batch_progress_note(progress, subject, text);
    }
}

void batch_progress_finish(batch_progress *progress)
{
    static const char *const summaries[BATCH_REMARK_KINDS] = {"lost values at their depth",
                                                              "were not only black and white"};
    fputs(progress->shown ? erase_line : "", stderr);
    for (int kind = 0; kind < BATCH_REMARK_KINDS; kind++) {
        if (progress->remarks[kind] > 1) {
            command_note("in all, %zu results %s", progress->remarks[kind], summaries[kind]);
        }
    }
    if (!progress->shown) {
        return;
    }
    char there[60] = "";
    if (progress->skipped > 0) {
        snprintf(there, sizeof there, "; %zu already there", progress->skipped);
    }
    command_note("%s %zu image%s in %.1f s%s", progress->verb, progress->done,
                 progress->done == 1 ? "" : "s", os_clock_seconds() - progress->started, there);
}
