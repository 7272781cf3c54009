#include "cli/check/report.h"

#include <filterscope/filter_set.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "cli/common/json.h"
#include "cli/common/terminal.h"
#include "platform/text.h"

enum { INDENT = 3, LABEL_WIDTH = 9 };

static const struct {
    const char *fault; /* in JSON */
    const char *words;
} causes[CHECK_CAUSES] = {[CHECK_UNWRITTEN] = {"unwritten", "never written"},
                          [CHECK_WRAPPED] = {"wrapped", "wrapped around"},
                          [CHECK_ROUNDING] = {"rounding", "by rounding"},
                          [CHECK_OTHER] = {"differs", "in other ways"}};

/* NULL if the fault was there already. */
static check_finding *add(check_report *report, const char *fault, int image_index)
{
    check_finding *finding = report->findings;
    while (finding < report->findings + report->finding_count &&
           strcmp(finding->fault, fault) != 0) {
        finding++;
    }
    const bool is_new = !finding->images;
    report->finding_count += is_new;
    finding->fault = fault;
    finding->images |= UINT32_C(1) << image_index;
    return is_new ? finding : NULL;
}

void check_report_findings(check_report *report, const trial_findings *found)
{
    for (const trial_finding *each = found->list; each < found->list + found->count; each++) {
        const char *fault = fsc_fault_name(each->fault);
        check_finding *finding = fault ? add(report, fault, report->image_count - 1) : NULL;
        if (finding) {
            finding->count = each->count;
            finding->x = each->x;
            finding->y = each->y;
            snprintf(finding->summary, sizeof finding->summary, "%s", each->summary);
            snprintf(finding->advice, sizeof finding->advice, "%s", each->advice);
        }
    }
}

void check_report_failure(check_report *report, int image_index, const fsc_error *failure)
{
    const bool slow = failure->status == FSC_ERROR_LIMIT;
    check_finding *finding = add(report, slow ? "time-limit" : "crash", image_index);
    if (!finding) {
        return;
    }
    snprintf(finding->summary, sizeof finding->summary, "T%s.", failure->message + 1);
    snprintf(finding->advice, sizeof finding->advice, "%sThe check stopped there.",
             !slow && fsc_filter_form_of(report->filter) == FSC_FORM_RAW
                 ? "Return early where x >= width or y >= height, and index by y * width + x: "
                   "unsigned char is one grey byte for each pixel, and never RGB. "
                 : "");
}

static void describe_cause(check_finding *finding, check_cause cause, const check_group *group,
                           int halo, fsc_range range)
{
    char *advice = finding->advice;
    const size_t size = sizeof finding->advice;
    const bool one = group->count == 1;
    const char *verb = one ? "differs" : "differ";
    const char *how = "";
    if (cause == CHECK_WRAPPED) {
        verb = one ? "seems" : "seem";
        how = " to have wrapped around";
        snprintf(advice, size,
                 "A value over %g or under %g does not fit in the pixel's type, and starts again "
                 "from the other end. Clamp it before you store it: fminf(fmaxf(value, %g), %g).",
                 (double)range.white, (double)range.black, (double)range.black,
                 (double)range.white);
    } else if (cause == CHECK_ROUNDING) {
        how = " only by rounding";
        snprintf(advice, size,
                 "That is too little to see. For the same result, round to the nearest level with "
                 "rintf(value): a cast or a division of whole numbers cuts the fraction off.");
    } else if (group->deepest < halo) {
        how = " along the border";
        snprintf(advice, size,
                 "Built-in filters mirror the image beyond its edge, so that x = -1 reads x = 1.");
    } else {
        snprintf(advice, size, "Compare the two formulas, and the values of their parameters.");
    }
    snprintf(finding->summary, sizeof finding->summary,
             "%" PRId64 " pixel%s %s%s: at x = %d, y = %d the result is %g, and should be %g.",
             group->count, one ? "" : "s", verb, how, group->x, group->y, (double)group->value,
             (double)group->expected);
}

void check_report_comparison(check_report *report, const char *against, int halo, fsc_range range,
                             const check_comparison *comparison)
{
    report->against = against;
    report->comparison = *comparison;
    /* Unwritten pixels are a finding already. */
    for (int cause = CHECK_WRAPPED; cause < CHECK_CAUSES; cause++) {
        const check_group *group = &comparison->groups[cause];
        if (group->count > 0) {
            check_finding *finding = add(report, causes[cause].fault, 0);
            finding->count = group->count;
            finding->x = group->x;
            finding->y = group->y;
            describe_cause(finding, (check_cause)cause, group, halo, range);
        }
    }
}

static void print_field(const char *label, const char *text)
{
    printf("%-*s", LABEL_WIDTH, label);
    terminal_print(text, 0);
}

static void print_sizes(const check_report *report, uint32_t images)
{
    for (int index = 0, count = 0; index < report->image_count; index++) {
        if (images >> index & 1) {
            printf("%s%dx%d", count++ ? ", " : "", report->images[index].width,
                   report->images[index].height);
        }
    }
}

