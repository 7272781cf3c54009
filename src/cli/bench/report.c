#include "cli/bench/report.h"

#include <stdio.h>
#include <string.h>

#include "cli/common/json_output.h"
#include "cli/common/terminal.h"

static double megapixels_a_second(const bench_report *report, const bench_row *row)
{
    return (double)report->width * report->height / row->timing.median_ms / 1e3;
}

/* A filter reads and writes each pixel once; a transfer moves it once. */
static double gigabytes_a_second(const bench_report *report, const bench_row *row)
{
    return megapixels_a_second(report, row) * (bench_is_transfer(row) ? 4 : 8) / 1e3;
}

static double rotated_bytes(const bench_report *report)
{
    return 8.0 * report->width * report->height * report->pairs;
}

bench_title bench_row_title(const bench_row *row)
{
    bench_title title;
    int length;
    if (row->kind == BENCH_STAGE) {
        length = snprintf(title.text, sizeof title.text, "%d %s", row->stage + 1, row->label);
    } else {
        length = snprintf(title.text, sizeof title.text, "%s",
                          row->kind == BENCH_CHAIN ? "whole chain" : row->label);
    }
    if (length >= (int)sizeof title.text) {
        memcpy(title.text + sizeof title.text - sizeof "...", "...", sizeof "...");
    }
    return title;
}

static void print_passes(const bench_report *report)
{
    printf("\nThe chain runs as %d pass%s over the frame:\n", report->pass_count,
           report->pass_count == 1 ? "" : "es");
    for (int index = 0; index < report->pass_count; index++) {
        const fsc_pass_summary *pass = &report->passes[index];
        printf("  %s -> %s  ", pass->reads_grey ? "grey" : "RGBA",
               pass->writes_grey ? "grey" : "RGBA");
        int count = 0;
        for (int stage = 0; stage < FSC_MAX_STAGES; stage++) {
            if (pass->stages >> stage & 1) {
                printf("%s%d %s", count++ ? " + " : "", stage + 1,
                       fsc_chain_filter(report->whole->chain, stage)->name);
            }
        }
        puts(count == 0 ? "copy" : count > 1 ? " (fused)" : "");
    }
}

static void print_heading(const bench_report *report)
{
    printf("Device  %s\nImage   ", report->device);
    terminal_print(report->image, 0);
    printf(" at %dx%d, in %d buffer pair%s (%.0f MB)\nChain   ", report->width, report->height,
           report->pairs, report->pairs == 1 ? "" : "s", rotated_bytes(report) / 1e6);
    terminal_print(report->chain_name, 0);
    printf(": %s\n\n", report->whole->label);
}

void bench_print_table(const bench_report *report)
{
    int width = 0;
    for (int index = 0; index < report->row_count; index++) {
        const int length = (int)strlen(bench_row_title(&report->rows[index]).text);
        width = length > width ? length : width;
    }
    print_heading(report);
    printf("%*s %10s %10s %9s %8s %8s %6s\n", width, "", "median ms", "p99 ms", "Mpixel/s", "GB/s",
           "x copy", "runs");
    for (const bench_row *row = report->rows; row < report->rows + report->row_count; row++) {
        if ((row->kind == BENCH_FILTER || row->kind == BENCH_UPLOAD) && row[-1].kind != row->kind) {
            putchar('\n');
        }
        const int decimals = row->timing.median_ms < 1 ? 4 : 2;
        printf("%-*s %10.*f %10.*f %9.0f %8.1f %8.2f %6d\n", width, bench_row_title(row).text,
               decimals, row->timing.median_ms, decimals, row->timing.p99_ms,
               megapixels_a_second(report, row), gigabytes_a_second(report, row),
               bench_times_copy(report, row), row->timing.runs);
    }
    print_passes(report);
    puts("\nEach timed result equals the CPU's, run stage by stage.");
    if (report->budget_ms > 0) {
        printf("The chain's p99 is %s the budget of %g ms.\n",
               bench_is_over_budget(report) ? "over" : "within", report->budget_ms);
    }
}

static void write_timing(json_output *json, const bench_report *report, const bench_row *row)
{
    json_output_number(json, "median_ms", row->timing.median_ms);
    json_output_number(json, "p99_ms", row->timing.p99_ms);
    json_output_number(json, "times_copy", bench_times_copy(report, row));
    json_output_number(json, "megapixels_per_second", megapixels_a_second(report, row));
    json_output_number(json, "gigabytes_per_second", gigabytes_a_second(report, row));
    json_output_number(json, "runs", row->timing.runs);
}

static void write_rows(json_output *json, const char *key, const bench_report *report,
                       bench_kind kind)
{
    json_output_open(json, key, '[');
    for (const bench_row *row = report->rows; row < report->rows + report->row_count; row++) {
        if (row->kind == kind) {
            json_output_open(json, NULL, '{');
            if (kind == BENCH_STAGE) {
                json_output_number(json, "stage", row->stage + 1);
            }
            json_output_text(json, "filter", fsc_chain_filter(row->chain, 0)->name);
            json_output_text(json, "spec", row->label);
            write_timing(json, report, row);
            json_output_close(json, '}');
        }
    }
    json_output_close(json, ']');
}

static void write_single(json_output *json, const char *key, const bench_report *report,
                         bench_kind kind)
{
    for (const bench_row *row = report->rows; row < report->rows + report->row_count; row++) {
        if (row->kind == kind) {
            json_output_open(json, key, '{');
            write_timing(json, report, row);
            json_output_close(json, '}');
            return;
        }
    }
    json_output_text(json, key, NULL);
}

static void write_chain(json_output *json, const bench_report *report)
{
    json_output_open(json, "chain", '{');
    json_output_text(json, "name", report->chain_name);
    json_output_text(json, "spec", report->whole->label);
    write_timing(json, report, report->whole);
    json_output_open(json, "passes", '[');
    for (int index = 0; index < report->pass_count; index++) {
        const fsc_pass_summary *pass = &report->passes[index];
        json_output_open(json, NULL, '{');
        json_output_open(json, "stages", '[');
        for (int stage = 0; stage < FSC_MAX_STAGES; stage++) {
            if (pass->stages >> stage & 1) {
                json_output_number(json, NULL, stage + 1);
            }
        }
        json_output_close(json, ']');
        json_output_boolean(json, "reads_grey", pass->reads_grey);
        json_output_boolean(json, "writes_grey", pass->writes_grey);
        json_output_close(json, '}');
    }
    json_output_close(json, ']');
    json_output_close(json, '}');
}

void bench_print_json(const bench_report *report)
{
    json_output json = {0};
    json_output_open(&json, NULL, '{');
    json_output_text(&json, "version", fsc_version());
    json_output_text(&json, "device", report->device);
    json_output_text(&json, "image", report->image);
    json_output_number(&json, "width", report->width);
    json_output_number(&json, "height", report->height);
    json_output_number(&json, "rotated_bytes", rotated_bytes(report));
    json_output_number(&json, "copy_ms", report->rows[0].timing.median_ms);
    write_single(&json, "copy", report, BENCH_COPY);
    write_rows(&json, "stages", report, BENCH_STAGE);
    write_chain(&json, report);
    write_rows(&json, "filters", report, BENCH_FILTER);
    write_single(&json, "upload", report, BENCH_UPLOAD);
    write_single(&json, "read_back", report, BENCH_READ_BACK);
    if (report->budget_ms > 0) {
        json_output_number(&json, "budget_ms", report->budget_ms);
        json_output_boolean(&json, "within_budget", !bench_is_over_budget(report));
    }
    json_output_close(&json, '}');
}
