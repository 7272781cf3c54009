/* A number that a stage takes, as the user sees it. A chain keeps levels on a scale of 0 to 255 at
 * any depth, and the viewer shows them in the units of the stage's input. */
#ifndef VIEWER_MODEL_OWN_UNITS_H
#define VIEWER_MODEL_OWN_UNITS_H

#include "viewer/model/workbench.h"

typedef struct shown_parameter {
    const fsc_parameter *parameter;
    bool follows_image; /* otherwise it is shown as the chain has it */
    bool whole_numbers; /* the input's samples are integers */
    double factor;      /* shown = stored * factor + offset */
    double offset;
    /* These are as shown. */
    double minimum;
    double maximum;
    double step;  /* of a key */
    double grain; /* of a slider */
    double slider_start;
    double slider_end;
} shown_parameter;

/* `input` is the least and greatest value that the stage reads, or zeroed if they are not known. */
shown_parameter own_units_describe(const workbench *bench, int stage, int index, fsc_range input);
/* Whether knowing those would change any of the stage's sliders. */
bool own_units_follow_input(const fsc_chain *chain, int stage, const value_summary *input);

double own_units_shown(const shown_parameter *self, double stored);
/* Refuses a value that is out of range, in the units that it is shown in. */
fsc_status own_units_check(const shown_parameter *self, double shown, fsc_error *error);
/* The nearest value that is in range, with no more decimals than it needs. */
double own_units_stored(const shown_parameter *self, double shown);
void own_units_append(const shown_parameter *self, double stored, char *text, size_t size);

#endif