static void print_finding(const check_report *report, int index)
{
    check_finding finding = report->findings[index];
    os_text_make_printable(finding.summary);
    terminal_wrap(finding.summary, printf("\n%d. ", index + 1) - 1, INDENT);
    terminal_wrap(finding.advice, printf("%*s", INDENT, ""), INDENT);
    const uint32_t later = finding.images & (finding.images - 1);
    if (finding.images == 1) {
        return;
    }
    printf("%*sSeen at ", INDENT, "");
    print_sizes(report, finding.images & ~later);
    fputs(later ? "; also at " : "", stdout);
    print_sizes(report, later);
    puts(".");
}

static void print_comparison(const check_report *report)
{
    const check_group *all = &report->comparison.all;
    putchar('\n');
    print_field("Against", report->against);
    printf(": %" PRId64 " of %" PRId64 " pixels differ\n", all->count,
           (int64_t)report->images->width * report->images->height);
    for (int cause = 0; cause < CHECK_CAUSES; cause++) {
        const check_group *group = &report->comparison.groups[cause];
        if (group->count > 0) {
            printf("%*s%" PRId64 " %s, in columns %d to %d of rows %d to %d\n", LABEL_WIDTH, "",
                   group->count, causes[cause].words, group->left, group->right, group->top,
                   group->bottom);
        }
    }
    printf("%-*s%.4g ms for %s, and %.4g ms for ", LABEL_WIDTH, "Time", report->median_ms,
           report->filter->name, report->against_ms);
    terminal_print(report->against, 0);
    putchar('\n');
}

void check_print_text(const check_report *report)
{
    print_field("Filter", report->spec);
    fputs(", from ", stdout);
    terminal_print(fsc_filter_file(report->filter), 0);
    putchar('\n');
    if (report->device[0]) {
        printf("%-*s%s\n", LABEL_WIDTH, "Device", report->device);
    }
    print_field("Image", report->image);
    printf(" at %dx%d %s\n", report->images->width, report->images->height,
           fsc_format_name(report->images->format));
    if (report->image_count > 1) {
        print_field("Noise", "");
        print_sizes(report, ~UINT32_C(1));
        putchar('\n');
    }
    for (int index = 0; index < report->finding_count; index++) {
        print_finding(report, index);
    }
    if (report->against) {
        print_comparison(report);
    }
    if (report->finding_count == 0) {
        puts("\nNo faults were found.");
    }
}

static void write_sizes(cJSON *json, const check_report *report, uint32_t images)
{
    cJSON *list = cJSON_AddArrayToObject(json, "sizes");
    for (int index = 0; index < report->image_count; index++) {
        const int size[] = {report->images[index].width, report->images[index].height};
        if (images >> index & 1) {
            cJSON_AddItemToArray(list, cJSON_CreateIntArray(size, 2));
        }
    }
}

static void write_place(cJSON *json, int64_t count, int x, int y)
{
    cJSON_AddNumberToObject(json, "count", (double)count);
    cJSON_AddItemToObject(json, "first",
                          count > 0 ? cJSON_CreateIntArray((const int[]){x, y}, 2)
                                    : cJSON_CreateNull());
}

static void write_group(cJSON *json, const check_group *group)
{
    const int box[] = {group->left, group->top, group->right - group->left + 1,
                       group->bottom - group->top + 1};
    write_place(json, group->count, group->x, group->y);
    cJSON_AddItemToObject(json, "rectangle",
                          group->count > 0 ? cJSON_CreateIntArray(box, 4) : cJSON_CreateNull());
}

static void write_comparison(cJSON *json, const check_report *report)
{
    json_add_text(json, "spec", report->against);
    write_group(json, &report->comparison.all);
    for (int cause = 0; cause < CHECK_CAUSES; cause++) {
        write_group(cJSON_AddObjectToObject(json, causes[cause].fault),
                    &report->comparison.groups[cause]);
    }
    cJSON_AddNumberToObject(json, "filter_ms", report->median_ms);
    cJSON_AddNumberToObject(json, "reference_ms", report->against_ms);
}

fsc_status check_print_json(const check_report *report, fsc_error *error)
{
    cJSON *json = json_start();
    json_add_text(json, "filter", report->filter->name);
    json_add_text(json, "spec", report->spec);
    json_add_text(json, "file", fsc_filter_file(report->filter));
    json_add_text(json, "device", report->device[0] ? report->device : NULL);
    json_add_text(json, "image", report->image);
    json_add_text(json, "format", fsc_format_name(report->images->format));
    write_sizes(json, report, UINT32_MAX);
    cJSON *findings = cJSON_AddArrayToObject(json, "findings");
    for (int index = 0; index < report->finding_count; index++) {
        const check_finding *finding = &report->findings[index];
        cJSON *item = json_append_object(findings);
        json_add_text(item, "fault", finding->fault);
        write_place(item, finding->count, finding->x, finding->y);
        write_sizes(item, report, finding->images);
        json_add_text(item, "summary", finding->summary);
        json_add_text(item, "advice", finding->advice);
    }
    if (report->against) {
        write_comparison(cJSON_AddObjectToObject(json, "against"), report);
    } else {
        cJSON_AddNullToObject(json, "against");
    }
    return json_print(json, error);
}
