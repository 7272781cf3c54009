#include "cli/bench/plot.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "io/files/file.h"
#include "platform/text.h"

enum { MARGIN = 24, TOP = 84, ROW_HEIGHT = 26, BAR_HEIGHT = 16, BOTTOM = 84 };
enum { LETTER_WIDTH = 8, BARS_WIDTH = 480, FIGURES_WIDTH = 170 };

typedef struct chart {
    buffer *svg;
    const bench_report *report;
    int bar_count; /* transfers have none: theirs would dwarf the rest */
    int left;
    double step; /* between grid lines, in times the copy */
    double limit;
} chart;

FSC_PRINTF(2, 3) static void append(buffer *svg, const char *format, ...)
{
    if (!format) { /* never so, but with UBSan gcc 12 otherwise warns that it may be */
        return;
    }
    va_list values;
    va_start(values, format);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, values);
    va_end(values);
    char *end = (char *)buffer_reserve(svg, length + 1);
    if (end) {
        va_start(values, format);
        vsnprintf(end, length + 1, format, values);
        va_end(values);
        svg->size += length;
    }
}

/* Appends a user's text, escaped for XML. */
static void write_text(buffer *svg, const char *text)
{
    while (*text) {
        uint32_t character;
        const int length = os_utf8_read(text, &character);
        /* XML refuses U+FFFE and U+FFFF too. */
        if (length == 0 || os_is_control(character) || character == 0xFFFE || character == 0xFFFF) {
            append(svg, "?");
        } else if (strchr("<>&\"'", *text)) {
            append(svg, "&#%d;", *text);
        } else {
            buffer_append(svg, text, (size_t)length);
        }
        text += length > 0 ? length : 1;
    }
}

static void lay_out(chart *plot)
{
    const bench_report *report = plot->report;
    double longest = 1;
    size_t letters = 0;
    for (; plot->bar_count < report->row_count; plot->bar_count++) {
        const bench_row *row = &report->rows[plot->bar_count];
        if (bench_is_transfer(row)) {
            break;
        }
        const double times = bench_times_copy(report, row);
        longest = isfinite(times) ? fmax(longest, times) : longest;
        const size_t length = strlen(bench_row_title(row).text);
        letters = length > letters ? length : letters;
    }
    const double decade = pow(10, floor(log10(longest / 4)));
    const double share = longest / 4 / decade;
    plot->step = decade * (share < 1.5 ? 1 : share < 3.5 ? 2 : 5);
    plot->limit = plot->step * ceil(longest * 1.02 / plot->step);
    plot->left = MARGIN + LETTER_WIDTH * (int)letters;
}

static double position(const chart *plot, double times_copy)
{
    return plot->left + BARS_WIDTH * fmin(times_copy / plot->limit, 1);
}

static void write_heading(const chart *plot)
{
    const bench_report *report = plot->report;
    append(plot->svg, "<text x='%d' y='34' font-size='18' font-weight='bold'>", MARGIN);
    write_text(plot->svg, report->chain_name);
    append(plot->svg, " on ");
    write_text(plot->svg, report->device);
    append(plot->svg, "</text>\n<text x='%d' y='56' fill='#59636e'>%d × %d %s, ", MARGIN,
           report->width, report->height, fsc_format_name(report->format));
    write_text(plot->svg, report->image);
    append(plot->svg, "</text>\n");
}

static void write_grid(const chart *plot)
{
    const int bottom = TOP + plot->bar_count * ROW_HEIGHT;
    for (int line = 0; line * plot->step < plot->limit + plot->step / 2; line++) {
        const double x = position(plot, line * plot->step);
        append(plot->svg,
               "<path d='M%.1f %dV%d' stroke='#dde1e6'/>"
               "<text x='%.1f' y='%d' text-anchor='middle' fill='#59636e'>%g</text>\n",
               x, TOP - 4, bottom, x, bottom + 16, line * plot->step);
    }
    append(plot->svg,
           "<text x='%d' y='%d' text-anchor='middle' fill='#59636e'>median time, in copies of the "
           "frame; whiskers reach the p99</text>\n",
           plot->left + BARS_WIDTH / 2, bottom + 38);
}

static void write_bar(const chart *plot, int index)
{
    static const char *const colours[] = {[BENCH_COPY] = "#9aa4b0",
                                          [BENCH_STAGE] = "#7fb1e8",
                                          [BENCH_CHAIN] = "#1f6bc4",
                                          [BENCH_FILTER] = "#5fb98a"};
    const bench_row *row = &plot->report->rows[index];
    const double times = bench_times_copy(plot->report, row);
    const double end = position(plot, times);
    const double slowest = times * row->timing.p99_ms / row->timing.median_ms;
    /* A whisker that leaves the chart ends in an arrow. */
    const char *tip = slowest > plot->limit ? "m-5 -4l5 4l-5 4" : "m0 -4v8";
    const int middle = TOP + index * ROW_HEIGHT + ROW_HEIGHT / 2;
    append(plot->svg, "<text x='%d' y='%d' text-anchor='end'>", plot->left - 8, middle + 4);
    write_text(plot->svg, bench_row_title(row).text);
    append(plot->svg,
           "</text><rect class='bar' x='%d' y='%d' width='%.1f' height='%d' fill='%s'/>"
           "<path d='M%.1f %dH%.1f%s' stroke='#39424c' fill='none'/>"
           "<text x='%d' y='%d' text-anchor='end'>%.2f ×</text>"
           "<text x='%d' y='%d' text-anchor='end' fill='#59636e'>%.*f ms</text>\n",
           plot->left, middle - BAR_HEIGHT / 2, end - plot->left, BAR_HEIGHT, colours[row->kind],
           end, middle, position(plot, slowest), tip, plot->left + BARS_WIDTH + 76, middle + 4,
           times, plot->left + BARS_WIDTH + FIGURES_WIDTH, middle + 4,
           row->timing.median_ms < 1 ? 4 : 2, row->timing.median_ms);
}

static void write_chart(chart *plot)
{
    const bench_report *report = plot->report;
    lay_out(plot);
    const int width = plot->left + BARS_WIDTH + FIGURES_WIDTH + MARGIN;
    const int height = TOP + plot->bar_count * ROW_HEIGHT + BOTTOM;
    append(plot->svg,
           "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' "
           "font-family='sans-serif' font-size='13' fill='#1f2328'>\n"
           "<rect width='100%%' height='100%%' fill='white'/>\n",
           width, height, width, height);
    write_heading(plot);
    write_grid(plot);
    for (int index = 0; index < plot->bar_count; index++) {
        write_bar(plot, index);
    }
    if (plot->bar_count < report->row_count) {
        const bench_row *transfers = &report->rows[plot->bar_count];
        append(plot->svg,
               "<text x='%d' y='%d' fill='#59636e'>Apart from these, an upload takes %.3g ms and "
               "a read-back %.3g ms.</text>\n",
               MARGIN, height - 18, transfers[0].timing.median_ms, transfers[1].timing.median_ms);
    }
    append(plot->svg, "</svg>\n");
}

fsc_status bench_save_plot(const bench_report *report, const char *path, fsc_error *error)
{
    buffer svg = {0};
    write_chart(&(chart){.svg = &svg, .report = report});
    const fsc_status status = svg.failed
                                  ? fsc_fail(error, FSC_ERROR_MEMORY, "out of memory for the plot")
                                  : file_write(path, svg.bytes, svg.size, error);
    buffer_destroy(&svg);
    return status;
}
