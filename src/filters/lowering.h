/* Lowering turns a stage into passes. A descriptor's `lower` does that with these functions. */
#ifndef FSC_FILTERS_LOWERING_H
#define FSC_FILTERS_LOWERING_H

#include "base/plan.h"
#include "filters/stage.h"

/* The rows of the whole image that a run leaves out, where it is given only a band. */
typedef struct fsc_band {
    int above;
    int below;
} fsc_band;

struct fsc_lowering {
    fsc_plan *plan;
    int value;  /* the stage's input at first, and then the output of its latest pass */
    int second; /* the stage's second input */
    uint64_t stages;
    fsc_placement placement; /* if the stage moves pixels; its size is within the limits */
    fsc_band band;
    bool unfused; /* these two are as in fsc_request */
    bool portable;
    /* A `lower` that refuses its input says why here, with fsc_fail. The functions below do the
     * same, and add nothing once it is set, so no `lower` need check them. */
    fsc_error failure;
};

void fsc_lower_stage(fsc_lowering *lowering, const fsc_stage *stage);

/* The value that the next pass will read, its second if it has two, and what it usually writes. */
fsc_value fsc_lowering_input(const fsc_lowering *lowering);
fsc_value fsc_lowering_second(const fsc_lowering *lowering);
fsc_value fsc_lowering_output(const fsc_lowering *lowering, fsc_operation operation);

/* The input's units, which a `lower` may change once it has added the pass that writes it. */
fsc_units *fsc_lowering_units(const fsc_lowering *lowering);
/* Moves its range, for a filter that turns a black area into another value. */
void fsc_lowering_move_black(const fsc_lowering *lowering, double black);

/* A parameter on the 0-255 scale, in the input's own units: a level, or a difference of levels. */
double fsc_lowering_level(const fsc_lowering *lowering, double level);
double fsc_lowering_difference(const fsc_lowering *lowering, double difference);
/* Whether the input's samples are whole numbers. */
bool fsc_lowering_is_whole(const fsc_lowering *lowering);
/* Whether it is known to be a mask, from the passes that made it. */
bool fsc_lowering_is_mask(const fsc_lowering *lowering);

/* Adds a pass, with a copy of its settings, which must hold no pointer. */
void fsc_lower_pass(fsc_lowering *lowering, fsc_operation operation, const void *settings,
                    size_t size);
/* The same for a pass whose result has the placement's size. */
void fsc_lower_placed_pass(fsc_lowering *lowering, fsc_operation operation, const void *settings,
                           size_t size);
/* The same for a pass that changes the size or format, or adds colour or transparency. */
void fsc_lower_pass_to(fsc_lowering *lowering, fsc_operation operation, const void *settings,
                       size_t size, const fsc_value *output);
/* Readies both inputs for fsc_lower_pass_to, as fsc_lower_pass does, and returns the usual output.
 * They meet in the type and range of the deeper one, or else of the first. The output has colour,
 * or linear light, if either has, and the first's alpha. For an operation that is `onto_second`
 * neither is converted, and they change places: its pass reads the stage's `with` first, as any
 * pass reads the image whose alpha and units it keeps, and then the mask. */
fsc_value fsc_lower_pair(fsc_lowering *lowering, fsc_operation operation);
/* Adds a pass whose settings are the stage's parameters, in their order: a float for each real
 * one, and an int for each other. */
void fsc_lower_with_parameters(fsc_lowering *lowering, fsc_operation operation,
                               const fsc_stage *stage);

/* These add a pass that gives the value another layout; that takes its luma; and, if it has not
 * got them, that gives it a type of sample and scales it to a range. */
void fsc_lower_layout(fsc_lowering *lowering, fsc_layout layout);
void fsc_lower_luma(fsc_lowering *lowering);
void fsc_lower_conversion(fsc_lowering *lowering, fsc_sample sample, fsc_range range);

/* Which tuned code could run a pass between these. With one input, `second` is that again. */
fsc_tuning fsc_lowering_tuning(const fsc_lowering *lowering, fsc_operation operation,
                               const fsc_value *input, const fsc_value *second,
                               const fsc_value *output);

/* A copy, for a pass that only applies tables. It has no settings. */
extern const fsc_operation fsc_copy_operation;

#endif
