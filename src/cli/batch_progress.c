#include "cli/batch_progress.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#include "cli/command.h"

enum { WIDEST_BAR = 30, USUAL_COLUMNS = 80 };

static const double seconds_between_draws = 0.1;
static const char erase_line[] = "\r\033[K";

static double now(void)
{
    struct timespec moment;
    clock_gettime(CLOCK_MONOTONIC, &moment);
    return (double)moment.tv_sec + (double)moment.tv_nsec / 1e9;
}

static int terminal_columns(void)
{
    struct winsize size = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    return size.ws_col ? size.ws_col : USUAL_COLUMNS;
}

/* The cursor goes back to the start, so that any other message writes over the bar. */
static void draw(batch_progress *progress)
{
    size_t done = progress->saved + progress->failed;
    progress->drawn = now();
    char figures[120];
    int length = snprintf(figures, sizeof figures, "%zu/%zu", done, progress->total);
    if (done > 0) {
        double rate = (double)done / (progress->drawn - progress->started);
        long left = (long)((double)(progress->total - done) / rate + 0.5);
        length += snprintf(figures + length, sizeof figures - (size_t)length,
                           "  %.1f images/s  %ld:%02ld:%02ld left", rate, left / 3600,
                           left / 60 % 60, left % 60);
    }
    int columns = terminal_columns() - 1;
    int width = columns - length - 3 < WIDEST_BAR ? columns - length - 3 : WIDEST_BAR;
    char bar[WIDEST_BAR + 4] = "";
    if (width > 0) {
        snprintf(bar, sizeof bar, "[%*s] ", width, "");
        memset(bar + 1, '#', (size_t)width * done / progress->total);
    }
    fprintf(stderr, "%s%s%.*s\r", erase_line, bar, columns, figures);
}

void batch_progress_start(batch_progress *progress, size_t total, bool wanted)
{
    const char *terminal = getenv("TERM");
    bool capable = isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
    *progress = (batch_progress){.lock = PTHREAD_MUTEX_INITIALIZER,
                                 .shown = wanted && capable,
                                 .total = total,
                                 .started = now()};
    if (progress->shown && total > 0) {
        draw(progress);
        progress->drawn = 0; /* the first image's rate is shown however soon it comes */
    }
}

void batch_progress_count(batch_progress *progress, bool saved)
{
    pthread_mutex_lock(&progress->lock);
    progress->saved += saved;
    progress->failed += !saved;
    if (progress->shown && now() - progress->drawn >= seconds_between_draws) {
        draw(progress);
    }
    pthread_mutex_unlock(&progress->lock);
}

void batch_progress_note(batch_progress *progress, const char *subject, const char *text)
{
    pthread_mutex_lock(&progress->lock);
    fputs(progress->shown ? erase_line : "", stderr);
    command_note("%s%s%s", subject ? subject : "", subject ? ": " : "", text);
    if (progress->shown) {
        draw(progress);
    }
    pthread_mutex_unlock(&progress->lock);
}

void batch_progress_finish(batch_progress *progress, size_t skipped)
{
    if (!progress->shown) {
        return;
    }
    char there[60] = "";
    if (skipped > 0) {
        snprintf(there, sizeof there, "; %zu already there", skipped);
    }
    fputs(erase_line, stderr);
    command_note("saved %zu image%s in %.1f s%s", progress->saved, progress->saved == 1 ? "" : "s",
                 now() - progress->started, there);
}
