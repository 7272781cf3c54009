/* How a result is to be saved, and the frame and options that follow from that. */
#ifndef VIEWER_MODEL_FILES_SAVE_CHOICE_H
#define VIEWER_MODEL_FILES_SAVE_CHOICE_H

#include "io/save.h"
#include "viewer/display/values.h"

/* As `apply` has them. The last is what it writes with no --depth: 8-bit RGB or RGBA. */
typedef enum result_depth {
    DEPTH_SAME,
    DEPTH_8,
    DEPTH_16,
    DEPTH_FLOAT,
    DEPTH_1,
    DEPTH_8_COLOUR
} result_depth;

typedef struct save_choice {
    const char *format; /* an extension, and a constant. NULL leaves it to the result */
    result_depth depth;
    int quality; /* as in save_options */
} save_choice;

/* The first format of this build that holds the values. */
const char *save_choice_format_for(const value_summary *values);
/* The depth that a result of `source` is saved at, unless the user chooses. */
result_depth save_choice_depth_for(const value_summary *values, const value_summary *source);
/* Whether a format holds the result at that depth. */
bool save_choice_suits(const char *format, result_depth depth, const value_summary *values);
/* Gives it a format if it has none, and a depth that the format holds. */
void save_choice_settle(save_choice *choice, const value_summary *values);
/* Sets the options' depth and units. Returns the format of the frame to save. */
fsc_format save_choice_apply(result_depth depth, const value_summary *values,
                             save_options *options);

#endif
