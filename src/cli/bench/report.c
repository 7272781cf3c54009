#include "cli/bench/report.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/common/json.h"
#include "cli/common/samples.h"
#include "cli/common/terminal.h"

static double megapixels_a_second(const bench_row *row)
{
    return row->pixels / row->timing.median_ms / 1e3;
}

static double gigabytes_a_second(const bench_row *row)
{
    return row->bytes / row->timing.median_ms / 1e6;
}

static double rotated_bytes(const bench_report *report)
{
    return 2.0 * (double)samples_pixel_bytes(report->format) * report->width * report->height *
           report->pairs;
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
    printf(" at %dx%d %s, in %d buffer pair%s (%.0f MB)\nChain   ", report->width, report->height,
           fsc_format_name(report->format), report->pairs, report->pairs == 1 ? "" : "s",
           rotated_bytes(report) / 1e6);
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
        printf("%-*s %10.*f %10.*f %9.0f %8.1f %8.2f %6d", width, bench_row_title(row).text,
               decimals, row->timing.median_ms, decimals, row->timing.p99_ms,
               megapixels_a_second(row), gigabytes_a_second(row), bench_times_copy(report, row),
               row->timing.runs);
        if (row->reads != report->format || row->writes != report->format) {
            printf("  %s -> %s", fsc_format_name(row->reads), fsc_format_name(row->writes));
        }
        if (row->result_width != report->width || row->result_height != report->height) {
            printf("  to %dx%d", row->result_width, row->result_height);
        }
        putchar('\n');
    }
    print_passes(report);
    puts(bench_is_compared(report->whole)
             ? "\nEach timed result equals the CPU's, run stage by stage."
             : "\nResults of your own filters were not compared with anything; filterscope check "
               "tests them.\nThose of built-in stages equal the CPU's.");
    if (report->budget_ms > 0) {
        printf("The chain's p99 is %s the budget of %g ms.\n",
               bench_is_over_budget(report) ? "over" : "within", report->budget_ms);
    }
}

/* Rounds to seven digits, which is more than any timer gives. */
static void add_figure(cJSON *json, const char *key, double figure)
{
    char text[32];
    snprintf(text, sizeof text, "%.7g", figure);
    cJSON_AddNumberToObject(json, key, strtod(text, NULL));
}

static void write_timing(cJSON *json, const bench_report *report, const bench_row *row)
{
    add_figure(json, "median_ms", row->timing.median_ms);
    add_figure(json, "p99_ms", row->timing.p99_ms);
    add_figure(json, "times_copy", bench_times_copy(report, row));
    add_figure(json, "megapixels_per_second", megapixels_a_second(row));
    add_figure(json, "gigabytes_per_second", gigabytes_a_second(row));
    cJSON_AddNumberToObject(json, "runs", row->timing.runs);
    if (row->chain) {
        cJSON_AddBoolToObject(json, "compared", bench_is_compared(row));
    }
    json_add_text(json, "source_format", fsc_format_name(row->reads));
    json_add_text(json, "result_format", fsc_format_name(row->writes));
    cJSON_AddNumberToObject(json, "result_width", row->result_width);
    cJSON_AddNumberToObject(json, "result_height", row->result_height);
}

static void write_rows(cJSON *json, const char *key, const bench_report *report, bench_kind kind)
{
    cJSON *list = cJSON_AddArrayToObject(json, key);
    for (const bench_row *row = report->rows; row < report->rows + report->row_count; row++) {
        if (row->kind == kind) {
            cJSON *item = json_append_object(list);
            if (kind == BENCH_STAGE) {
                cJSON_AddNumberToObject(item, "stage", row->stage + 1);
            }
            const int last = fsc_chain_length(row->chain) - 1;
            json_add_text(item, "filter", fsc_chain_filter(row->chain, last)->name);
            json_add_text(item, "spec", row->label);
            write_timing(item, report, row);
        }
    }
}

static void write_single(cJSON *json, const char *key, const bench_report *report, bench_kind kind)
{
    for (const bench_row *row = report->rows; row < report->rows + report->row_count; row++) {
        if (row->kind == kind) {
            write_timing(cJSON_AddObjectToObject(json, key), report, row);
            return;
        }
    }
    cJSON_AddNullToObject(json, key);
}

static void write_pass(cJSON *json, const fsc_pass_summary *pass)
{
    cJSON *stages = cJSON_AddArrayToObject(json, "stages");
    for (int stage = 0; stage < FSC_MAX_STAGES; stage++) {
        if (pass->stages >> stage & 1) {
            cJSON_AddItemToArray(stages, cJSON_CreateNumber(stage + 1));
        }
    }
    cJSON_AddBoolToObject(json, "reads_grey", pass->reads_grey);
    cJSON_AddBoolToObject(json, "writes_grey", pass->writes_grey);
}

static void write_chain(cJSON *json, const bench_report *report)
{
    json_add_text(json, "name", report->chain_name);
    json_add_text(json, "spec", report->whole->label);
    write_timing(json, report, report->whole);
    cJSON *passes = cJSON_AddArrayToObject(json, "passes");
    for (int index = 0; index < report->pass_count; index++) {
        write_pass(json_append_object(passes), &report->passes[index]);
    }
}

fsc_status bench_print_json(const bench_report *report, fsc_error *error)
{
    cJSON *json = json_start();
    json_add_text(json, "version", fsc_version());
    json_add_text(json, "device", report->device);
    json_add_text(json, "image", report->image);
    cJSON_AddNumberToObject(json, "width", report->width);
    cJSON_AddNumberToObject(json, "height", report->height);
    json_add_text(json, "format", fsc_format_name(report->format));
    cJSON_AddNumberToObject(json, "rotated_bytes", rotated_bytes(report));
    add_figure(json, "copy_ms", report->rows[0].timing.median_ms);
    write_single(json, "copy", report, BENCH_COPY);
    write_rows(json, "stages", report, BENCH_STAGE);
    write_chain(cJSON_AddObjectToObject(json, "chain"), report);
    write_rows(json, "filters", report, BENCH_FILTER);
    write_single(json, "upload", report, BENCH_UPLOAD);
    write_single(json, "read_back", report, BENCH_READ_BACK);
    if (report->budget_ms > 0) {
        add_figure(json, "budget_ms", report->budget_ms);
        cJSON_AddBoolToObject(json, "within_budget", !bench_is_over_budget(report));
    }
    return json_print(json, error);
}
