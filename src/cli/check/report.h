/* What `check` found, and its text and JSON. */
#ifndef CLI_CHECK_REPORT_H
#define CLI_CHECK_REPORT_H

#include "cli/check/comparison.h"
#include "cli/check/noise.h"
#include "io/user_filters/trial.h"

enum { CHECK_MOST_FINDINGS = TRIAL_MOST_FINDINGS + CHECK_CAUSES + 2 };

typedef struct check_finding {
    const char *fault;
    uint32_t images; /* a bit for each that shows it; the rest is about the first of those */
    int64_t count;   /* of pixels, or 0 for a crash, which has no place */
    int x;
    int y;
    char summary[FSC_MESSAGE_SIZE];
    char advice[FSC_MESSAGE_SIZE];
} check_finding;

typedef struct check_report {
    const fsc_filter *filter;
    char *spec; /* with its values */
    const char *image;
    char device[200];
    fsc_frame images[1 + CHECK_NOISE_SIZES]; /* the sizes that were tried; first the user's */
    int image_count;
    check_finding findings[CHECK_MOST_FINDINGS];
    int finding_count;
    /* The rest is set by check_report_comparison. */
    const char *against;
    check_comparison comparison;
    double median_ms;
    double against_ms;
} check_report;

/* Adds those of the last of the images. A fault that is already there only gains that image. */
void check_report_findings(check_report *report, const trial_findings *found);
/* Adds a trial's crash or time-out. */
void check_report_failure(check_report *report, int image_index, const fsc_error *failure);
/* Adds a finding for each cause of differences from the chain `against` on the first image. `halo`
 * is how far that chain reaches, and `range` is the one in which they were compared. */
void check_report_comparison(check_report *report, const char *against, int halo, fsc_range range,
                             const check_comparison *comparison);

void check_print_text(const check_report *report);
fsc_status check_print_json(const check_report *report, fsc_error *error);

#endif
